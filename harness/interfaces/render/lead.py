"""What every renderer says of a verdict before its differences: how much they matter."""

from collections.abc import Iterator, Sequence

from harness.compare.outputs import WORST_SQNR
from harness.formats.verdict import Difference, Effect, Verdict
from harness.interfaces.render.accuracy import describe

# Below the first, in dB, outputs are plainly wrong. A tolerance is offered only from the second up.
_WRONG, _NEAR = 10, 20


def listed(names: Sequence[str], most: int = 3) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest} more" if rest > 0 else "")


def lines(verdict: Verdict) -> list[str]:
    failing = [f"The file from {flow} does not execute." for flow in verdict.not_executing]
    return [*failing, *_bytes(verdict), *_outputs(verdict), *since_golden(verdict.differences)]


def _bytes(verdict: Verdict) -> Iterator[str]:
    between = [each for each in verdict.differences if each.against == "flow"]
    above = [
        change.follows or change.what
        for each in between
        if each.layer != "outputs"
        for change in each.changes
    ]
    if verdict.equal_bytes and above:
        causes = listed(list(dict.fromkeys(above)))
        yield f"The two flows' files have the same bytes, timestamps apart. Without effect on them: {causes}."
    elif verdict.equal_bytes and between and "binary" in verdict.layers and verdict.effect:
        yield "The two flows' files have the same bytes, timestamps apart."


def _diverging(verdict: Verdict) -> list[Difference]:
    return [each for each in verdict.differences if (each.layer, each.against) == ("outputs", "flow")]


def _outputs(verdict: Verdict) -> Iterator[str]:
    if (found := verdict.effect) is None:
        return
    if found.first_output is None:
        if any(each.against == "flow" for each in verdict.differences) and not _diverging(verdict):
            yield "The outputs are equal."
    elif found.sqnr is None or found.sqnr == WORST_SQNR:
        yield "The outputs differ in a way that no tolerance covers."
    else:
        how = "are far apart" if found.sqnr < _WRONG else "differ" if _diverging(verdict) else "agree"
        yield f"The outputs {how}: {found.sqnr} dB SQNR at worst."


def since_golden(differences: Sequence[Difference]) -> list[str]:
    scores = [each.golden_sqnr for each in differences if each.golden_sqnr is not None]
    if not scores:
        return []
    worst = "" if min(scores) == WORST_SQNR else f": about {min(scores):.0f} dB SQNR at worst"
    return [f"The outputs {'are far' if min(scores) < _WRONG else 'differ'} from the golden's{worst}."]


def plainly_wrong(verdict: Verdict) -> bool:
    """No waiver could make such a verdict pass, so none is offered."""
    sqnr = verdict.effect.sqnr if verdict.effect else None
    apart = bool(_diverging(verdict)) and sqnr is not None and sqnr < _WRONG
    return apart or bool(verdict.not_executing)


def effect(verdict: Verdict) -> str | None:
    """Where the outputs first diverge, if they do."""
    if (found := verdict.effect) is None or found.first_output is None:
        return None
    parts = [f"outputs first diverge at {_place(found)}"]
    if found.largest_error_steps:
        parts.append(f"largest error {found.largest_error_steps:g} quantization steps")
    # Equal bytes must give equal outputs, whatever the tolerance.
    if _diverging(verdict) and not verdict.equal_bytes and found.sqnr is not None and found.sqnr >= _NEAR:
        parts.append(f"a tolerance of {found.sqnr} dB would cover that")
    worst = sorted(found.outputs.items(), key=lambda pair: pair[1].score)[:1]
    parts += [f"{name} over {fit.samples} samples: {describe(fit)}" for name, fit in worst if fit.samples > 1]
    return "; ".join(parts)


def _place(found: Effect) -> str:
    step = f" at step {found.first_step}" if found.first_step is not None else ""
    layer = f", in decoder layer {found.first_decoder_layer}" if found.first_decoder_layer is not None else ""
    return f"{found.first_output}{step}{layer}"
