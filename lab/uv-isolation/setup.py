import pybind11
from setuptools import setup

setup(name="demo", include_dirs=[pybind11.get_include()])
