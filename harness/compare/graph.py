"""The graph layer: aligns two lists of nodes, so that one inserted node is one difference.

Node names, module paths and source lines locate a difference, and are never one themselves.
"""

import json
import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from pydantic import JsonValue

from harness.compare import data, encodings, views
from harness.compare.alignment import Pair, align
from harness.compare.tracing import Trace, where
from harness.formats.record import Node
from harness.formats.verdict import ABSENT, Change, Difference, difference

_LOCATION = {"name", "parameter", "module", "source", "args", "encoding", "requantize", "summary"}
# More changed scales or weights than this are one difference, whose detail locates this many.
_FEW = 3


def compare(
    reference: list[Node],
    candidate: list[Node],
    path: str,
    *,
    partitioned: bool = True,
    other_quantizer: bool = False,
) -> Iterator[Difference]:
    """`partitioned` is False if either graph was recorded before the partitioner saw it.

    `other_quantizer` says that the quantizers' settings differ, which only explains what is found.
    """
    computed = [[node for node in side if node.op != "weight"] for side in (reference, candidate)]
    pairs, gaps = align(*computed)
    wiring = _Wiring(reference, candidate, pairs)
    rewired = [pair for pair in pairs if not wiring.same(pair[0].args, pair[1].args, *pair)]
    graphs = reference, candidate
    trace = Trace(graphs, wiring.weights + pairs, gaps, rewired, other_quantizer=other_quantizer)

    outliners = _outliner(reference), _outliner(candidate)
    for gap in gaps:
        first = (gap.candidate or gap.reference)[0]
        left, right = (
            ", ".join(map(outline, side)) or ABSENT for side, outline in zip(gap, outliners, strict=True)
        )
        detail = where(*gap.candidate, *gap.reference)
        yield _explained(f"{path}/{first.name}", left, right, [trace.gap(gap)], detail)
    for ours, theirs in rewired:
        changes = [trace.arguments((ours, theirs))]
        yield _explained(f"{path}/{ours.name}/args", _show(ours.args), _show(theirs.args), changes)
    if not gaps and (unpaired := wiring.unpaired_weights())[0] != unpaired[1]:
        only = [sorted((unpaired[side] - unpaired[1 - side]).elements()) for side in (0, 1)]
        yield difference("graph", f"{path}/other_weights", [*only[0]], [*only[1]])
    yield from _compare_fields(pairs + wiring.weights, path, partitioned, trace)


def _explained(
    path: str, reference: JsonValue, candidate: JsonValue, changes: list[Change], detail: str = ""
) -> Difference:
    found = difference("graph", path, reference, candidate, detail or changes[0].place)
    return found.model_copy(update={"changes": changes})


def _outliner(nodes: list[Node]) -> Callable[[Node], str]:
    """Describes a node that one side alone has, so fully that a waiver for it covers no other."""
    weights = {node.name: encodings.digest(node) for node in nodes if node.op == "weight"}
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


class _Wiring:
    """Follows arguments across the alignment. A weight is paired by where it is first used."""

    def __init__(self, reference: list[Node], candidate: list[Node], pairs: list[Pair]) -> None:
        self._nodes = [{(node.scope, node.name): node for node in side} for side in (reference, candidate)]
        self._partner = {id(a): b for pair in pairs for a, b in (pair, pair[::-1])}
        self.weights: list[Pair] = []

    def same(self, left: JsonValue, right: JsonValue, ours: Node, theirs: Node) -> bool:
        if (one := _reference(left)) is not None and (other := _reference(right)) is not None:
            a, b = self._nodes[0].get((ours.scope, one)), self._nodes[1].get((theirs.scope, other))
            return one == other if a is None or b is None else self._correspond(a, b)
        if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
            return all([self.same(a, b, ours, theirs) for a, b in zip(left, right, strict=True)])  # noqa: C419
        if isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
            return self.same(list(left.values()), [right[key] for key in left], ours, theirs)
        return data.exactly("", left, right)

    def _correspond(self, a: Node, b: Node) -> bool:
        if a.op == b.op == "weight" and id(a) not in self._partner and id(b) not in self._partner:
            self._partner |= {id(a): b, id(b): a}
            self.weights.append((a, b))
        # An input that only one side has was reported as a gap, and its users are not blamed again.
        in_gap = any(node.op != "weight" and id(node) not in self._partner for node in (a, b))
        return in_gap or self._partner.get(id(a)) is b

    def unpaired_weights(self) -> list[Counter[str]]:
        alone = ([node for node in side.values() if id(node) not in self._partner] for side in self._nodes)
        return [Counter(f"{node.type} {_fields(node).get('weight')}" for node in side) for side in alone]


