"""Gets a built-in flow's record, from the cache if nothing that it depends on has changed."""

import shutil
from pathlib import Path
from typing import get_args

from harness.engine import toolchain
from harness.engine.cache import content_of
from harness.engine.engine import Engine
from harness.engine.pool import says
from harness.formats import jobs, record
from harness.formats.cases.export import Decoder, Model
from harness.formats.cases.module import Module
from harness.formats.errors import RefusedError, UnprovenError, UsageError
from harness.formats.files import sha256
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.journal import Journal
from harness.formats.layers import Layer
from harness.formats.record import Depth, Index, Record
from harness.formats.traffic import CUT_SHORT
from harness.verify import costs, measuring
from harness.verify.commands import recorder_fault


def depth_for(layer: Layer) -> Depth:
    return layer if layer == "plan" or layer == "graph" else "binary"


def fixture(engine: Engine, model: Model) -> Path:
    revision = None
    if model.weights == "hub":
        with engine.cache.lock(f"revision-{model.name}"):
            find = jobs.FindRevision(name=model.name)
            revision = engine.once(find, lambda: engine.run(find, f"{model.name} revision"))

    def build(folder: Path) -> None:
        source = model.weights if isinstance(model.weights, str) else "your"
        engine.run(
            jobs.BuildModel(model=model, revision=revision, out=folder), f"{model.name}, {source} weights"
        )

    return engine.cached("model", [model.model_dump(mode="json"), toolchain.weights(model), revision], build)


def built_in(
    engine: Engine,
    export: Decoder | Module,
    flow: str,
    depth: Depth,
    *,
    label: str,
    plant: str | None = None,
    refusal: str | None = None,
    accuracy: measuring.Request | None = None,
    hidden: tuple[str, ...] = (),
    traffic: bool = False,
) -> Record:
    """A failure raises UnprovenError and is not cached, unless it contains the expected `refusal`."""
    row, kind = BUILT_IN_FLOWS[flow], type(export).__name__.lower()
    if getattr(row, kind) is None:
        raise UsageError(f"the flow {flow!r} cannot export a {kind}")
    files = fixture(engine, export.model) if isinstance(export, Decoder) else None
    # Weights count by their content, wherever they came from.
    declared = export.model_dump(mode="json", exclude={"model": {"weights"}} if files else None)
    needed = toolchain.needed_files(export) if isinstance(export, Decoder) else {}
    model = [declared | ({} if row.repaired else {"repairs": None}), files and content_of(files), needed]
    hidden = tuple(sorted({*row.hidden, *hidden}))
    measured = accuracy and [accuracy.given and sha256(accuracy.given), accuracy.outputs_only]
    request = [model, plant, refusal, measured, hidden, *(["traffic"] if traffic else [])]
    depths = get_args(Depth)
    for deeper in depths[depths.index(depth) + 1 :]:
        if found := engine.find(flow, [deeper, *request]):
            return record.load(found)

    def workplace() -> Path:
        place = engine.scratch()
        for name in needed:
            assert isinstance(export, Decoder)
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(export.folder / name, place / name)
        return place

    def outline(folder: Path) -> None:
        """What the flow's policy reads of a prepared decoder. It outlives an edit to that policy."""
        assert isinstance(export, Decoder) and files
        engine.run(
            jobs.Outline(decoder=export, fixture=files, beside=workplace(), out=folder), f"{label} outline"
        )

    def build(folder: Path) -> None:
        journal, out = engine.scratch(), workplace()
        if accuracy:
            accuracy.leave_in(Journal(journal))
        outlined = files and (row.decoder, depth, plant) == ("new_decoder", "plan", None)
        job = jobs.Export(
            flow=flow,
            declared=export,
            fixture=files,
            out=out,
            journal=journal,
            depth=depth,
            plant=plant,
            accuracy=accuracy is not None,
            traffic=traffic,
            hidden=hidden,
            outline=engine.cached("outline", model, outline) if outlined else None,
        )
        failure, adapted = None, jobs.Adapted()
        with engine.pool.slot():
            try:
                adapted = engine.run(job, f"{label} {flow}")
            except RefusedError as error:
                if refusal is None or not says(str(error), refusal, toolchain.environment()):
                    raise
                failure = str(error)
            header = Index(
                flow=flow,
                depth=depth,
                failure=failure or recorder_fault(Journal(journal), toolchain.environment()),
                refused=failure is not None,
                toolchain={"cpu": toolchain.cpu_name(), "seed": "0"},
                planted=plant,
                components={},
                **adapted.model_dump(),
            )
            index = engine.run(jobs.Assemble(header=header, journal=journal, left=out, out=folder))
        shutil.rmtree(out)
        if index.failure != failure:
            raise UnprovenError(str(index.failure))
        for heard in costs.attach(Journal(journal), folder, toolchain.environment()) if traffic else ():
            # The cache must not keep what another try may mend.
            if heard.lack.startswith(CUT_SHORT):
                raise UnprovenError(heard.lack)
        if accuracy:
            measuring.attach(engine, Journal(journal), folder, accuracy)

    return record.load(engine.cached(flow, [depth, *request], build))
