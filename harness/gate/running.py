"""Gathers what the gate judges, and produces the evidence that is missing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from harness.cases.project import Project
from harness.errors import UnprovenError
from harness.faults import catalogue
from harness.gate import coverage, decision, evidence, proving, scheduling
from harness.gate.decision import Decision, Facts
from harness.gate.evidence import Fingerprints
from harness.goldens import store
from harness.work.engine import Engine


def judge(engine: Engine, project: Project, others: Sequence[Path] = ()) -> Decision:
    found = evidence.load(project, *others)
    fingerprints = Fingerprints(engine, project)
    # A user's real weights may be gigabytes to hash, and matter only where there is evidence to date.
    wanted = {each.name for each in found} | {each.verdict.case for each in found}
    current = {name: fingerprints.of(case) for name, case in project.declared.cases.items() if name in wanted}
    surface: coverage.Surface | str | None = None
    if project.built_in:
        try:
            surface = coverage.surface(engine)
        except UnprovenError as error:
            surface = str(error).splitlines()[0]
    return decision.decide(Facts(project, found, current, set(store.names(project.goldens)), surface))


def run(engine: Engine, project: Project, others: Sequence[Path] = (), shard: str | None = None) -> Decision:
    """Each piece of evidence is saved as it is made, so a run that is interrupted resumes where it was."""
    blocked = {(each.condition, each.subject) for each in judge(engine, project, others).blockers}
    own = scheduling.shard(decision.required_cases(project), shard)
    proving.prove_cases(engine, project, [case for case in own if ("case", case.name) in blocked])

    def is_ours(name: str) -> bool:
        """Work on a case goes to the shard that has its records, and to the first if none has."""
        required = project.case(name) in decision.required_cases(project)
        return project.case(name) in own if required else shard is None or shard.startswith("1/")

    fingerprints = Fingerprints(engine, project)
    work: list[Callable[[], object]] = []
    for condition, subject in sorted(blocked):
        if condition == "repeat" and subject in project.declared.cases and is_ours(subject):
            work.append(partial(proving.prove_repeat, engine, project, project.case(subject), fingerprints))
        elif condition == "fault" and is_ours((fault := catalogue.find(subject)).case):
            work.append(partial(proving.prove_fault, engine, project, fault, fingerprints))
    engine.each(work[::-1], at_once=engine.jobs + 1)
    return judge(engine, project, others)
