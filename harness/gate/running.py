"""Gathers what the gate judges, and produces the evidence that is missing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from harness.engine.engine import Engine
from harness.formats import golden_file
from harness.formats.cases.project import Project
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.jobs import Surface
from harness.gate import catalogue, coverage, decision, evidence, golden_updates, proving, scheduling
from harness.gate.decision import Decision, Facts
from harness.gate.evidence import Fingerprints


def gather(engine: Engine, project: Project, others: Sequence[Path] = ()) -> Facts:
    found = evidence.load(project, *others)
    fingerprints = Fingerprints(engine, project)
    # Real weights may be gigabytes to hash, so only the cases that have evidence get a fingerprint.
    wanted = {each.name for each in found} | {each.verdict.case for each in found}
    current = {name: fingerprints.of(project.case(name)) for name in project.declared.cases if name in wanted}
    surface: Surface | str | None = None
    if project.built_in and project.choice.reference not in (None, "legacy"):
        surface = "the gate knows only the legacy flow's"
    elif project.built_in:
        try:
            surface = coverage.surface(engine, decision.required_cases(project))
        except UnprovenError as error:
            surface = str(error).splitlines()[0]
    cases = decision.required_cases(project)
    replaced = {case.name: golden_file.replaced(project.goldens, case.name) for case in cases}
    promoted = {case.name for case in cases if replaced[case.name] == (case.reference, case.candidate)}
    goldens = set(golden_file.names(project.goldens))
    return Facts(project, found, current, goldens, surface, golden_updates.left_over(project), promoted)


def judge(engine: Engine, project: Project, others: Sequence[Path] = ()) -> Decision:
    return decision.decide(gather(engine, project, others))


def run(engine: Engine, project: Project, others: Sequence[Path] = (), shard: str | None = None) -> Decision:
    """Produce the evidence that is missing, and run every own flow again, since it may read anything.

    Each piece of evidence is saved as it is made, so a run that is interrupted resumes where it was.
    """
    engine, facts = engine.remembering(), gather(engine, project, others)
    due = {(each.condition, each.subject) for each in decision.decide(facts).blockers}
    for case in facts.required:
        other = project.as_declared.case(case.same_outputs_as) if case.same_outputs_as else case
        due |= {("case", case.name)} if case.own_flows or other.own_flows else set()
    if facts.repeated and facts.repeated.own_flows:
        due.add(("repeat", facts.repeated.name))
    part = scheduling.shard(facts.required, shard)
    verdicts = proving.prove_cases(engine, project, [case for case in part if ("case", case.name) in due])
    failed = {each.case for each in verdicts if not each.passed}
    rerun = {each.case for each in verdicts}

    def is_ours(name: str) -> bool:
        """Work on a case goes to the shard that has its records, and to the first if none has."""
        required = project.case(name) in facts.required
        return project.case(name) in part if required else shard is None or shard.startswith("1/")

    fingerprints = Fingerprints(engine, project)
    work: list[Callable[[], object]] = [
        partial(proving.prove_alone, engine, project, case, fingerprints)
        for case in facts.standalone
        if case in part and case.name not in failed and (case.name in rerun or ("alone", case.name) in due)
    ]
    for condition, subject in sorted(due):
        if condition == "repeat" and subject in project.declared.cases and is_ours(subject):
            work.append(partial(proving.prove_repeat, engine, project, project.case(subject), fingerprints))
        elif condition == "fault" and is_ours((fault := catalogue.find(subject)).case):
            work.append(partial(proving.prove_fault, engine, project, fault, fingerprints))
    engine.each(work[::-1], at_once=engine.jobs + 1)
    return judge(engine, project, others)


def promote(engine: Engine, project: Project, reason: str) -> dict[str, golden_updates.Proposal]:
    """The goldens come from the very runs that have just opened the gate."""
    golden_updates.require_reason(reason, "golden promote")
    engine = engine.remembering()
    for step in (judge, run):
        if blockers := step(engine, project).blockers:
            raise UsageError(
                f"the gate has {len(blockers)} blocker(s), and must be open; see `qnn-parity gate`"
            )
    return golden_updates.promote(engine, project, gather(engine, project).paired, reason)
