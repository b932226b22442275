"""Which differences can be effects of which, across layers, and the groups that they form.

This only explains. No verdict, waiver or golden depends on it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from harness.compare.tracing import QUANTIZER, SCALES, WEIGHTS
from harness.formats.layers import LAYERS, Layer
from harness.formats.verdict import Against, Change, Difference

OPERATOR_COUNTS = "changed operator counts"
RANGES = "changed integer ranges"
Reach = Literal["numbers", "structure", "partitions", "bytes", "results"]
"""What a change can alter: scales, the program's structure, what QNN accepts, the files, or the outputs."""


class _Rule(NamedTuple):
    layer: Layer
    pattern: str
    """Searched for in the path. Its groups fill `what`."""
    what: str
    moves: tuple[Reach, ...] = ()
    """Beside the bytes and the results, which anything above them can move."""
    moved_by: Reach | None = None


_ENCODING = r"/constants/.*(?:scale|zero_point|_quant_attr)"
_CALIBRATION_OR_WIRING = r"/(?:wiring$|mean_scale|(?:activation_)?scales?$|partitions?$)"
_SIZES = r"/(?:memory/|max_sf_buf_size$|size$)"
# The first rule that matches a path describes it. A difference can follow only one of an earlier rule.
_RULES = (
    _Rule("plan", r"/spec/soc_info", "changed SoC", ("partitions",)),
    _Rule("plan", r"/spec/(?:.*/)?([^/]+)$", "changed {}", ("partitions",)),
    _Rule("plan", r"/spec(?:_bytes)?$", "changed compile spec", ("partitions",)),
    _Rule("plan", r"/passes/", "changed passes", ("structure",)),
    _Rule("plan", r"/skip\b", "changed skip sets", ("partitions", "structure")),
    _Rule("plan", r"/backend_config\b", "changed backend config", ("structure",)),
    _Rule("plan", rf"^(?!.*{_ENCODING}).*/constants\b", "changed constant methods"),
    _Rule("plan", r"^\(.*\)$", "changed golden file"),
    _Rule("plan", rf"^(?!.*{_ENCODING})", "changed files or methods", ("structure",)),
    _Rule("graph", r"/nodes/", OPERATOR_COUNTS, ("numbers", "structure")),
    _Rule("graph", r"/arguments/", "changed arguments", ("numbers", "structure")),
    _Rule("graph", r"/tagged/", "changed IO tags", ("structure",)),
    _Rule("graph", r"(?<!/mean_scale)/(?:other_)?weights?$", WEIGHTS, ("numbers",)),
    _Rule("graph", rf"^(?!.*{_CALIBRATION_OR_WIRING})", "changed nodes", ("numbers", "structure")),
    _Rule("graph", r"/wiring$", "changed wiring", ("numbers", "structure"), "structure"),
    _Rule("graph", r"/partitions?$", "changed partitions", ("structure",), "partitions"),
    _Rule("graph", r"/scales?$", SCALES, ("numbers",)),
    _Rule("graph", r"", SCALES, ("numbers",), "numbers"),
    _Rule("plan", r"", "changed encodings in constant methods", (), "numbers"),
    _Rule("program", r"/spec/soc_info", "changed SoC"),
    _Rule("program", r"/spec/(?:.*/)?(?!max_sf_buf_size)([^/]+)$", "changed {}"),
    _Rule("program", _ENCODING, "changed encodings in constant methods", (), "numbers"),
    _Rule("program", r"/constants\b", "changed constant methods"),
    _Rule("program", r"/file$", "a file that was not saved"),
    _Rule("program", r"/(inputs|outputs)$", "changed types of {}", ("structure",), "structure"),
    _Rule("program", rf"^(?!.*{_SIZES})", "changed methods or instructions", ("structure",), "structure"),
    _Rule("program", r"/memory/", "changed memory plan", (), "structure"),
    _Rule("program", r"/max_sf_buf_size$", "changed max_sf_buf_size", (), "bytes"),
    _Rule("program", r"", "changed file size", (), "bytes"),
    _Rule("binary", r"^timestamps$", "changed sharing of timestamps", (), "structure"),
    _Rule("binary", r"", "changed bytes", (), "bytes"),
    _Rule("outputs", r"^inputs file$", "changed inputs file"),
    _Rule("outputs", r"/float_sqnr/", "outputs far from the float model's"),
    _Rule("outputs", r"", "changed outputs", (), "results"),
)


def _rule(found: Difference) -> tuple[int, str]:
    """Its place among the rules, and what it is."""
    return next(
        (n, rule.what.format(*match.groups()))
        for n, rule in enumerate(_RULES)
        if rule.layer == found.layer and (match := re.search(rule.pattern, found.path))
    )


