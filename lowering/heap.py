"""Makes malloc return zeroed memory while QNN compiles.

QNN copies uninitialised allocations into context binaries, and with them whatever the process freed earlier.
glibc can fill each allocation (`M_PERTURB`), but does not fill those that it serves from its per-thread
cache, so that cache is switched off as well.
"""

import ctypes
import re
import struct
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from lowering.errors import LoweringError

_M_PERTURB = -6
_ZEROS = 0xFF  # glibc fills an allocation with the complement of this byte, and a freed chunk with the byte.
_SMALL, _LARGE = 200, 2000  # One size that the thread cache serves, and one that it does not.
_MARK = bytes(range(256)) * (_LARGE // 256 + 1)
# The thread cache's limits in glibc's `malloc_par`: 64 size classes, and the largest size that they hold.
_CACHE_LIMITS = re.compile(b"|".join(re.escape(struct.pack("QQ", 64, size)) for size in range(1032, 1058)))

_libc = ctypes.CDLL(None)
_libc.malloc.argtypes, _libc.malloc.restype = [ctypes.c_size_t], ctypes.c_void_p
_libc.free.argtypes, _libc.free.restype = [ctypes.c_void_p], None


@contextmanager
def zeroed() -> Iterator[None]:
    """The settings are process-wide, so the caller must keep other lowering calls out meanwhile."""
    with ExitStack() as restore:
        restore.callback(_libc.mallopt, _M_PERTURB, _perturb_byte())
        _libc.mallopt(_M_PERTURB, _ZEROS)
        if any(_recycled(_LARGE)):
            raise LoweringError(
                "malloc is not glibc's, so QNN would copy this process's memory into the program. "
                "Take the other allocator out of LD_PRELOAD."
            )
        if limits := _cache_limits():
            restore.callback(ctypes.memmove, limits, bytes(limits), ctypes.sizeof(limits))
            limits[:] = [0, 0]
        if any(_recycled(_SMALL)):
            raise LoweringError(
                "glibc's thread cache cannot be switched off, so QNN could copy this process's memory into "
                "the program. Set GLIBC_TUNABLES=glibc.malloc.tcache_count=0."
            )
        yield


def _recycled(size: int) -> bytes:
    """What malloc returns in a chunk that has just been written to and freed."""
    marked = set()
    while (address := _libc.malloc(size)) not in marked:
        marked.add(address)
        ctypes.memmove(address, _MARK, size)
        _libc.free(address)
    contents = ctypes.string_at(address, size)
    _libc.free(address)
    return contents


def _perturb_byte() -> int:
    """glibc has no call that reads the setting, and MALLOC_PERTURB_ is only one of three ways to make it."""
    contents = _recycled(_LARGE)
    return contents[0] ^ 0xFF if len(set(contents)) == 1 else 0


@cache
def _cache_limits() -> "ctypes.Array[ctypes.c_size_t] | None":
    """Only GLIBC_TUNABLES sets these, at start-up, so they are found by their values in libc's data.

    At zero, malloc and free bypass the cache. The chunks in it stay there until the limits are restored.
    """
    found = []
    for line in Path("/proc/self/maps").read_text().splitlines():
        if match := re.fullmatch(r"(\w+)-(\w+) rw.*/libc(\.so\.6|-[\d.]+\.so)( \(deleted\))?", line):
            start, end = int(match[1], 16), int(match[2], 16)
            data = ctypes.string_at(start, end - start)
            found += [start + limits.start() for limits in _CACHE_LIMITS.finditer(data)]
    return (ctypes.c_size_t * 2).from_address(found[0]) if len(found) == 1 else None
