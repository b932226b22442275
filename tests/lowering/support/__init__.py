"""Keeps torch out of collection. The modules of this package import it, so tests name them lazily."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class _Placeholder:
    module: str


def lazy_module(name: str) -> Any:
    """A global that becomes the module before the file's first test. Decorators cannot use it."""
    return _Placeholder(name)


def load_modules(namespace: dict[str, Any]) -> None:
    for name, value in list(namespace.items()):
        if isinstance(value, _Placeholder):
            namespace[name] = import_module(value.module)
