import pkg_resources
from setuptools import setup

setup(name="demo", version=str(pkg_resources.parse_version("1.0")))
