"""The verdict on one case: reference against candidate, both against the golden and the float model."""

from dataclasses import dataclass
from functools import partial

from harness.compare import outputs, records
from harness.compare.findings import Findings
from harness.compare.judge import is_constant_result, judge
from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.engine.pool import says
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project
from harness.formats.errors import MissingScriptError, UsageError
from harness.formats.golden_file import Golden
from harness.formats.layers import Layer, down_to, shallowest
from harness.formats.samples import read_arrays
from harness.formats.verdict import Verdict, difference
from harness.verify import commands, costs, goldens, hiding, measuring, pairs, sides
from harness.verify.goldens import Subject
from harness.verify.sides import Hidden, Result
from harness.verify.sources import Stamp


@dataclass(frozen=True)
class Planted:
    """A change, by its name in worker/plants.py, and where it is made."""

    name: str
    reference: bool = False
    candidate: bool = False
    runner: bool = False


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    sources: list[Stamp]
    """For each run of a user's own flow, the files that it may have read."""


def reach(case: Case, engine: Engine, layer: Layer = "outputs") -> Layer:
    return shallowest(case.deepest if engine.device else case.reach, layer)


def produce(
    engine: Engine,
    project: Project,
    case: Case,
    flow: str,
    depth: Layer,
    planted: Planted | None = None,
    hidden: Hidden | None = None,
) -> Result:
    """One side. A built-in export is run at once, while the other side may still be exporting."""
    is_reference = flow == case.reference
    changed = planted and (planted.reference if is_reference else planted.candidate)
    plant = planted.name if planted and changed else None
    has_floor = depth == "outputs" and not case.export and project.sets_float_floor(case)
    accuracy = measuring.Request(project.inputs(case), outputs_only=True) if has_floor else None
    traffic = project.wants_traffic(case) and "program" in down_to(depth)
    result = sides.export(
        engine, project, case, flow, depth, plant=plant, hidden=hidden, accuracy=accuracy, traffic=traffic
    )
    if accuracy and result.record and not result.problem:
        result.scores, result.unscored = measuring.scores(result.record)
    if depth == "outputs" and case.export and not result.problem:
        sides.probe(
            engine, case, result, planted.name if planted and planted.runner and not is_reference else None
        )
    return result


def reference_of(project: Project, case: Case, golden: Golden | None) -> str | None:
    """The reference flow, unless the case has none or its golden has taken that flow's place."""
    if case.reference is None or goldens.is_promoted(case, golden):
        return None
    if case.reference in case.own_flows:
        try:
            commands.require_script(case.reference, project.declared.flows[case.reference], project.root)
        except MissingScriptError:
            if goldens.may_be_promoted(case, golden):
                return None
            raise
    return case.reference


def check(
    engine: Engine,
    project: Project,
    case: Case,
    *,
    layer: Layer = "outputs",
    planted: Planted | None = None,
    golden_only: bool = False,
) -> Verdict:
    return examine(engine, project, case, layer=layer, planted=planted, golden_only=golden_only).verdict


