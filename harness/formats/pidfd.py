"""A descriptor that becomes readable when a process ends.

The portable builds of Python, which uv and conda install, have no `os.pidfd_open`.
"""

import ctypes
import os

_OPEN, _SEND_SIGNAL = 434, 424


def _call(*arguments: int) -> int:
    result: int = ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def of(process: int) -> int:
    return _call(_OPEN, process, 0)


def send(descriptor: int, signal: int) -> None:
    _call(_SEND_SIGNAL, descriptor, signal, 0, 0)
