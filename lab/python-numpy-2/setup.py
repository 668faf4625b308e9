import numpy
from setuptools import Extension, setup

setup(name="demo", ext_modules=[Extension("demo", ["demo.c"], include_dirs=[numpy.get_include()])])
