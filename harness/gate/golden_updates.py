"""Changing goldens on purpose: review, update, prune and promote."""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from harness.compare import causes, cost, outputs, snapshot, toolchains
from harness.engine.engine import Engine
from harness.formats import golden_file
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project, neighbours
from harness.formats.errors import FlowAbsentError, UnprovenError, UsageError
from harness.formats.golden_file import Golden
from harness.formats.verdict import ABSENT, Difference, ToolchainChange, difference
from harness.gate import scheduling
from harness.verify import case_check
from harness.verify import goldens as taking

Pending = dict[str, list[tuple[str, Difference]]]
"""Each field that would change, with the case and the difference for every place where it does."""


def refuse_in_ci(action: str) -> None:
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        raise UsageError(
            f"{action} changes goldens, and CI is set; run it on your own machine and commit the result"
        )


@dataclass(frozen=True)
class Proposal:
    golden: Golden
    pending: list[Difference]
    """From the stored golden. Empty if that still holds."""
    lacks_outputs: str | None
    toolchain_changes: list[ToolchainChange]
    """Since the stored golden, if that no longer holds."""
    gains: list[str]
    """What it has beyond a stored golden that still holds. An update writes it for these too."""


@dataclass(frozen=True)
class Review:
    toolchain_changes: dict[str, list[ToolchainChange]]
    """By case."""
    differences: dict[str, list[Difference]]
    """By case, for those whose golden no longer holds."""
    gains: dict[str, list[str]] = field(default_factory=dict)

    @property
    def pending(self) -> Pending:
        pending: Pending = defaultdict(list)
        for name, differences in self.differences.items():
            for found in differences:
                pending[field_of(found)].append((name, found))
        return dict(pending)


def field_of(found: Difference) -> str:
    """The same field of another component or method is the same change."""
    parts = [part for part in found.path.split("/")[1:] if not part.endswith("forward")]
    return f"{found.layer}  {'/'.join(parts) or found.path}"


def propose(engine: Engine, project: Project, case: Case, reason: str, *, promote: bool = False) -> Proposal:
    """The golden that the reference flow gives today. One that is wrong by the float model is refused."""
    stored = golden_file.load(project.goldens, case.name)
    reference = None if promote else case_check.reference_of(project, case, stored)
    result = case_check.produce(engine, project, case, reference or case.candidate, case.deepest)
    if result.absent and taking.may_be_promoted(case, stored):
        result = case_check.produce(engine, project, case, case.candidate, case.deepest)
    if result.problem:
        raise (FlowAbsentError if result.absent else UnprovenError)(f"{case.name}: {result.problem}")
    tolerance = project.tolerance(case)
    if low := next(outputs.below_floor(result.flow, result.scores, tolerance.float_sqnr), None):
        raise UnprovenError(
            f"{case.name}: {low.path} is {low.candidate} dB, below the floor of {low.reference}"
        )
    replaces = case.reference if result.flow == case.candidate else None
    subject = taking.Subject(engine, project, case, result)
    golden, lack = taking.take(subject, reason, replaces=replaces, stored=stored)
    new = difference("plan", "(golden)", ABSENT, "new", against="golden")
    weights = snapshot.weight_names(subject.record, subject.names)
    held = golden.model_copy(update={"digests": subject.digests()}) if stored and stored.digests else golden
    found = snapshot.pending(stored, held, tolerance.golden_sqnr, weights) if stored else [new]
    if case.budget and golden.cost and (before := taking.cost_of(case, stored)):
        found += cost.overruns(case.budget, before.name, before, golden.cost)
    pending, gains = causes.explain(found), _gains(stored, golden) if stored else []
    changes = toolchains.compare(stored.toolchain, golden.toolchain, "golden") if stored and pending else []
    return Proposal(golden, pending, lack, changes, gains)


def _gains(stored: Golden, proposed: Golden) -> list[str]:
    gains = ["outputs in place of digests"] if stored.digests and not proposed.digests else []
    if snapshot.as_held(stored.snapshot, proposed.snapshot) != proposed.snapshot:
        gains.append("lookahead's other rows")
    # A file's size varies with the CPU, and the golden holds it to 2% already.
    if proposed.cost and (stored.cost is None or stored.cost.methods != proposed.cost.methods):
        gains.append("today's cost")
    return gains


def _propose_all(
    engine: Engine, project: Project, cases: list[Case], reason: str, *, promote: bool = False
) -> dict[str, Proposal]:
    engine, ordered = (
        engine.remembering(),
        [case for case in scheduling.longest_first(cases) if not case.refusal],
    )
    work = [partial(propose, engine, project, case, reason, promote=promote) for case in ordered]
    return dict(
        sorted(zip((case.name for case in ordered), engine.each(work, at_once=engine.jobs), strict=True))
    )


def refuse_if_anothers(project: Project, case: Case) -> None:
    """Two TOML files in one folder share its goldens, and may both have a case of this name."""
    if (stored := golden_file.load(project.goldens, case.name)) and stored.config:
        others = neighbours(project, stored.config).get(case.name, [])
        if project.root / stored.config in others:
            raise UsageError(
                f"the golden of {case.name} belongs to {stored.config}; use that file, or rename this case"
            )


def left_over(project: Project) -> list[str]:
    """The goldens of no case, in this TOML file or another that shares the folder."""
    cases, found = project.declared.cases, []
    for name in golden_file.names(project.goldens):
        if name not in cases or cases[name].refusal:
            config = None
            with suppress(UsageError):
                config = (golden := golden_file.load(project.goldens, name)) and golden.config
            # The other file may be unreadable just now, which is no reason to delete what it wrote.
            anothers = (
                config and project.file and config != project.file.name and (project.root / config).exists()
            )
            if not anothers and name not in neighbours(project):
                found.append(name)
    return found


def review(engine: Engine, project: Project, cases: list[Case]) -> Review:
    """What `update` would change. Writes nothing."""
    proposals = _propose_all(engine, project, cases, "review")
    changes = {name: each.toolchain_changes for name, each in proposals.items() if each.toolchain_changes}
    gains = {name: each.gains for name, each in proposals.items() if each.gains}
    return Review(changes, {name: each.pending for name, each in proposals.items() if each.pending}, gains)


def update(engine: Engine, project: Project, cases: list[Case], reason: str) -> dict[str, Proposal]:
    """Nothing is written until every case has been exported, nor a golden that has nothing to gain."""
    require_reason(reason, "golden update")
    for case in cases:
        refuse_if_anothers(project, case)
    proposals = _propose_all(engine, project, cases, reason)
    return _save(project, {name: each for name, each in proposals.items() if each.pending or each.gains})


def promote(engine: Engine, project: Project, cases: list[Case], reason: str) -> dict[str, Proposal]:
    """Write goldens from the candidate, which retires the reference. The caller has seen the gate open."""
    for case in cases:
        refuse_if_anothers(project, case)
    return _save(project, _propose_all(engine, project, cases, reason, promote=True))


def _save(project: Project, proposals: dict[str, Proposal]) -> dict[str, Proposal]:
    for name, proposal in proposals.items():
        golden_file.save(project.goldens, name, proposal.golden)
    return proposals


def require_reason(reason: str, action: str) -> None:
    refuse_in_ci(action)
    if not reason.strip():
        raise UsageError(f"{action} needs a reason, which is kept in each golden")
