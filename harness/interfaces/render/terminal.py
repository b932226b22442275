"""A verdict as lines of plain text that fit one screen. The CLI and pytest both show these."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from harness.compare.outputs import WORST_SQNR
from harness.formats.redaction import printable
from harness.formats.verdict import Difference, Effect, ToolchainChange, Verdict

_SHOWN = 5
_VALUE_WIDTH = 96


def value(content: object, width: int = _VALUE_WIDTH) -> str:
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return text if len(text) <= width else f"{text[: width - 3]}..."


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


def side_names(verdict: Verdict, found: Difference) -> tuple[str, str]:
    reference, candidate = (side.flow if side else "" for side in (verdict.reference, verdict.candidate))
    if found.against == "flow":
        return reference or "reference", candidate
    return ("golden", reference or candidate) if found.against == "golden" else ("floor", "found")


def render(verdict: Verdict, *, everything: bool = False) -> str:
    lines = [*toolchains(verdict), f"rests on: {rests_on(verdict)}"]
    for failure in verdict.failures:
        lines += [
            f"  {line}" if n else line
            for n, line in enumerate(failure.splitlines()[: None if everything else 8])
        ]
    lines += _standing(verdict, everything)
    excuses = Counter(each.excuse for each in verdict.differences if each.excuse)
    lines += [f"excused ({count}): {excuse}" for excuse, count in excuses.items()]
    if everything:
        excused = (each for each in verdict.differences if each.excuse)
        lines += [line for each in excused for line in _difference(verdict, each, 1 << 16)]
    if verdict.effect and (verdict.differences or verdict.effect.first_output):
        lines.append(f"effect: {effect(verdict.effect)}")
    lines += scores(verdict)
    return printable("\n  ".join([headline(verdict), *lines, *verdict.notes]))


def _standing(verdict: Verdict, everything: bool) -> Iterator[str]:
    standing = [each for each in verdict.differences if each.excuse is None]
    shown = (
        standing if everything else [each for each in standing if each.layer == verdict.first_layer][:_SHOWN]
    )
    for each in shown:
        yield from _difference(verdict, each, 1 << 16 if everything else _VALUE_WIDTH)
    if folded := Counter(each.layer for each in standing[len(shown) :]):
        counts = ", ".join(f"{count} in {layer}" for layer, count in folded.items())
        yield f"also: {counts} (--all shows them)"


def _difference(verdict: Verdict, found: Difference, width: int) -> list[str]:
    names = side_names(verdict, found)
    values = both_values(found, width)
    column = max(map(len, names)) + 1
    both = [f"  {name + ':':<{column}} {text}" for name, text in zip(names, values, strict=True)]
    detail = [f"  {value(found.detail, 3 * width)}"] if found.detail else []
    return [f"{found.layer}  {found.path}", *both, *detail]


def both_values(found: Difference, width: int = _VALUE_WIDTH) -> list[str]:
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


def effect(found: Effect) -> str:
    if found.first_output is None:
        return "the outputs are equal"
    where = found.first_output
    where += f" at step {found.first_step}" if found.first_step is not None else ""
    where += (
        f", in decoder layer {found.first_decoder_layer}" if found.first_decoder_layer is not None else ""
    )
    largest = found.largest_error_steps
    steps = f"; largest error {largest:g} quantization steps" if largest else ""
    worst = f"worst SQNR {found.sqnr} dB, so a tolerance of that would pass"
    worst = "no tolerance would pass" if found.sqnr == WORST_SQNR else worst
    return f"outputs first diverge at {where}; {worst}{steps}"


def decibels(sqnr: float | None) -> str:
    return "equal" if sqnr is None else f"{sqnr:.1f} dB"


def scores(verdict: Verdict) -> Iterator[str]:
    sides = [side for side in (verdict.reference, verdict.candidate) if side and side.scores]
    alike = len(sides) == 2 and sides[0].scores == sides[1].scores
    for side in sides[:1] if alike else sides:
        for score in side.scores:
            top1 = f", top-1 {score.top1:.0%}" if score.top1 is not None else ""
            who = "both" if alike else side.flow
            yield f"{who} against float: {score.output} {decibels(score.sqnr)}{top1}"


def render_all(verdicts: Sequence[Verdict], *, everything: bool = False) -> str:
    """Among many cases, one that passed takes one line."""
    brief = len(verdicts) > _SHOWN and not everything
    blocks = [
        f"{headline(each)} ({rests_on(each)})"
        if brief and each.passed
        else render(each, everything=everything)
        for each in sorted(verdicts, key=lambda each: not each.passed)
    ]
    counts = ", ".join(
        f"{count} {status}" for status, count in Counter(each.verdict for each in verdicts).items()
    )
    return "\n".join(blocks + ([f"{len(verdicts)} cases: {counts}"] if len(verdicts) > 1 else []))
