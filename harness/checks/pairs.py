"""The verdict on two records or bare files, and the part of it that cases share."""

import math
from pathlib import Path

import numpy as np

from harness import defaults
from harness.checks import sides
from harness.checks.sides import Result
from harness.compare import outputs, records
from harness.compare.judge import judge
from harness.compare.records import Findings
from harness.compare.verdict import Effect, Verdict
from harness.errors import UsageError
from harness.layers import Layer
from harness.pte import program
from harness.records.outputs import read_arrays
from harness.records.record import Record
from harness.work.engine import Engine


def bytes_differ(found: Findings) -> bool:
    return "binary" not in found.layers or any(each.layer == "binary" for each in found.differences)


def add_outputs(found: Findings, reference: Result, candidate: Result, tolerance: float) -> Effect | None:
    """Add the outputs layer, if both sides ran and gave something worth comparing."""
    if reference.outputs is None or candidate.outputs is None:
        return None
    if reason := outputs.vacuous(reference.outputs):
        found.failures.append(f"agreeing with {reference.flow} would show nothing: {reason}")
        return None
    # The same bytes owe the same outputs, to the bit.
    differences, effect = outputs.compare(
        reference.outputs, candidate.outputs, tolerance if bytes_differ(found) else math.inf
    )
    found.layers.append("outputs")
    found.differences += differences
    return effect


def run_both(engine: Engine, reference: Result, candidate: Result, inputs: Path | None = None) -> None:
    """Run two records of the user's own on the same inputs."""
    assert reference.record and candidate.record
    inputs = inputs or sides.recorded_inputs(engine, reference.record, candidate.record)
    names = {theirs: ours for ours, theirs in records.pair(reference.record, candidate.record).items()}
    engine.each(
        [
            lambda: sides.run(engine, reference, reference.flow, inputs=inputs),
            lambda: sides.run(engine, candidate, candidate.flow, inputs=inputs, names=names),
        ]
    )


def diff(
    engine: Engine,
    reference: Record,
    candidate: Record,
    *,
    depth: Layer = "outputs",
    allow: tuple[Layer, ...] = (),
    inputs: Path | None = None,
    tolerance: float = defaults.SQNR,
) -> Verdict:
    if "outputs" in allow:
        raise UsageError("outputs cannot be allowed to differ; set the tolerance with --sqnr")
    found = records.compare(reference, candidate, depth)
    given = inputs and _checked_inputs(engine, inputs, reference)
    left, right = Result(reference.index.flow, reference), Result(candidate.index.flow, candidate)
    if (
        depth == "outputs"
        and "binary" in found.layers
        and not found.failures
        and (bytes_differ(found) or engine.device)
    ):
        run_both(engine, left, right, given)
        found.failures += filter(None, (left.failure, right.failure))
    effect = add_outputs(found, left, right, tolerance)
    ran_on = sides.ran_on(left, right) if effect else None
    return judge(found, allow=allow, effect=effect, ran_on=ran_on, reference=left.side, candidate=right.side)


def _checked_inputs(engine: Engine, file: Path, record: Record) -> Path:
    """The user's inputs, under the names that the runner looks for. None of them may go unused."""
    methods = {
        name: each for path in record.files.values() for name, each in program.read(path).methods.items()
    }
    takes = {f"{name}/{n}": kind for name, each in methods.items() for n, kind in enumerate(each.inputs)}
    arrays = {}
    for key, array in read_arrays(file).items():
        name = f"{next(iter(methods))}/{key[4:]}" if key.startswith("arr_") and len(methods) == 1 else key
        if name != "tokens" or "kv_forward" not in methods:
            if name not in takes:
                raise UsageError(
                    f"{file} has an array {key!r}; name each input like {next(iter(takes), 'forward/0')!r}"
                )
            if (kind := str(program.Tensor(str(array.dtype), array.shape))) != str(takes[name]):
                raise UsageError(f"{file}: {key} is {kind}, and the program takes {takes[name]}")
        arrays[name] = array
    if not arrays:
        raise UsageError(f"{file} holds no arrays")
    checked = engine.scratch() / "inputs.npz"
    np.savez(checked, allow_pickle=False, **arrays)
    return checked