def examine(
    engine: Engine,
    project: Project,
    case: Case,
    *,
    layer: Layer = "outputs",
    planted: Planted | None = None,
    hide_reference: bool = False,
    golden_only: bool = False,
) -> Checked:
    """With `hide_reference`, the candidate runs as if the reference's files had been deleted.

    With `golden_only`, the reference is not run, and its golden stands in for it.
    """
    engine, asked = engine.remembering(), shallowest(case.deepest, layer)
    golden = None if case.refusal else goldens.load(project, case)
    _refuse_bad_input(project, case, planted)
    if project.shows_cost:
        costs.refuse_uncompiled(layer, "--cost")
    flows = [*filter(None, [None if golden_only else reference_of(project, case, golden)]), case.candidate]
    work = [partial(produce, engine, project, case, flow, asked, planted) for flow in flows]
    # One own flow may read what the other wrote, so their order is fixed.
    *others, candidate = engine.each(work, at_once=1 if len(case.own_flows) == 2 else None)
    reference = others[0] if others and not others[0].absent else None
    needed: list[str] = []
    if hide_reference and reference:
        hidden = hiding.of_reference(project, reference, candidate)
        candidate = produce(engine, project, case, case.candidate, asked, hidden=hidden)
        needed = hiding.needed(project, case, hidden, candidate)
    results = [result for result in (reference, candidate) if result]

    tolerance = project.tolerance(case)
    if case.refusal:
        found = _refusals(project, case, results, asked)
    elif reference:
        found = pairs.compare(
            engine, reference, candidate, asked, tolerance=tolerance.sqnr, given=project.inputs(case)
        )
        # The sides were compared with each other, so only one of them is compared with the golden.
        writer = candidate if golden and golden.flow == candidate.flow else reference
        if golden and golden.flow not in flows and project.other_pair(case.name):
            found.notes.append(f"The golden is from {golden.flow}, so neither flow was compared with it.")
        else:
            _add_golden(found, Subject(engine, project, case, writer), golden)
    elif golden and not candidate.problem:
        found = goldens.alone(Subject(engine, project, case, candidate), golden, asked)
    else:
        lack = f"there is no golden to hold {case.candidate} to: {goldens.renewal(case)}"
        gone = f"{case.reference} is gone, and " if case.reference and not golden_only else ""
        found = Findings(failures=[candidate.problem or gone + lack], basis="goldens")
    found.failures[:0] = needed
    if case.budget and "program" not in down_to(asked):
        found.failures.append(f"the budget was not checked: nothing is compiled at the {asked} layer")
    elif (case.budget or project.shows_cost) and "program" in down_to(asked):
        _add_cost(found, Subject(engine, project, case, candidate), reference, golden)

    also = []
    if asked == "outputs" and case.same_outputs_as and not candidate.problem:
        also.append(_add_other_case(found, Subject(engine, project, case, candidate), golden_only))
    for result in results:
        found.differences += outputs.below_floor(result.flow, result.scores, tolerance.float_sqnr)
        found.failures += [f"{result.flow} was not held to float_sqnr: {each}" for each in result.unscored]
        if index := result.record and result.record.index:
            found.notes += [
                f"{result.flow} needed repair {name}: {text}." for name, text in index.repairs.items()
            ]
            found.notes += [f"{result.flow} has a change planted: {index.planted}."] * bool(index.planted)
        if result.probe and result.probe.failure and not result.probe.cannot_run:
            found.failures.append(result.probe.failure)
    if found.gpu and asked != shallowest(case.depth, layer):
        found.notes.append(
            "The GPU backend does not start on x86, so this stops at the graph, before partitioning."
        )
    both = {"reference": reference.side if reference else None, "candidate": candidate.side}
    verdict = judge(found, waivers=project.waivers(case), allow=case.allow, case=case.name, **both)
    return Checked(verdict, [result.sources for result in (*results, *also) if result.sources])


def _refuse_bad_input(project: Project, case: Case, planted: Planted | None) -> None:
    """Before anything is exported, which may take minutes."""
    if planted and case.own_flows:
        raise UsageError(
            f"--plant changes a built-in flow, and {case.name} runs your own {case.own_flows[0]!r}"
        )
    if planted and project.other_pair(case.name):
        raise UsageError(f"--plant changes the flows that a case declares; drop{project.choice.flags}")
    if case.candidate in case.own_flows:
        commands.require_script(case.candidate, project.declared.flows[case.candidate], project.root)
    if file := project.inputs(case):
        read_arrays(file)


def _refusals(project: Project, case: Case, results: list[Result], asked: Layer) -> Findings:
    found = Findings(asked=asked, basis="refusal", all_refused=all(each.problem for each in results))
    for result in results:
        expected = case.expected_refusal(result.flow)
        index = result.record and result.record.index
        own = project.declared.flows.get(result.flow)
        environment = toolchain.environment() | (own.env if own else {})
        if expected and index and index.refused and says(str(index.failure), expected, environment):
            cause = next((line for line in str(index.failure).splitlines() if expected in line), expected)
            found.notes.append(f"{result.flow} fails as expected: {cause}")
        elif expected:
            found.failures.append(f"{result.flow} was expected to fail with {expected!r}, and did not")
            found.failures += filter(None, [result.problem])
        elif result.problem:
            found.failures.append(result.problem)
    if not results[-1].problem and not found.failures:
        succeeds = difference("plan", "export", "fails", "succeeds")
        found.differences.append(succeeds.model_copy(update={"excuse": "the case expects this"}))
    return found


