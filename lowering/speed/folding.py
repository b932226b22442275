"""Keeps QNN's ConstantFolding pass from computing a float copy of every weight, only to discard it."""

from collections.abc import Collection, Iterator, Mapping

import torch
from executorch.exir.dialects._ops import ops
from torch.fx import Graph, GraphModule, Node

from lowering.speed.patch import Function


def _emptied(
    graph: Graph, constants: Mapping[Node, torch.Tensor], never_folded: Collection[object]
) -> Iterator[tuple[Node, torch.Tensor]]:
    """An empty slice of each weight that is only dequantized, for operators that need a run-time value."""
    foldable = set(constants)
    for node in graph.nodes:
        if node.op == "call_function" and foldable.issuperset(node.all_input_nodes):
            foldable.add(node)
    per_channel = ops.edge.quantized_decomposed.dequantize_per_channel.default
    dequantizers = {per_channel, ops.edge.quantized_decomposed.dequantize_per_tensor.default}
    dequantizers.intersection_update(never_folded)
    for node, weight in constants.items():
        if len(node.users) != 1 or weight.dim() < 2:
            continue
        (user,) = node.users
        is_dequantized = user.target in dequantizers and user.args[:1] == (node,)
        # Channels on the first axis stay, so the kernel still checks them against its scales.
        keeps_channels = user.target != per_channel or user.args[3:4] == (0,)
        if is_dequantized and keeps_channels and foldable.isdisjoint(user.users):
            yield node, weight[:, :0]


def on_empty_weights(propagate: Function) -> Function:
    """The pass never folds a dequantize, so its value matters only to a user that can itself be folded."""
    from executorch.backends.qualcomm._passes.constant_folding import _EDGE_QDQ_TARGETS

    def _propagate(folding: object, module: GraphModule, values: dict[Node, torch.Tensor]) -> None:
        weights = dict(values)
        values.update(_emptied(module.graph, weights, _EDGE_QDQ_TARGETS))
        propagate(folding, module, values)
        values.update(weights)

    return _propagate
