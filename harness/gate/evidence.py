"""Verdicts that are kept, each stamped with everything that it depended on."""

import functools
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from harness.cases.case import BUILT_IN_FLOWS, Case, Name
from harness.cases.project import Project
from harness.compare.verdict import Finding, Verdict
from harness.errors import UsageError
from harness.files import digest, read_limited, sha256, write_whole
from harness.goldens import store
from harness.layers import LAYERS, Layer
from harness.work import toolchain
from harness.work.engine import Engine

Kind = Literal["case", "device", "repeat", "fault"]


class Evidence(Finding):
    format: Literal[1] = 1
    kind: Kind
    """A case on the emulator, a case on a device, the reference against itself, or a planted change."""
    name: Name
    fingerprint: str
    depth: Layer
    seconds: float
    verdict: Verdict
    unsound: bool = False
    """`inspect` found fault with the candidate's files alone."""


def folder_of(project: Project) -> Path:
    return project.state / "evidence"


class Fingerprints:
    """Source, toolchain and declarations, as they are when first asked for. The CPU is no part of them."""

    def __init__(self, engine: Engine, project: Project) -> None:
        self._project = project
        self._shared = engine.software, toolchain.source("harness/**/*.py", "lowering/**/*.py")

    @functools.cached_property
    def _own_sources(self) -> str:
        root = self._project.root
        files = {file for pattern in self._project.declared.gate.sources for file in root.glob(pattern)}
        environments = [marker.parent for marker in root.glob("*/pyvenv.cfg")]
        own = [
            file
            for file in files
            if file.is_file()
            and not any(map(file.is_relative_to, environments))
            and "/." not in f"/{file.relative_to(root)}"
        ]
        return toolchain.hash_files(root, own)

    def of(self, case: Case) -> str:
        project = self._project
        golden = store.path_of(project.goldens, case.name)
        own = [
            project.declared.flows[flow]
            for flow in (case.reference, case.candidate)
            if flow not in BUILT_IN_FLOWS
        ]
        return digest(
            self._shared,
            case.model_dump(mode="json", exclude={"summary": True, "decoder": {"model": {"weights"}}}),
            case.decoder and toolchain.weights(case.decoder.model),
            case.same_outputs_as and project.case(case.same_outputs_as).model_dump(mode="json"),
            [flow.model_dump(mode="json") for flow in own],
            own and self._own_sources,
            [waiver.model_dump(mode="json", exclude_unset=True) for waiver in project.waivers(case)],
            project.tolerance(case).model_dump(),
            golden.exists() and sha256(golden),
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
    return [found for found in map(_read, files) if found]
