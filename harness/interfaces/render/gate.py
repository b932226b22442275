"""The gate's decision as plain text."""

from collections import Counter, defaultdict

from harness.formats.redaction import printable
from harness.gate.decision import Blocker, Decision
from harness.interfaces.render.terminal import toolchains

_SHOWN = 3


def render(decision: Decision, *, everything: bool = False) -> str:
    lines = ["gate: open" if decision.open else f"gate: closed, by {len(decision.blockers)} blocker(s)"]
    lines += [f"  {line}" for line in toolchains(*(each for each in decision.cases if not each.passed))]
    alike: dict[tuple[str, str], list[Blocker]] = defaultdict(list)
    for blocker in decision.blockers:
        alike[blocker.condition, blocker.problem].append(blocker)
    for group in alike.values():
        shown = group if everything else group[:_SHOWN]
        lines += [
            f"  {each.condition}: {each.subject} {each.problem}\n    -> {each.remedy}" for each in shown
        ]
        if more := len(group) - len(shown):
            lines.append(f"  and {more} more like it (--all shows them)")
    counts = Counter(each.verdict for each in decision.cases if each.case in decision.required)
    found = ", ".join(f"{count} {status}" for status, count in counts.items()) or "no fresh evidence"
    lines.append(f"{len(decision.required)} required case(s): {found}")
    if decision.faults:
        caught = Counter(each.expected is None for each in decision.faults if each.as_expected)
        lines.append(
            f"{caught[False]} planted fault(s) caught, and {caught[True]} harmless change(s) let through"
        )
    lines += caveats(decision)
    for lost, title in ((True, "Removal would lose"), (False, "Out of scope")):
        if entries := [each for each in decision.out_of_scope if each.lost == lost]:
            lines += [f"{title}:", *(f"  {' '.join(each.names)}\n    {each.reason}" for each in entries)]
    if decision.accepted_losses:
        lines += [
            "Accepted losses:",
            *(f"  {' '.join(each.names)}\n    {each.reason}" for each in decision.accepted_losses),
        ]
    return printable("\n".join(lines))


def caveats(decision: Decision) -> list[str]:
    """What the passing cases do not show."""
    lines = [
        f"This judges whether {candidate} may replace {reference}."
        for reference, candidate in decision.pairs
        if len(decision.pairs) <= _SHOWN
    ]
    if decision.repaired:
        lines.append(
            f"{len(decision.repaired)} of {decision.decoders} decoder cases run a repaired legacy flow."
        )
    if decision.repaired_candidate:
        lines.append(f"The candidate is repaired too in {', '.join(decision.repaired_candidate)}.")
    if gpu := [str(each.case) for each in decision.cases if each.proof == "gpu"]:
        lines.append(
            f"Compared only down to the graph, since the GPU backend does not start on x86: {', '.join(gpu)}."
        )
    return lines
