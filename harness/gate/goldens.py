"""Changing goldens on purpose: review, update, prune and promote."""

import os
from collections import defaultdict
from functools import partial

from harness.cases.case import Case
from harness.cases.project import Project
from harness.checks import cases as checks
from harness.compare import outputs
from harness.compare.verdict import ABSENT, Difference
from harness.errors import FlowAbsentError, UnprovenError, UsageError
from harness.gate import scheduling
from harness.goldens import snapshot, store
from harness.goldens.store import Golden
from harness.work.engine import Engine

Pending = dict[str, list[tuple[str, Difference]]]
"""Each field that would change, with the case and the difference for every place where it does."""


def refuse_in_ci(action: str) -> None:
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        raise UsageError(
            f"{action} changes goldens, and CI is set; run it on your own machine and commit the result"
        )


def reference_flow(project: Project, case: Case) -> str:
    """The case's reference, until the goldens have been promoted."""
    own = store.load(project.goldens, case.name)
    peers = [other for other in project.declared.cases.values() if other.candidate == case.candidate]
    sample = own or next(filter(None, (store.load(project.goldens, other.name) for other in peers)), None)
    return case.candidate if sample and sample.flow == case.candidate else case.reference


def propose(engine: Engine, project: Project, case: Case, reason: str, flow: str | None = None) -> Golden:
    """The golden that the reference flow gives today. One that is wrong by the float model is refused."""
    flow = flow or reference_flow(project, case)
    result = checks.produce(engine, project, case, flow, case.reach)
    if result.record is None or result.failure or result.record.index.failure:
        failure = result.failure or f"{flow}: {result.record and result.record.index.failure}"
        raise (FlowAbsentError if result.absent else UnprovenError)(f"{case.name}: {failure}")
    if low := next(outputs.below_floor(flow, result.side.scores, project.tolerance(case).float_sqnr), None):
        raise UnprovenError(
            f"{case.name}: {low.path} is {low.candidate} dB, below the floor of {low.reference}"
        )
    taken = checks.take_snapshot(case, result)
    return Golden(flow=flow, reason=reason, toolchain=result.record.index.toolchain, snapshot=taken)


def _propose_all(
    engine: Engine, project: Project, cases: list[Case], reason: str, *, promote: bool = False
) -> dict[str, Golden]:
    ordered = [case for case in scheduling.longest_first(cases) if not case.refusal]
    work = [
        partial(propose, engine, project, case, reason, case.candidate if promote else None)
        for case in ordered
    ]
    return dict(
        sorted(zip((case.name for case in ordered), engine.each(work, at_once=engine.jobs), strict=True))
    )


def _differences(project: Project, name: str, proposed: Golden) -> list[Difference]:
    if (stored := store.load(project.goldens, name)) is None:
        return [
            Difference(layer="plan", path="(golden)", reference=ABSENT, candidate="new", against="golden")
        ]
    return list(snapshot.compare(stored.snapshot, proposed.snapshot))


def review(engine: Engine, project: Project, cases: list[Case]) -> Pending:
    """What `update` would change. Writes nothing."""
    pending: Pending = defaultdict(list)
    for name, proposed in _propose_all(engine, project, cases, "review").items():
        for found in _differences(project, name, proposed):
            # The same field of another component or method is the same change.
            parts = [part for part in found.path.split("/")[1:] if not part.endswith("forward")]
            pending[f"{found.layer}  {'/'.join(parts) or found.path}"].append((name, found))
    return dict(pending)


def update(engine: Engine, project: Project, cases: list[Case], reason: str) -> list[str]:
    """Nothing is written until every case has been exported, and a golden that matches is left alone."""
    _require(reason, "golden update")
    proposals = _propose_all(engine, project, cases, reason)
    changed = [name for name, proposed in proposals.items() if _differences(project, name, proposed)]
    for name in changed:
        store.save(project.goldens, name, proposals[name])
    return changed


def promote(engine: Engine, project: Project, cases: list[Case], reason: str) -> list[str]:
    """Write goldens from the candidate, which makes it the reference. The caller has seen the gate open."""
    _require(reason, "golden promote")
    proposals = _propose_all(engine, project, cases, reason, promote=True)
    for name, proposed in proposals.items():
        store.save(project.goldens, name, proposed)
    return list(proposals)


def _require(reason: str, action: str) -> None:
    refuse_in_ci(action)
    if not reason.strip():
        raise UsageError(f"{action} needs a reason, which is kept in each golden")
