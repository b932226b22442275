"""The geometry of the report's line plots. The template draws them."""

import math
from dataclasses import dataclass

from harness.formats.verdict import Verdict

LEFT, RIGHT, TOP, BOTTOM = 46, 410, 14, 134


@dataclass(frozen=True)
class Line:
    label: str
    points: list[tuple[float, float, str]]
    """x, y and the value in words."""


@dataclass(frozen=True)
class Plot:
    axis: str
    last: int
    lines: list[Line]
    ticks: list[tuple[float, str]]


def of(verdict: Verdict) -> list[Plot]:
    """SQNR by step and by decoder layer: each side against float, and one against the other."""
    sides = [side for side in (verdict.reference, verdict.candidate) if side]
    alike = len(sides) == 2 and sides[0].scores == sides[1].scores
    sources = [
        (f"{'both' if alike else side.flow} against float", score)
        for side in (sides[:1] if alike else sides)
        for score in side.scores
    ]
    between = [("one against the other", verdict.effect)] if verdict.effect else []
    found = (
        _plot(
            axis, {label: values for label, each in (*sources, *between) if (values := getattr(each, field))}
        )
        for axis, field in (("step", "sqnr_by_step"), ("decoder layer", "sqnr_by_layer"))
    )
    return [plot for plot in found if plot]


def _plot(axis: str, series: dict[str, list[float | None]]) -> Plot | None:
    if not (values := [max(value, -20.0) for each in series.values() for value in each if value is not None]):
        return None
    low, high = 10 * math.floor(min(0, *values) / 10), 10 * math.floor(max(values) / 10) + 10
    last = max(map(len, series.values())) - 1
    # Equal tensors have no SQNR, and get a row of their own above the scale.
    has_equal = any(None in each for each in series.values())
    top = TOP + 16 * has_equal

    def y(value: float | None) -> float:
        share = (max(value or 0, low) - low) / (high - low)
        return TOP if value is None else round(BOTTOM - share * (BOTTOM - top), 1)

    def point(index: int, value: float | None) -> tuple[float, float, str]:
        x = LEFT + (index / last if last else 0.5) * (RIGHT - LEFT)
        return round(x, 1), y(value), f"{axis} {index}: {'equal' if value is None else f'{value} dB'}"

    lines = [Line(label, [point(*each) for each in enumerate(found)]) for label, found in series.items()]
    ticks = [(y(value), f"{value:g} dB") for value in (low, (low + high) / 2, high)]
    return Plot(axis, last, lines, ticks + [(TOP, "equal")] * has_equal)
