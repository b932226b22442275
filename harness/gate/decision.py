"""Judges the evidence. Pure: it reads no file and runs nothing."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from harness.cases.case import AcceptedLoss, Case, Exclusion, Waiver
from harness.cases.project import Project
from harness.compare.judge import covers
from harness.compare.verdict import Finding, Verdict
from harness.faults.catalogue import FAULTS, Fault
from harness.gate import coverage
from harness.gate.coverage import Surface
from harness.gate.evidence import Evidence, Kind
from harness.layers import LAYERS, Layer

_RUN = "qnn-parity gate --run"


class Blocker(Finding):
    condition: Literal["case", "device", "alone", "golden", "repeat", "fault", "coverage", "loss", "waiver"]
    subject: str
    problem: str
    remedy: str
    """The command that clears it, or the edit."""


class FaultResult(Finding):
    name: str
    summary: str
    case: str
    expected: Layer | None
    """Null for a harmless change."""
    caught_at: Layer | None
    by_golden: bool
    as_expected: bool


class Decision(Finding):
    """What `gate --json` prints, and all that a report shows."""

    format: Literal[1] = 1
    open: bool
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

    @property
    def required(self) -> list[Case]:
        return required_cases(self.project)

    @property
    def paired(self) -> list[Case]:
        """The required cases that still have a reference flow to delete."""
        return [case for case in self.required if case.reference and case.name not in self.promoted]

    @property
    def standalone(self) -> list[Case]:
        """Those whose own candidate must run with the reference hidden. The new flow always does."""
        return [case for case in self.paired if case.candidate in case.own_flows]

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
        """They are changes to the built-in flows, so they say nothing of a user's own."""
        return FAULTS if self.project.built_in else ()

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
    return [case for case in project.declared.cases.values() if case.tier in project.declared.gate.tiers]


def decide(facts: Facts) -> Decision:
    checks = (_cases, _devices, _alone, _goldens, _repeat, _faults, _coverage, _losses, _waivers)
    blockers = [blocker for check in checks for blocker in check(facts)]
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
        blockers=blockers,
        required=[case.name for case in facts.required],
        cases=verdicts,
        faults=[
            _result(fault, each)
            for fault in facts.faults
            for each in facts.fresh("fault", fault.name, fault.case)[:1]
        ],
        waivers=list(facts.project.declared.waivers),
        out_of_scope=list(facts.project.declared.gate.out_of_scope),
        accepted_losses=list(facts.project.declared.gate.accepted_losses),
        decoders=len(decoders),
        repaired=[name for name, decoder in decoders.items() if decoder.repairs],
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
    # One machine's pass does not outvote another's failure.
    if failed := next((each.verdict for each in found if not each.verdict.passed), None):
        return f"is {failed.verdict}" + (f" at the {failed.first_layer} layer" if failed.first_layer else "")
    if case in facts.paired and not (found := [each for each in found if each.verdict.reference]):
        return f"rests on its golden alone, and {case.reference} was not run"
    if not any(each.depth == depth for each in found):
        return f"was not compared down to the {depth} layer"
    if case in facts.paired and all(each.verdict.proof == "layers" for each in found):
        return f"stops at the {depth} layer, where no bytes are compared"
    return None


def _cases(facts: Facts) -> Iterator[Blocker]:
    if not facts.paired:
        lack = "requires no case" + (" that still has a reference flow" if facts.required else "")
        yield Blocker(
            condition="case", subject="gate.tiers", problem=lack, remedy="declare a case of two flows"
        )
    for case in facts.required:
        if problem := _shortfall(facts, "case", case, case.reach):
            remedy = (
                "take `depth` out of the case"
                if problem.startswith("stops")
                else f"qnn-parity check {case.name}"
            )
            yield Blocker(condition="case", subject=case.name, problem=problem, remedy=remedy)


def _alone(facts: Facts) -> Iterator[Blocker]:
    for case in facts.standalone:
        # A case that does not pass blocks already, and says why.
        problem = _shortfall(facts, "alone", case, case.reach)
        if _shortfall(facts, "case", case, case.reach) or not problem:
            continue
        failures = [each for found in facts.fresh("alone", case.name) for each in found.verdict.failures]
        cause = f": {' '.join(failures[0].splitlines()[:3])}" if failures else ""
        edit = (
            f"move what {case.candidate} needs, or list what is to be deleted as flows.{case.reference}.files"
        )
        yield Blocker(
            condition="alone",
            subject=case.name,
            problem=f"with {case.reference} hidden, {problem}{cause}",
            remedy=edit if facts.fresh("alone", case.name) else _RUN,
        )


