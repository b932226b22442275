"""Runs an exported file, and compares its outputs with those of the float and the fake-quantized graph."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from harness.formats import metrics
from harness.formats.jobs import MeasureAccuracy
from harness.formats.pte import program as programs
from harness.formats.pte.program import Program, Tensor
from harness.formats.samples import read_arrays
from harness.formats.stages import Cause, Point, Points
from harness.formats.tensors import Array, Step
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.emulator import Emulator

Encoding = tuple[float, int] | None
Runs = Sequence[Sequence[Array]]


def measure(job: MeasureAccuracy) -> Points:
    return _decoder(job) if job.decoder else _module(job)


def _kept(stem: Path, group: str) -> list[list[Array]]:
    runs: dict[str, list[Array]] = {}
    file = stem.with_suffix(f".{group}.npz")
    for name, array in (read_arrays(file) if file.exists() else {}).items():
        runs.setdefault(name.partition("/")[0], []).append(array)
    return list(runs.values())


def _real(values: Array, encoding: Encoding) -> Array:
    return (values.astype(np.float64) - encoding[1]) * encoding[0] if encoding else values


def _stored(values: Array, encoding: Encoding, dtype: str) -> Array:
    if encoding and np.dtype(dtype).kind != "f":
        limits = np.iinfo(dtype)
        values = np.clip(np.round(values / encoding[0]) + encoding[1], limits.min, limits.max)
    return values.astype(dtype)


def _points(job: MeasureAccuracy, names: list[str], run: Runs) -> list[Point]:
    """`run` is for `job.samples`, if there are any."""
    exact, rounded, ties = (_kept(job.stem, group) for group in ("float", "quantized", "ties"))
    points = []
    for n, name in enumerate(names):
        if not any(each[n].size for each in exact):
            continue
        allowed, fits = job.allowed[n] if job.allowed else 0, {}
        for stage in ("quantization", "lowering", "total"):
            some = job.samples if stage != "quantization" and job.samples else range(len(exact))
            ours, middle, tied = ([runs[x][n] for x in some if runs] for runs in (exact, rounded, ties))
            # A program gives the inputs that it changed before its outputs.
            pair = metrics.stages(ours, middle, [each[n - len(names)] for each in run])[stage]
            if fit := metrics.fit(*pair, tied, allowed):
                fits[stage] = fit
        points.append(Point(name=name).having(fits))
    return points


def _decoder(job: MeasureAccuracy) -> Points:
    """Half of the tokens go through prefill and the rest through decode."""
    [[text]], [exact], run = _kept(job.stem, "input"), _kept(job.stem, "float"), []
    inputs, outputs, layers = job.inputs, job.outputs, sum(each.ndim == 3 for each in exact) // 2
    if job.file:
        program = programs.read(job.file)

        def embed(step: Step, ids: Array) -> Array:
            rows = np.zeros((*ids.shape, text.shape[1]))
            rows[0, : step.stop - step.start] = text[step.start : step.stop]
            return _stored(rows, inputs[0], program.methods[step.method].inputs[0].dtype)

        driver = Decoder(Emulator(), program, embed if text.ndim == 2 else None)
        tokens = text if text.ndim == 1 else np.zeros(len(text), np.int64)
        logits = [driver.feed(step, tokens) for step in schedule(program, len(text) // 2, len(text))]
        caches = [
            _real(rows[: len(text)], each) for rows, each in zip(driver.cache, outputs[1:], strict=True)
        ]
        run = [[np.concatenate(logits), *caches]]
    ends = ["logits", "hidden state"][: next(n for n, each in enumerate(exact) if each.ndim == 3)]
    names = [*ends, *(f"layer {layer} {kind}" for kind in "KV" for layer in range(layers))]
    names += [f"convolution state {n}" for n in range(len(exact) - len(names))]
    points = _points(job, names, run)
    kept, states = points[len(ends) :][: 2 * layers], points[len(ends) + 2 * layers :]
    inner = [each for layer in range(layers) for each in kept[layer::layers]]
    return Points(inner=inner + states, outputs=points[: len(ends)])


def _module(job: MeasureAccuracy) -> Points:
    names = [f"output {n}" for n in range(len(_kept(job.stem, "float")[0]))]
    if not job.file:
        return Points(outputs=_points(job, names, _kept(job.stem, "second") if job.samples else []))
    program, given = programs.read(job.file), _kept(job.stem, "input")
    outputs, declared = _points(job, names, _run(job, program, given)), program.methods[job.method]
    sides = {"input": declared.inputs, "output": declared.outputs}
    odd = [(f"{side} {n}", x) for side in sides for n, x in enumerate(sides[side]) if _is_permuted(x)]
    if not odd or not any(point.lost("lowering") for point in outputs):
        return Points(outputs=outputs)
    fed = [list(map(_with_contiguous_bytes, call, declared.inputs)) for call in given]
    mended = [list(map(_read_as_contiguous, run, declared.outputs)) for run in _run(job, program, fed)]
    (name, kind), *others = odd
    cause = Cause(
        name=name,
        others=[name for name, _ in others],
        reason=f"it has dim order {kind.dim_order}, and QNN takes its bytes to be contiguous",
        remedy="export with contiguous inputs",
        regain=round(_worst(_points(job, names, mended)) - _worst(outputs), 2),
    )
    return Points(outputs=outputs, causes={"lowering": [cause] * ((cause.regain or 0) > 0)})


def _run(job: MeasureAccuracy, program: Program, calls: Runs) -> Runs:
    kinds = program.methods[job.method].inputs
    stored = [
        [_stored(x, each, kind.dtype) for x, each, kind in zip(call, job.inputs, kinds, strict=True)]
        for call in calls
    ]
    return [list(map(_real, raw, job.outputs)) for raw in Emulator().run(program, job.method, stored)]


def _is_permuted(kind: object) -> bool:
    return isinstance(kind, Tensor) and kind.is_permuted


def _with_contiguous_bytes(values: Array, kind: Tensor) -> Array:
    """The tensor whose bytes in the declared order are those that `values` has in the usual one."""
    if not _is_permuted(kind):
        return values
    return values.reshape([values.shape[axis] for axis in kind.dim_order]).transpose(
        np.argsort(kind.dim_order).tolist()
    )


def _read_as_contiguous(values: Array, kind: Tensor) -> Array:
    return values.transpose(kind.dim_order).reshape(values.shape) if _is_permuted(kind) else values


def _worst(points: list[Point]) -> float:
    return min(fit.score for point in points if (fit := point.at("lowering")))
