"""What a PyTorch extension needs."""

import os
from pathlib import Path

from ._command import Error


def torch_nvcc() -> str:
    """The nvcc with which torch.utils.cpp_extension will build. Pass it as `compiler`."""
    from torch.utils.cpp_extension import CUDA_HOME

    if CUDA_HOME is None:
        raise Error("PyTorch finds no CUDA toolkit, or was built without CUDA. Set CUDA_HOME.")
    # PYTORCH_NVCC may be a command line, such as "ccache nvcc".
    own = os.environ.get("PYTORCH_NVCC", "")
    return own if Path(own).is_file() else str(Path(CUDA_HOME, "bin", "nvcc"))
