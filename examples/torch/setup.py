"""A PyTorch extension, with a second module for the GPUs that have Hopper's instructions.

GENCODE_FOR="a100 h100" pip install --no-build-isolation examples/torch
"""

import gencode
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

plan = gencode.select(default="native", fallback="ampere+ no-tegra", compiler=gencode.torch_nvcc())
plans = {"scale": plan}
if hopper := plan.narrow(requires="wgmma"):
    plans["scale_sm90"] = hopper


class BuildAndVerify(BuildExtension):
    def build_extension(self, extension):
        super().build_extension(extension)
        plans[extension.name].verify(self.get_ext_fullpath(extension.name))


setup(
    name="scale",
    version="1.0",
    ext_modules=[
        CUDAExtension(name, [f"{name}.cu"], extra_compile_args={"nvcc": part.nvcc_flags})
        for name, part in plans.items()
    ],
    cmdclass={"build_ext": BuildAndVerify},
    # setuptools sees no change in the flags, and would keep the module of an earlier request.
    options={"build_ext": {"force": True}},
)
