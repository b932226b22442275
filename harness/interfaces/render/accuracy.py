"""The error at each stage, as a table under the sentence that it supports."""

from harness.formats.redaction import printable
from harness.formats.stages import EXACT, LOST_BELOW, STAGES, Measurement, Point

_ROWS = 24


def render(found: Measurement, *, everything: bool = False) -> str:
    lines = [f"{found.component}/{found.method}: {_headline(found)}"]
    lines += [f"  {line}" for note in found.notes for line in note.splitlines()]
    if not found.outputs:
        return printable("\n".join(lines))
    firsts = {stage: found.first_loss(stage) for stage in STAGES}
    first = firsts["quantization"]
    if first and first.op == "placeholder" and found.on_calibration is not None:
        lines += [
            "  An input does not fit its calibrated range. If it is real data, calibrate on data like it.",
            f"  If it only gives the shape, go by the calibration sample: {_db(found.on_calibration)} dB",
        ]
    shown = found.inner if everything else _selection(found.inner, [*firsts.values()])
    width = max(len(point.name) for point in (*shown, *found.outputs))
    lines += [
        f"  SQNR in dB on {found.inputs}. Below {LOST_BELOW:g} counts as lost",
        f"  {'':<{width}}  quantization  lowering   total",
    ]
    for point in (*shown, *found.outputs):
        figures = f"{_db(point.quantization):>12}  {_db(point.lowering):>8}  {_db(point.total):>6}"
        marks = [f"<- {stage}" for stage, first in firsts.items() if first is point]
        lines.append(f"  {point.name:<{width}}  {figures}  {' '.join([*_origin(point), *marks])}".rstrip())
    if hidden := len(found.inner) - len(shown):
        lines.append(f"  and {hidden} more; --all shows them")
    return printable("\n".join(lines))


def _headline(found: Measurement) -> str:
    losses = [
        f"{stage} loses the accuracy ({_db(found.worst(stage))} dB), first at {first.name}"
        + (f" ({', '.join(_origin(first))})" if _origin(first) else "")
        for stage in found.blamed
        if (first := found.first_loss(stage))
    ]
    if losses:
        return "; ".join(losses) + ("" if found.complete else "; lowering was not measured")
    if not found.complete:
        return "unproven: lowering was not measured"
    figures = [f"{stage} {_db(found.worst(stage))}" for stage in STAGES if found.worst(stage) is not None]
    return f"no stage loses the accuracy (in dB: {', '.join(figures)})"


def _origin(point: Point) -> list[str]:
    return [part for part in (point.module, point.source) if part]


def _db(value: float | None) -> str:
    return "-" if value is None else "exact" if value >= EXACT else f"{value:.1f}"


def _selection(points: list[Point], firsts: list[Point | None]) -> list[Point]:
    """All of a short list. Of a long one, an even sample and the rows around each first loss."""
    step = -(-len(points) // _ROWS) or 1
    near = {
        n + d for n, point in enumerate(points) if any(point is each for each in firsts) for d in range(-2, 3)
    }
    # An odd step shows both K and V of a decoder.
    return [point for n, point in enumerate(points) if n % (step | 1) == 0 or n in near]
