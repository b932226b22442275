"""Turns what the accuracy hooks left in a journal into the numbers that a record keeps."""

import filecmp
import json
import os
from pathlib import Path
from typing import Any

from harness.accuracy.hops import FILE, MEASUREMENTS, Measurement
from harness.errors import UnprovenError, UsageError
from harness.inspection import binaries
from harness.pte import program as programs
from harness.recorder.accuracy import FOLDER
from harness.recorder.journal import Journal
from harness.records import record as records
from harness.records.record import Record
from harness.redaction import redact
from harness.runners.decoder import DECODE, PREFILL
from harness.runners.runner import emulator_refusal
from harness.work.engine import Engine

SOURCES = ("harness/accuracy/*.py", "harness/recorder/accuracy/*.py", "harness/runners/*.py")
"""What the numbers depend on, besides the export."""


def attach(engine: Engine, journal: Journal, folder: Path) -> None:
    """Add the measurements to the record in `folder`, which was assembled from `journal`."""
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
    unrun: dict[str, Any] = {"stem": str(stem), "file": None, "inputs": [], "outputs": []}
    given = unrun if refusal else unrun | {"file": str(file.absolute())} | _encodings(engine, file, method)
    if refusal:
        reason = refusal.partition(";")[0]
        notes.append(f"{reason}, so " + ("outputs are those of a second build" if dump else "it was not run"))

    def run(arguments: dict[str, Any], *, dumping: bool) -> Any:
        job = "decoder" if about.get("decoder") else "operators"
        extra = {} if about.get("decoder") else {"method": method, "dump": dumping}
        with engine.working(f"{component} {method} accuracy") as log:
            return engine.pool.run(f"harness.accuracy.jobs:{job}", arguments | extra, log)

    # Each failure costs one run: first the dump, and then the file itself.
    points = {}
    for arguments, dumping in [(given, True)] * dump + [(given, False)] * (not refusal) + [(unrun, False)]:
        try:
            points = run(arguments, dumping=dumping)
            break
        except (UnprovenError, UsageError) as error:
            notes.append(f"running {'with the dump' if dumping else 'it'} failed: {error}")
    return Measurement.model_validate(names | points | {"inputs": about["inputs"], "notes": notes})


def _encodings(engine: Engine, file: Path, method: str) -> dict[str, list[Any]]:
    """Of the method's inputs and outputs, from the context binaries."""
    program = programs.read(file)
    calls = binaries.calls(engine, program)
    sides = {"inputs": program.methods[method].inputs, "outputs": program.methods[method].outputs}
    return {
        side: [
            port.encodings[0] if port and port.encodings else None
            for value in values
            for port in [binaries.port_of(value, method, calls)]
        ]
        for side, values in sides.items()
    }
