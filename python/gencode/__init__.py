"""The CUDA architecture flags for the GPUs that you name, and a check of the result.

    plan = gencode.select(default="8.0+ no-thor", compiler=gencode.torch_nvcc())
    CUDAExtension("ops", sources, extra_compile_args={"nvcc": plan.nvcc_flags})

Every answer comes from the command `gencode`.
"""

from ._command import Error
from ._plan import Plan, select
from ._torch import torch_nvcc

__all__ = ["Error", "Plan", "select", "torch_nvcc"]
