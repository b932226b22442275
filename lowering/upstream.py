"""Imports from ExecuTorch's LLM example, which holds the model definitions, the registry and the recipes."""

import importlib
import importlib.util
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from typing import Any

from lowering.process import LOCK

_EXAMPLES = "executorch.examples"
_TORCHTUNE = ("torchtune", "torchtune.training", "torchtune.models", "torchtune.models.convert_weights")


def example(path: str) -> Any:
    """`module:name` from under executorch.examples."""
    module, _, name = path.partition(":")
    with LOCK, _placeholder_torchtune(), _logging_kept():
        return getattr(importlib.import_module(f"{_EXAMPLES}.{module}"), name)


@contextmanager
def _placeholder_torchtune() -> Iterator[None]:
    # The registry imports every weight converter, and four of those import torchtune, whose release
    # fails to import with this torchao. No converter is called here.
    added = () if "torchtune" in sys.modules else _TORCHTUNE
    for name in added:
        sys.modules[name] = importlib.util.module_from_spec(ModuleSpec(name, None))
        vars(sys.modules[name]).update(get_mapped_key=_no_torchtune, FullModelHFCheckpointer=_no_torchtune)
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


def _no_torchtune(*_: object, **__: object) -> None:
    raise ImportError("this weight converter needs torchtune; import torchtune before lowering")
