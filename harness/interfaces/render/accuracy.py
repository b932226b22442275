"""The error at each stage: the verdict, its causes and the next step, and then the figures."""

from collections.abc import Iterator

from harness.formats.metrics import EXACT, LOST_BELOW, Fit
from harness.formats.redaction import printable
from harness.formats.stages import STAGES, Cause, Located, Measurement, Point, Stage

_ROWS = 24
_COLUMNS = (*STAGES, "total")


def render(found: Measurement, *, everything: bool = False) -> str:
    lines = [*(found.failure or "").splitlines(), *(x for note in found.notes for x in note.splitlines())]
    for stage in (*found.blamed, *(each for each in STAGES if each not in found.blamed)):
        lines += _causes(found, stage)
    lines += _next_step(found)
    if found.outputs:
        lines += [
            f"On {found.inputs}:",
            *(f"  {line}" for point in found.outputs for line in _summary(point)),
        ]
        lines += _table(found, everything)
    return printable("\n".join([headline(found), *(f"  {line}" for line in lines)]))


def headline(found: Measurement) -> str:
    return printable(f"{found.component}/{found.method}: {_verdict(found)}")


def _verdict(found: Measurement) -> str:
    losses = []
    for stage in found.blamed:
        culprit, worst = found.culprit(stage), found.worst(stage)
        where = f"{'most' if isinstance(culprit, Cause) else 'first'} at {_named(culprit)}" if culprit else ""
        if stage == "lowering" and found.failure:
            losses.append("lowering gives a file that does not execute")
        elif worst:
            together = "" if worst.lost else ", and too little with the other stage"
            losses.append(f"{stage} loses the accuracy ({_in_words(worst)}{together}), {where}")
    if losses:
        return "; ".join([*losses, *filter(None, [None if found.failure else found.unproven])])
    if found.unproven:
        return f"unproven: {found.unproven}"
    figures = [f"{stage} {_in_words(fit)}" for stage in STAGES if (fit := found.worst(stage))]
    totals = [fit for point in found.outputs if len(figures) > 1 and (fit := point.at("total"))]
    figures += [f"total {_in_words(fit)}" for fit in sorted(totals, key=lambda fit: fit.score)[:1]]
    return f"no stage loses the accuracy ({', '.join(figures)})"


def _causes(found: Measurement, stage: Stage) -> Iterator[str]:
    causes = found.causes.get(stage, [])
    if stage == "lowering" and stage not in found.blamed:
        return
    if causes and not found.failure:
        yield f"What {stage} costs, by what the output regains when a tensor is left exact:"
    for cause in causes:
        more = f", and {len(cause.others)} like it" * bool(cause.others)
        gain = "" if cause.regain is None else f"{cause.regain:+6.1f} dB  "
        alone = cause.alone is not None and cause.alone < LOST_BELOW and (cause.regain or 0) < LOST_BELOW
        yield f"  {gain}{_named(cause)}{more}" + f"; alone it leaves {cause.alone or 0:.1f} dB" * alone
        yield f"  {'':{len(gain)}}{cause.reason}"


def _next_step(found: Measurement) -> Iterator[str]:
    stage = (found.blamed or STAGES)[0]
    causes = found.causes.get(stage, [])
    ruinous = [each for each in causes if each.alone is not None and each.alone < LOST_BELOW]
    if len(ruinous) > 2 and all(each.needs_16_bits for each in ruinous[:3]):
        yield "Next: several kinds of tensor would each lose it alone, so give all activations 16 bits."
        causes = []
    for cause in causes[:1]:
        yield f"{'Next' if found.blamed else 'To gain more'}, for {cause.name}: {cause.remedy}."
    if stage == "quantization" and found.blamed and (found.on_calibration or 0) >= LOST_BELOW:
        yield f"On samples that calibration saw, the output is at {found.on_calibration:.1f} dB."


def _summary(point: Point) -> Iterator[str]:
    """The total where it is known."""
    stage = next((each for each in ("total", "quantization") if point.at(each)), None)
    if stage and (fit := point.at(stage)):
        yield f"{point.name}, {stage}: {describe(fit)}"


def describe(fit: Fit) -> str:
    if fit.sqnr is None:
        ties = f", {fit.near_ties} of them near ties" * bool(fit.near_ties)
        return f"{1 - fit.wrong / max(fit.count, 1):.1%} agree; {_in_words(fit)}{ties}"
    parts = [_in_words(fit)]
    if fit.samples > 1 and fit.mean_sqnr is not None and fit.sqnr < EXACT:
        parts = [f"worst {parts[0]} (sample {fit.sample})", f"mean {_db(fit.mean_sqnr)} dB"]
    parts += [f"cosine {fit.cosine:.4f}"] if fit.cosine is not None else []
    parts += [f"top-1 {fit.top1:.0%}"] if fit.top1 is not None else []
    return ", ".join(parts)


def _table(found: Measurement, everything: bool) -> Iterator[str]:
    marks = {stage: culprit.name for stage in found.blamed if (culprit := found.culprit(stage))}
    shown = found.inner if everything else _selection(found.inner, set(marks.values()))
    width = max(len(point.name) for point in (*shown, *found.outputs))
    many = any(fit.samples > 1 for point in found.outputs for fit in point.fits.values())
    yield f"SQNR in dB, or the count of wrong integers. An output below {LOST_BELOW:g} dB is lost."
    if many and shown:
        yield f"Operators are measured on sample {found.sample}, and outputs on their worst."
    yield f"{'':<{width}}  quantization  lowering   total"
    for point in (*shown, *found.outputs):
        cells = [_cell(point.at(stage)) for stage in _COLUMNS]
        after = [*_origin(point), *(f"<- {stage}" for stage, name in marks.items() if name == point.name)]
        figures = f"{cells[0]:>12}  {cells[1]:>8}  {cells[2]:>6}"
        yield f"{point.name:<{width}}  {figures}  {' '.join(after)}".rstrip()
    if hidden := len(found.inner) - len(shown):
        yield f"and {hidden} more; --all shows them"


def _origin(point: Located) -> list[str]:
    return [part for part in (point.module, point.source) if part]


def _named(point: Located) -> str:
    return point.name + f" ({', '.join(_origin(point))})" * bool(_origin(point))


def _in_words(fit: Fit) -> str:
    if fit.sqnr is None:
        return f"{fit.wrong} of {fit.count} values wrong"
    return "exact" if fit.sqnr >= EXACT else f"{fit.sqnr:.1f} dB {fit.part}".strip()


def _cell(fit: Fit | None) -> str:
    if fit and fit.sqnr is None:
        return f"{fit.wrong}/{fit.count}" if fit.wrong else "exact"
    return _db(fit.sqnr if fit else None)


def _db(value: float | None) -> str:
    return "-" if value is None else "exact" if value >= EXACT else f"{value:.1f}"


def _selection(points: list[Point], marked: set[str]) -> list[Point]:
    """All of a short list. Of a long one, an even sample and the rows around each culprit."""
    step = -(-len(points) // _ROWS) or 1
    near = {n + d for n, point in enumerate(points) if point.name in marked for d in range(-2, 3)}
    # An odd step shows both K and V of a decoder.
    return [point for n, point in enumerate(points) if n % (step | 1) == 0 or n in near]
