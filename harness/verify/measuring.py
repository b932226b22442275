"""Turns what the accuracy hooks left in a journal into the numbers that a record keeps."""

import filecmp
import json
import os
from pathlib import Path

from harness.engine.engine import Engine
from harness.formats import jobs
from harness.formats import record as records
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.journal import FOLDER, Journal
from harness.formats.pte import program as programs
from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.pte.emulation import emulator_refusal
from harness.formats.record import Record
from harness.formats.redaction import redact
from harness.formats.stages import FILE, MEASUREMENTS, Measurement, Points
from harness.verify import binaries


def attach(engine: Engine, journal: Journal, folder: Path) -> None:
    """Add the measurements to the record in `folder`, which was assembled from `journal`."""
    engine.depends_on(__file__)
    record = records.load(folder)
    found = [
        _measure(engine, journal, record, component, method)
        for component, part in record.index.components.items()
        for method in part.methods
        # Prefill is measured together with decode.
        if part.pte and not (method == PREFILL and DECODE in part.methods)
    ]
    (folder / FILE).write_bytes(MEASUREMENTS.dump_json(found, indent=1))


def _evidence(journal: Journal, record: Record, component: str, method: str) -> Path | None:
    """A record does not keep trace ids, so the trace is known by its graph."""
    graph = record.index.components[component].methods[method].graph
    for program in journal.read("program").values():
        own = journal.path(trace := program["methods"].get(method, ""), "graph.json")
        stem: Path = journal.folder / FOLDER / trace
        same = graph and own.exists() and filecmp.cmp(own, record.folder / graph, shallow=False)
        if same and stem.with_suffix(".json").exists():
            return stem
    return None


def _measure(engine: Engine, journal: Journal, record: Record, component: str, method: str) -> Measurement:
    names = {"component": component, "method": method}
    if (stem := _evidence(journal, record, component, method)) is None:
        errors = Journal(journal.folder / FOLDER).read("error").values()
        reason = next(
            (f"following it failed: {redact(error, os.environ)}" for error in errors),
            "its export was not seen",
        )
        return Measurement.model_validate(names | {"notes": [reason]})
    about = json.loads(stem.with_suffix(".json").read_bytes())
    notes = [redact(about["problem"], os.environ)] if "problem" in about else []
    if "inputs" not in about:
        return Measurement.model_validate(names | {"notes": notes})

    file, dump = record.files[component], "tensors" in about
    program = programs.read(file)
    refusal = emulator_refusal(program) if method in program.methods else "this is one piece of a method"
    unrun = jobs.MeasureAccuracy(stem=stem, method=method, decoder="decoder" in about)
    encodings = {} if refusal else {"file": file.absolute(), **_encodings(engine, file, method)}
    given = unrun.model_copy(update=encodings)
    if refusal:
        reason = refusal.partition(";")[0]
        notes.append(f"{reason}, so " + ("outputs are those of a second build" if dump else "it was not run"))

    # Each failure costs one run: first the dump, and then the file itself.
    points = Points()
    for job in [given.model_copy(update={"dump": True})] * dump + [given] * (not refusal) + [unrun]:
        try:
            points = engine.run(job, f"{component} {method} accuracy")
            break
        except (UnprovenError, UsageError) as error:
            notes.append(f"running {'with the dump' if job.dump else 'it'} failed: {error}")
    return Measurement.model_validate(names | dict(points) | {"inputs": about["inputs"], "notes": notes})


def _encodings(engine: Engine, file: Path, method: str) -> dict[str, list[tuple[float | str, int] | None]]:
    """Of the method's inputs and outputs, from the context binaries."""
    program = programs.read(file)
    calls = binaries.calls(engine, program)
    sides = {"inputs": program.methods[method].inputs, "outputs": program.methods[method].outputs}
    ports = {side: [binaries.port_of(value, method, calls) for value in sides[side]] for side in sides}
    return {side: [x.encodings[0] if x and x.encodings else None for x in ports[side]] for side in ports}
