"""Turns ExecuTorch's objects into JSON data that is the same whenever the objects mean the same."""

import dataclasses
import enum
import functools
import hashlib
import inspect
import math
import re
from collections.abc import Mapping
from typing import Any

import torch

_MAX_DEPTH = 16


def plain(value: Any, depth: int = 0) -> object:
    """Nothing is dropped: keys become strings, and an unknown object becomes its type and its settings."""
    if depth > _MAX_DEPTH:
        raise ValueError(f"a setting of type {type(value).__name__} is nested more than {_MAX_DEPTH} deep")
    inner = functools.partial(plain, depth=depth + 1)
    if isinstance(value, enum.Enum):
        return f"{value.name} ({value.value})"
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, torch.fx.Node):
        return {"node": value.name}
    if isinstance(value, torch.Tensor):
        return f"{tensor_type(value)} {digest(value)}"
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, Mapping):
        return {str(inner(key)): inner(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [inner(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(inner, value), key=str)
    if isinstance(value, re.Pattern):
        return value.pattern
    if isinstance(value, type) or hasattr(value, "_schema"):
        return value.__name__
    if inspect.isroutine(value) or isinstance(value, functools.partial):
        # Two flows name their callbacks differently. What a callback decides shows in the graph.
        return "<function>"
    if dataclasses.is_dataclass(value):
        return {field.name: inner(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if type(value).__module__ == "torch":
        return str(value).removeprefix("torch.")
    if hasattr(value, "tolist"):
        return inner(value.tolist())
    settings = [name for name in inspect.signature(type(value).__init__).parameters if hasattr(value, name)]
    return {"type": type(value).__name__} | {name: inner(getattr(value, name)) for name in settings}


def tensor_type(value: object) -> str:
    if isinstance(value, torch.Tensor):
        return f"{plain(value.dtype)}[{','.join(map(str, value.shape))}]"
    if isinstance(value, list | tuple):
        return f"({', '.join(map(tensor_type, value))})"
    return type(value).__name__


def digest(tensor: torch.Tensor) -> str:
    flat = tensor.detach().flatten().clone(memory_format=torch.contiguous_format)
    return hashlib.sha256(flat.view(torch.uint8).numpy().data).hexdigest()[:16]
