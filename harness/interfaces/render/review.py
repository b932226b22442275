"""Pending changes to goldens as plain text: by cause, and within a cause by field, across cases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from harness.compare.causes import Group, grouped
from harness.formats.layers import LAYERS
from harness.formats.redaction import printable
from harness.formats.verdict import Difference
from harness.gate.golden_updates import Review, field_of
from harness.interfaces.render import groups, lead
from harness.interfaces.render.terminal import since_golden

_SHOWN = 4


def render(review: Review, *, everything: bool = False) -> str:
    first = [(name, line) for name, found in review.toolchain_changes.items() for line in since_golden(found)]
    first += [(name, line) for name, found in review.differences.items() for line in lead.since_golden(found)]
    lines = list(_with_cases(first))
    alike: dict[str, list[tuple[str, Group]]] = defaultdict(list)
    for name, differences in review.differences.items():
        for group in grouped(differences):
            alike[group.what].append((name, group))
    for found in sorted(alike.values(), key=lambda found: LAYERS.index(found[0][1].layer)):
        lines += _cause(found, everything)
    gains = [(name, f"An update would store {x}.") for name, some in review.gains.items() for x in some]
    return printable("\n".join([*(lines or ["The goldens match."]), *_with_cases(gains)]))


def _cause(found: list[tuple[str, Group]], everything: bool) -> Iterator[str]:
    members = [member for _, group in found for member in group.members]
    first = found[0][1]
    yield (
        groups.title(Group(first.what, first.layer, first.against, members))
        if members[0].change.name
        else first.what
    )
    fields: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for name, group in found:
        for each in (group, *(group.effects if everything else ())):
            for difference in {id(one): one for one, _ in each.members}.values():
                fields[field_of(difference)].append((name, _change(difference)))
    shown = list(fields)[: None if everything else _SHOWN]
    for field in shown:
        yield f"  {field}"
        yield from (f"    {line}" for line in _with_cases(fields[field]))
    if more := len(fields) - len(shown):
        cases = ", ".join(name for name, _ in found)
        yield f"  and {more} more fields, in {cases} (--all shows them)"
    if not everything:
        effects = [(name, dict.fromkeys(each.what for each in group.effects)) for name, group in found]
        following = [(name, f"as a result: {', '.join(whats)}") for name, whats in effects if whats]
        yield from (f"  {line}" for line in _with_cases(following))


def _change(found: Difference) -> str:
    return found.detail or " -> ".join(groups.both_values(found, 60))


def _with_cases(said: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Each line once, and under it the cases that it holds for."""
    cases: dict[str, dict[str, None]] = defaultdict(dict)
    for name, line in said:
        cases[line][name] = None
    for line, names in cases.items():
        yield from (line, f"  in {', '.join(names)}")