def _reference(value: JsonValue) -> str | None:
    """The name of the node that an argument is."""
    name = value["node"] if isinstance(value, dict) and value.keys() == {"node"} else None
    return name if isinstance(name, str) else None


def _show(value: JsonValue) -> JsonValue:
    if (name := _reference(value)) is not None:
        return f"%{name}"
    return [_show(item) for item in value] if isinstance(value, list) else value


def _fields(node: Node) -> views.View:
    fields = {name: value for name, value in node if name not in _LOCATION}
    return fields | ({"encoding": fixed} if (fixed := encodings.fixed(node)) else {})


def _compare_fields(pairs: list[Pair], path: str, partitioned: bool, trace: Trace) -> Iterator[Difference]:
    scales, weights, moved = [], [], []
    for ours, theirs in pairs:
        if (ours.type, ours.encoding, ours.model_extra) == (theirs.type, theirs.encoding, theirs.model_extra):
            continue
        left, right = _fields(ours), _fields(theirs)
        if left.pop("weight", None) != right.pop("weight", None):
            weights.append((ours, theirs))
        if left.pop("partition", None) != right.pop("partition", None) and partitioned:
            moved.append((ours, theirs))
        if encodings.calibrated(ours) != encodings.calibrated(theirs):
            scales.append((ours, theirs))
        for found in data.compare("graph", left, right):
            change = trace.field((ours, theirs), found.path.partition("/")[0])
            yield _explained(f"{path}/{ours.name}/{found.path}", found.reference, found.candidate, [change])
    scales.sort(key=_drift, reverse=True)
    yield from _summarize(weights, path, "weight", encodings.digest, trace.weight)
    yield from _summarize(moved, path, "partition", lambda n: getattr(n, "partition", "CPU"), trace.partition)
    yield from _summarize(scales, path, "scale", encodings.calibrated, trace.scale)


def _key(node: Node) -> str:
    return f"{node.scope}.{node.name}" if node.scope else node.name


def _drift(pair: Pair) -> float:
    left, right = (node.encoding.get("scale") for node in pair)
    if isinstance(left, float) and isinstance(right, float) and left > 0 and right > 0:
        return abs(math.log(right / left))
    return 0.0 if left == right else math.inf


def _summarize(
    pairs: list[Pair],
    path: str,
    kind: str,
    value: Callable[[Node], JsonValue],
    explain: Callable[[Pair], Change],
) -> Iterator[Difference]:
    changed = sorted(((pair, explain(pair)) for pair in pairs), key=lambda each: each[1].follows is not None)
    if len(pairs) <= _FEW:
        for (ours, theirs), change in changed:
            yield _explained(f"{path}/{ours.name}/{kind}", value(ours), value(theirs), [change])
        return
    # The values hold every node, since a waiver must name them all.
    left, right = ({_key(pair[0]): value(pair[side]) for pair, _ in changed} for side in (0, 1))
    changes = [change for _, change in changed]
    places = "; ".join(change.place for change in changes[:_FEW])
    detail = f"{len(pairs)} nodes differ in {kind}, among them {places}"
    yield _explained(f"{path}/{kind}s", left, right, changes, detail)
