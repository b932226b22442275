"""Where the patches apply, and the switches that turn them off."""

import gc
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from importlib.metadata import version

from lowering.errors import LoweringError
from lowering.speed.patch import Patch, Patches

PROVEN_ON = {"executorch": "1.6.0", "torch": "2.15.0", "torchao": "0.18.0"}
SWITCH = "QNN_PARITY_SPEED_PATCHES"

_PATCHERS = (
    "graphs",
    "quantizing",
    "decomposing",
    "retracing",
    "lookups",
    "partitioning",
    "delegating",
    "memory",
)

_disabled = ContextVar("speed patches disabled", default=False)


@cache
def _installed(package: str) -> str:
    # A local label such as +cpu names the build; the Python sources are the same.
    return version(package).partition("+")[0]


def enabled() -> bool:
    """Whether the patches are switched on, and the installed packages are those that they were proven on."""
    if (switch := os.environ.get(SWITCH) or "1") not in ("0", "1"):
        raise LoweringError(f"{SWITCH}={switch!r} is not known. Use 0 to turn the speed patches off, or 1.")
    proven = all(_installed(package) == release for package, release in PROVEN_ON.items())
    return proven and switch == "1" and not _disabled.get()


def accelerated() -> AbstractContextManager[None]:
    """Speed up this thread's quantizing and lowering for the length of the block. Blocks may nest."""
    return _PATCHES.applied() if enabled() else _PATCHES.suspended()


@contextmanager
def disabled() -> Iterator[None]:
    """Run this thread's quantizing and lowering on unpatched torch and ExecuTorch."""
    token = _disabled.set(True)
    try:
        with _PATCHES.suspended():
            yield
    finally:
        _disabled.reset(token)


def _patches() -> list[Patch]:
    # Imported late because they use private names, which other versions may lack.
    return [patch for name in _PATCHERS for patch in import_module(f"lowering.speed.{name}").patches()]


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Freeze the million objects that imports create, and run the garbage collector less often.

    It is not switched off: a graph is a reference cycle, and a dead one may hold a copy of the weights.
    """
    thresholds = gc.get_threshold()
    frozen_by_caller = gc.get_freeze_count() > 0
    if not frozen_by_caller:
        gc.freeze()
    gc.set_threshold(200_000, 2, 2)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        if not frozen_by_caller:
            gc.unfreeze()


_PATCHES = Patches(_patches, _rare_collections)
