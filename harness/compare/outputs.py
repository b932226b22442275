"""The outputs layer: two runs against each other, and each against the float model."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from harness.formats import metrics
from harness.formats.metrics import sqnr
from harness.formats.pte.decoders import DECODE
from harness.formats.pte.lookahead import Tree
from harness.formats.samples import columns, parsed
from harness.formats.tensors import LOGITS, LOOKAHEAD, Array, Outputs, cache_layer, is_lookahead, is_stepped
from harness.formats.verdict import ABSENT, Difference, Effect, Score, difference

# What is reported for an error with no signal to measure it against, or that is not a number.
WORST_SQNR = -999.0


def reported_sqnr(reference: Array, candidate: Array) -> float | None:
    """As a verdict holds it. JSON has no infinity, so equal tensors give None. NaN equals nothing."""
    if np.array_equal(reference, candidate):
        return None
    if (hidden := masked(reference)).any() and not hidden.all():
        close = np.allclose(reference[hidden], candidate[hidden], rtol=0.01)
        return reported_sqnr(reference[~hidden], candidate[~hidden]) if close else WORST_SQNR
    if is_exact(reference):
        return WORST_SQNR
    # Integers that could not be dequantized sit on a zero point, which is no signal.
    zero = reference.mean() if reference.dtype.kind in "iu" else 0
    return min(max(sqnr(reference - zero, candidate - zero), WORST_SQNR), -WORST_SQNR)


def is_exact(tensor: Array) -> bool:
    """Indices and flags, where a near miss is a wrong answer. Narrower integers may be quantized values."""
    return tensor.dtype in (np.bool_, np.int32, np.int64)


def masked(tensor: Array) -> Array:
    """Where a float tensor holds a mask's values, which are so large that they would hide any error."""
    return np.asarray(metrics.apart(tensor, metrics.MASK) | np.isinf(tensor))


def _least(values: list[float | None]) -> float | None:
    return min((value for value in values if value is not None), default=None)


def _by_step(name: str, reference: Array, candidate: Array, run: Outputs) -> list[float | None]:
    if is_lookahead(name):
        return [reported_sqnr(reference[row], candidate[row]) for row in np.ndindex(reference.shape[:2])]
    if not (is_stepped(name) and run.steps):
        parts = (*metrics.small_channels([reference]), metrics.beside_large(reference))
        within = [reported_sqnr(reference[part], candidate[part]) for part in parts]
        if reference.dtype.kind == "f" and (level := metrics.offset([reference])):
            within.append(reported_sqnr(reference.astype(float) - level, candidate.astype(float) - level))
        return [_least([reported_sqnr(reference, candidate), *within])]
    return [
        reported_sqnr(reference[step.start : step.stop], candidate[step.start : step.stop])
        for step in run.steps
    ]


def _by_layer(reference: Outputs, candidate: Outputs) -> list[float | None]:
    layers: dict[int, list[float | None]] = {}
    for name, tensor in candidate.tensors.items():
        if (layer := cache_layer(name)) is not None and _comparable(reference, candidate, name):
            layers.setdefault(layer, []).append(reported_sqnr(reference.tensors[name], tensor))
    return [_least(layers[layer]) for layer in sorted(layers)]


def _type(run: Outputs, name: str) -> str:
    return f"{run.tensors[name].dtype}{list(run.tensors[name].shape)}" if name in run.tensors else ABSENT


def _comparable(reference: Outputs, candidate: Outputs, name: str) -> bool:
    return _type(reference, name) == _type(candidate, name)


def vacuous(run: Outputs) -> str | None:
    """Why agreeing with this run would show nothing."""
    for name, tensor in run.tensors.items():
        if np.isnan(tensor).any():
            return f"{name} holds NaN"
    samples = columns({name: x for name, x in run.tensors.items() if cache_layer(name) is None and x.size})
    if not samples:
        return "there are no outputs"
    varies: dict[str, bool] = {}
    for name, (first, *others) in samples.items():
        if others and all(np.array_equal(first, other) for other in others):
            return f"{name} is the same for each of {len(others) + 1} inputs"
        method = name.rpartition("/")[0]
        alive = bool(others) or first.min() != first.max() or (first.size == 1 and first.any())
        varies[method] = varies.get(method, False) or bool(alive)
    return next(
        (f"the outputs of {method} are all one value" for method in varies if not varies[method]), None
    )


def without_sample(name: str) -> str:
    return parsed(name)[0]


def stray_rows(run: Outputs, floor: float) -> Iterator[Difference]:
    """Checks lookahead's rows with no counterpart: right guesses must give the run's own later results."""
    for name in filter(is_lookahead, run.tensors):
        if name.endswith(f"/{LOGITS}") or cache_layer(name) is not None:
            yield from islice(_stray_rows(run, name, floor), 1)


def _stray_rows(run: Outputs, name: str, floor: float) -> Iterator[Difference]:
    start = next(step.start for step in run.steps if step.method == DECODE)
    calls, steps = run.tensors[name], run.tensors[name.replace(f"/{LOOKAHEAD}/", "/")][start:]
    tree = Tree.filling(calls.shape[1])
    offsets = tree.offsets
    for call, rows in enumerate(calls):
        for row in tree.accepted(call) if call else range(tree.width):
            path, at = f"{name}{f'/call{call}' * bool(call)}/row{row}", call * tree.ngram + offsets[row]
            if at >= len(steps) and not call:
                yield difference(
                    "outputs", path, floor, ABSENT, "no step is at its position; give more tokens"
                )
            elif (
                at < len(steps)
                and (found := reported_sqnr(steps[at], rows[row])) is not None
                and found < floor
            ):
                detail = "SQNR in dB of this row against the step at its position, and its floor"
                yield difference("outputs", path, floor, found, detail)


