"""Groups of differences in words, and the rows that stand for them. Every renderer shows these."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from harness.compare.causes import Group, Member, grouped
from harness.compare.tracing import QUANTIZER, WEIGHTS
from harness.formats.verdict import Difference, Verdict
from harness.interfaces.render.lead import listed

VALUE_WIDTH = 96
SETTINGS = 6
"""How many of the quantizer's settings a title names."""
_INDEX = re.compile(r"(?<![^.])\d+(?![^.])")


def value(content: object, width: int = VALUE_WIDTH) -> str:
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return text if len(text) <= width else f"{text[: width - 3]}..."


def both_values(found: Difference, width: int = VALUE_WIDTH) -> list[str]:
    """Long values that begin alike are shown from where they diverge."""
    values = [value(side, width) for side in (found.reference, found.candidate)]
    if values[0] != values[1]:
        return values
    left, right = (json.dumps(side, ensure_ascii=False) for side in (found.reference, found.candidate))
    at = next(
        (n for n, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1]),
        min(len(left), len(right)),
    )
    start = max(at - width // 4, 0)
    return [value(("..." if start else "") + text[start:], width) for text in (left, right)]


def side_names(verdict: Verdict, found: Difference) -> tuple[str, str]:
    reference, candidate = (side.flow if side else "" for side in (verdict.reference, verdict.candidate))
    if found.against == "budget":
        return "limit", "found"
    if found.against != "flow":
        return ("golden", reference or candidate) if found.against == "golden" else ("floor", "found")
    if reference == candidate:
        return "reference", "candidate"
    return reference or "reference", candidate


class Row(NamedTuple):
    difference: Difference
    values: list[str]
    detail: str


def row(member: Member, width: int = VALUE_WIDTH) -> Row:
    """Of a difference that sums up many nodes, this shows the member's node alone."""
    found, change = member
    values = [value(each, width) for each in change.values or ()]
    if len(set(values)) < 2:
        values = both_values(found, width)
    return Row(found, values, value(change.place if len(found.changes) > 1 else found.detail, 3 * width))


def causes(verdict: Verdict, *, excused: bool = False) -> list[Group]:
    return grouped(each for each in verdict.differences if (each.excuse is not None) == excused)


def settings(verdict: Verdict, group: Group) -> list[str]:
    """The quantizer's settings that changed, if they are this cause."""
    changes = verdict.quantizer_changes if group.what == QUANTIZER else ()
    return [f"{each.name} {value(each.reference, 40)} -> {value(each.candidate, 40)}" for each in changes]


def title(group: Group, verdict: Verdict | None = None) -> str:
    """What changed, and how much of it where."""
    what = group.what + (", against the golden" if verdict and group.against == "golden" else "")
    if verdict and (changed := settings(verdict, group)):
        return f"{what}: {listed(changed, SETTINGS)}"
    nodes = _nodes(group.members)
    if not nodes:
        return what + (f": {len(group.members)} differences" if len(group.members) > 1 else "")
    if group.what == WEIGHTS and len(names := _patterns(name for _, name in nodes)) <= 3:
        return f"{what}: {', '.join(names)}"
    modules = _patterns(filter(None, nodes.values()))
    if len(nodes) == 1:
        return what + "".join(f", in {module}" for module in modules)
    count = f"{len(nodes)} {'weight' if group.what == WEIGHTS else 'node'}s"
    return f"{what}: {count}" + (f", in {listed(modules)}" if modules else "")


def _nodes(members: Iterable[Member]) -> dict[tuple[str, str], str]:
    """The module of each, by file and name. A node that several methods or fields share counts once."""
    return {
        (found.path.partition("/")[0], change.name): change.module for found, change in members if change.name
    }


def by_module(group: Group) -> list[tuple[str, list[Member]]]:
    """The same module of every layer is one entry."""
    alike: dict[str, list[Member]] = defaultdict(list)
    for member in group.members:
        alike[_INDEX.sub("*", member.change.module)].append(member)
    return [(_pattern([each.change.module for each in some]), some) for some in alike.values()]


def _patterns(paths: Iterable[str]) -> list[str]:
    alike: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        alike[_INDEX.sub("*", path)].append(path)
    return [_pattern(some) for some in alike.values()]


def _pattern(paths: Sequence[str]) -> str:
    """Paths that differ only in their indices, as in `layers.{0-2,5}.conv`."""
    columns = zip(*map(_INDEX.findall, paths), strict=False)
    return _INDEX.sub(lambda _: _ranges({*map(int, next(columns, ()))}), paths[0])


def _ranges(numbers: set[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda x: x[1] - x[0])]
    text = ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return text if len(numbers) == 1 else f"{{{text}}}" if 0 < len(runs) <= 4 else "*"


def near(group: Group) -> list[Group]:
    """What follows from a cause in the plan and the graph. Below them, any cause may have a share."""
    return [each for each in group.effects if each.layer in ("plan", "graph")]


def downstream(groups: Iterable[Group]) -> list[Group]:
    """The effects that `near` leaves out."""
    return [each for group in groups for each in group.effects if each.layer not in ("plan", "graph")]


def tally(groups: Iterable[Group]) -> str:
    """How many differences they hold in each layer."""
    layers = {id(found): found.layer for group in groups for found, _ in group.members}
    return ", ".join(f"{count} in {layer}" for layer, count in Counter(layers.values()).items())


def examples(groups: Sequence[Group], room: int) -> list[list[Member]]:
    """For each group, members to show. Every group gets one before any gets a second."""
    # The title of a group of nodes already says how many there are, and where.
    distinct = [_distinct(group)[: 2 if _nodes(group.members) else room] for group in groups]
    turns = sorted((turn, n) for n, members in enumerate(distinct) for turn in range(len(members)))
    given = Counter(n for _, n in turns[:room])
    return [members[: given[n]] for n, members in enumerate(distinct)]


def _distinct(group: Group) -> list[Member]:
    first: dict[str, Member] = {}
    for n, member in enumerate(group.members):
        first.setdefault(member.change.name or str(n), member)
    return list(first.values())


def foremost(groups: Sequence[Group], each_layer: int) -> tuple[list[Group], list[Group]]:
    """The causes to show, and the rest. Many in one layer do not crowd out those of the next."""
    layers = [list(some) for _, some in groupby(groups, lambda group: group.layer)]
    shown = [group for some in layers for group in some[:each_layer]]
    return shown, [group for some in layers for group in some[each_layer:]]
