"""Turns what the accuracy hooks left in a journal into the numbers that a record keeps."""

import filecmp
import json
import os
import re
import shutil
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from pydantic import Field

from harness.engine.engine import Engine
from harness.formats import jobs, stages
from harness.formats import record as records
from harness.formats.errors import RefusedError, UnprovenError, UsageError
from harness.formats.journal import DUMPING, FOLDER, GIVEN, OUTPUTS_ONLY, Journal
from harness.formats.metrics import EXACT
from harness.formats.pte import program as programs
from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.pte.emulation import emulator_refusal
from harness.formats.pte.program import Method
from harness.formats.record import Record, Stored
from harness.formats.redaction import redact
from harness.formats.samples import parsed, read_arrays, require_varied
from harness.formats.searches import TASK, Task
from harness.formats.stages import FILE, MEASUREMENTS, Cause, Measurement, Point
from harness.formats.verdict import Score
from harness.verify import binaries, inputs

_BOUNDARY = ("quantized_decomposed::quantize", "quantized_decomposed::dequantize", "llama::fallback")


@dataclass(frozen=True)
class Request:
    given: Path | None = None
    """The user's inputs."""
    outputs_only: bool = False
    task: Task | None = None

    def leave_in(self, journal: Journal) -> None:
        (folder := journal.folder / FOLDER).mkdir()
        if self.given:
            require_varied(str(self.given), arrays := read_arrays(self.given))
            for key in sorted(arrays.keys() - {"tokens"}):
                if not re.fullmatch(r"arr_\d+|.+/\d+", parsed(key)[0]):
                    raise UsageError(f"{self.given} has an array {key!r}; name each input like 'forward/0'")
            shutil.copyfile(self.given, folder / GIVEN)
        if self.outputs_only:
            (folder / OUTPUTS_ONLY).touch()
        if self.task:
            (folder / TASK).write_text(json.dumps(asdict(self.task)))


class _Seen(Stored):
    """What worker/recorder/accuracy/measuring.py notes of one graph."""

    inputs: str = ""
    given: str = ""
    """The method that the user's samples name."""
    decoder: bool = False
    awaits_state: bool = False
    """It has state, which only the second build shows."""
    problems: list[str] = Field(default_factory=list)
    lacks: str = ""
    allowed: list[float] = Field(default_factory=list)
    on_calibration: float | None = None
    sample: int = 0
    second: list[int] = Field(default_factory=list)
    inner: list[Point] = Field(default_factory=list)
    state: list[Point] = Field(default_factory=list)
    quantization: list[Cause] = Field(default_factory=list)
    lowering: list[Cause] = Field(default_factory=list)
    misshapen: list[Cause] = Field(default_factory=list)


def attach(engine: Engine, journal: Journal, folder: Path, request: Request) -> None:
    """Add the measurements to the record in `folder`, which was assembled from `journal`."""
    engine.depends_on(__file__)
    record = records.load(folder)
    try:
        given, misfit = {name.rpartition("/")[0] for name in inputs.named(request.given, record, {})}, None
    except UsageError as error:
        given, misfit = set(), str(error)
    found = [
        Measurement(component=component, method=method, lacks=misfit)
        if misfit
        else _measure(engine, journal, record, component, method, bool(given & {"", f"{component}/{method}"}))
        for component, part in record.index.components.items()
        for method in part.methods
        # Prefill is measured together with decode.
        if part.pte and not (method == PREFILL and DECODE in part.methods)
    ]
    (folder / FILE).write_bytes(MEASUREMENTS.dump_json(found, indent=1))


def scores(record: Record) -> tuple[list[Score], list[str]]:
    """Each output against the float graph's, and why any is missing."""
    found, missing = [], []
    for each in stages.load(record):
        path = f"{each.component}/{each.method}"
        if problem := each.failure or each.unproven:
            missing.append(f"{path}: {problem}")
        for point in each.outputs:
            if fit := point.at("total"):
                sqnr = fit.sqnr if fit.sqnr is not None else -EXACT if fit.lost else None
                top1 = round(1 - fit.wrong / fit.count, 4) if fit.count else fit.top1
                found.append(Score(output=f"{path}/{point.name.replace(' ', '')}", sqnr=sqnr, top1=top1))
    return found, missing or ["no graph was measured"] * (not found)


def _evidence(journal: Journal, record: Record, component: str, method: str) -> Path | None:
    """A record keeps no trace ids, so a trace is known by its graph, and among equal ones by its file."""
    graph, found = record.index.components[component].methods[method].graph, {}
    for event, program in journal.read("program").items():
        own = journal.path(trace := program["methods"].get(method, ""), "graph.json")
        stem: Path = journal.folder / FOLDER / trace
        if graph and _same(own, record.folder / graph) and stem.with_suffix(".json").exists():
            found[stem] = _same(journal.path(event, "pte"), record.files[component])
    return max(found, key=found.__getitem__, default=None)


