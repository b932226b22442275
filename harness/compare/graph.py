"""The graph layer: aligns two lists of nodes, so that one inserted node is one difference.

Node names, module paths and source lines locate a difference, and are never one themselves.
"""

import difflib
import json
import math
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from pydantic import JsonValue

from harness.compare import data, views
from harness.formats.record import Node
from harness.formats.verdict import ABSENT, Difference, difference

_LOCATION = {"name", "module", "source", "args", "encoding", "requantize", "summary"}
_CALIBRATED = ("scale", "scales", "zero_point", "zero_points")
# More changed scales or weights than this are one difference, whose detail locates this many.
_FEW = 3
Pair = tuple[Node, Node]


class _Gap(NamedTuple):
    """Neighbouring nodes that only one side has."""

    reference: list[Node]
    candidate: list[Node]


def compare(
    reference: list[Node], candidate: list[Node], path: str, *, partitioned: bool = True
) -> Iterator[Difference]:
    """`partitioned` is False if either graph was recorded before the partitioner saw it."""
    computed = [[node for node in side if node.op != "weight"] for side in (reference, candidate)]
    pairs, gaps = _align(*computed)
    outliners = _outliner(reference), _outliner(candidate)
    for gap in gaps:
        first = (gap.candidate or gap.reference)[0]
        left, right = (
            ", ".join(map(outline, side)) or ABSENT for side, outline in zip(gap, outliners, strict=True)
        )
        yield difference("graph", f"{path}/{first.name}", left, right, _where(*gap.candidate, *gap.reference))

    wiring = _Wiring(reference, candidate, pairs)
    for ours, theirs in pairs:
        if not wiring.same(ours.args, theirs.args, ours, theirs):
            left, right = _show(ours.args), _show(theirs.args)
            yield difference("graph", f"{path}/{ours.name}/args", left, right, _where(theirs, ours))
    if not gaps and (unpaired := wiring.unpaired_weights())[0] != unpaired[1]:
        only = [sorted((unpaired[side] - unpaired[1 - side]).elements()) for side in (0, 1)]
        yield difference("graph", f"{path}/other_weights", [*only[0]], [*only[1]])
    yield from _compare_fields(pairs + wiring.weights, path, partitioned)


def _outliner(nodes: list[Node]) -> Callable[[Node], str]:
    """Describes a node that one side alone has, so fully that a waiver for it covers no other."""
    weights = {node.name: getattr(node, "weight", None) for node in nodes if node.op == "weight"}
    computed = [node for node in nodes if node.op != "weight"]
    previous = {id(node): [before.name] for before, node in pairwise(computed)}

    def outline(node: Node) -> str:
        inputs = [name for name in node.inputs if name not in weights]
        settings = [f"%{name}" for name in inputs] if inputs != previous.get(id(node)) else []
        constants = [*views.literals(node.args), *(weights[name] for name in node.inputs if name in weights)]
        return f"{node.op} {node.type}" + (
            f" {json.dumps(found)}" if (found := [*settings, *constants]) else ""
        )

    return outline


def _where(*nodes: Node) -> str:
    node = next((node for node in nodes if node.module or node.source), nodes[0])
    return (
        node.op + (f" in {node.module}" if node.module else "") + (f" ({node.source})" if node.source else "")
    )


def _align(left: list[Node], right: list[Node]) -> tuple[list[Pair], list[_Gap]]:
    if [node.op for node in left] == [node.op for node in right]:
        return list(zip(left, right, strict=True)), []
    # Module paths tell a decoder's layers apart, which keeps the search linear. What they leave unpaired,
    # as after a renaming, is paired by looser keys.
    keys: list[Callable[[Node], Hashable]] = [
        lambda n: (n.op, n.module, n.type),
        lambda n: (n.op, n.type),
        lambda n: n.op,
    ]
    pairs: list[Pair] = []
    gaps: list[_Gap] = []

    def match(ours: list[Node], theirs: list[Node], level: int) -> None:
        if not (ours and theirs) or level == len(keys):
            gaps.append(_Gap(ours, theirs))
            return
        one, other = ([keys[level](node) for node in side] for side in (ours, theirs))
        for kind, a, b, c, d in _edits(one, other):
            if kind == "equal":
                pairs.extend(zip(ours[a:b], theirs[c:d], strict=True))
            else:
                match(ours[a:b], theirs[c:d], level + 1)

    match(left, right, 0)
    return pairs, gaps


def _edits(one: list[Hashable], other: list[Hashable]) -> Iterator[tuple[str, int, int, int, int]]:
    """difflib takes the longest match first, which among repeats may not be the one in place."""

    def shared(left: list[Hashable], right: list[Hashable]) -> int:
        return sum(1 for _ in takewhile(bool, map(operator.eq, left, right)))

    head = shared(one, other)
    tail = shared(one[head:][::-1], other[head:][::-1])
    end, other_end = len(one) - tail, len(other) - tail
    yield "equal", 0, head, 0, head
    middle = difflib.SequenceMatcher(None, one[head:end], other[head:other_end], autojunk=False)
    for kind, a, b, c, d in middle.get_opcodes():
        yield kind, head + a, head + b, head + c, head + d
    yield "equal", end, len(one), other_end, len(other)


