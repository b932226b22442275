"""The process-wide state that quantizing and lowering need, set for one call at a time."""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from unittest.mock import patch

from lowering import compiler, heap, sdk, speed

_RECURSION_LIMIT = 4096

# torch.export, the fake-tensor modes and QNN's backend keep global state, so threads take turns.
LOCK = threading.RLock()


@contextmanager
def tracing() -> Iterator[None]:
    """For code that exports, quantizes or transforms graphs."""
    with LOCK:
        sdk.activate()
        limit = sys.getrecursionlimit()
        # ExecuTorch follows chains of nodes recursively, and a deep model outgrows Python's default limit.
        sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
        try:
            with speed.accelerated():
                yield
        finally:
            sys.setrecursionlimit(limit)


@contextmanager
def compiling() -> Iterator[None]:
    """For code that also has QNN write a context binary."""
    with tracing(), compiler.explained(), heap.zeroed(), in_graph_order():
        yield


def in_graph_order() -> AbstractContextManager[object]:
    """LayoutTransform walks a set of nodes, so their addresses would decide the names in the file."""
    from torch.utils._ordered_set import OrderedSet

    return patch("executorch.backends.qualcomm._passes.layout_transform.set", OrderedSet, create=True)
