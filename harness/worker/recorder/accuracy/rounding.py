"""The errors that quantization adds: one for each rounded tensor."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
import torch
from torch.fx import Node

from ....formats import metrics
from ....formats.metrics import Array
from .graphs import Change, Copy, Inputs, about, array, is_call
from .ranking import Advice, Suspect

_STILL_MASKS = 10
_APART = "keep the large values in a tensor of their own"


class Rounding:
    def __init__(
        self, before: Copy, after: Copy, calls: Sequence[Inputs], sample: int, clipping: str
    ) -> None:
        """`clipping` names the observer, if it leaves the extremes of its own samples out of the range."""
        self._clipping = clipping
        self._nodes = list(after.module.graph.nodes)
        twins = dict(float_weights(before, after))
        exact = before.values(calls, sample, {twin.name for twin in twins.values()})
        self._weights = {node.name: exact[twin.name] for node, twin in twins.items() if twin.name in exact}
        self._twins, self._found = twins, dict[Node, Suspect]()
        self._noise: dict[Node, float] = {}
        self._unrounded: dict[Node, Array] = {}
        after.run(calls[: sample + 1], self._note, sample)
        self.suspects = list(self._joined())

    def only(self, kept: Collection[Suspect]) -> Change:
        """Leaves every other tensor exact."""
        exact = {name for each in self.suspects if each not in kept for name in each.nodes}

        def change(node: Node, arguments: Sequence[object], compute: Callable[[], object]) -> object:
            if node.name not in exact:
                return compute()
            if node.name in self._weights:
                return torch.from_numpy(self._weights[node.name])
            assert isinstance(arguments[0], torch.Tensor)
            return arguments[0].clone()

        return change

    def _note(self, node: Node, arguments: Sequence[object], compute: Callable[[], object]) -> object:
        value = compute()
        source = next(iter(node.all_input_nodes), node)
        if is_call(node, "quantize"):
            self._unrounded[node] = array(arguments[0])
        elif is_call(node, "dequantize") and source in self._unrounded:
            nodes = frozenset(each.name for each in (source, *source.users))
            self._add(source, about(source.all_input_nodes[0]), nodes, self._unrounded.pop(source), value)
        elif node.name in self._weights and self._weights[node.name].shape == getattr(value, "shape", None):
            exact, twin, user = self._weights[node.name], self._twins[node], next(iter(node.users))
            name = str(twin.target) if twin.op == "get_attr" else twin.name
            named = about(user) | {"name": name, "op": "bias" if exact.ndim == 1 else "weight"}
            self._add(node, named, frozenset([node.name]), exact, value)
        return value

    def _add(
        self, node: Node, named: dict[str, str], nodes: frozenset[str], exact: Array, rounded: object
    ) -> None:
        own = metrics.fit([exact], [array(rounded)])
        score = own.score if own else metrics.EXACT
        match node.args[1:5]:
            case [float(scale), int(zero), int(least), int(most)]:
                steps, is_weight = (least - zero, most - zero), named["op"] == "weight"
                advice = _advice(
                    exact, scale, *steps, "" if is_weight else self._clipping, is_weight=is_weight
                )
            case _:
                advice = Advice(
                    f"rounding leaves it at {score:.1f} dB", "give it more bits, or smaller blocks"
                )
        self._found[node] = Suspect(named, nodes, score, advice)

    def _joined(self) -> Iterator[Suspect]:
        """Tensors that hand one scale on are one suspect, since the next would round as the first did."""
        groups: dict[Node, list[Node]] = {}
        for node in self._found:
            groups[node] = [node]
            for earlier in _same_scale_before(node):
                if earlier in groups and groups[earlier] is not groups[node]:
                    joined = groups[earlier] + groups[node]
                    groups.update(dict.fromkeys(joined, joined))
        for group in {id(group): group for group in groups.values()}.values():
            members = [self._found[node] for node in group]
            lead = min(members, key=lambda each: each.sqnr)
            nodes = frozenset(name for each in members for name in each.nodes)
            yield Suspect(lead.about, nodes, lead.sqnr, lead.advice)


def float_weights(before: Copy, after: Copy) -> Iterator[tuple[Node, Node]]:
    """Each node that dequantizes a stored weight, with the float graph's node for that weight."""
    by_name = {node.name: node for node in before.module.graph.nodes}
    for node in after.module.graph.nodes:
        twin = by_name.get(node.name)
        for ours, theirs in zip(
            node.args, twin.args if twin and twin.target == node.target else (), strict=False
        ):
            if (
                is_call(ours, "dequantize")
                and not is_call(ours.args[0], "quantize")
                and isinstance(theirs, Node)
            ):
                yield ours, theirs


def _same_scale_before(quantize: Node) -> Iterator[Node]:
    for given in quantize.all_input_nodes[0].all_input_nodes if is_call(quantize, "quantize") else ():
        if is_call(given, "dequantize") and given.args[1:3] == quantize.args[1:3]:
            yield given.all_input_nodes[0] if is_call(given.args[0], "quantize") else given


def _advice(values: Array, scale: float, least: int, most: int, clipping: str, *, is_weight: bool) -> Advice:
    """For a tensor with one scale. `least` and `most` are counted from its zero point."""
    values = np.nan_to_num(values).astype(np.float64).ravel()
    span, large = f"{least * scale:.4g} to {most * scale:.4g}", metrics.apart(values)
    outside = np.maximum(least * scale - values, values - most * scale).clip(0)
    if least * scale < values[~large].min(initial=0) - _STILL_MASKS:
        outside[metrics.apart(values, metrics.MASK)] = 0
    if np.square(outside).sum() > values.size * scale**2 / 12:
        reason = f"it reaches {values[outside.argmax()]:.4g}, outside its calibrated range of {span}"
        observer = f", and with act_observer=MinMaxObserver, since {clipping} cuts off extremes" * bool(
            clipping
        )
        return Advice(reason, f"calibrate on data like these inputs{observer}")
    rest = np.abs(values[~large & (values != 0)])
    sizes = f"{span}, so its scale is {scale:.3g}"
    sizes += f", beside values of about {np.median(rest):.3g}" if rest.size else ""
    narrow = most - least < 256 and not is_weight
    finer = "give it 16 bits" if narrow else "leave it in float"
    finer = "give it a scale for each channel, or more bits" if is_weight else finer
    if not large.any():
        return Advice(f"its range is {sizes}", finer, narrow)
    peak = values[np.abs(values).argmax()]
    smaller = "mask with a smaller value, such as -30" if peak < 0 and not is_weight else _APART
    return Advice(f"values of {peak:.4g} stretch its range to {sizes}", f"{smaller}, or {finer}", narrow)