def compare(reference: Outputs, candidate: Outputs, tolerance: float) -> tuple[list[Difference], Effect]:
    """Each output is reported once, at the first step where it falls below `tolerance` dB."""
    names = list(reference.tensors | candidate.tensors)
    shared = [name for name in names if _comparable(reference, candidate, name)]
    alone = [name for name in names if name not in shared]
    types = ((name, _type(reference, name), _type(candidate, name)) for name in alone)
    differences = [difference("outputs", *each) for each in types if not is_lookahead(each[0])]
    if any(map(is_lookahead, alone)):
        # The sides decode at different widths.
        differences += [*stray_rows(reference, tolerance), *stray_rows(candidate, tolerance)]
    ours, theirs = reference.tensors, candidate.tensors
    scores = {name: _by_step(name, ours[name], theirs[name], reference) for name in shared}

    def first(name: str, below: float) -> int | None:
        least = max(below, WORST_SQNR + 1)
        return next((n for n, value in enumerate(scores[name]) if value is not None and value < least), None)

    def as_computed(name: str) -> tuple[bool, int, float]:
        layer = cache_layer(name)
        depth = (math.inf if layer is None else layer) if is_stepped(name) or is_lookahead(name) else -1
        return is_lookahead(name), first(name, math.inf) or 0, depth

    parted = sorted((name for name in scores if first(name, math.inf) is not None), key=as_computed)
    for name in parted:
        if (step := first(name, tolerance)) is not None:
            wrong = f"{np.sum(ours[name] != theirs[name])} of {ours[name].size} values differ"
            detail = wrong if is_exact(ours[name]) else f"SQNR {scores[name][step]} dB"
            differences.append(_worst_element(name, step, reference, candidate, detail))
    if not parted:
        return differences, Effect()
    sizes = {name: size for name in parted if (size := reference.quanta.get(without_sample(name), 0)) > 0}
    errors = [float(np.nan_to_num(abs(ours[n] - theirs[n].astype(float))).max() / sizes[n]) for n in sizes]
    return differences, Effect(
        first_output=parted[0],
        first_step=first(parted[0], math.inf) if is_stepped(parted[0]) else None,
        first_decoder_layer=cache_layer(parted[0]),
        sqnr=_least([value for values in scores.values() for value in values]),
        largest_error_steps=round(min(max(errors), 1e12), 1) if errors else None,
        sqnr_by_step=next((values for name, values in scores.items() if name.endswith(f"/{LOGITS}")), []),
        sqnr_by_layer=_by_layer(reference, candidate),
        outputs=dict(_fits([name for name in shared if not is_stepped(name)], reference, candidate)),
    )


def _fits(names: list[str], reference: Outputs, candidate: Outputs) -> Iterator[tuple[str, metrics.Fit]]:
    left, right = (columns({name: run.tensors[name] for name in names}) for run in (reference, candidate))
    for output, ours in left.items():
        theirs = right[output]
        if not all(map(np.array_equal, ours, theirs, strict=True)) and (found := metrics.fit(ours, theirs)):
            yield output, found


def _worst_element(name: str, step: int, reference: Outputs, candidate: Outputs, detail: str) -> Difference:
    left, right = reference.tensors[name], candidate.tensors[name]
    if is_stepped(name) and reference.steps:
        method, start, stop = reference.steps[step]
        left, right, name = left[start:stop], right[start:stop], f"{name}/step{step}"
        detail += f" in {method}"
    with np.errstate(all="ignore"):
        index = np.unravel_index(np.abs(left.astype(np.float64) - right).argmax(), left.shape)
    values = [
        float(f"{x:.7g}") if math.isfinite(x) else str(x) for x in (float(left[index]), float(right[index]))
    ]
    detail += f"; the largest error is at {[*map(int, index)]}"
    return difference("outputs", name, values[0], values[1], detail)


def score(truth: Outputs, run: Outputs) -> list[Score]:
    """Each result of the float model against the run's. One that the run lacks scores the worst."""
    scores = []
    for name, expected in truth.tensors.items():
        if cache_layer(name) is not None:
            continue
        if name not in run.tensors or run.tensors[name].shape != expected.shape:
            scores.append(Score(output=name, sqnr=WORST_SQNR))
        elif not is_stepped(name):
            scores.append(Score(output=name, sqnr=reported_sqnr(expected, run.tensors[name])))
        else:
            actual = run.tensors[name]
            top1 = round(float(np.mean(expected.argmax(-1) == actual.argmax(-1))), 4)
            whole, steps = reported_sqnr(expected, actual), _by_step(name, expected, actual, run)
            layers = _by_layer(truth, run)
            scores.append(Score(output=name, sqnr=whole, top1=top1, sqnr_by_step=steps, sqnr_by_layer=layers))
    return scores


def below_floor(flow: str, scores: list[Score], floor: float) -> Iterator[Difference]:
    for found in scores:
        if found.sqnr is not None and found.sqnr < floor:
            detail = f"SQNR in dB of {flow} against the float model, and its floor"
            path = f"{found.output}/float_sqnr/{flow}"
            yield difference("outputs", path, floor, found.sqnr, detail, against="float")
