"""Forecasts what a change of precision would do, on the fake-quantized graph and without quantizing again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch.fx import Node
from torch.utils._pytree import tree_leaves

from lowering.tuned.annotating import CHANNEL_AXES

from ..recorder.accuracy.graphs import Change, Copy, Inputs, is_call
from ..recorder.accuracy.rounding import float_weights
from .pieces import rounds

Range = tuple[float, float]
_SIXTEEN = 2**16 - 1


@dataclass(frozen=True)
class Plan:
    """By the names of nodes."""

    ranges: Mapping[str, Range] = field(default_factory=dict)
    """By quantize node."""
    raised: frozenset[str] = frozenset()
    """Operators that compute in 16 bits."""
    weights: Mapping[str, int] = field(default_factory=dict)
    """By operator."""
    floats: frozenset[str] = frozenset()


def source(node: Node) -> Node:
    """The operator or the constant whose value this rounds."""
    return source(node.all_input_nodes[0]) if rounds(node) else node


def readers(node: Node) -> set[Node]:
    """The operators that are given this value."""
    found: set[Node] = set()
    for user in node.users:
        found |= readers(user) if rounds(user) else {user} if user.op == "call_function" else set()
    return found


def encoding(node: Node) -> tuple[Range, int] | None:
    """The range and the number of steps of a node that rounds with one scale."""
    match node.args[1:5]:
        case [float(scale), int(zero), int(least), int(most)]:
            return ((least - zero) * scale, (most - zero) * scale), most - least
    return None


def _rounded(values: torch.Tensor, ends: Range, steps: int) -> torch.Tensor:
    least, scale = min(ends[0], 0), max((max(ends[1], 0) - min(ends[0], 0)) / steps, 1e-12)
    zero = round(-least / scale)
    return (values / scale).round_().clamp_(-zero, steps - zero).mul_(scale)


def _by_channel(weight: torch.Tensor, axis: int, bits: int) -> torch.Tensor:
    others = [n for n in range(weight.dim()) if n != axis]
    scale = weight.abs().amax(others, keepdim=True).clamp_min(1e-12) / (2 ** (bits - 1) - 1)
    return torch.round(weight / scale).mul_(scale)


class Simulation:
    def __init__(self, floating: Copy, graph: Copy, example: Inputs) -> None:
        self._graph = graph
        nodes = graph.module.graph.nodes
        self._rounding = {
            node: found
            for node in nodes
            if is_call(node, "dequantize") and is_call(node.args[0], "quantize") and (found := encoding(node))
        }
        self._passing = {node.args[0] for node in self._rounding}
        self._touching = {node: self.operators_at(node) for node in self._rounding}
        twins = dict(float_weights(floating, graph))
        exact = floating.tensors(example, set(twins.values()))
        self._stored = graph.tensors(example, set(twins))
        self._exact = {
            node: exact[twin].reshape(self._stored[node].shape)
            for node, twin in twins.items()
            if exact[twin].numel() == self._stored[node].numel()
        }

    @staticmethod
    def operators_at(node: Node) -> frozenset[str]:
        """Those that must all be raised for this value to reach its readers in 16 bits."""
        producer = source(node)
        return frozenset(each.name for each in (producer, *readers(node)) if each.op == "call_function")

    def weighted(self, node: Node) -> Node | None:
        """The convolution or linear layer whose weight this is."""
        return next((x for x in node.users if x.target in CHANNEL_AXES and x.args[1] is node), None)

    def change(self, plan: Plan, only: Collection[str] | None = None) -> Change:
        """With `only`, every node but those is left exact."""

        def change(node: Node, arguments: Sequence[object], compute: Callable[[], object]) -> object:
            if node in self._passing:
                return arguments[0]
            is_exact = only is not None and node.name not in only
            if node in self._rounding:
                [values] = tree_leaves(arguments[0])
                if is_exact or not values.numel() or self._touching[node] <= plan.floats:
                    return values.clone()
                ends, steps = self._rounding[node]
                is_raised = self._touching[node] <= plan.raised | plan.floats
                if is_raised:
                    ends = min(ends[0], float(values.min())), max(ends[1], float(values.max()))
                ends = plan.ranges.get(node.all_input_nodes[0].name, ends)
                return _rounded(values, ends, _SIXTEEN if is_raised else steps)
            if node in self._exact:
                return self._exact[node] if is_exact else self._weight(node, plan)
            return compute()

        return change

    def _weight(self, node: Node, plan: Plan) -> torch.Tensor:
        users = {each.name for each in node.users}
        if users <= plan.floats:
            return self._exact[node]
        if (layer := self.weighted(node)) is None:
            # Other constants are rounded as their operator's activations are.
            return self._exact[node] if users <= plan.raised else self._stored[node]
        bits = plan.weights.get(layer.name)
        return (
            _by_channel(self._exact[node], CHANNEL_AXES[layer.target], bits) if bits else self._stored[node]
        )
