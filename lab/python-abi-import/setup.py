import os

from setuptools import Extension, setup

setup(name="demo", ext_modules=[Extension("demo", ["demo.cpp"], extra_objects=[os.path.abspath("libgreet.so")],
                                          extra_compile_args=["-D_GLIBCXX_USE_CXX11_ABI=0"])])
