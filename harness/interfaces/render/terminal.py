"""A verdict as lines of plain text that fit one screen. The CLI and pytest both show these."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness.compare.causes import Member
from harness.formats.redaction import printable
from harness.formats.verdict import ToolchainChange, Verdict
from harness.interfaces.render import costs, groups, lead
from harness.interfaces.render.groups import Row
from harness.interfaces.render.groups import both_values as both_values
from harness.interfaces.render.groups import value as value

_SHOWN = 5
_WHOLE = 1 << 16


def headline(verdict: Verdict) -> str:
    name = f"{verdict.case}: " if verdict.case else ""
    cause = f", first at the {verdict.first_layer} layer" if verdict.first_layer else ""
    return f"{name}{verdict.verdict}{cause}"


def _versions(changes: Sequence[ToolchainChange]) -> tuple[str, str]:
    return (
        ", ".join(f"{each.name} {each.reference}" for each in changes),
        ", ".join(f"{each.name} {each.candidate}" for each in changes),
    )


def since_golden(changes: Sequence[ToolchainChange]) -> list[str]:
    """One line, or none where the toolchain is the golden's."""
    then, now = _versions([each for each in changes if each.against == "golden"])
    return [f"The golden is from another toolchain: it has {then}; this run has {now}."] if then else []


def toolchains(*verdicts: Verdict) -> list[str]:
    """What to say before any difference. A line that several verdicts share is given once."""
    lines = []
    for verdict in verdicts:
        lines += since_golden(verdict.toolchain_changes)
        left, right = _versions([each for each in verdict.toolchain_changes if each.against == "flow"])
        if left and verdict.reference and verdict.candidate:
            first, second = verdict.reference.flow, verdict.candidate.flow
            lines.append(f"The toolchains differ: {first} has {left}; {second} has {right}.")
    return list(dict.fromkeys(lines))


def rests_on(verdict: Verdict) -> str:
    layers = [
        f"{layer} ({verdict.ran_on})" if layer == "outputs" and verdict.ran_on else layer
        for layer in verdict.layers
    ]
    if verdict.basis == "refusal" and not verdict.failures:
        return ", ".join(["an expected refusal", *layers])
    against = ", against the golden" if verdict.basis == "goldens" else ""
    return ", ".join(layers) + against if layers else "nothing"


def render(verdict: Verdict, *, everything: bool = False) -> str:
    lines = [*toolchains(verdict), *lead.lines(verdict), f"rests on: {rests_on(verdict)}"]
    for failure in verdict.failures:
        lines += [
            f"  {line}" if n else line
            for n, line in enumerate(failure.splitlines()[: None if everything else 8])
        ]
    lines += _causes(verdict, everything)
    excuses = Counter(each.excuse for each in verdict.differences if each.excuse)
    lines += [f"excused ({count}): {excuse}" for excuse, count in excuses.items()]
    if everything:
        for each in sorted(verdict.differences, key=lambda each: each.excuse is not None):
            lines += _row(verdict, Row(each, both_values(each, _WHOLE), each.detail))
    if effect := lead.effect(verdict):
        lines.append(f"effect: {effect}")
    lines += [*scores(verdict), *costs.lines(verdict.cost)]
    return printable("\n  ".join([headline(verdict), *lines, *verdict.notes]))


def _causes(verdict: Verdict, everything: bool) -> Iterator[str]:
    """With `everything`, these are only an outline, and every difference follows."""
    causes = groups.causes(verdict)
    shown, rest = groups.foremost(causes, len(causes) if everything else _SHOWN)
    for group, members in zip(shown, groups.examples(shown, 0 if everything else _SHOWN), strict=True):
        yield f"cause: {groups.title(group, verdict)}"
        yield from _examples(verdict, members)
        effects = [groups.title(each) for each in groups.near(group)]
        yield from (f"  as a result, {each}" for each in effects[: None if everything else _SHOWN])
        if effects[_SHOWN:] and not everything:
            yield f"  and {len(effects) - _SHOWN} more kinds of effect"
    if rest:
        yield f"{len(rest)} more causes: {lead.listed([each.what for each in rest])} (--all shows them)"
    if not everything and (counts := groups.tally(groups.downstream(causes))):
        yield f"also: {counts} (--all shows them)"


def _examples(verdict: Verdict, members: list[Member]) -> Iterator[str]:
    return (f"  {line}" for member in members for line in _row(verdict, groups.row(member)))


def _row(verdict: Verdict, row: Row) -> list[str]:
    names = groups.side_names(verdict, row.difference)
    column = max(map(len, names)) + 1
    both = [f"  {name + ':':<{column}} {text}" for name, text in zip(names, row.values, strict=True)]
    return [f"{row.difference.layer}  {row.difference.path}", *both, *[f"  {row.detail}"] * bool(row.detail)]


def decibels(sqnr: float | None) -> str:
    return "equal" if sqnr is None else f"{sqnr:.1f} dB"


def scores(verdict: Verdict) -> Iterator[str]:
    sides = [side for side in (verdict.reference, verdict.candidate) if side and side.scores]
    alike = len(sides) == 2 and sides[0].scores == sides[1].scores
    for side in sides[:1] if alike else sides:
        for score in side.scores:
            top1 = f", top-1 {score.top1:.0%}" if score.top1 is not None else ""
            who = "both" if alike else side.flow
            close = "close" if score.sqnr is None and score.top1 not in (None, 1) else decibels(score.sqnr)
            yield f"{who} against float: {score.output} {close}{top1}"


def render_all(verdicts: Sequence[Verdict], *, everything: bool = False) -> str:
    """Among many cases, one that passed takes one line, unless it has a cost to show."""
    brief = len(verdicts) > _SHOWN and not everything
    blocks = [
        f"{headline(each)} ({rests_on(each)})"
        if brief and each.passed and not each.cost
        else render(each, everything=everything)
        for each in sorted(verdicts, key=lambda each: not each.passed)
    ]
    counts = ", ".join(
        f"{count} {status}" for status, count in Counter(each.verdict for each in verdicts).items()
    )
    return "\n".join(blocks + ([f"{len(verdicts)} cases: {counts}"] if len(verdicts) > 1 else []))