def _file(found: Difference) -> str:
    """Empty where it is not one .pte file's."""
    first, _, rest = found.path.partition("/")
    return "" if found.layer == "outputs" or rest in ("", "bytes") else first


def explain(differences: Sequence[Difference], *, equal_bytes: bool = False) -> list[Difference]:
    """The same differences with their `changes`: by layer, and within a layer causes first."""
    apart: dict[tuple[Against, bool], list[Difference]] = defaultdict(list)
    for found in differences:
        # What was excused cannot account for what stands, nor another flow for a golden.
        apart[found.against, found.excuse is None].append(found)
    explained = {
        id(found): changes
        for (against, _), some in apart.items()
        for found, changes in _explain(some, equal_bytes and against == "flow")
    }
    explained |= {id(found): found.changes for found in differences if found.against == "budget"}
    return sorted(
        (found.model_copy(update={"changes": explained[id(found)]}) for found in differences),
        key=_order,
    )


def _order(found: Difference) -> tuple[int, tuple[bool, bool], str]:
    first = found.changes[0]
    # By path, an operator's old range stands beside its new one.
    return LAYERS.index(found.layer), _rank(first), found.path if first.what == RANGES else ""


def _rank(change: Change) -> tuple[bool, bool]:
    return change.follows is not None, change.what != WEIGHTS


def _explain(differences: list[Difference], equal_bytes: bool) -> Iterable[tuple[Difference, list[Change]]]:
    own = {each.what for found in differences for each in found.changes if not each.follows}
    roots = {what: what for what in (QUANTIZER, *own)}
    reach: dict[Reach, dict[str, tuple[int, str]]] = defaultdict(dict)
    planned: dict[tuple[str, str], str] = {}
    recoded = _recoded(differences)
    for (place, what), found in sorted(((_rule(each), each) for each in differences), key=lambda x: x[0][0]):
        rule, file = _RULES[place], _file(found)
        movers = reach[rule.moved_by].items() if rule.moved_by else ()
        fitting = (cause for at, (n, cause) in movers if n < place and (at == file or not (at and file)))
        # The program repeats the plan's compile specs and constant methods.
        mover = (planned.get((file, what)) if found.layer == "program" else None) or next(fitting, None)
        changes = []
        for each in found.changes or [Change(what=RANGES if id(found) in recoded else what)]:
            follows = roots.get(each.follows or "", mover)
            changes.append(each.model_copy(update={"follows": follows}))
            if not each.follows:
                roots[each.what] = follows or each.what
        changes.sort(key=_rank)
        cause = changes[0].follows or changes[0].what
        if found.layer == "plan":
            planned.setdefault((file, what), cause)
        below: tuple[Reach, ...] = () if equal_bytes and found.layer != "outputs" else ("bytes", "results")
        for moved in (*rule.moves, *below):
            reach[moved].setdefault(file, (place, cause))
        yield found, changes


def _recoded(differences: list[Difference]) -> set[int]:
    """A golden counts nodes by operator and range. These only went from one range to another."""
    counts = [found for found in differences if found.against == "golden" and "/nodes/" in found.path]
    gained: Counter[str] = Counter()
    for found in counts:
        before, after = (side if isinstance(side, int) else 0 for side in (found.reference, found.candidate))
        gained[found.path.partition(" ")[0]] += after - before
    return {id(found) for found in counts if not gained[found.path.partition(" ")[0]]}


class Member(NamedTuple):
    difference: Difference
    change: Change


@dataclass
class Group:
    """Changes of one kind. A cause has the groups that follow from it."""

    what: str
    layer: Layer
    against: Against
    members: list[Member] = field(default_factory=list)
    effects: list[Group] = field(default_factory=list)


def grouped(differences: Iterable[Difference]) -> list[Group]:
    """The causes, in the order of `explain`. The quantizer's settings are one without members."""
    causes: dict[tuple[Against, str], Group] = {}
    effects: dict[tuple[Against, str, Layer, str], Group] = {}
    for found in differences:
        for change in found.changes or [Change(what=_rule(found)[1])]:
            new = Group(change.what, found.layer, found.against)
            if change.follows:
                group = effects.setdefault((found.against, change.follows, found.layer, change.what), new)
            else:
                group = causes.setdefault((found.against, change.what), new)
            group.members.append(Member(found, change))
    for (against, cause, layer, _), group in effects.items():
        origin = Group(cause, "graph" if cause == QUANTIZER else layer, against)
        causes.setdefault((against, cause), origin).effects.append(group)
    return sorted(
        causes.values(), key=lambda each: (LAYERS.index(each.layer), each.what != WEIGHTS, bool(each.members))
    )