def _devices(facts: Facts) -> Iterator[Blocker]:
    for case in facts.required if facts.project.declared.gate.device else ():
        if case.refusal or case.depth != "outputs" or (case.export and case.export.backend != "htp"):
            continue
        problem = _shortfall(facts, "device", case, "outputs")
        if not problem and not any(
            (each.verdict.ran_on or "").startswith("device ") for each in facts.fresh("device", case.name)
        ):
            problem = "ran on a stand-in, which never counts"
        if problem:
            remedy = f"qnn-parity check {case.name} --device SERIAL --build-folder DIR"
            yield Blocker(
                condition="device", subject=case.name, problem=f"on a device, {problem}", remedy=remedy
            )


def _goldens(facts: Facts) -> Iterator[Blocker]:
    for case in facts.required:
        differences = [each for found in facts.fresh("case", case.name) for each in found.verdict.differences]
        if case.name not in facts.goldens and not case.refusal:
            remedy = f"qnn-parity golden update {case.name} --reason TEXT"
            yield Blocker(condition="golden", subject=case.name, problem="has no golden", remedy=remedy)
        elif any(each.against == "golden" for each in differences):
            remedy = f"qnn-parity golden review {case.name}"
            yield Blocker(
                condition="golden", subject=case.name, problem="does not match its golden", remedy=remedy
            )
    for name in facts.left_over:
        yield Blocker(
            condition="golden",
            subject=name,
            problem="is a golden of no case",
            remedy="qnn-parity golden prune",
        )


def _repeat(facts: Facts) -> Iterator[Blocker]:
    if (case := facts.repeated) is None:
        if facts.paired:
            problem, remedy = "has no case to run twice", "declare a case in which the reference exports"
            yield Blocker(condition="repeat", subject="gate.repeat", problem=problem, remedy=remedy)
        return
    found = facts.fresh("repeat", case.name)
    other = next((each.verdict.verdict for each in found if each.verdict.verdict != "identical"), None)
    if other or not found:
        state = f"is {other}" if other else facts.absence("repeat", case.name)
        problem = f"{case.reference} against itself {state}"
        yield Blocker(condition="repeat", subject=case.name, problem=problem, remedy=_RUN)


def _faults(facts: Facts) -> Iterator[Blocker]:
    for fault in facts.faults:
        found = facts.fresh("fault", fault.name, fault.case)
        missed = next(filter(None, (fault.missed(each.verdict, each.unsound) for each in found)), None)
        if missed or not found:
            remedy = f"qnn-parity check --plant {fault.name}" if missed else _RUN
            yield Blocker(
                condition="fault",
                subject=fault.name,
                problem=missed or facts.absence("fault", fault.name),
                remedy=remedy,
            )


def _coverage(facts: Facts) -> Iterator[Blocker]:
    if isinstance(facts.surface, str):
        problem = f"has options that cannot be read: {facts.surface}"
        yield Blocker(condition="coverage", subject="legacy", problem=problem, remedy="qnn-parity doctor")
    elif facts.surface is not None:
        uncovered, needless = coverage.gaps(
            facts.surface, facts.required, facts.project.declared.gate.out_of_scope
        )
        for name in uncovered:
            remedy = "add a case for it, or list it under [[gate.out_of_scope]] with a reason"
            yield Blocker(condition="coverage", subject=name, problem="is covered by no case", remedy=remedy)
        for name in needless:
            problem = "is listed as out of scope, but is covered or does not exist"
            yield Blocker(
                condition="coverage",
                subject=name,
                problem=problem,
                remedy="delete it from [[gate.out_of_scope]]",
            )


def _losses(facts: Facts) -> Iterator[Blocker]:
    policy = facts.project.declared.gate
    accepted = {name for loss in policy.accepted_losses for name in loss.names}
    lost = [each for each in policy.out_of_scope if each.lost]
    for exclusion in lost:
        if names := [name for name in exclusion.names if name not in accepted]:
            remedy = "add it to the candidate, or name it under [[gate.accepted_losses]] with a reason"
            yield Blocker(condition="loss", subject=" ".join(names), problem="would be lost", remedy=remedy)
    for name in sorted(accepted.difference(*(each.names for each in lost))):
        problem, remedy = "is accepted, and is not listed as lost", "delete it from [[gate.accepted_losses]]"
        yield Blocker(condition="loss", subject=name, problem=problem, remedy=remedy)


def _waivers(facts: Facts) -> Iterator[Blocker]:
    for waiver in facts.project.declared.waivers:
        subject = f"the waiver for {shlex.quote(waiver.path)}"
        if waiver.expired:
            remedy = "fix the difference, or give the waiver a later date"
            yield Blocker(
                condition="waiver", subject=subject, problem=f"expired on {waiver.expires}", remedy=remedy
            )
            continue
        for case in map(facts.project.case, waiver.cases):
            deep = [each.verdict for each in facts.fresh("case", case.name) if each.depth == case.reach]
            matched = any(covers(waiver, each) for verdict in deep for each in verdict.differences)
            # A required case that lacks a passing verdict blocks already, and says why.
            if not matched and any(verdict.passed for verdict in deep):
                problem = f"matches nothing in {case.name}"
                yield Blocker(
                    condition="waiver", subject=subject, problem=problem, remedy="delete the waiver"
                )
