"""The verdict on one case: reference against candidate, both against the golden and the float model."""

from dataclasses import dataclass
from functools import partial

from harness.cases.case import Case
from harness.cases.project import Project
from harness.checks import pairs, sides
from harness.checks.sides import Result
from harness.compare import outputs, records
from harness.compare.judge import covers, judge
from harness.compare.records import Findings
from harness.compare.verdict import Difference, Effect, Verdict
from harness.goldens import snapshot, store
from harness.layers import LAYERS, Layer, shallowest
from harness.work.engine import Engine


@dataclass(frozen=True)
class Planted:
    """A change, by its name in harness.faults, and where it is made."""

    name: str
    reference: bool = False
    candidate: bool = False
    runner: bool = False


def reach(case: Case, engine: Engine, layer: Layer = "outputs") -> Layer:
    on_device = engine.device and case.export and case.export.backend == "htp"
    return shallowest(case.depth if on_device else case.reach, layer)


def produce(
    engine: Engine, project: Project, case: Case, flow: str, depth: Layer, planted: Planted | None = None
) -> Result:
    """One side. A built-in export is run at once, while the other side may still be exporting."""
    is_reference = flow == case.reference
    changed = planted and (planted.reference if is_reference else planted.candidate)
    result = sides.export(
        engine, project, case, flow, depth, plant=planted.name if planted and changed else None
    )
    if depth == "outputs" and case.export:
        plant = planted.name if planted and planted.runner and not is_reference else None
        sides.run(engine, result, case.name, case=case, plant=plant)
    return result


def take_snapshot(case: Case, result: Result, depth: Layer = "outputs") -> snapshot.Snapshot:
    assert result.record is not None
    # A user's script may trace with random inputs, so what it gives on them is no golden.
    return snapshot.take(
        result.record, result.outputs if case.export else None, depth=depth, rename_lone=case.export is None
    )


def check(
    engine: Engine, project: Project, case: Case, *, layer: Layer = "outputs", planted: Planted | None = None
) -> Verdict:
    depth = reach(case, engine, layer)
    golden = store.load(project.goldens, case.name)
    # Once the goldens are written from the candidate, they are the reference.
    promoted = golden is not None and golden.flow == case.candidate
    flows = [case.candidate] if promoted else [case.reference, case.candidate]
    *others, candidate = engine.each(
        [partial(produce, engine, project, case, flow, depth, planted) for flow in flows]
    )
    reference = others[0] if others and not others[0].absent else None
    results = [result for result in (reference, candidate) if result]

    found, effect, basis = Findings(), None, "flows" if reference else "goldens"
    if case.refusal:
        basis = "refusal"
        _add_refusals(found, case, results)
    elif reference is None:
        _add_golden_alone(found, project, case, golden, candidate, depth)
    elif reference.record and candidate.record:
        found = records.compare(reference.record, candidate.record, depth)
        if depth == "outputs" and not case.export and not found.failures:
            pairs.run_both(engine, reference, candidate)
        effect = pairs.add_outputs(found, reference, candidate, project.tolerance(case).sqnr)
        _add_golden(found, case, golden, reference, candidate)
    if depth == "outputs":
        effect = _add_other_case(found, engine, project, case, candidate, bool(reference)) or effect
        floor = project.tolerance(case).float_sqnr
        for result in results:
            found.differences += outputs.below_floor(result.flow, result.side.scores, floor)
    found.failures += [result.failure for result in results if result.failure]
    found.notes += _notes(case, depth, layer, results)
    return judge(
        found,
        waivers=project.waivers(case),
        allow=case.allow,
        case=case.name,
        basis=basis,
        effect=effect,
        ran_on=sides.ran_on(*results) if "outputs" in found.layers else None,
        reference=reference and reference.side,
        candidate=candidate.side,
    )


