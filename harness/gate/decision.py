"""Judges the evidence. Pure: it reads no file and runs nothing."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from pydantic import Field

from harness.compare.judge import covers
from harness.formats.cases.case import AcceptedLoss, Case, Exclusion, Waiver
from harness.formats.cases.project import Project
from harness.formats.jobs import Surface
from harness.formats.layers import LAYERS, Layer
from harness.formats.record import Stored
from harness.formats.verdict import Verdict
from harness.gate import coverage
from harness.gate.catalogue import FAULTS, Fault
from harness.gate.evidence import Evidence, Kind
from harness.verify import hiding

_NO_BYTES = "stops at a layer where no bytes are compared"
_RUN = "gate --run"
Condition = Literal["case", "device", "alone", "golden", "repeat", "fault", "coverage", "loss", "waiver"]
_Problems = Iterator[tuple[str, str, str]]
"""The subject, the problem and the remedy of each blocker under one condition."""


class Blocker(Stored):
    condition: Condition
    subject: str
    problem: str
    remedy: str
    """The command that clears it, or the edit."""


class FaultResult(Stored):
    name: str
    summary: str
    case: str
    expected: Layer | None
    """Null for a harmless change."""
    caught_at: Layer | None
    by_golden: bool
    as_expected: bool


class Decision(Stored):
    """What `gate --json` prints, and all that a report shows."""

    format: Literal[1] = 1
    open: bool
    pairs: list[tuple[str, str]] = Field(default_factory=list)
    """The reference flows at stake, each with its candidate."""
    blockers: list[Blocker]
    required: list[str]
    cases: list[Verdict]
    """Every case that has fresh evidence, required or not."""
    faults: list[FaultResult] = Field(default_factory=list)
    waivers: list[Waiver] = Field(default_factory=list)
    out_of_scope: list[Exclusion] = Field(default_factory=list)
    accepted_losses: list[AcceptedLoss] = Field(default_factory=list)
    decoders: int = 0
    """How many required cases have the legacy flow export a decoder."""
    repaired: list[str] = Field(default_factory=list)
    """Those among them in which it runs with repairs, and so not as shipped."""
    repaired_candidate: list[str] = Field(default_factory=list)
    """The cases in which the candidate does."""
    toolchain: dict[str, str] = Field(default_factory=dict)


@dataclass(frozen=True)
class Facts:
    project: Project
    evidence: list[Evidence]
    fingerprints: dict[str, str]
    """By case."""
    goldens: set[str]
    surface: Surface | str | None
    """What the legacy flow offers, or why that is unknown. None where it is not the legacy flow at stake."""
    left_over: list[str] = field(default_factory=list)
    """The goldens of no case."""
    promoted: set[str] = field(default_factory=set)

    @cached_property
    def required(self) -> list[Case]:
        return required_cases(self.project)

    @property
    def paired(self) -> list[Case]:
        """The required cases that still have a reference flow to delete."""
        return [case for case in self.required if case.reference and case.name not in self.promoted]

    @property
    def standalone(self) -> list[Case]:
        """Those whose candidate must run once more, with the reference hidden."""
        return [case for case in self.paired if hiding.is_needed(case)]

    @property
    def repeated(self) -> Case | None:
        """The case on which the reference flow is run against itself."""
        named = [self.project.case(name) for name in filter(None, [self.project.declared.gate.repeat])]
        usable = (
            case for case in (*named, *self.paired) if case.reference and case.name not in self.promoted
        )
        return next((case for case in usable if not case.refusal), None)

    @property
    def faults(self) -> tuple[Fault, ...]:
        """They are changes to the legacy and the new flow, so they say nothing of another pair."""
        project = self.project
        return tuple(each for each in FAULTS if project.built_in and not project.other_pair(each.case))

    def command(self, words: str) -> str:
        return f"qnn-parity {words}{self.project.choice.flags}"

    @property
    def waivers(self) -> list[tuple[Waiver, list[Case]]]:
        """Each that belongs to the pair at stake, with its cases."""
        project, found = self.project, []
        for waiver in project.declared.waivers:
            named = (project.declared.cases[name] for name in waiver.cases)
            cases = [
                project.case(case.name)
                for case in named
                if project.choice.of(case) == (waiver.pair or case.pair)
            ]
            found += [(waiver, cases)] if cases else []
        return found

    def fresh(self, kind: Kind, name: str, case: str | None = None) -> list[Evidence]:
        current = self.fingerprints.get(case or name)
        return [
            each
            for each in self.evidence
            if (each.kind, each.name, each.fingerprint) == (kind, name, current) and not each.outdated_by
        ]

    def has_passed(self, case: Case) -> bool:
        """As deep as the case goes."""
        found = self.fresh("case", case.name)
        return all(each.verdict.passed for each in found) and any(each.depth == case.reach for each in found)

    def absence(self, kind: Kind, name: str) -> str:
        stale = [each for each in self.evidence if (each.kind, each.name) == (kind, name)]
        if not stale:
            return "has no evidence"
        file = next((each.outdated_by for each in stale if each.outdated_by), None)
        cause = f"{file} has" if file else "source, toolchain or declarations have"
        return f"has stale evidence: {cause} changed"


def required_cases(project: Project) -> list[Case]:
    return project.in_tiers(project.declared.gate.tiers)


def decide(facts: Facts) -> Decision:
    checks = (_cases, _devices, _alone, _goldens, _repeat, _faults, _coverage, _losses, _waivers)
    blockers = [
        Blocker(condition=condition, subject=subject, problem=problem, remedy=remedy)
        for condition, check in zip(get_args(Condition), checks, strict=True)
        for subject, problem, remedy in check(facts)
    ]
    verdicts = [
        max(found, key=lambda each: (not each.verdict.passed, LAYERS.index(each.depth))).verdict
        for name in facts.project.declared.cases
        if (found := facts.fresh("case", name))
    ]
    decoders = {
        case.name: case.decoder for case in facts.paired if case.decoder and case.reference == "legacy"
    }
    return Decision(
        open=not blockers,
        pairs=list(dict.fromkeys((str(case.reference), case.candidate) for case in facts.paired)),
        blockers=blockers,
        required=[case.name for case in facts.required],
        cases=verdicts,
        faults=[
            _result(fault, each)
            for fault in facts.faults
            for each in facts.fresh("fault", fault.name, fault.case)[:1]
        ],
        waivers=[waiver for waiver, _ in facts.waivers],
        out_of_scope=list(facts.project.gate.out_of_scope),
        accepted_losses=list(facts.project.gate.accepted_losses),
        decoders=len(decoders),
        repaired=[name for name, decoder in decoders.items() if decoder.repairs],
        repaired_candidate=[str(each.case) for each in verdicts if each.candidate and each.candidate.repairs],
        toolchain=next(
            (each.candidate.toolchain for each in verdicts if each.candidate and each.candidate.toolchain), {}
        ),
    )


def _result(fault: Fault, found: Evidence) -> FaultResult:
    return FaultResult(
        name=fault.name,
        summary=fault.summary,
        case=fault.case,
        expected=fault.layer,
        caught_at=found.verdict.first_layer,
        by_golden=fault.where == "both",
        as_expected=fault.missed(found.verdict, found.unsound) is None,
    )


def _shortfall(facts: Facts, kind: Kind, case: Case, depth: Layer) -> str | None:
    if not (found := facts.fresh(kind, case.name)):
        return facts.absence(kind, case.name)
    # Evidence may come from several machines, and one failure blocks.
    if failed := next((each.verdict for each in found if not each.verdict.passed), None):
        if failed.first_layer:
            return f"is {failed.verdict} at the {failed.first_layer} layer"
        return f"is {failed.verdict}" + "".join(f": {_cause(each)}" for each in failed.failures[:1])
    if case in facts.paired and not (found := [each for each in found if each.verdict.reference]):
        return f"rests on its golden alone, and {case.reference} was not run"
    if not any(each.depth == depth for each in found):
        return f"was not compared down to the {depth} layer"
    if case in facts.paired and all(each.verdict.proof == "layers" for each in found):
        return _NO_BYTES
    return None


def _cause(failure: str) -> str:
    """A built-in flow's exception is the first line. A command's exit status is, and its log follows."""
    lines = [line for line in failure.splitlines() if not line.startswith("log: ")]
    return lines[0] if "Error: " in lines[0] else " ".join(lines[:3])


def _cases(facts: Facts) -> _Problems:
    if not facts.paired:
        lack = "requires no case" + (" that still has a reference flow" if facts.required else "")
        yield "gate.tiers", lack, "declare a case of two flows"
    for case in facts.required:
        if problem := _shortfall(facts, "case", case, case.reach):
            remedy = (
                "take `depth` out of the case"
                if problem == _NO_BYTES
                else facts.command(f"check {case.name}")
            )
            yield case.name, problem, remedy


def _alone(facts: Facts) -> _Problems:
    for case in facts.standalone:
        # A case that does not pass blocks already, and says why.
        problem = _shortfall(facts, "alone", case, case.reach)
        if _shortfall(facts, "case", case, case.reach) or not problem:
            continue
        edit = f"move what {case.candidate} needs"
        if case.reference in case.own_flows:
            edit += f", or list what is to be deleted as flows.{case.reference}.files"
        yield (
            case.name,
            f"with {case.reference} hidden, {problem}",
            edit if facts.fresh("alone", case.name) else facts.command(_RUN),
        )


def _devices(facts: Facts) -> _Problems:
    for case in facts.required if facts.project.declared.gate.device else ():
        if case.refusal or case.depth != "outputs" or (case.export and case.export.backend != "htp"):
            continue
        problem = _shortfall(facts, "device", case, "outputs")
        if not problem and not any(
            each.verdict.hardware == "device" for each in facts.fresh("device", case.name)
        ):
            problem = "ran on a stand-in, which never counts"
        if problem:
            remedy = facts.command(f"check {case.name} --device SERIAL --build-folder DIR")
            yield case.name, f"on a device, {problem}", remedy


def _goldens(facts: Facts) -> _Problems:
    for case in facts.required:
        differences = [each for found in facts.fresh("case", case.name) for each in found.verdict.differences]
        if case.name not in facts.goldens and not case.refusal:
            remedy = f"qnn-parity golden update {case.name} --reason TEXT"
            yield case.name, "has no golden", remedy
        elif any(each.against == "golden" for each in differences):
            remedy = f"qnn-parity golden review {case.name}"
            yield case.name, "does not match its golden", remedy
    for name in facts.left_over:
        yield name, "is a golden of no case", "qnn-parity golden prune"


def _repeat(facts: Facts) -> _Problems:
    if (case := facts.repeated) is None:
        if facts.paired:
            problem, remedy = "has no case to run twice", "declare a case in which the reference exports"
            yield "gate.repeat", problem, remedy
        return
    found = facts.fresh("repeat", case.name)
    other = next((each.verdict.verdict for each in found if each.verdict.verdict != "identical"), None)
    if other or not found:
        state = f"is {other}" if other else facts.absence("repeat", case.name)
        problem = f"{case.reference} against itself {state}"
        yield case.name, problem, facts.command(_RUN)


def _faults(facts: Facts) -> _Problems:
    for fault in facts.faults:
        found = facts.fresh("fault", fault.name, fault.case)
        missed = next(filter(None, (fault.missed(each.verdict, each.unsound) for each in found)), None)
        if missed or not found:
            remedy = f"qnn-parity check --plant {fault.name}" if missed else facts.command(_RUN)
            yield fault.name, missed or facts.absence("fault", fault.name), remedy


def _coverage(facts: Facts) -> _Problems:
    if isinstance(facts.surface, str):
        problem = f"has options that cannot be read: {facts.surface}"
        if (reference := facts.project.choice.reference or "legacy") == "legacy":
            yield reference, problem, "qnn-parity doctor"
        else:
            yield reference, problem, "use `qnn-parity check` for this pair"
    elif facts.surface is not None:
        uncovered, needless = coverage.gaps(facts.surface, facts.project.gate.out_of_scope)
        for name in uncovered:
            remedy = "add a case for it, or list it under [[gate.out_of_scope]] with a reason"
            yield name, "is covered by no case", remedy
        for name in needless:
            problem = "is listed as out of scope, but is covered or does not exist"
            yield name, problem, "delete it from [[gate.out_of_scope]]"


def _losses(facts: Facts) -> _Problems:
    policy = facts.project.gate
    accepted = {name for loss in policy.accepted_losses for name in loss.names}
    lost = [each for each in policy.out_of_scope if each.lost]
    candidates = {case.candidate for case in facts.required} or {""}

    def accepts(name: str, flow: str) -> bool:
        return any(name in each.names and each.candidate in (None, flow) for each in policy.accepted_losses)

    for exclusion in lost:
        lacking = {exclusion.candidate} if exclusion.candidate else candidates
        if names := [name for name in exclusion.names if not all(accepts(name, each) for each in lacking)]:
            remedy = "add it to the candidate, or name it under [[gate.accepted_losses]] with a reason"
            yield " ".join(names), "would be lost", remedy
    for name in sorted(accepted.difference(*(each.names for each in lost))):
        problem, remedy = "is accepted, and is not listed as lost", "delete it from [[gate.accepted_losses]]"
        yield name, problem, remedy


def _waivers(facts: Facts) -> _Problems:
    for waiver, cases in facts.waivers:
        subject = f"the waiver for {shlex.quote(waiver.path)}"
        if waiver.expired:
            remedy = "fix the difference, or give the waiver a later date"
            yield subject, f"expired on {waiver.expires}", remedy
            continue
        for case in cases:
            deep = [each.verdict for each in facts.fresh("case", case.name) if each.depth == case.reach]
            matched = any(covers(waiver, each) for verdict in deep for each in verdict.differences)
            # A required case that lacks a passing verdict blocks already, and says why.
            if not matched and any(verdict.passed for verdict in deep):
                problem = f"matches nothing in {case.name}"
                yield subject, problem, "delete the waiver"
