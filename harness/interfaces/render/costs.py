"""The cost of each side, as a table that every renderer shows."""

from collections.abc import Iterator, Sequence

from harness.compare.cost import change
from harness.formats.cost import MethodCost
from harness.formats.verdict import Costed

_TRAFFIC = {"read": "DDR bytes read", "written": "written", "spilled": "spilled", "filled": "filled"}
_COUNTS = {"delegates": "delegates", "cpu_operators": "CPU operators"}


def _row(method: str, label: str, values: Sequence[int | None]) -> list[str]:
    first, last = values[0], values[-1]
    grown = "" if first is None or last is None else change(first, last)
    return [method, label, *("-" if each is None else f"{each:,}" for each in values), grown]


def _figures(sides: Sequence[MethodCost | None]) -> Iterator[tuple[str, list[int | None]]]:
    traffic = [each and each.traffic for each in sides]
    for name, label in _TRAFFIC.items() if any(traffic) else ():
        yield label, [getattr(each, name, None) for each in traffic]
    for name, label in _COUNTS.items():
        yield label, [getattr(each, name, None) for each in sides]


def table(costs: Sequence[Costed]) -> list[list[str]]:
    """A heading, and rows of a method, a figure, each side's value and the change."""
    rows = [["cost", "", *(each.name for each in costs), ""]]
    for path in dict.fromkeys(path for each in costs for path in each.methods):
        figures = _figures([each.methods.get(path) for each in costs])
        rows += [_row("" if n else path, *figure) for n, figure in enumerate(figures)]
    return [*rows, _row("all files", "bytes", [each.size for each in costs])]


def lacks(costs: Sequence[Costed]) -> list[str]:
    reasons = ((side.name, each.unmeasured) for side in costs for each in side.methods.values())
    return [f"{name} lacks DDR traffic: {reason}." for name, reason in dict.fromkeys(reasons) if reason]


def lines(costs: Sequence[Costed]) -> list[str]:
    if not costs:
        return []
    rows = table(costs)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    aligned = (
        [text.ljust(widths[n]) if n < 2 else text.rjust(widths[n]) for n, text in enumerate(row)]
        for row in rows
    )
    return [*("  ".join(row).rstrip() for row in aligned), *lacks(costs)]
