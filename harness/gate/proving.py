"""Runs checks, and keeps their verdicts as evidence."""

import functools
import time
from collections.abc import Callable
from contextlib import nullcontext

from harness.cases.case import Case
from harness.cases.project import Project
from harness.checks import cases, sides
from harness.compare import records
from harness.compare.judge import judge
from harness.compare.verdict import Verdict
from harness.errors import UsageError
from harness.faults.catalogue import Fault
from harness.gate import evidence, scheduling
from harness.gate.evidence import Evidence, Fingerprints, Kind
from harness.inspection import inspect
from harness.layers import Layer, shallowest
from harness.work.engine import Engine


def _prove(
    project: Project,
    kind: Kind,
    name: str,
    fingerprint: str,
    depth: Layer,
    work: Callable[[], tuple[Verdict, bool]],
) -> Evidence:
    started = time.monotonic()
    verdict, unsound = work()
    seconds = round(time.monotonic() - started, 1)
    found = Evidence(
        kind=kind,
        name=name,
        fingerprint=fingerprint,
        depth=depth,
        seconds=seconds,
        verdict=verdict,
        unsound=unsound,
    )
    evidence.save(project, found)
    return found


def prove_case(
    engine: Engine, project: Project, case: Case, fingerprints: Fingerprints, layer: Layer = "outputs"
) -> Evidence:
    def work() -> tuple[Verdict, bool]:
        with engine.cache.lock("large") if scheduling.is_large(case) else nullcontext():
            return cases.check(engine, project, case, layer=layer), False

    kind: Kind = "device" if engine.device else "case"
    return _prove(project, kind, case.name, fingerprints.of(case), cases.reach(case, engine, layer), work)


def prove_cases(
    engine: Engine, project: Project, chosen: list[Case], layer: Layer = "outputs"
) -> list[Verdict]:
    """Verdicts in the order of `chosen`. Among several, bad input to one case does not stop the others."""
    fingerprints = Fingerprints(engine, project)

    def prove(case: Case) -> Verdict:
        try:
            return prove_case(engine, project, case, fingerprints, layer).verdict
        except UsageError as error:
            if len(chosen) == 1:
                raise
            return Verdict(case=case.name, verdict="unproven", failures=[str(error)])

    ordered = scheduling.longest_first(chosen)
    verdicts = engine.each([functools.partial(prove, case) for case in ordered], at_once=engine.jobs + 1)
    return [verdicts[ordered.index(case)] for case in chosen]


def prove_repeat(engine: Engine, project: Project, case: Case, fingerprints: Fingerprints) -> Evidence:
    """The reference flow against itself. Without this, `identical` could be luck and `different` noise."""
    depth = shallowest(case.reach, "binary")

    def work() -> tuple[Verdict, bool]:
        with engine.uncached() as first, engine.uncached() as second:
            runs = engine.each(
                [
                    functools.partial(sides.export, each, project, case, case.reference, depth)
                    for each in (first, second)
                ]
            )
            found = records.Findings(failures=[run.failure for run in runs if run.failure])
            if runs[0].record and runs[1].record:
                found = records.compare(runs[0].record, runs[1].record, depth)
        return judge(found, case=case.name, reference=runs[0].side, candidate=runs[1].side), False

    return _prove(project, "repeat", case.name, fingerprints.of(case), depth, work)


def prove_fault(engine: Engine, project: Project, fault: Fault, fingerprints: Fingerprints) -> Evidence:
    case = project.case(fault.case)

    def work() -> tuple[Verdict, bool]:
        verdict = cases.check(engine, project, case, layer=fault.depth, planted=fault.planted)
        if not fault.inspect_alone:
            return verdict, False
        record = sides.export(engine, project, case, case.candidate, "binary", plant=fault.name).record
        files = record.files.values() if record else ()
        return verdict, any(inspect(engine, file).verdict == "unsound" for file in files)

    return _prove(project, "fault", fault.name, fingerprints.of(case), fault.depth, work)
