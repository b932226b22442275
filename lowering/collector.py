"""Keeps Python's garbage collector off the million long-lived objects that torch's imports create."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """For imports, which make next to no garbage. Collecting during torch's takes a fifth of their time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This moves the new objects to the oldest generation without a visit to any of them.
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


@contextmanager
def rare() -> Iterator[None]:
    """Freeze the objects that exist, and collect the others less often.

    The collector stays on: a graph is a reference cycle, and a dead one may hold a copy of the weights.
    """
    thresholds = gc.get_threshold()
    frozen_by_caller = gc.get_freeze_count() > 0
    if not frozen_by_caller:
        gc.freeze()
    gc.set_threshold(200_000, 20, 2)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        if not frozen_by_caller:
            gc.unfreeze()