def _same(one: Path, other: Path) -> bool:
    return one.exists() and filecmp.cmp(one, other, shallow=False)


def _measure(
    engine: Engine, journal: Journal, record: Record, component: str, method: str, has_inputs: bool
) -> Measurement:
    found = Measurement(component=component, method=method)
    if (stem := _evidence(journal, record, component, method)) is None:
        errors = Journal(journal.folder / FOLDER).read("error").values()
        reasons = (f"following it failed: {redact(error, os.environ)}" for error in errors)
        return found.model_copy(update={"lacks": next(reasons, "its export was not seen")})
    # A graph is measured on each set of given samples that fits it.
    stems = [stem, *(each.with_suffix("") for each in sorted(stem.parent.glob(f"{stem.name}-*.json")))]
    every = {each: _Seen.model_validate_json(each.with_suffix(".json").read_bytes()) for each in stems}
    stem = max(every, key=lambda each: every[each].given == f"{component}/{method}")
    seen = every[stem]
    notes = [redact(problem, os.environ) for problem in seen.problems]
    if not seen.inputs:
        return found.model_copy(update={"lacks": next(iter(notes), "measuring it crashed")})

    file = record.files[component]
    program = programs.read(file)
    own, lacks, failure = (
        program.methods.get(method),
        seen.lacks and f"{seen.lacks}; give --inputs with more samples",
        None,
    )
    if (
        own
        and own.delegates
        and seen.second
        and not _alike(own, programs.read(stem.with_suffix(DUMPING)).methods["forward"])
    ):
        notes.append(
            "no operator's lowering is measured: the second build is partitioned otherwise than the file"
        )
        seen = _without_second_build(seen)
    if seen.awaits_state and not seen.second:
        lacks = lacks or "its state was not measured"
    if has_inputs and not seen.given:
        lacks = "it was not measured on the given inputs"
    if own and not any(each.backend == programs.QNN for each in own.delegates):
        lacks, seen = "nothing was delegated to QNN", _without_second_build(seen)

    unrun = jobs.MeasureAccuracy(stem=stem, method=method, decoder=seen.decoder, allowed=seen.allowed)
    points, label = None, f"{component} {method} accuracy"
    if refusal := emulator_refusal(program) if own else "this is one piece of a method":
        others = f"outputs are those of a second build, on {len(seen.second)} of the samples"
        notes.append(f"{refusal.partition(';')[0]}, so {others if seen.second else 'it was not run'}")
        unrun = unrun.model_copy(update={"samples": seen.second})
    else:
        try:
            job = unrun.model_copy(update={"file": file.absolute(), **_encodings(engine, file, method)})
            points = engine.run(job, label)
        except RefusedError as error:
            failure = str(error)
        except (UnprovenError, UsageError) as error:
            lacks = lacks or f"running it failed: {error}"
    points = points or engine.run(unrun, label)
    lowering = seen.misshapen if failure else points.causes.get("lowering") or seen.lowering
    return Measurement(
        component=component,
        method=method,
        inputs=seen.inputs,
        sample=seen.sample,
        inner=points.inner or [each.having(each.fits) for each in seen.inner],
        outputs=[*points.outputs, *(each.having(each.fits) for each in seen.state)],
        causes={"quantization": seen.quantization, "lowering": lowering},
        on_calibration=seen.on_calibration,
        failure=failure,
        lacks=lacks or None,
        notes=notes,
    )


def _alike(exported: Method, second: Method) -> bool:
    """The second build has float inputs and outputs, and no shards."""
    left = [
        Counter(x for x in each.cpu_operators if not x.startswith(_BOUNDARY)) for each in (exported, second)
    ]
    sharded = any(name.startswith("llama::fallback") for name in exported.cpu_operators)
    return left[0] == left[1] and (sharded or len(exported.delegates) == len(second.delegates))


def _without_second_build(seen: _Seen) -> _Seen:
    inner = [
        x.having({stage: fit for stage, fit in x.fits.items() if stage == "quantization"}) for x in seen.inner
    ]
    return seen.model_copy(
        update={"inner": inner, "state": [], "lowering": [], "misshapen": [], "second": []}
    )


def _encodings(engine: Engine, file: Path, method: str) -> dict[str, list[tuple[float | str, int] | None]]:
    """Of the method's inputs and outputs, from the context binaries."""
    program = programs.read(file)
    calls = binaries.calls(engine, program)
    sides = {"inputs": program.methods[method].inputs, "outputs": program.methods[method].outputs}
    ports = {side: [binaries.port_of(value, method, calls) for value in sides[side]] for side in sides}
    return {side: [x.encodings[0] if x and x.encodings else None for x in ports[side]] for side in ports}
