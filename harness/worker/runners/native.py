"""What ExecuTorch's Python runtime needs before a run. The recorder uses this too."""

import ctypes
import importlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import torch

from ...formats.defaults import DIRTY
from ...formats.metrics import Array

_M_TRIM_THRESHOLD, _M_MMAP_MAX, _M_PERTURB = -1, -4, -6
# Kernels that the runtime has only once these are imported, by their namespace.
_KERNELS = {
    "llama::": "executorch.extension.llm.custom_ops.custom_ops",
    "quantized_decomposed::": "executorch.kernels.quantized",
}

HELD = "the script still holds a loaded program or a QnnManager"


def fill_heap(byte: int = DIRTY) -> None:
    """What malloc returns from now on. Exports get zeros, which would hide state that nothing initialises."""
    ctypes.CDLL(None).mallopt(_M_PERTURB, byte ^ 0xFF)


def reuse_heap() -> None:
    """For PyTorch's runs. Filling each large tensor, and taking new pages for it, would double their time."""
    for setting, value in ((_M_PERTURB, 0), (_M_MMAP_MAX, 0), (_M_TRIM_THRESHOLD, 2**31 - 1)):
        ctypes.CDLL(None).mallopt(setting, value)


def load_kernels(operators: Iterable[str]) -> None:
    for namespace in {f"{name.partition('::')[0]}::" for name in operators} & _KERNELS.keys():
        importlib.import_module(_KERNELS[namespace])


def laid_out(values: Array, dim_order: Sequence[int]) -> torch.Tensor:
    """A copy with the strides that the runtime expects, even along axes of length one."""
    source = torch.tensor(values)
    return torch.empty_permuted(
        source.shape, list(dim_order or range(source.dim())), dtype=source.dtype
    ).copy_(source)


def qnn_in_use() -> str:
    """Why a fork cannot use QNN: it would lack QNN's threads, and crash or wait for ever."""
    for name in Path("/proc/self/task").glob("*/comm"):
        # A thread may end meanwhile.
        with suppress(OSError):
            if name.read_bytes().startswith(b"thr_hvx"):
                return f"QNN is in use, since {HELD}; release that before lowering"
    return ""
