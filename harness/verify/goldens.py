"""Makes a golden from one side of a case, and compares a side with its golden."""

from dataclasses import dataclass

from harness.compare import cost as compare_cost
from harness.compare import outputs, records, snapshot, toolchains
from harness.compare.findings import Findings
from harness.compare.judge import covers
from harness.engine.engine import Engine
from harness.formats import golden_file
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project
from harness.formats.cost import Cost
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.files import digest, sha256
from harness.formats.golden_file import FORMAT, Golden, InputRange
from harness.formats.layers import LAYERS, Layer, down_to
from harness.formats.pte import program
from harness.formats.pte.regions import identity
from harness.formats.record import Record
from harness.formats.tensors import Outputs, is_lookahead
from harness.formats.verdict import Costed, Difference
from harness.verify import costs, inputs, runs, sides
from harness.verify.sides import Result, Run


@dataclass(frozen=True)
class Subject:
    """One side that has exported, and its case."""

    engine: Engine
    project: Project
    case: Case
    result: Result

    @property
    def record(self) -> Record:
        assert self.result.record is not None
        return self.result.record

    @property
    def names(self) -> dict[str, str]:
        return sides.stable_names(self.case, self.record)

    @property
    def given(self) -> inputs.Arrays:
        return inputs.load(self.project.inputs(self.case), self.record, self.names)

    def run(self, ranges: dict[str, InputRange]) -> Run:
        if self.result.probe and not self.case.inputs:
            return self.result.probe
        stateful = runs.stateful(self.engine, self.record, self.names)
        arrays = inputs.within(ranges, self.record, self.names, stateful) | self.given
        return sides.run(self.engine, self.result, arrays, self.names)

    def cost(self) -> Cost:
        return costs.of(self.record, self.names, traffic=self.project.wants_traffic(self.case))

    def digests(self) -> dict[str, str]:
        files = {
            self.names.get(name, name): identity(program.read(file))
            for name, file in self.record.files.items()
        }
        data = [sha256(file) for _, file in sorted(self.record.data_files.items())]
        return files | ({".ptd": digest(data)} if data else {})


def is_promoted(case: Case, golden: Golden | None) -> bool:
    return golden is not None and (golden.replaces, golden.flow) == (case.reference, case.candidate)


def may_be_promoted(case: Case, golden: Golden | None) -> bool:
    """Format 1 does not say whether its flow was promoted, or has only changed roles."""
    return golden is not None and golden.format == 1 and golden.flow == case.candidate


def renewal(case: Case) -> str:
    return f"qnn-parity golden update {case.name} --reason TEXT"


def load(project: Project, case: Case) -> Golden | None:
    golden = golden_file.load(project.goldens, case.name)
    if golden and golden.format == 1:
        # That format has no mark at its end. A program's size was written last.
        parts = golden.snapshot
        lacks = [layer for layer in down_to(case.deepest)[:3] if layer not in parts]
        files = parts.get("program", {}).items()
        sizes = [name for name, part in files if isinstance(part, dict) and "size" in part]
        if lacks or ("program" in parts and set(sizes) != set(parts["plan"])):
            raise UsageError(
                f"{golden_file.path_of(project.goldens, case.name)} lacks its {[*lacks, 'program'][0]} layer "
                f"or part of it: it is cut off, or too shallow; restore it, or run `{renewal(case)}`"
            )
    return golden


def take(
    subject: Subject, reason: str, *, replaces: str | None, stored: Golden | None
) -> tuple[Golden, str | None]:
    """The golden, and why it holds no outputs although the case goes that deep."""
    case, record = subject.case, subject.record
    taken = snapshot.take(record, subject.names, depth=case.deepest)
    ranges: dict[str, InputRange] = {}
    lack = None
    if case.deepest == "outputs":
        if not case.export:
            ranges = inputs.ranges(record, subject.names, subject.given)
        if (
            stored
            and stored.inputs.keys() == ranges.keys()
            and not [*snapshot.compare(stored.snapshot, taken, list(taken))]
        ):
            ranges = stored.inputs
        run = subject.run(ranges)
        if run.failure and not run.cannot_run:
            raise UnprovenError(
                f"{case.name}: {run.failure}\nIf it needs real inputs, give the case an `inputs` file"
            )
        weak = (
            not case.export
            and inputs.samples(
                [(record, subject.names)], subject.given, runs.stateful(subject.engine, record, subject.names)
            ).weak
        )
        lack = run.failure or weak or (run.outputs and outputs.vacuous(run.outputs)) or None
        if run.outputs and not lack:
            taken["outputs"] = snapshot.of_outputs(run.outputs, subject.given)
            if stored and snapshot.as_held(stored.snapshot, taken) != taken:
                found = Findings()
                _hold_lookahead(run.outputs, subject.project.tolerance(case).golden_sqnr, case, found)
                if found.failures:
                    raise UnprovenError(f"{case.name}: {found.failures[0]}")
    golden = Golden(
        flow=subject.result.flow,
        replaces=replaces,
        config=subject.project.file.name if subject.project.file else None,
        reason=reason,
        toolchain=record.index.toolchain,
        inputs={} if lack else ranges,
        digests=subject.digests() if lack else {},
        cost=_cost_to_store(subject),
        snapshot=taken,
        complete=True,
    )
    return golden, lack


def _cost_to_store(subject: Subject) -> Cost | None:
    if (budget := subject.case.budget) is None:
        return None
    cost = costs.of(subject.record, subject.names, traffic=budget.needs_traffic)
    if lack := next(compare_cost.unmeasured(budget, subject.result.flow, cost), None):
        raise UnprovenError(f"{subject.case.name}: {lack}")
    return cost


