from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="demo",
    ext_modules=[CUDAExtension("demo", ["add.cu"], extra_compile_args={"nvcc": ["-O2"]})],
    cmdclass={"build_ext": BuildExtension},
)
