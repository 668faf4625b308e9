from distutils.core import setup

setup(name="demo", py_modules=["demo"])
