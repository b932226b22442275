"""A graph's weights, scales and wiring in a few numbers, which rounding on another CPU hardly moves."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from pydantic import JsonValue, TypeAdapter, ValidationError

from harness.compare import encodings, views
from harness.compare.causes import RANGES
from harness.compare.encodings import distance, is_quantizing
from harness.compare.tracing import REQUANTIZED, WEIGHTS
from harness.formats.files import digest
from harness.formats.record import Node
from harness.formats.sketch import project
from harness.formats.verdict import Change, Difference, difference

# docs/goldens.md has the measurements behind these.
SCALE_TOLERANCE = 0.002
WEIGHT_TOLERANCE = 3e-5
_Row = tuple[str, str, float, float, float, float, float]
"""A weight's user, its type, its norm, its quantization step and three projections."""


def _settings(node: Node) -> list[JsonValue]:
    """Its constant arguments. Those of a quantize operator are scales, which have a tolerance."""
    return [] if is_quantizing(node) else views.literals(node.args)


def _weights(nodes: list[Node]) -> dict[tuple[str, str], tuple[Node, Node]]:
    """Each with its first user, in the order of use. Scales count through the weight that they encode."""
    stored = {(node.scope, node.name): node for node in nodes if node.op == "weight"}
    found: dict[tuple[str, str], tuple[Node, Node]] = {}
    for node in nodes:
        for name in node.inputs[: 1 if is_quantizing(node) else None]:
            if weight := stored.get((node.scope, name)):
                found.setdefault((node.scope, name), (weight, node))
    return found


def take(nodes: list[Node]) -> dict[str, JsonValue]:
    weights = _weights(nodes)
    computed = [node for node in nodes if node.op != "weight"]
    places = {key: n for n, key in enumerate([*((node.scope, node.name) for node in computed), *weights])}
    settings = [rounded(_settings(node)) for node in computed]
    wiring = [
        [node.op, node.type, given, [places.get((node.scope, name)) for name in node.inputs]]
        for node, given in zip(computed, settings, strict=True)
    ]
    # Shapes and permutations are many, and the digest holds them.
    arguments = Counter(
        f"{node.op} {json.dumps(given)}"
        for node, given in zip(computed, settings, strict=True)
        if given and "_copy" not in node.op
    )
    scales = [
        math.log(x) for node in computed if isinstance(x := node.encoding.get("scale"), float) and x > 0
    ]
    return {
        "arguments": dict(sorted(arguments.items())),
        "wiring": digest(wiring)[:12],
        "activation_scales": [len(scales), *(round(value, 4) for value in project(scales, 3))],
        "weights": [_row(weight, user, part) for weight, user in weights.values() for part in _parts(weight)],
    }


def _parts(weight: Node) -> list[list[float]]:
    return [part for part in (weight.summary[:5], weight.summary[5:]) if any(part)]


def row_names(nodes: list[Node]) -> list[str]:
    """The user's name for the weight in each row, where that is known. A golden does not hold these."""
    return [weight.parameter for weight, _ in _weights(nodes).values() for _ in _parts(weight)]


def _row(weight: Node, user: Node, summary: list[float]) -> JsonValue:
    kind, (norm, step, *projections) = weight.type, summary
    if not step and not kind.startswith(("float", "bfloat", "complex")):
        step = 1.0
        if kind.startswith(("int32", "int64", "bool")) and not is_quantizing(user):
            # Indices and flags are the same on every CPU.
            kind += f" {getattr(weight, 'weight', '')}"
    return [user.module[-32:] or weight.name, kind, *(float(f"{x:.7g}") for x in (norm, step, *projections))]


def rounded(value: JsonValue) -> JsonValue:
    if isinstance(value, dict):
        return {key: rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [rounded(inner) for inner in value]
    return float(f"{value:.5g}") if isinstance(value, float) else value


def same_scales(golden: JsonValue, actual: JsonValue) -> bool:
    try:
        (count, *ours), (other, *theirs) = TypeAdapter(list[tuple[int, float, float, float]]).validate_python(
            [golden, actual]
        )
    except ValidationError:
        return False
    return count == other and distance(ours, theirs) <= SCALE_TOLERANCE * math.sqrt(count)


def weight_error(golden: _Row, actual: _Row) -> float:
    """How far two weights are apart, where 1 is the most that rounding on another CPU explains."""
    _, kind, norm, step, *projections = golden
    if not kind.endswith("]"):
        # It ends in a digest.
        return 0 if kind == actual[1] else math.inf
    size = encodings.size(kind)
    # A few values may round to the next step. A 32-bit bias has steps so fine that all may.
    steps = size if kind.startswith("int32") else 6 + size / 1000
    allowed = WEIGHT_TOLERANCE * norm + step * math.sqrt(steps) + 1e-12
    apart = max(distance(projections, list(actual[4:])), abs(norm - actual[2]))
    return apart / allowed if kind == actual[1] else math.inf


def compare_weights(
    path: str, golden: JsonValue, actual: JsonValue, names: Sequence[str] = ()
) -> Iterator[Difference]:
    """`names` are the `row_names` of `actual`."""
    try:
        ours, theirs = TypeAdapter(list[list[_Row]]).validate_python([golden, actual])
    except ValidationError:
        yield difference("graph", path, golden, actual)
        return
    if len(ours) != len(theirs):
        yield difference("graph", path, f"{len(ours)} weights", f"{len(theirs)} weights")
        return
    rows = zip(ours, theirs, names or [""] * len(ours), strict=True)
    if changes := [_change(old, new, name) for old, new, name in rows if not weight_error(old, new) <= 1]:
        users = ", ".join(list(dict.fromkeys(each.name for each in changes))[:3])
        detail = f"{len(changes)} of {len(ours)} weights have other values, first in {users}"
        left, right = changes[0].values or ("", "")
        yield difference("graph", path, left, right, detail).model_copy(update={"changes": changes})


def _change(golden: _Row, actual: _Row, name: str) -> Change:
    left, right = (f"{row[1]} of norm {row[2]:g}, projections {list(row[4:])}" for row in (golden, actual))
    # Another number of bits at least doubles or halves the step.
    other_step = not math.isclose(golden[3], actual[3], rel_tol=0.4)
    recoded = other_step and encodings.same_before_rounding(golden[1], golden[2:], actual[2:])
    return Change(
        what=REQUANTIZED if recoded else WEIGHTS,
        follows=RANGES if recoded else None,
        name=name or actual[0],
        module=name.rpartition(".")[0] or actual[0],
        place=name or actual[0],
        values=(left, right),
    )
