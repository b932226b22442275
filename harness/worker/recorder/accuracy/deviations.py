"""The errors that lowering adds: what each operator gives on the emulator, against what it should."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import numpy as np
import torch
from torch.fx import Node

from ....formats import metrics
from ....formats.metrics import Array
from .dumping import Dumped
from .graphs import Change, Copy, Inputs, about, array
from .ranking import Advice, Suspect

_KEPT = 24
_HALF_ROUNDING = 55
_ON_THE_CPU = "leave that operator on the CPU with skip_node_op_set"
_HALF_MAX, _HALF_WHOLE = 65504, 2048


def nearest(reference: Array, candidates: Sequence[Array]) -> Array | None:
    """An operator may become several. The one that gives its result is the one nearest to it."""
    fitting = [each.reshape(reference.shape) for each in candidates if each.size == reference.size]
    finite = np.isfinite(reference)
    return max(fitting, key=lambda each: metrics.sqnr(reference[finite], each[finite]), default=None)


class Deviations:
    """Each operator is given the emulator's own inputs, so that it answers only for its own error."""

    def __init__(
        self, graph: Copy, calls: Sequence[Inputs], run: Mapping[str, Array], *, quantized: bool
    ) -> None:
        """`run` has the emulator's value for operators of the last call."""
        self._graph, self._run, self._quantized = graph, run, quantized
        self._operators = {holder: node for node, holder in graph.operators.items() if node.name in run}
        self._errors: dict[Suspect, tuple[Array, Array]] = {}
        self._peaks: dict[Node, float] = {}
        graph.run(calls, self._note, len(calls) - 1)
        self.suspects = list(self._errors)

    def only(self, kept: Collection[Suspect]) -> Change:
        errors = {name: self._errors[each] for each in kept for name in each.nodes}

        def change(node: Node, _arguments: object, compute: Callable[[], object]) -> object:
            value = compute()
            if node.name not in errors:
                return value
            (expected, found), ours = errors[node.name], array(value)
            with np.errstate(all="ignore"):
                moved = (
                    found
                    if ours.dtype.kind != "f"
                    else np.where(ours == expected, found, ours + (found - expected))
                )
            return _as(value, np.where(expected == found, ours, moved))

        return change

    def _note(self, node: Node, arguments: Sequence[object], compute: Callable[[], object]) -> object:
        value = compute()
        # Quantization may have given each of a tensor's users a dequantize of its own.
        first = next(iter(node.all_input_nodes[0].users)) if self._is_twin(node) else node
        if (operator := self._operators.get(first)) is None or not isinstance(value, torch.Tensor):
            return value
        expected, found = array(value), self._run[operator.name]
        own = metrics.fit([expected], [found]) if first is node else None
        if own and own.score < metrics.EXACT:
            nodes = [node] if operator is node else list(node.all_input_nodes[0].users)
            given = [array(each) for each in arguments if isinstance(each, torch.Tensor) and operator is node]
            advice = self._advice(operator, given, expected, found, own)
            suspect = Suspect(about(operator), frozenset(each.name for each in nodes), own.score, advice)
            self._errors[suspect] = expected, found
            if len(self._errors) > _KEPT:
                del self._errors[max(self._errors, key=lambda each: each.sqnr)]
        return _as(value, found)

    def _is_twin(self, node: Node) -> bool:
        return "dequantize" in str(node.target) and node not in self._operators and bool(node.all_input_nodes)

    def _advice(
        self, node: Node, given: list[Array], expected: Array, found: Array, own: metrics.Fit
    ) -> Advice:
        what = f"{own.wrong} of its {own.count} values are wrong"
        if own.sqnr is not None:
            what = f"its own error leaves it at {own.sqnr:.1f} dB"
            what += f": {_span(found)} in place of {_span(expected)}" * (_span(found) != _span(expected))
        read = (each.target for each in node.all_input_nodes if each.op == "get_attr")
        if state := next((name for name in read if name in self._graph.state), None):
            reason = f"{what}; it reads the state {state}, which does not hold the model's values"
            return Advice(
                reason, "pass that state in and out, since the file does not hold its initial values"
            )
        peak = 0 if self._quantized else max(map(_peak, (*given, expected)))
        if peak > _HALF_MAX:
            what += f"; a value of {peak:.4g} passes fp16's {_HALF_MAX}"
        elif "norm" in str(node.target) and peak**2 > _HALF_MAX:
            what += f"; the square of {peak:.4g} passes fp16's {_HALF_MAX}"
        elif peak > _HALF_WHOLE and np.array_equal(expected, np.round(expected)):
            what += f"; values reach {peak:.0f}, and fp16 holds whole numbers only up to {_HALF_WHOLE}"
        elif not self._quantized and own.score > _HALF_ROUNDING and own.sqnr is not None:
            what += ", which is only fp16's rounding. The operators after it magnify that"
            return Advice(what, "do the last steps outside the model, in float32")
        else:
            return Advice(what, f"write that line another way, or {_ON_THE_CPU}")
        return Advice(what, f"keep those values smaller, or {_ON_THE_CPU}")


def misshapen(graph: Copy, tensors: Sequence[Dumped]) -> Iterator[dict[str, object]]:
    """Causes, for a graph that does not execute."""
    nodes = {node.name: node for node in graph.module.graph.nodes}
    for each in tensors:
        if each.shape != each.expected and sorted(each.shape) == sorted(each.expected):
            reason = (
                f"QNN is told that its shape is {list(each.shape)}, and its users read {list(each.expected)}"
            )
            yield {**about(nodes[each.origin]), "reason": reason, "remedy": _ON_THE_CPU}


def _as(value: object, values: Array) -> torch.Tensor:
    assert isinstance(value, torch.Tensor)
    return torch.tensor(values).to(value.dtype)


def _peak(values: Array) -> float:
    return float(np.abs(values[np.isfinite(values)].astype(np.float64)).max(initial=0))


def _span(values: Array) -> str:
    if np.isnan(values).any():
        return "NaN"
    low, high = float(values.min()), float(values.max())
    return f"{low:.4g} throughout" if low == high else f"{low:.4g} to {high:.4g}"
