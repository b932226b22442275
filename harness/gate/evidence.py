"""Verdicts that are kept, each stamped with everything that it depended on."""

from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError

from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.formats import golden_file
from harness.formats.cases.case import Case, Name
from harness.formats.cases.project import Project
from harness.formats.errors import UsageError
from harness.formats.files import digest, read_limited, sha256, write_whole
from harness.formats.layers import LAYERS, Layer
from harness.formats.record import Stored
from harness.formats.verdict import Verdict
from harness.verify import sources
from harness.verify.sources import Stamp

Kind = Literal["case", "device", "alone", "repeat", "fault"]


class Evidence(Stored):
    format: Literal[1] = 1
    kind: Kind
    """A case, on a device or with its reference hidden; the reference twice; or a planted change."""
    name: Name
    pair: str = ""
    """The flows, where they are not those that the case declares."""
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
        self._shared = engine.software, toolchain.own_source()

    def of(self, case: Case) -> str:
        project = self._project
        cases = [case, *([project.as_declared.case(case.same_outputs_as)] if case.same_outputs_as else [])]
        files = [
            *(golden_file.path_of(project.goldens, each.name) for each in cases),
            *map(project.inputs, cases),
        ]
        flows = [project.declared.flows[flow] for each in cases for flow in each.own_flows]
        return digest(
            self._shared,
            [
                each.model_dump(mode="json", exclude={"summary": True, "decoder": {"model": {"weights"}}})
                for each in cases
            ],
            [
                each.decoder and (toolchain.weights(each.decoder.model), toolchain.needed_files(each.decoder))
                for each in cases
            ],
            [each.model_dump(mode="json", exclude_unset=True) for each in (*flows, *project.waivers(case))],
            [project.tolerance(case).model_dump(), project.sets_float_floor(case)],
            [file and file.is_file() and sha256(file) for file in files],
        )


def save(project: Project, found: Evidence) -> None:
    """A shallow pass does not overwrite deeper evidence, and a stand-in device's is not saved."""
    file = folder_of(project) / ".".join(filter(None, [found.kind, found.name, found.pair, "json"]))
    known = _read(file) if file.exists() else None
    known = known if known and known.fingerprint == found.fingerprint else None
    deeper = known and LAYERS.index(known.depth) > LAYERS.index(found.depth)
    if found.verdict.hardware != "stand-in" and not (deeper and found.verdict.passed):
        write_whole(project.state / ".gitignore", "*\n")
        write_whole(file, found.model_dump_json())


def _read(file: Path) -> Evidence | None:
    try:
        return Evidence.model_validate_json(read_limited(file))
    except ValidationError, UsageError:
        # Damaged evidence is missing evidence, which blocks the gate and is produced again.
        return None


def load(project: Project, *others: Path) -> list[Evidence]:
    """The project's own evidence, and that in `others`, such as the folders that CI jobs left."""
    for folder in others:
        if not any(folder.rglob("*.*.json")):
            raise UsageError(f"{folder} holds no evidence; give a copy of another run's .qnn-parity/evidence")
    files = [file for folder in (folder_of(project), *others) for file in sorted(folder.rglob("*.*.json"))]
    known = [
        found
        for found in map(_read, files)
        if found and found.pair == project.other_pair(str(found.verdict.case))
    ]
    if not any(found.sources for found in known):
        return known
    with sources.opened(project) as now:
        changed = [next(filter(None, map(now.changed, found.sources)), None) for found in known]
        return [each.model_copy(update={"outdated_by": by}) for each, by in zip(known, changed, strict=True)]