def cost_of(case: Case, golden: Golden | None) -> Costed | None:
    """The golden's, if it has all that the case's budget needs."""
    if golden is None or golden.cost is None:
        return None
    lacks = case.budget and any(compare_cost.unmeasured(case.budget, "", golden.cost))
    return None if lacks else costs.named("golden", golden.cost)


def hold(subject: Subject, golden: Golden, found: Findings) -> tuple[list[Difference], list[Layer], Run]:
    """The differences from the golden, in the layers that both it and the subject have."""
    record, old = subject.record, golden.format < FORMAT
    names = subject.names if not old or len(record.index.components) == 1 else {}
    actual, run = snapshot.take(record, names, depth=found.asked, format=golden.format), Run()
    floor = subject.project.tolerance(subject.case).golden_sqnr
    if found.asked == "outputs" and "outputs" in golden.snapshot:
        run = (subject.result.probe or run) if old else subject.run(golden.inputs)
        if run.outputs:
            actual["outputs"] = snapshot.of_outputs(run.outputs, {} if old else subject.given, golden.format)
            if not any(map(is_lookahead, golden.snapshot["outputs"])):
                actual = snapshot.as_held(golden.snapshot, actual)
                _hold_lookahead(run.outputs, floor, subject.case, found)
        elif run.failure and not run.cannot_run:
            found.failures.append(run.failure)
    layers = [layer for layer in LAYERS if layer in golden.snapshot and layer in actual]
    weights = snapshot.weight_names(record, names)
    if differences := list(snapshot.compare(golden.snapshot, actual, layers, floor, weights)):
        found.toolchain_changes = toolchains.compare(golden.toolchain, record.index.toolchain, "golden")
    return differences, layers, run


def _hold_lookahead(run: Outputs, floor: float, case: Case, found: Findings) -> None:
    """Where a golden holds each step's first row alone, the other rows are compared with those."""
    lack = "golden holds only the first row of each lookahead step"
    if stray := next(outputs.stray_rows(run, floor), None):
        found.failures.append(
            f"the {lack}, and {stray.path} is at {stray.candidate} dB against the step at its position, "
            f"where {floor:g} is needed; fix the export, or delete the golden and run `{renewal(case)}`"
        )
    elif any(map(is_lookahead, run.tensors)):
        found.notes.append(f"The {lack}, so the other rows were compared with those: {renewal(case)}")


def alone(subject: Subject, golden: Golden, asked: Layer) -> Findings:
    """The findings on one flow, which has only its golden to be compared with."""
    case, record = subject.case, subject.record
    found = Findings(asked=asked, basis="goldens", gpu=records.is_for_gpu(record))
    found.notes.append(f"This rests on the golden, written from {golden.flow}. No second flow was run.")
    differences, found.layers, run = hold(subject, golden, found)
    # A golden that the reference wrote differs from the candidate wherever the reference did.
    waivers = subject.project.waivers(case) if golden.flow == case.reference else []
    for one in differences:
        excuse = next((each.reason for each in waivers if not each.expired and covers(each, one)), None)
        found.differences.append(one.model_copy(update={"excuse": excuse}))
    found.delegated = any(program.read(file).qnn_delegates for file in record.files.values())

    renew = f"run `{renewal(case)}`"
    if golden.flow == case.reference:
        renew = f'declare the case with flow = "{case.candidate}", and {renew}'
    if lacks := [layer for layer in down_to(asked)[:3] if layer not in golden.snapshot]:
        found.failures.append(f"the golden does not go down to the {lacks[0]} layer; {renew}")
    elif golden.format < FORMAT and "outputs" not in golden.snapshot and asked != "plan":
        found.failures.append(
            f"the golden has format 1 and no outputs, so it cannot show other weights; {renew}"
        )
    elif run.outputs:
        found.places, found.unrun = set(run.places), outputs.vacuous(run.outputs)
        found.exercised = found.unrun is None
    elif asked == "outputs" and golden.digests:
        _hold_bytes(subject, golden, found)
    else:
        found.unrun = run.failure or f"the golden has no outputs; {renew}"
    return found


def _hold_bytes(subject: Subject, golden: Golden, found: Findings) -> None:
    """Where a golden could hold no outputs, only the very bytes that it was written from match it."""
    actual = golden.model_copy(
        update={"digests": subject.digests(), "toolchain": subject.record.index.toolchain}
    )
    found.equal_bytes = actual.digests == golden.digests
    if found.equal_bytes or golden.toolchain == actual.toolchain:
        found.layers.append("binary")
        found.differences += snapshot.compare_digests(golden, actual)
    else:
        found.toolchain_changes = toolchains.compare(golden.toolchain, actual.toolchain, "golden")
    found.unrun = (
        "the golden holds no outputs, and its bytes come from another CPU or toolchain; "
        "check it where it was written, or compare two flows"
    )
    if found.equal_bytes:
        _run_once(subject, found)


def _run_once(subject: Subject, found: Findings) -> None:
    """The golden may be from a release that refused these files, so that nothing has shown that they run."""
    example = inputs.samples([(subject.record, subject.names)], subject.given, {})
    run = subject.result.probe or sides.run(subject.engine, subject.result, example.first, subject.names)
    found.ran, found.cannot_run, found.places = run.outputs is not None, run.cannot_run, set(run.places)
    if run.failure and not run.cannot_run:
        found.failures.append(run.failure)
    elif found.ran:
        found.notes.append(
            "The files run, and the golden holds only their digests. If their outputs vary, "
            f"`{renewal(subject.case)}` stores those, which also hold on another CPU or SDK."
        )
