"""Holds a candidate's cost to a budget."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from harness.formats.cases.budget import Budget, Measure
from harness.formats.cost import Cost, MethodCost
from harness.formats.verdict import Change, Difference, difference

WORDS: dict[Measure, str] = {
    "ddr": "DDR bytes read and written",
    "spill": "bytes spilled and filled",
    "delegates": "delegates",
    "cpu_operators": "CPU operators",
    "size": "file size",
}
_ALL = "(all)"


def _amount(method: MethodCost, measure: Measure) -> int | None:
    if measure in ("delegates", "cpu_operators"):
        return method.delegates if measure == "delegates" else method.cpu_operators
    if (traffic := method.traffic) is None:
        return None
    return traffic.read + traffic.written if measure == "ddr" else traffic.spilled + traffic.filled


def _amounts(cost: Cost, measure: Measure) -> dict[str, int | None]:
    if measure == "size":
        return {_ALL: cost.size}
    return {name: _amount(method, measure) for name, method in cost.methods.items()}


def _method(path: str) -> str:
    return re.sub(r"@\w+$", "", path)


def _match(one: str, other: str) -> bool:
    """A method for one SoC is held against each of the other side's SoCs."""
    return one in (other, _method(other)) or other == _method(one)


def _sum(amounts: dict[str, int | None]) -> int:
    """Each method counts once, at its dearest SoC."""
    cheapest_first = sorted(amounts.items(), key=lambda each: each[1] or 0)
    return sum({_method(path): amount or 0 for path, amount in cheapest_first}.values())


def limit(before: int, growth: int | str) -> int:
    if isinstance(growth, int):
        return before + growth
    return math.floor(before * (1 + Fraction(growth.removesuffix("%")) / 100))


def change(before: int, after: int) -> str:
    """Empty where there is none."""
    if before == after:
        return ""
    share = (after - before) / before if before else 0
    return f"{share:+.1%}" if before >= 1000 and abs(share) >= 0.0005 else f"{after - before:+,}"


def unmeasured(budget: Budget, name: str, cost: Cost) -> Iterator[str]:
    """Why the budget cannot be held to this side."""
    for path, method in cost.methods.items() if budget.needs_traffic else ():
        if method.traffic is None:
            yield f"the budget was not checked: {name} has no DDR traffic for {path}: {method.unmeasured}"


def overruns(budget: Budget, name: str, reference: Cost, candidate: Cost) -> Iterator[Difference]:
    """`name` is the reference's. What either side lacks is left to `unmeasured`.

    Each method is held by itself, since a large one would hide a small one's growth. Where the sides
    have other methods, their sums are held too.
    """
    for measure, growth in budget.limits.items():
        unit = " bytes" * (isinstance(growth, int) and measure in ("ddr", "spill", "size"))
        ours, theirs = _amounts(reference, measure), _amounts(candidate, measure)
        pairs = {max(a, b, key=len): (ours[a], theirs[b]) for a in ours for b in theirs if _match(a, b)}
        unmatched = any(not any(_match(a, b) for a in ours) for b in theirs)
        other_methods = {*map(_method, ours)} != {*map(_method, theirs)}
        if (unmatched or other_methods) and None not in (*ours.values(), *theirs.values()):
            pairs[_ALL] = _sum(ours), _sum(theirs)
        for path, (before, after) in pairs.items():
            if before is not None and after is not None and after > (most := limit(before, growth)):
                yield difference(
                    "binary" if measure in ("ddr", "spill") else "program",
                    f"{path}/{measure}",
                    most,
                    after,
                    f"{change(before, after)} from {name}'s {before:,}, and the budget is {growth}{unit}",
                    "budget",
                ).model_copy(update={"changes": [Change(what=f"over budget in {WORDS[measure]}")]})