def _add_refusals(found: Findings, case: Case, results: list[Result]) -> None:
    assert case.refusal is not None
    for result in results:
        expected = case.expected_refusal(result.flow)
        failure = result.record and result.record.index.failure
        if result.record is None or not (expected or failure):
            continue
        if expected and failure and expected in failure:
            found.notes.append(f"{result.flow} fails as expected: {failure.splitlines()[0]}")
        else:
            found.failures.append(
                f"{result.flow}: {failure or f'was expected to fail with {expected!r}, and did not'}"
            )
    if not case.refusal.candidate and results[-1].record:
        difference = Difference(
            layer="plan",
            path="export",
            reference="fails",
            candidate="succeeds",
            excuse="the case expects this",
        )
        found.differences.append(difference)


def _add_golden(
    found: Findings, case: Case, golden: store.Golden | None, reference: Result, candidate: Result
) -> None:
    """The candidate has been compared with the reference, so holding that to the golden holds both."""
    if golden is None:
        found.notes.append(f"There is no golden yet: qnn-parity golden update {case.name} --reason TEXT")
    elif found.layers and not found.failures:
        layers = [layer for layer in found.layers if layer in golden.snapshot]
        found.differences += snapshot.compare(
            golden.snapshot, take_snapshot(case, reference, found.layers[-1]), list(layers)
        )


def _add_golden_alone(
    found: Findings,
    project: Project,
    case: Case,
    golden: store.Golden | None,
    candidate: Result,
    depth: Layer,
) -> None:
    if golden is None:
        found.failures.append(f"{case.reference} is gone, and there is no golden to hold {case.candidate} to")
        return
    found.notes.append(f"This rests on the golden, written from {golden.flow}. No second flow was run.")
    if candidate.record is None:
        return
    if failure := candidate.record.index.failure:
        found.failures.append(f"{candidate.flow}: {failure}")
        return
    actual = take_snapshot(case, candidate, depth)
    found.layers += [layer for layer in LAYERS if layer in golden.snapshot and layer in actual]
    waivers = (
        [] if golden.flow == case.candidate else [each for each in project.waivers(case) if not each.expired]
    )
    for difference in snapshot.compare(golden.snapshot, actual, list(found.layers)):
        excuse = next((waiver.reason for waiver in waivers if covers(waiver, difference)), None)
        found.differences.append(difference.model_copy(update={"excuse": excuse}))


def _add_other_case(
    found: Findings, engine: Engine, project: Project, case: Case, candidate: Result, has_reference: bool
) -> Effect | None:
    if case.same_outputs_as is None or candidate.outputs is None:
        return None
    other = project.case(case.same_outputs_as)
    expected = produce(
        engine, project, other, other.reference if has_reference else other.candidate, "outputs"
    )
    if expected.absent:
        expected = produce(engine, project, other, other.candidate, "outputs")
    apart = Findings(failures=[expected.failure] if expected.failure else [])
    effect = pairs.add_outputs(apart, expected, candidate, project.tolerance(case).sqnr)
    found.failures += apart.failures or ([] if effect else [f"{other.name} gave no outputs to compare with"])
    found.differences += [
        each.model_copy(update={"path": f"{other.name}/{each.path}"}) for each in apart.differences
    ]
    if effect is None:
        return None
    found.notes.append(
        f"Against {other.name}, outputs are {'equal' if effect.sqnr is None else f'at {effect.sqnr} dB'}."
    )
    if "outputs" in found.layers:
        return None
    found.layers.append("outputs")
    return effect


def _notes(case: Case, depth: Layer, asked: Layer, results: list[Result]) -> list[str]:
    notes = [
        f"{result.flow} needed {adaptation}."
        if adaptation.startswith("repair")
        else f"{result.flow} has a change {adaptation}."
        for result in results
        for adaptation in result.side.adaptations
        if adaptation.startswith(("repair", "planted"))
    ]
    if case.export and depth != shallowest(asked, case.depth):
        notes.append(
            "The GPU backend does not start on x86, so this stops at the graph, before partitioning."
            if case.export.backend == "gpu"
            else "Built for a device, so never loaded into the emulator. Equal bytes behave equally."
        )
    return notes
