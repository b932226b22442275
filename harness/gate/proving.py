"""Runs checks, and keeps their verdicts as evidence."""

import functools
from contextlib import nullcontext

from harness.compare.judge import judge
from harness.engine.engine import Engine
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project
from harness.formats.errors import UsageError
from harness.formats.layers import Layer, shallowest
from harness.formats.verdict import Verdict
from harness.gate import evidence, scheduling
from harness.gate.catalogue import Fault
from harness.gate.evidence import Evidence, Fingerprints, Kind
from harness.verify import case_check, pairs, sides
from harness.verify.case_check import Checked
from harness.verify.inspection import inspect


def _keep(
    project: Project,
    kind: Kind,
    name: str,
    fingerprint: str,
    depth: Layer,
    checked: Checked,
    unsound: bool = False,
) -> Evidence:
    pair = project.other_pair(str(checked.verdict.case))
    found = Evidence(
        kind=kind,
        name=name,
        pair=pair,
        fingerprint=fingerprint,
        depth=depth,
        unsound=unsound,
        **vars(checked),
    )
    evidence.save(project, found)
    return found


def prove_case(
    engine: Engine, project: Project, case: Case, fingerprints: Fingerprints, layer: Layer = "outputs"
) -> Evidence:
    fingerprint = fingerprints.of(case)
    kind: Kind = "device" if engine.device else "case"
    keep = functools.partial(
        _keep, project, kind, case.name, fingerprint, case_check.reach(case, engine, layer)
    )
    try:
        with engine.cache.lock("large") if scheduling.is_large(case) else nullcontext():
            return keep(case_check.examine(engine, project, case, layer=layer))
    except UsageError as error:
        # An earlier pass must not outlive a case that can no longer be checked.
        keep(Checked(_unproven(case, error), []))
        raise


def _unproven(case: Case, error: UsageError) -> Verdict:
    return Verdict(case=case.name, verdict="unproven", failures=[str(error)])


def prove_alone(engine: Engine, project: Project, case: Case, fingerprints: Fingerprints) -> Evidence:
    """The case again, with the reference's files hidden from the candidate."""
    fingerprint = fingerprints.of(case)
    checked = case_check.examine(engine, project, case, hide_reference=True)
    return _keep(project, "alone", case.name, fingerprint, case.reach, checked)


def prove_cases(
    engine: Engine,
    project: Project,
    chosen: list[Case],
    layer: Layer = "outputs",
    *,
    golden_only: bool = False,
) -> list[Verdict]:
    """Verdicts in the order of `chosen`. Among several, bad input to one case does not stop the others.

    With `golden_only` no reference is run, so the verdicts are no evidence, and are not kept.
    """
    engine, fingerprints = engine.remembering(), Fingerprints(engine, project)

    def prove(case: Case) -> Verdict:
        try:
            if golden_only:
                return case_check.check(engine, project, case, layer=layer, golden_only=True)
            return prove_case(engine, project, case, fingerprints, layer).verdict
        except UsageError as error:
            if len(chosen) == 1:
                raise
            return _unproven(case, error)

    ordered = scheduling.longest_first(chosen)
    verdicts = engine.each([functools.partial(prove, case) for case in ordered], at_once=engine.jobs + 1)
    return [verdicts[ordered.index(case)] for case in chosen]


def prove_repeat(engine: Engine, project: Project, case: Case, fingerprints: Fingerprints) -> Evidence:
    """The reference flow against itself. Without this, `identical` could be luck and `different` noise."""
    fingerprint, depth = fingerprints.of(case), shallowest(case.reach, "binary")
    with engine.uncached() as first, engine.uncached() as second:
        # An own flow is never cached, so the run that this engine remembers is as good as another.
        engines = engine if case.reference in case.own_flows else first, second
        export = functools.partial(
            sides.export, project=project, case=case, flow=str(case.reference), depth=depth
        )
        runs = engine.each([functools.partial(export, each) for each in engines])
        found = pairs.compare(engine, runs[0], runs[1], depth)
    verdict = judge(found, case=case.name, reference=runs[0].side, candidate=runs[1].side)
    checked = Checked(verdict, [run.sources for run in runs if run.sources])
    return _keep(project, "repeat", case.name, fingerprint, depth, checked)


def prove_fault(engine: Engine, project: Project, fault: Fault, fingerprints: Fingerprints) -> Evidence:
    case = project.case(fault.case)
    fingerprint, unsound = fingerprints.of(case), False
    checked = case_check.examine(engine, project, case, layer=fault.depth, planted=fault.planted)
    if checked.verdict.basis == "goldens" and checked.verdict.passed:
        # With the legacy flow deleted, only the golden's outputs can show a change to the bytes.
        checked = case_check.examine(engine, project, case, planted=fault.planted)
    if fault.inspect_alone:
        record = sides.export(engine, project, case, case.candidate, "binary", plant=fault.name).record
        unsound = any(
            inspect(engine, file).verdict == "unsound" for file in (record.files.values() if record else ())
        )
    return _keep(project, "fault", fault.name, fingerprint, fault.depth, checked, unsound)
