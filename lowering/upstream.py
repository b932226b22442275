"""Imports from ExecuTorch's LLM example, which holds the model definitions, the registry and the recipes."""

import importlib
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lowering import placeholders
from lowering.process import LOCK

_EXAMPLES = "executorch.examples"


def example(path: str) -> Any:
    """`module:name` from under executorch.examples."""
    module, _, name = path.partition(":")
    with LOCK, _placeholders(), _logging_kept():
        return getattr(importlib.import_module(f"{_EXAMPLES}.{module}"), name)


@contextmanager
def _placeholders() -> Iterator[None]:
    added = placeholders.install()
    try:
        yield
    finally:
        for name in added:
            del sys.modules[name]


@contextmanager
def _logging_kept() -> Iterator[None]:
    # The examples configure the root logger when they are imported.
    root = logging.getLogger()
    level, handlers = root.level, root.handlers[:]
    try:
        yield
    finally:
        root.setLevel(level)
        root.handlers[:] = handlers
