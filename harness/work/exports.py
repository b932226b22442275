"""Gets a built-in flow's record, from the cache if nothing that it depends on has changed."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from harness.accuracy import measuring
from harness.cases.export import Decoder, Model
from harness.cases.module import Module
from harness.errors import RefusedError, UnprovenError, UsageError
from harness.layers import Layer
from harness.recorder.journal import Journal
from harness.records import record
from harness.records.assemble import assemble
from harness.records.record import Depth, Index, Record
from harness.work import toolchain
from harness.work.cache import content_of
from harness.work.commands import recorder_fault
from harness.work.engine import Engine
from harness.work.pool import says

_RECORDING = (
    "harness/recorder/*.py",
    "harness/records/assemble.py",
    "harness/flows/built_in.py",
    "harness/materials/folder.py",
    "harness/materials/recipes.py",
)
_EDITED = "its source was edited while it ran; run it again"
_POLICY = "lowering/policy/*.py"
_MATERIALS = ("build", "folder", "hub", "miniatures", "network", "seeded", "text")
_FLOW_SOURCES = {
    "legacy_decoder": (
        "harness/adaptations.py",
        "harness/flows/legacy_decoder.py",
        "harness/flows/legacy_flags.py",
    ),
    "legacy_module": ("harness/flows/legacy_module.py", "harness/materials/modules.py"),
    "new_decoder": ("lowering/**/*.py", "harness/flows/new_decoder.py", "harness/flows/outlined_decoder.py"),
    "new_module": ("lowering/**/*.py", "harness/flows/new_module.py", "harness/materials/modules.py"),
    "genai_decoder": (
        "harness/adaptations.py",
        "harness/flows/genai_decoder.py",
        "harness/flows/legacy_*.py",
    ),
}


def depth_for(layer: Layer) -> Depth:
    return layer if layer == "plan" or layer == "graph" else "binary"


def materials(engine: Engine, model: Model) -> Path:
    given = model.model_dump(mode="json")
    sources = toolchain.source(*(f"harness/materials/{name}.py" for name in _MATERIALS))

    def build(folder: Path) -> None:
        with engine.working(f"{model.name} weights") as log:
            engine.pool.run("harness.materials.build:build", {"model": given, "folder": str(folder)}, log)

    return engine.cache.entry(engine.name("materials", given, toolchain.weights(model), sources), build)


def job_arguments(engine: Engine, export: Decoder | Module, flow: str) -> dict[str, Any]:
    if f"{flow}_{type(export).__name__.lower()}" not in _FLOW_SOURCES:
        raise UsageError(f"the flow {flow!r} cannot export a {type(export).__name__.lower()}")
    folder = str(materials(engine, export.model)) if isinstance(export, Decoder) else None
    return {"flow": flow, "declared": export.model_dump(mode="json"), "materials": folder}


def built_in(
    engine: Engine,
    export: Decoder | Module,
    flow: str,
    depth: Depth,
    *,
    label: str,
    plant: str | None = None,
    refusal: str | None = None,
    accuracy: bool = False,
) -> Record:
    """A failure raises UnprovenError and is not cached, unless it contains the expected `refusal`."""
    arguments = job_arguments(engine, export, flow) | {"plant": plant}
    # Weights count by their content, wherever they came from, and repairs are to the legacy flow alone.
    declared = export.model_dump(
        mode="json", exclude={"model": {"weights"}} if arguments["materials"] else None
    )
    if flow != "legacy":
        declared.pop("repairs", None)
    sources = (*_RECORDING, *_FLOW_SOURCES[f"{flow}_{type(export).__name__.lower()}"])
    # Only decoders are lowered by policy, which an import contract holds.
    unread = None if isinstance(export, Decoder) else _POLICY
    source = toolchain.source(*sources, without=unread)
    inputs = declared, arguments["materials"] and content_of(Path(arguments["materials"]))
    depends_on = (
        *inputs,
        source,
        plant and (plant, toolchain.source("harness/faults/plants.py")),
        refusal,
        *([toolchain.source(*measuring.SOURCES)] if accuracy else []),
    )
    depths = get_args(Depth)
    for deeper in depths[depths.index(depth) + 1 :]:
        if found := engine.cache.find(engine.name(flow, deeper, *depends_on)):
            return record.load(found)

    def build(folder: Path) -> None:
        journal, out = Journal(engine.scratch()), engine.scratch()
        failure, adaptations = None, []
        with engine.working(f"{label} {flow}") as log:
            try:
                places = {"out": str(out), "journal": str(journal.folder), "depth": depth}
                if (flow, depth, plant) == ("new", "plan", None) and isinstance(export, Decoder):
                    outline = _outline(engine, arguments, inputs, sources, log)
                    places |= {"flow": "outlined", "outline": str(outline)}
                job = "harness.accuracy.jobs:export" if accuracy else "harness.flows.built_in:export"
                adaptations = engine.pool.run(job, arguments | places, log)
            except RefusedError as error:
                if refusal is None or not says(str(error), refusal, toolchain.environment()):
                    raise
                failure = str(error)
        header = Index(
            flow=flow,
            depth=depth,
            failure=failure or recorder_fault(journal, toolchain.environment()),
            refused=failure is not None,
            toolchain={"cpu": toolchain.cpu_name(), "seed": "0"},
            adaptations=adaptations,
            components={},
        )
        left = sorted(out.glob("*.pt[ed]"), key=lambda file: file.stat().st_mtime_ns)
        index = assemble(journal, folder, header, {file.name.removesuffix(".pte"): file for file in left})
        shutil.rmtree(out)
        if toolchain.source(*sources, without=unread) != source:
            raise UnprovenError(_EDITED)
        if index.failure != failure:
            raise UnprovenError(str(index.failure))
        if accuracy:
            measuring.attach(engine, journal, folder)

    return record.load(engine.cache.entry(engine.name(flow, depth, *depends_on), build))


def _outline(
    engine: Engine, arguments: dict[str, Any], inputs: object, sources: Sequence[str], log: Path
) -> Path:
    """What the new flow's policy reads of a prepared decoder. It outlives an edit to that policy."""
    source = toolchain.source(*sources, without=_POLICY)

    def build(folder: Path) -> None:
        job = {
            "flow": "outlined",
            "function": "describe",
            "out": str(folder),
            "journal": None,
            "depth": "plan",
        }
        engine.pool.run("harness.flows.built_in:export", arguments | job, log)
        if toolchain.source(*sources, without=_POLICY) != source:
            raise UnprovenError(_EDITED)

    return engine.cache.entry(engine.name("outline", inputs, source), build)
