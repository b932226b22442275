"""Verdicts that are kept, each stamped with everything that it depended on."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from harness.cases.case import Case, Name
from harness.cases.project import Project
from harness.compare.verdict import Finding, Verdict
from harness.errors import UsageError
from harness.files import digest, read_limited, sha256, write_whole
from harness.goldens import store
from harness.layers import LAYERS, Layer
from harness.work import sources, toolchain
from harness.work.engine import Engine
from harness.work.sources import Stamp

Kind = Literal["case", "device", "alone", "repeat", "fault"]


class Evidence(Finding):
    format: Literal[1] = 1
    kind: Kind
    """A case, on a device or with its reference hidden; the reference twice; or a planted change."""
    name: Name
    fingerprint: str
    depth: Layer
    verdict: Verdict
    unsound: bool = False
    """`inspect` found fault with the candidate's files alone."""
    sources: list[Stamp] = Field(default_factory=list)
    outdated_by: str | None = Field(default=None, exclude=True)
    """A file among the sources that has changed since. `load` fills it in."""


def folder_of(project: Project) -> Path:
    return project.state / "evidence"


class Fingerprints:
    """Source, toolchain and declarations, as they are when first asked for. The CPU is no part of them."""

    def __init__(self, engine: Engine, project: Project) -> None:
        self._project = project
        self._shared = engine.software, toolchain.source("harness/**/*.py", "lowering/**/*.py")

    def of(self, case: Case) -> str:
        project = self._project
        cases = [case, *([project.case(case.same_outputs_as)] if case.same_outputs_as else [])]
        files = [
            file
            for each in cases
            for file in (store.path_of(project.goldens, each.name), project.inputs(each))
        ]
        return digest(
            self._shared,
            [
                each.model_dump(mode="json", exclude={"summary": True, "decoder": {"model": {"weights"}}})
                for each in cases
            ],
            [each.decoder and toolchain.weights(each.decoder.model) for each in cases],
            [
                project.declared.flows[flow].model_dump(mode="json")
                for each in cases
                for flow in each.own_flows
            ],
            [waiver.model_dump(mode="json", exclude_unset=True) for waiver in project.waivers(case)],
            project.tolerance(case).model_dump(),
            [file and file.is_file() and sha256(file) for file in files],
        )


def save(project: Project, found: Evidence) -> None:
    """A shallow pass replaces nothing known of a deeper layer. What a stand-in device gave is not kept."""
    file = folder_of(project) / f"{found.kind}.{found.name}.json"
    known = _read(file) if file.exists() else None
    deeper = (
        known
        and known.fingerprint == found.fingerprint
        and LAYERS.index(known.depth) > LAYERS.index(found.depth)
    )
    stand_in = (found.verdict.ran_on or "").startswith("stand-in")
    if not stand_in and not (deeper and found.verdict.passed):
        write_whole(project.state / ".gitignore", "*\n")
        write_whole(file, found.model_dump_json())


def _read(file: Path) -> Evidence | None:
    try:
        return Evidence.model_validate_json(read_limited(file))
    except (ValidationError, UsageError):
        # Damaged evidence is missing evidence, which blocks the gate and is produced again.
        return None


def load(project: Project, *others: Path) -> list[Evidence]:
    """The project's own evidence, and that in `others`, such as the folders that CI jobs left."""
    for folder in others:
        if not any(folder.rglob("*.*.json")):
            raise UsageError(f"{folder} holds no evidence; give a copy of another run's .qnn-parity/evidence")
    files = [file for folder in (folder_of(project), *others) for file in sorted(folder.rglob("*.*.json"))]
    known = [found for found in map(_read, files) if found]
    if not any(found.sources for found in known):
        return known
    with sources.opened(project) as now:
        return [
            found.model_copy(
                update={"outdated_by": next(filter(None, map(now.changed, found.sources)), None)}
            )
            for found in known
        ]
