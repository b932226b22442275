"""Which patches apply, where, and the switches that turn them off."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from pkgutil import resolve_name

from lowering import collector, release
from lowering.errors import LoweringError
from lowering.speed import sources, table
from lowering.speed.patch import Function, Patches, Swap

SWITCH = "QNN_PARITY_SPEED_PATCHES"

_disabled = ContextVar("speed patches disabled", default=False)


def skipped() -> dict[str, str]:
    """The target of each patch that does not fit the installed packages, and the reason. Imports torch."""
    return dict(_skipped())


@cache
def _skipped() -> dict[str, str]:
    reasons: dict[str, str] = {}
    for patch in table.PATCHES:
        if reason := _misfit(patch):
            reasons[patch.target] = reason
        elif missing := [target for target in patch.needs if target in reasons]:
            reasons[patch.target] = f"it needs the patch of {missing[0]}, which is skipped"
    return reasons


def _misfit(patch: table.Patch) -> str | None:
    try:
        resolve_name(patch.target)
    except (AttributeError, ImportError):
        return "the target no longer exists"
    if sources.digest(patch.covered) != patch.digest:
        return f"the target{', or code that its patch relies on,' if patch.relies_on else ''} has changed"
    try:
        _swap(patch)
    except (AttributeError, ImportError) as error:
        return f"the replacement uses a name that no longer exists: {error}"
    return None


def _swap(patch: table.Patch) -> Swap:
    module, _, path = patch.target.partition(":")
    holder, _, name = path.rpartition(".")
    owner = resolve_name(f"{module}:{holder}")
    home, _, maker = patch.replacement.partition(".")
    return owner, name, getattr(import_module(f"{__package__}.{home}"), maker)(getattr(owner, name))


def _swaps() -> list[Swap]:
    return [_swap(patch) for patch in table.PATCHES if patch.installed and patch.target not in _skipped()]


def replacement(target: str) -> Function:
    """What to call for a target whose patch is not `installed`: the replacement, or else the original."""
    if enabled() and target not in _skipped():
        return _swap(next(patch for patch in table.PATCHES if patch.target == target))[2]
    original: Function = resolve_name(target)
    return original


def enabled() -> bool:
    release.require()
    if (switch := os.environ.get(SWITCH) or "1") not in ("0", "1"):
        raise LoweringError(f"{SWITCH}={switch!r} is not known. Use 0 to turn the speed patches off, or 1.")
    return switch == "1" and not _disabled.get()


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


_PATCHES = Patches(_swaps, collector.rare)
