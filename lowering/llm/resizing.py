"""Makes a quantized graph take another number of tokens, without quantizing it again.

A decoder's graphs differ only in the sizes given to view, reshape and expand. Running the float model on
meta tensors yields those sizes, and shows that nothing else depends on the length.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import torch
from torch import nn
from torch.fx import GraphModule, Node
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_map_only

from lowering.errors import LoweringError

_SIZED_OPS = {
    torch.ops.aten.view.default: "view",
    torch.ops.aten.reshape.default: "reshape",
    torch.ops.aten.expand.default: "expand",
}
_ORDINAL = "lowering_size_ordinal"


@dataclass(frozen=True)
class Trace:
    sizes: list[tuple[str, list[int]]]
    """Each view, reshape and expand, with its sizes."""
    calls: list[str]
    """Every call, with those arguments that are neither tensors nor such sizes."""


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
            self.trace.calls.append(f"{name}{tree_map_only(torch.Tensor, lambda _: ..., (args, kwargs))}")
        args, named = tree_map_only(torch.Tensor, lambda tensor: tensor.to("meta"), (args, kwargs or {}))
        return func(*args, **named)


def trace(module: nn.Module, inputs: tuple[torch.Tensor, ...]) -> Trace:
    tracer = _Tracer()
    with torch.no_grad(), tracer:
        module(*inputs)
    return tracer.trace


def mark_sizes(exported: GraphModule, traced: Trace) -> None:
    """Tie each sized node to its call in the trace, before quantization adds and removes nodes."""
    nodes = [node for node in exported.graph.nodes if node.target in _SIZED_OPS]
    _require_same([(_SIZED_OPS[node.target], list(node.args[1])) for node in nodes], traced.sizes)
    for ordinal, node in enumerate(nodes):
        node.meta[_ORDINAL] = ordinal


def resize(converted: GraphModule, marked: Trace, wanted: Trace) -> GraphModule:
    """A copy of `converted` with the sizes of `wanted`. The two share their weights and encodings."""
    _require_same(marked.calls, wanted.calls)
    graph = copy.deepcopy(converted.graph)
    for node in graph.nodes:
        # Example values have the old sizes. Capturing the graph computes new ones.
        for stale in ("val", "tensor_meta"):
            node.meta.pop(stale, None)
        if node.target in _SIZED_OPS:
            node.update_arg(1, wanted.sizes[_ordinal(node)][1])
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
        "let only view, reshape and expand depend on the number of tokens"
    )
