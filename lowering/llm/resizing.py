"""Makes a quantized graph take another number of tokens, without quantizing it again.

A decoder's graphs differ only in the sizes given to view, reshape, expand and slices. Running the float
model on meta tensors yields those sizes, and shows that nothing else depends on the length.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import torch
from torch import nn
from torch.fx import GraphModule, Node
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map

from lowering.errors import LoweringError

_SIZED_OPS = {
    torch.ops.aten.view.default: "view",
    torch.ops.aten.reshape.default: "reshape",
    torch.ops.aten.expand.default: "expand",
}
_SLICE = torch.ops.aten.slice.Tensor
_ORDINAL = "lowering_size_ordinal"


@dataclass(frozen=True)
class Trace:
    sizes: list[tuple[str, list[int]]]
    """Each view, reshape and expand, with its sizes."""
    calls: list[str]
    """Every call, with those arguments that are neither tensors nor such sizes."""
    slices: list[tuple[int, int]] = field(default_factory=list)
    """The start and the end of each slice that leaves something out."""


class _Slices(TorchDispatchMode):
    """Python's indexing is one call, which may slice several axes or none."""

    def __init__(self, found: list[tuple[int, int]]) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._found = found

    def __torch_dispatch__(
        self,
        func: Callable[..., torch.Tensor],
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, object] | None = None,
    ) -> object:
        result = func(*args, **(kwargs or {}))
        if func == _SLICE and result.shape != args[0].shape:
            self._found.append(_bounds(args[0].shape, *args[1:4]))
        return result


def _bounds(
    shape: Sequence[int], axis: int, start: int | None = None, end: int | None = None
) -> tuple[int, int]:
    return slice(start, end).indices(shape[axis])[:2]


class _Tracer(TorchFunctionMode):
    def __init__(self) -> None:
        super().__init__()
        self.trace = Trace([], [])

    def __torch_function__(
        self,
        func: Callable[..., object],
        types: object,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, object] | None = None,
    ) -> object:
        name = getattr(func, "__name__", str(func))
        if name in _SIZED_OPS.values():
            self.trace.sizes.append((name, list(args[1] if isinstance(args[1], Sequence) else args[1:])))
            self.trace.calls.append(name)
        else:
            self.trace.calls.append(f"{name}{tree_map(_without_sizes, (args, kwargs))}")
        args, named = tree_map(_on_meta, (args, kwargs or {}))
        with _Slices(self.trace.slices) if name == "__getitem__" else nullcontext():
            return func(*args, **named)


def _without_sizes(value: object) -> object:
    if isinstance(value, slice):
        return f"slice by {value.step}"
    return ... if isinstance(value, torch.Tensor) else value


def _on_meta(value: object) -> object:
    return value.to("meta") if isinstance(value, torch.Tensor) else value


def trace(module: nn.Module, inputs: tuple[torch.Tensor, ...]) -> Trace:
    tracer = _Tracer()
    with torch.no_grad(), tracer:
        module(*inputs)
    return tracer.trace


def mark_sizes(exported: GraphModule, traced: Trace) -> None:
    """Tie each sized node to its call in the trace, before quantization adds and removes nodes."""
    nodes = [node for node in exported.graph.nodes if node.target in _SIZED_OPS]
    _require_same([(_SIZED_OPS[node.target], list(node.args[1])) for node in nodes], traced.sizes)
    slices = [node for node in exported.graph.nodes if node.target == _SLICE and _cuts(node)]
    _require_same(
        [_bounds(node.args[0].meta["val"].shape, *node.args[1:4]) for node in slices], traced.slices
    )
    for ordinal, node in (*enumerate(nodes), *enumerate(slices)):
        node.meta[_ORDINAL] = ordinal


def _cuts(node: Node) -> bool:
    return bool(node.meta["val"].shape != node.all_input_nodes[0].meta["val"].shape)


def resize(converted: GraphModule, marked: Trace, wanted: Trace) -> GraphModule:
    """A copy of `converted` with the sizes of `wanted`. The two share their weights and encodings."""
    _require_same(marked.calls, wanted.calls)
    _require_same([f"{len(marked.slices)} slices"], [f"{len(wanted.slices)} slices"])
    graph = copy.deepcopy(converted.graph)
    for node in graph.nodes:
        # Example values have the old sizes. Capturing the graph computes new ones.
        for stale in ("val", "tensor_meta"):
            node.meta.pop(stale, None)
        if node.target in _SIZED_OPS:
            node.update_arg(1, wanted.sizes[_ordinal(node)][1])
        elif _ORDINAL in node.meta and marked.slices[index := _ordinal(node)] != wanted.slices[index]:
            node.args = (*node.args[:2], *wanted.slices[index], *node.args[4:])
    return GraphModule(converted, graph)


def _ordinal(node: Node) -> int:
    if _ORDINAL not in node.meta:
        raise _not_resizable(f"quantization added {node.name}, whose sizes are not known")
    return int(node.meta.pop(_ORDINAL))


def _require_same(first: Sequence[object], second: Sequence[object]) -> None:
    for one, other in zip_longest(first, second):
        if one != other:
            raise _not_resizable(f"one has {one} where another has {other}")


def _not_resizable(fact: str) -> LoweringError:
    return LoweringError(
        f"the model's graphs cannot share encodings: {fact}; "
        "let only view, reshape, expand and slices depend on the number of tokens"
    )
