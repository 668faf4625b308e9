from setuptools import Extension, setup

setup(name="demo", ext_modules=[Extension("demo", ["demo.c"], optional=True)])
