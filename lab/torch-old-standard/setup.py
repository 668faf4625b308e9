from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension

setup(
    name="demo",
    ext_modules=[CppExtension("demo", ["ops.cpp"], extra_compile_args=["-std=c++14"])],
    cmdclass={"build_ext": BuildExtension},
)
