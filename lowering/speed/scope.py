"""The stretch of code in which the patches hold."""

import gc
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from importlib.metadata import version

from lowering.speed.patch import applied

PROVEN_ON = {"executorch": "1.6.0", "torch": "2.15.0", "torchao": "0.18.0"}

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

_active = False


@cache
def _installed(package: str) -> str:
    # A local label such as +cpu names the build; the Python sources are the same.
    return version(package).partition("+")[0]


def proven() -> bool:
    """Whether the installed packages are the ones that the patches were proven on."""
    return all(_installed(package) == release for package, release in PROVEN_ON.items())


@contextmanager
def accelerated() -> Iterator[None]:
    """Speed up quantizing and lowering for the length of the block.

    Blocks may nest. The patches are process-wide, so other threads must leave torch.fx alone meanwhile.
    On versions other than `PROVEN_ON` this does nothing.
    """
    global _active
    if _active or not proven():
        yield
        return
    with ExitStack() as stack:
        stack.enter_context(_rare_collections())
        # Imported late because they reach for private names, which other versions may lack.
        modules = [import_module(f"lowering.speed.{name}") for name in _PATCHERS]
        stack.enter_context(applied(*[patch for module in modules for patch in module.patches()]))
        _active = True
        try:
            yield
        finally:
            _active = False


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Keep the collector off the million objects that imports leave, and run it seldom.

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
