"""Reads how a node is quantized: what the quantizer's settings fix, and what calibration decides."""

import math
from collections.abc import Sequence

from pydantic import JsonValue

from harness.formats.record import Node

_CALIBRATED = ("scale", "scales", "zero_point", "zero_points")


def is_quantizing(node: Node) -> bool:
    return "quantize_" in node.op


def is_plumbing(node: Node) -> bool:
    """A weight, or an operator that only brings a value into or out of its encoding."""
    return node.op == "weight" or is_quantizing(node) or hasattr(node, "bypass_node")


def digest(node: Node) -> str | None:
    return getattr(node, "weight", None)


def requantization(node: Node) -> list[JsonValue]:
    return getattr(node, "requantize", None) or []


def fixed(node: Node) -> dict[str, JsonValue]:
    return {name: value for name, value in node.encoding.items() if name not in _CALIBRATED}


def calibrated(node: Node) -> dict[str, JsonValue]:
    values = {name: node.encoding[name] for name in _CALIBRATED if name in node.encoding}
    return values | ({"requantize": found} if (found := requantization(node)) else {})


def recoded(ours: Node, theirs: Node) -> bool:
    return ours.encoding != theirs.encoding and fixed(ours) != fixed(theirs)


def moved(ours: Node, theirs: Node) -> bool:
    return any(ours.encoding.get(name) != theirs.encoding.get(name) for name in _CALIBRATED)


def shape(kind: str) -> str:
    """Of a type such as `int8[16,3]`."""
    return kind.partition("[")[2].partition("]")[0]


def size(kind: str) -> int:
    return math.prod(int(length) for length in shape(kind).split(",") if length.isdigit())


def distance(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """An estimate of the norm of the difference between two projected tensors."""
    return math.dist(ours, theirs) / math.sqrt(len(ours))


def same_before_rounding(kind: str, ours: Sequence[float], theirs: Sequence[float]) -> bool:
    """Whether two weights' summaries can be those of one float tensor. Without them, they can."""
    if min(len(ours), len(theirs)) < 5:
        return True
    # Rounding errs by 0.29 steps on average, and three projections may overstate that threefold.
    allowed = math.hypot(ours[1], theirs[1]) * math.sqrt(size(kind)) + 1e-4 * ours[0]
    return max(distance(ours[2:5], theirs[2:5]), abs(ours[0] - theirs[0])) <= allowed


def grain(node: Node) -> str:
    return "block" if "block_size" in node.encoding else "channel" if "scales" in node.encoding else ""


def describe_range(node: Node) -> str:
    if not (encoding := node.encoding):
        return "float"
    per = f" per {grain(node)}" if grain(node) else ""
    return f"{encoding.get('quant_min')}..{encoding.get('quant_max')}{per}"


def describe_scale(node: Node) -> str:
    def one(encoding: JsonValue) -> str:
        if not isinstance(encoding, dict) or not isinstance(scale := encoding.get("scale"), float):
            return "no scale"
        if "scales" in encoding:
            return f"mean scale {scale:.9g}"
        return f"scale {scale:.9g}, zero point {encoding.get('zero_point')}"

    return "; then ".join(map(one, [node.encoding, *requantization(node)]))


def describe_weight(node: Node) -> str:
    norm = f" of norm {node.summary[0]:.6g}" if node.summary else ""
    return f"{node.type}{norm}, digest {digest(node)}"