def _add_golden(found: Findings, subject: Subject, golden: Golden | None) -> None:
    if golden is None:
        declared = subject.project.file or subject.project.built_in
        remedy = (
            goldens.renewal(subject.case) if declared else "pytest --snapshot-update writes one for a test"
        )
        found.notes.append(f"There is no golden yet: {remedy}")
    elif found.layers and not found.failures:
        found.differences += goldens.hold(subject, golden, found)[0]


def _add_cost(found: Findings, subject: Subject, reference: Result | None, golden: Golden | None) -> None:
    """A flow that failed has made the verdict unproven already. No case that expects that has a budget."""
    case, candidate, budget = subject.case, subject.result, subject.case.budget
    if candidate.problem:
        return
    stored = goldens.cost_of(case, golden)
    if reference and reference.record and not reference.problem:
        names, traffic = sides.stable_names(case, reference.record), subject.project.wants_traffic(case)
        both = costs.of_pair(reference.record, subject.record, names, traffic=traffic)
        found.cost = list(map(costs.named, (reference.flow, candidate.flow), both, strict=True))
        # Both flows may have grown together, as after an upgrade.
        writers = [side for side in found.cost if golden and side.name == golden.flow]
        if budget and golden and golden.cost and writers:
            costs.hold_known(found, budget, costs.named("golden", golden.cost), writers[0])
        if budget and writers and not stored:
            lack = "The golden lacks cost that the budget needs, so growth that both flows share is not held"
            found.notes.append(f"{lack}: {goldens.renewal(case)}")
    else:
        found.cost = [*filter(None, [stored]), costs.named(candidate.flow, subject.cost())]
    if budget and len(found.cost) == 2:
        costs.hold(found, budget, *found.cost)
    elif budget and golden and not reference:
        found.failures.append(
            f"the budget was not checked: the golden lacks its cost; run `{goldens.renewal(case)}`"
        )


def _add_other_case(found: Findings, subject: Subject, golden_only: bool) -> Result:
    """Compare the candidate's outputs with those of the case that `same_outputs_as` names."""
    engine, project, case = subject.engine, subject.project.as_declared, subject.case
    other = project.case(str(case.same_outputs_as))
    flow = (
        None if other.refusal or golden_only else reference_of(project, other, goldens.load(project, other))
    )
    expected = produce(engine, project, other, flow, "outputs") if flow else None
    if expected is None or expected.absent:
        expected = produce(engine, project, other, other.candidate, "outputs")
    apart = Findings(failures=[expected.problem] if expected.problem else [])
    itself = expected.flow == case.candidate and (
        expected.flow in case.own_flows or other.export == case.export
    )
    if itself and case.refusal:
        apart.failures.append(f"{other.name} runs {case.candidate} too, which cannot be compared with itself")
    if not apart.failures:
        given = project.inputs(case) or project.inputs(other)
        pairs.add_outputs(engine, apart, expected, subject.result, project.tolerance(case).sqnr, given)
    if case.refusal and expected.record and not apart.failures:
        # This is all that the candidate is compared with, and no run shows what a constant method returns.
        every = records.compare(expected.record, subject.record, "program").differences
        apart.differences += [each for each in every if each.layer == "program" and is_constant_result(each)]
    found.failures += apart.failures
    if not apart.failures and not apart.exercised:
        found.failures.append(f"the outputs were not compared with {other.name}'s: {apart.unrun}")
    found.differences += [
        each.model_copy(update={"path": f"{other.name}/{each.path}"}) for each in apart.differences
    ]
    if effect := apart.effect:
        found.notes.append(
            f"Against {other.name}, outputs are {'equal' if effect.sqnr is None else f'at {effect.sqnr} dB'}."
        )
    if case.refusal:
        found.layers, found.exercised = apart.layers, apart.exercised
        found.effect, found.places = apart.effect, apart.places
    return expected
