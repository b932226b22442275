"""What `reduce` and `tune` found, for the terminal and as a page."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.formats.searches import REPRO, TENSORS, Reduced, Tuned

REPORT = "report.html"
_LISTED = 12
_RUNS = {
    True: "fails in the same way, with stock ExecuTorch alone",
    False: "does not fail in that way alone: the fault needs something that your script sets up, "
    "such as its own passes, operators or patches",
    None: "has not been run to its end",
}


def _stopped(reason: str) -> list[str]:
    return (
        [f"The search did not finish, and this is its best so far: {reason.splitlines()[0]}"]
        if reason
        else []
    )


def reduced(result: Reduced, out: Path, confirmed: bool | None, stopped: str) -> str:
    rows = [
        f"  {op}{f' ({place})' * bool(place)}"
        for op, place in zip(result.operators, result.places, strict=True)
    ]
    shapes = ", ".join(map(str, result.shapes)) or "none"
    own = ", ".join(result.own_data)
    lines = [
        f"The export fails: {result.failure}",
        f"Reduced from {result.started_with} operators to {len(rows)}, with inputs {shapes}:",
        *rows[:_LISTED],
        *["  ..."] * (len(rows) > _LISTED),
        *[f"In the whole graph {result.reason}."] * bool(result.reason),
        f"{out / REPRO} {_RUNS[confirmed]}.",
        f"{TENSORS} holds your weights or values from your data, in {own}."
        if own
        else f"{TENSORS} holds seeded values. Of yours it keeps only ranges, scales and single constants.",
    ]
    if result.unblamed:
        lines.append(
            "No operator could be blamed, so the whole graph may lose its accuracy for another reason."
        )
    if result.ways:
        works = any(way.works for way in result.ways)
        lines.append("On the whole model:" if works else "No way round it works on the whole model:")
    for way in sorted(result.ways, key=lambda way: not way.works):
        lines.append(f"  {'works' if way.works else 'fails'} {way.change}, with {way.how}: {way.outcome}")
    return "\n".join([*lines, *_stopped(stopped)])


def headline(result: Tuned) -> str:
    first, best = result.trials[0], result.trials[result.best]
    if result.reached and not result.best:
        return f"nothing to tune: the export has {first.sqnr:.1f} dB on the emulator"
    outcome = (
        "reached"
        if result.reached
        else "out of reach"
        if result.finished and not result.notes
        else "not reached"
    )
    return f"{result.target:g} dB {outcome}: from {first.sqnr:.1f} dB to {best.sqnr:.1f} dB on the emulator"


def tuned(result: Tuned, recipe: Path, stopped: str = "") -> str:
    first, best = result.trials[0], result.trials[result.best]
    lines = [
        headline(result),
        f"  raised in {result.method}: {len(best.raised)} of {best.activations} activations, "
        f"and {best.weights} weight(s)",
        f"  delegates: {best.delegates} (were {first.delegates}); "
        f"operators on the CPU: {best.cpu_operators} (were {first.cpu_operators})",
        f"  samples: {result.samples}, which give {best.unseen:.1f} dB",
        f"  recipe: {recipe}",
        *(f"  {note}" for note in result.notes),
    ]
    return "\n".join([*lines, *_stopped(stopped)])


def page(result: Tuned) -> str:
    dots = [(len(each.raised) / max(each.activations, 1), each.sqnr) for each in result.trials]
    levels = [result.target, *(level for _, level in (*dots, *result.forecast))]
    low, high = (
        int(max(min(levels), -20) // 10 * 10),
        int(min(max(levels), result.target + 30) // 10 * 10 + 10),
    )

    def at(share: float, level: float) -> tuple[float, float]:
        return round(60 + 560 * share, 1), round(
            300 - 280 * (min(max(level, low), high) - low) / (high - low), 1
        )

    loader = PackageLoader("harness.interfaces.render")
    template = Environment(loader=loader, autoescape=True, undefined=StrictUndefined).get_template(
        "tune.html"
    )
    return template.render(
        result=result, headline=headline(result), at=at, dots=dots, levels=range(low, high + 1, 10)
    )
