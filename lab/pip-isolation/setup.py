from Cython.Build import cythonize
from setuptools import setup

setup(name="demo", ext_modules=cythonize("demo.pyx"))
