"""Compares two sides down to their outputs. Cases, `diff` and the gate all compare through here."""

import math
from functools import partial
from pathlib import Path

import numpy as np

from harness.compare import outputs, records
from harness.compare.findings import Findings
from harness.compare.judge import judge
from harness.engine.engine import Engine
from harness.formats import defaults
from harness.formats.cases.budget import Budget
from harness.formats.errors import UsageError
from harness.formats.layers import Layer, down_to
from harness.formats.record import Record
from harness.formats.verdict import Verdict
from harness.verify import costs, inputs, runs, sides
from harness.verify.sides import Result, Run


def compare(
    engine: Engine,
    reference: Result,
    candidate: Result,
    asked: Layer,
    *,
    tolerance: float = defaults.SQNR,
    given: Path | None = None,
) -> Findings:
    """`given` is a file of the user's inputs."""
    if reference.record is None or candidate.record is None:
        return Findings(
            failures=[each.problem for each in (reference, candidate) if each.problem], asked=asked
        )
    found = records.compare(reference.record, candidate.record, asked)
    if asked == "outputs" and "binary" in found.layers and not found.failures:
        add_outputs(engine, found, reference, candidate, tolerance, given)
    return found


def add_outputs(
    engine: Engine,
    found: Findings,
    reference: Result,
    candidate: Result,
    tolerance: float,
    given: Path | None,
) -> None:
    """Run both sides on the same inputs. Equal bytes are run once, since the cache then answers."""
    if given is None and reference.probe and candidate.probe:
        both, weak = [reference.probe, candidate.probe], None
    else:
        both, weak = _run_both(engine, reference, candidate, given, vary=not found.equal_bytes)
    left, right = (run.outputs for run in both)
    if left is None or right is None:
        found.failures += [run.failure for run in both if run.failure and not run.cannot_run]
        found.unrun = next((run.failure for run in both if run.cannot_run), None)
        found.cannot_run = found.unrun is not None
        if found.cannot_run and found.equal_bytes:
            found.notes.append(f"Not run, and equal bytes need no run: {str(found.unrun).partition(';')[0]}.")
        return
    found.ran, found.places = True, {*both[0].places, *both[1].places}
    empty = outputs.vacuous(left)
    if empty and found.equal_bytes:
        found.notes.append(f"Both sides run, and {empty}.")
        return
    # Equal bytes must give bit-exact outputs.
    differences, effect = outputs.compare(left, right, math.inf if found.equal_bytes else tolerance)
    if reason := empty or weak:
        found.unrun = f"agreeing with {reference.flow} would show nothing: {reason}; give real inputs"
        if not differences or any(np.isnan(tensor).any() for tensor in left.tensors.values()):
            return
    found.layers.append("outputs")
    found.differences += differences
    found.effect, found.exercised = effect, not reason


def _run_both(
    engine: Engine, reference: Result, candidate: Result, given: Path | None, *, vary: bool
) -> tuple[list[Run], str | None]:
    """Their runs, and why the inputs are too weak to show agreement."""
    assert reference.record and candidate.record
    names = {theirs: ours for ours, theirs in records.pair(reference.record, candidate.record).items()}
    theirs = inputs.load(given, reference.record, {})
    both: list[tuple[Result, dict[str, str]]] = [(reference, {}), (candidate, names)]
    recorded = [(reference.record, both[0][1]), (candidate.record, names)]
    stateful = {name: n for each in recorded if vary for name, n in runs.stateful(engine, *each).items()}
    samples = inputs.samples(recorded, theirs, stateful)

    def on(arrays: inputs.Arrays) -> list[Run]:
        return engine.each([partial(sides.run, engine, side, arrays, renamed) for side, renamed in both])

    if not (vary and samples.more):
        return on(samples.first), samples.weak if vary else None
    left, right = on(samples.first | samples.more)
    if left.outputs is None and not left.cannot_run:
        # A variation may be no valid input of this model, as when two inputs must agree.
        return on(samples.first), "the variations on its example inputs do not run"
    if left.outputs is None or right.outputs is None:
        return [left, right], samples.weak
    finite = {
        name: np.isfinite(tensor).sum() / max(tensor.size, 1) for name, tensor in left.outputs.tensors.items()
    }
    # Only the last call has inputs beyond the example's range.
    last = {outputs.without_sample(name): name for name in finite}
    overflowed = [name for first, name in last.items() if finite[name] < finite[first]]
    for run in (left.outputs, right.outputs):
        for name in overflowed:
            run.tensors.pop(name, None)
    return [left, right], samples.weak


def refuse_empty_allow(allow: tuple[Layer, ...], layer: Layer) -> None:
    if "outputs" in allow:
        raise UsageError("outputs cannot be allowed to differ; set the tolerance with --sqnr")
    if allow and "binary" not in down_to(layer):
        raise UsageError(
            f"--allow holds only if outputs agree, and this stops at the {layer} layer; drop one"
        )


def diff(
    engine: Engine,
    reference: Record,
    candidate: Record,
    *,
    depth: Layer | None = None,
    allow: tuple[Layer, ...] = (),
    given: Path | None = None,
    tolerance: float = defaults.SQNR,
    cost: bool = False,
    budget: Budget | None = None,
) -> Verdict:
    # Recording both sides to one shallow depth is a way of asking to stop there.
    shallow = reference.index.depth == candidate.index.depth != "binary"
    depth = depth or (reference.index.depth if shallow else "outputs")
    refuse_empty_allow(allow, depth)
    if cost or budget:
        costs.refuse_uncompiled(depth, "--budget" if budget else "--cost")
    if not math.isfinite(tolerance):
        raise UsageError(f"the SQNR must be a number of dB, not {tolerance}")
    if given and depth != "outputs":
        raise UsageError(f"--inputs is for running the files, and this stops at the {depth} layer; drop one")
    if reference.files:
        inputs.load(given, reference, {})
    ours, theirs = records.labels(reference, candidate)
    left, right = Result(ours, reference), Result(theirs, candidate)
    found = compare(engine, left, right, depth, tolerance=tolerance, given=given)
    if (cost or budget) and reference.files and candidate.files:
        both = costs.of_pair(reference, candidate, {}, traffic=cost or bool(budget and budget.needs_traffic))
        found.cost = list(map(costs.named, (ours, theirs), both, strict=True))
        if budget:
            costs.hold(found, budget, *found.cost)
    elif budget:
        found.failures.append("the budget was not checked: a side has no compiled file")
    return judge(found, allow=allow, reference=left.side, candidate=right.side)
