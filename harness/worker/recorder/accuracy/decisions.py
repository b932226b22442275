"""Integer and boolean outputs: which must be exact, and which of their values are too close to call."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch.fx import Node
from torch.utils._pytree import tree_leaves, tree_map_only

from ....formats.metrics import Array
from .graphs import Copy, Inputs, is_call

_CASTS = ("to.", "_to_copy", "type_as")
_TRIALS = (0, 1)
_QUANTIZED_NOISE, _HALF_NOISE = 0.05, 0.002
"""Of the scores' standard deviation."""


def _floats(node: Node) -> list[bool]:
    values = tree_leaves(node.meta.get("val"))
    return [each.is_floating_point() for each in values if isinstance(each, torch.Tensor)]


def allowances(graph: Copy, quantized: bool) -> list[float]:
    """For each output, the share that may be wrong: none, unless float inputs or weights decide it."""
    measured: set[Node] = set()
    for node in graph.module.graph.nodes:
        is_weight = node.op == "get_attr" and getattr(node.meta.get("val"), "ndim", 0) > 0
        is_source = (node.op == "placeholder" or is_weight) and any(_floats(node))
        if is_source or not measured.isdisjoint(node.all_input_nodes):
            measured.add(node)
    results = tree_leaves(graph.module.graph.output_node().args)
    return [(0.1 if quantized else 0.01) * (each in measured) for each in results]


def near_ties(
    graph: Copy, calls: Sequence[Inputs], outputs: list[list[Array]], quantized: bool
) -> list[list[Array]]:
    """Where each output changes when the floats that go into each decision move a little."""
    ties = [[np.zeros(each.shape, bool) for each in call] for call in outputs]
    if all(each.dtype.kind == "f" for each in outputs[0]):
        return []
    for seed, sign in ((seed, sign) for seed in _TRIALS for sign in (1, -1)):
        change = _Jitter(seed, sign * (_QUANTIZED_NOISE if quantized else _HALF_NOISE))
        for found, expected, moved in zip(ties, outputs, graph.run(calls, change), strict=True):
            for flags, ours, theirs in zip(found, expected, moved, strict=True):
                flags |= ours.shape == theirs.shape and ours != theirs
    return ties


class _Jitter:
    def __init__(self, seed: int, share: float) -> None:
        self._random, self._share = torch.Generator().manual_seed(seed), share

    def __call__(self, node: Node, arguments: Sequence[object], compute: Callable[[], object]) -> object:
        if (
            not isinstance(node.target, torch._ops.OpOverload)
            or all(_floats(node))
            or is_call(node, "quantize")
        ):
            return compute()
        is_cast = node.target.__name__.startswith(_CASTS)

        def moved(tensor: torch.Tensor) -> torch.Tensor:
            if not tensor.is_floating_point():
                return tensor
            size = self._share * tensor.nan_to_num(0, 0, 0).std(correction=0)
            if is_cast:
                # Whole numbers lie 1 apart however large they are, and one that is whole already is no tie.
                size = size.clamp(-0.05, 0.05) * (tensor != tensor.round())
            return tensor + size * (2 * torch.rand(tensor.shape, generator=self._random) - 1)

        if any(isinstance(each, Node) for each in tree_leaves(node.kwargs)):
            return compute()
        return node.target(*tree_map_only(torch.Tensor, moved, list(arguments)), **node.kwargs)