class _Wiring:
    """Follows arguments across the alignment. A weight is paired by where it is first used."""

    def __init__(self, reference: list[Node], candidate: list[Node], pairs: list[Pair]) -> None:
        self._nodes = [{(node.scope, node.name): node for node in side} for side in (reference, candidate)]
        self._partner = {id(a): b for pair in pairs for a, b in (pair, pair[::-1])}
        self.weights: list[Pair] = []

    def same(self, left: Any, right: Any, ours: Node, theirs: Node) -> bool:
        if _reference(left) and _reference(right):
            a, b = (
                self._nodes[0].get((ours.scope, left["node"])),
                self._nodes[1].get((theirs.scope, right["node"])),
            )
            return left == right if a is None or b is None else self._correspond(a, b, ours, theirs)
        if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
            return all([self.same(a, b, ours, theirs) for a, b in zip(left, right, strict=True)])  # noqa: C419
        if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
            return self.same(list(left.values()), [right[key] for key in left], ours, theirs)
        return data.exactly("", left, right)

    def _correspond(self, a: Node, b: Node, ours: Node, theirs: Node) -> bool:
        if a.op == b.op == "weight" and id(a) not in self._partner and id(b) not in self._partner:
            self._partner |= {id(a): b, id(b): a}
            # A weight has no module path of its own, so it takes its user's.
            self.weights.append((a, b.model_copy(update={"module": theirs.module, "source": theirs.source})))
        # An input that only one side has was reported as a gap, and its users are not blamed again.
        in_gap = any(node.op != "weight" and id(node) not in self._partner for node in (a, b))
        return in_gap or self._partner.get(id(a)) is b

    def unpaired_weights(self) -> list[Counter[str]]:
        alone = ([node for node in side.values() if id(node) not in self._partner] for side in self._nodes)
        return [Counter(f"{node.type} {_fields(node).get('weight')}" for node in side) for side in alone]


def _reference(value: object) -> bool:
    return isinstance(value, dict) and value.keys() == {"node"} and isinstance(value["node"], str)


def _show(value: Any) -> Any:
    if _reference(value):
        return f"%{value['node']}"
    return [_show(item) for item in value] if isinstance(value, list) else value


def _fields(node: Node) -> views.View:
    fields = {name: value for name, value in node if name not in _LOCATION}
    if fixed := {name: value for name, value in node.encoding.items() if name not in _CALIBRATED}:
        fields["encoding"] = fixed
    return fields


def _calibrated(node: Node) -> views.View:
    values = {name: node.encoding[name] for name in _CALIBRATED if name in node.encoding}
    return values | ({"requantize": found} if (found := getattr(node, "requantize", None)) else {})


def _compare_fields(pairs: list[Pair], path: str, partitioned: bool) -> Iterator[Difference]:
    scales, weights, moved = [], [], []
    for ours, theirs in pairs:
        if (ours.type, ours.encoding, ours.model_extra) == (theirs.type, theirs.encoding, theirs.model_extra):
            continue
        left, right = _fields(ours), _fields(theirs)
        if left.pop("weight", None) != right.pop("weight", None):
            weights.append((ours, theirs))
        if left.pop("partition", None) != right.pop("partition", None) and partitioned:
            moved.append((ours, theirs))
        if _calibrated(ours) != _calibrated(theirs):
            scales.append((ours, theirs))
        for found in data.compare("graph", left, right, f"{path}/{ours.name}"):
            yield found.model_copy(update={"detail": _where(theirs, ours)})
    scales.sort(key=_drift, reverse=True)
    yield from _summarize(moved, path, "partition", lambda node: getattr(node, "partition", "CPU"))
    yield from _summarize(scales, path, "scale", _calibrated)
    yield from _summarize(weights, path, "weight", lambda node: getattr(node, "weight", None))


def _key(node: Node) -> str:
    return f"{node.scope}.{node.name}" if node.scope else node.name


def _drift(pair: Pair) -> float:
    left, right = (node.encoding.get("scale") for node in pair)
    if isinstance(left, float) and isinstance(right, float) and left > 0 and right > 0:
        return abs(math.log(right / left))
    return 0.0 if left == right else math.inf


def _summarize(
    pairs: list[Pair], path: str, kind: str, value: Callable[[Node], JsonValue]
) -> Iterator[Difference]:
    if len(pairs) <= _FEW:
        for ours, theirs in pairs:
            yield difference(
                "graph", f"{path}/{ours.name}/{kind}", value(ours), value(theirs), _where(theirs, ours)
            )
        return
    # The values hold every node, since a waiver must name them all.
    left, right = ({_key(pair[0]): value(pair[side]) for pair in pairs} for side in (0, 1))
    places = "; ".join(_where(theirs, ours) for ours, theirs in pairs[:_FEW])
    order = "worst" if kind == "scale" else "first"
    yield difference(
        "graph", f"{path}/{kind}s", left, right, f"{len(pairs)} nodes differ in {kind}; the {order}: {places}"
    )
