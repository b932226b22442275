"""Copies and runs the graphs on either side of `convert_pt2e`."""

import copy
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.fx import GraphModule, Node
from torch.utils._pytree import tree_leaves

from ..graph import _node

_MAX_TOKENS = 48
Inputs = tuple[torch.Tensor, ...]
Values = NDArray[np.generic]


def _is(node: Node, verb: str) -> bool:
    return f".{verb}_" in str(node.target) and node.op == "call_function"


def scales(graph: torch.fx.Graph) -> frozenset[float]:
    """The scales of the activations. They outlive copying and export, so they tell which graph this is."""
    found = (node.args[1] for node in graph.nodes if _is(node, "quantize"))
    return frozenset(scale for scale in found if isinstance(scale, float))


def snapshot(module: GraphModule) -> GraphModule:
    """A copy that shares the weights, without the observers."""
    graph = copy.deepcopy(module.graph)
    for node in list(graph.nodes):
        if node.op == "call_module" and "activation_post_process" in node.target:
            node.replace_all_uses_with(node.args[0])
            graph.erase_node(node)
    return GraphModule(module, graph)


def operators(module: GraphModule) -> dict[Node, Node]:
    """Each input and each operator that depends on one, with the node that holds its value once quantized."""
    found = {}
    varying: set[Node] = set()
    for node in module.graph.nodes:
        if node.op == "placeholder" or not varying.isdisjoint(node.all_input_nodes):
            varying.add(node)
            if node.op in ("placeholder", "call_function") and not (
                _is(node, "quantize") or _is(node, "dequantize")
            ):
                rounded = (after for user in node.users if _is(user, "quantize") for after in user.users)
                found[node] = next(rounded, node)
    return found


def about(node: Node) -> dict[str, str]:
    described = _node(node, None)
    return {key: str(described[key]) for key in ("name", "op", "module", "source") if key in described}


class _Keeper(torch.fx.Interpreter):
    def __init__(self, module: GraphModule, wanted: set[str]) -> None:
        super().__init__(module)
        self._wanted = wanted
        self.kept: dict[str, Values] = {}

    def run_node(self, n: Node) -> object:
        value = super().run_node(n)
        if n.name in self._wanted and isinstance(value, torch.Tensor) and value.is_floating_point():
            # A later operator may work in place.
            self.kept[n.name] = value.float().numpy().copy()
        return value


def run(
    module: GraphModule, inputs: Sequence[torch.Tensor], wanted: set[str]
) -> tuple[list[Values], dict[str, Values]]:
    """The outputs, and the values of the `wanted` nodes. The module's buffers are left as they were."""
    keeper = _Keeper(module, wanted)
    before = [(buffer, buffer.clone()) for buffer in module.buffers() if buffer.is_floating_point()]
    with torch.no_grad():
        outputs = keeper.run(*(each.clone() for each in inputs), enable_io_processing=False)
        arrays = [torch.as_tensor(each).detach().float().numpy().copy() for each in tree_leaves(outputs)]
        for buffer, value in before:
            buffer.copy_(value)
    return arrays, keeper.kept


def decoder_width(module: GraphModule) -> int:
    """How many tokens the graph takes if it gives logits, each K and each V. Otherwise 0."""
    results = tree_leaves(module.graph.output_node().args)
    shapes: list[tuple[int, ...]] = [
        getattr(getattr(node, "meta", {}).get("val"), "shape", ()) for node in results
    ]
    ranks = [len(shape) for shape in shapes]
    return int(shapes[0][1]) if len(ranks) > 2 and ranks == [3] + [4] * (len(ranks) - 1) else 0


def text_length(tokens: torch.Tensor) -> int:
    """How much of one row of ids or embeddings to use: not the padding, which repeats one token."""
    differs = (tokens != tokens[-1]).reshape(len(tokens), -1).any(1).nonzero()
    return min(int(differs[-1]) + 1 if len(differs) else 0, _MAX_TOKENS)


def by_position(outputs: list[Values], length: int) -> list[Values]:
    """A decoder's outputs for the first row of the batch, with one row for each position."""
    logits, *caches = (each[0] for each in outputs)
    axes = [(2, 0, 1)] * (len(caches) // 2) + [(1, 0, 2)] * (len(caches) // 2)
    return [
        logits[:length],
        *(each.transpose(order)[:length] for each, order in zip(caches, axes, strict=True)),
    ]
