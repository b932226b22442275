"""Gets outputs, from the cache if the same bytes have run on the same inputs before in the emulator."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

from harness.engine import toolchain
from harness.engine.cache import content_of
from harness.engine.devices import fallback, leasing, needs, workspace
from harness.engine.engine import Engine
from harness.engine.pool import redact_log
from harness.formats import jobs
from harness.formats.cases.export import Decoder
from harness.formats.cases.module import Module
from harness.formats.defaults import DIRTY
from harness.formats.errors import CannotRunError, UnprovenError, UsageError
from harness.formats.files import sha256
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, Encoding, signature
from harness.formats.pte.emulation import emulator_refusal, hearing_refusals
from harness.formats.pte.regions import identity, shared_timestamps
from harness.formats.record import Record
from harness.formats.verdict import Place
from harness.verify import binaries, exports

INPUTS, OUTPUTS = "inputs.npz", "outputs.npz"
_FEWEST_CALLS, _MOST_CALLS = 14, 66
# What only the compiled files depend on, and the float model does not.
_NOT_FLOAT = {"soc", "backend", "target", "online_prepare", "shards", "repairs", "precision", "embedding"}
_NOT_FLOAT |= {"flags", "files"}


def float_model(engine: Engine, export: Decoder | Module, label: str) -> Path:
    """A folder with the case's inputs, and the float model's outputs."""
    files = exports.fixture(engine, export.model) if isinstance(export, Decoder) else None

    def build(folder: Path) -> None:
        engine.run(jobs.RunFloatModel(declared=export, fixture=files, out=folder), f"{label} float model")

    declared = export.model_dump(mode="json", exclude=_NOT_FLOAT)
    return engine.cached("float", [declared, files and content_of(files)], build)


def outputs(
    engine: Engine,
    files: dict[str, Path],
    inputs: Path | None,
    label: str,
    plant: str | None = None,
    *,
    fill: int = DIRTY,
    only_given: bool = False,
) -> tuple[Path, Place]:
    """The file of outputs, and where they came from. A device's are never cached."""
    programs = {name: program.read(file.absolute()) for name, file in files.items()}

    def job(folder: Path) -> jobs.RunFiles:
        paths = {name: each.path for name, each in programs.items()}
        encodings = {name: cache_encodings(engine, each) for name, each in programs.items()}
        return jobs.RunFiles(
            files=paths,
            inputs=inputs,
            encodings=encodings,
            plant=plant,
            out=folder / OUTPUTS,
            fill=fill,
            only_given=only_given,
        )

    if engine.device:
        request = job(engine.scratch())
        with leased(engine, needs.EXECUTOR_RUNNER, list(programs.values())) as (device, place):
            logged(engine, jobs.RunFilesOnDevice(job=request, device=device), f"{label} on {device.adb[1]}")
        return request.out, place
    if reason := next(filter(None, map(emulator_refusal, programs.values())), None):
        raise CannotRunError(reason)

    def build(folder: Path) -> None:
        with hearing_refusals(" or ".join(file.name for file in files.values())):
            engine.run(job(folder), f"{label} on the emulator")

    contents = {name: identity(each) for name, each in programs.items()}, shared_timestamps(programs)
    key = [contents, inputs and sha256(inputs), plant, fill, only_given]
    return engine.cached("outputs", key, build) / OUTPUTS, Place("emulator")


def stateful(engine: Engine, record: Record, names: Mapping[str, str]) -> dict[str, int]:
    """Each method that keeps state, with as many calls as take a value along the state's longest axis."""
    found = {}
    for component, file in record.files.items():
        read = program.read(file)
        among = binaries.calls(engine, read)
        for method in read.methods:
            if state := binaries.state(read, method, among):
                longest = max(size for tensor in state for size in (*tensor.shape, _FEWEST_CALLS))
                found[f"{names.get(component, component)}/{method}"] = min(longest + 2, _MOST_CALLS)
    return found


def cache_encodings(engine: Engine, file: program.Program) -> list[Encoding]:
    if signature(file, DECODE) is None:
        return []
    among = binaries.calls(engine, file)
    ports = [binaries.port_of(tensor, DECODE, among) for tensor in file.methods[DECODE].outputs[1:]]
    firsts = [port.encodings[0] if port and port.encodings else ("", 0) for port in ports]
    return [(scale if isinstance(scale, float) else None, zero) for scale, zero in firsts]


def generate(engine: Engine, job: jobs.Generate) -> jobs.Generated:
    """Greedy decoding."""
    decoder = program.read(job.file)
    if signature(decoder, DECODE) is None:
        raise UsageError(f"{job.file} is not a decoder: it has no {DECODE} with a K/V cache")
    if engine.device:
        # These refuse what the runner cannot drive, before anything is pushed.
        needs.llama_flags(decoder)
        needs.require_llama_prompt(decoder, len(job.tokens or ()))
        with leased(engine, needs.LLAMA_RUNNER, [decoder]) as (device, place):
            request = jobs.GenerateOnDevice(job=job, device=device)
            found = logged(engine, request, f"{job.file.name} on {device.adb[1]}")
        return found.model_copy(update={"ran_on": str(place)})
    if reason := emulator_refusal(decoder):
        raise UsageError(reason)
    with hearing_refusals(job.file.name):
        return engine.run(job, f"{job.file.name} on the emulator")


def logged(engine: Engine, job: jobs.Job[jobs.R], label: str) -> jobs.R:
    """A failure names the log that has all that a device's runner printed."""
    with engine.working(label) as log:
        try:
            return engine.pool.run(job, log)
        except UnprovenError as error:
            if str(log) in str(error):
                raise
            raise type(error)(f"{error}\nlog: {log}") from error
        finally:
            if log.exists():
                redact_log(log, toolchain.environment())


@contextmanager
def leased(
    engine: Engine, runner: str, programs: list[program.Program]
) -> Iterator[tuple[jobs.OnDevice, Place]]:
    """The parent holds the lock and the folder, so both are given up however the child ends."""
    assert engine.device is not None
    needed = needs.of(programs)
    soc = leasing.choose_soc(engine.device, list(needed), engine.timeout)
    files = engine.device.files([runner, needs.BACKEND], needed[soc])
    # Users' file names never reach the device.
    models = {str(each.path): f"model{n}.pte" for n, each in enumerate(programs)}
    files |= {name: Path(file) for file, name in models.items()}
    sharded = list(filter(fallback.is_in, programs)) if runner == needs.EXECUTOR_RUNNER else []
    for each in sharded:
        name = models[str(each.path)]
        files[name] = engine.scratch() / name
        fallback.write_without(each, files[name])
    change = f", with {fallback.COPY} for {fallback.FALLBACK}" if sharded else ""
    with (
        leasing.lease(engine.device, soc, engine.timeout, engine.interrupted) as (adb, found),
        workspace.opened(adb, files) as there,
    ):
        device = jobs.OnDevice(adb=astuple(adb), folder=there.folder, models=models, scratch=engine.scratch())
        place = found.place(files[Path(runner).name])
        yield device, place._replace(name=place.name + change)
