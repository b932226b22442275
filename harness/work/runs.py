"""Gets outputs, from the cache if the same bytes have run on the same inputs before in the emulator."""

from pathlib import Path
from typing import Any

from harness.cases.export import Decoder
from harness.cases.module import Module
from harness.devices import runs as on_device
from harness.errors import CannotRunError, UsageError
from harness.files import sha256
from harness.inspection import binaries
from harness.pte import program
from harness.pte.regions import identity, shared_timestamps
from harness.runners.decoder import DECODE, Encoding, signature
from harness.runners.runner import emulator_refusal
from harness.work import exports, toolchain
from harness.work.cache import content_of
from harness.work.engine import Engine

INPUTS, OUTPUTS = "inputs.npz", "outputs.npz"
_RUNNING = (
    "harness/runners/*.py",
    "harness/pte/*.py",
    "harness/records/outputs.py",
    "harness/inspection/binaries.py",
    "harness/inspection/native.py",
)
# What only the compiled files depend on, and the float model does not.
_NOT_FLOAT = {"soc", "backend", "target", "online_prepare", "shards", "repairs", "precision", "embedding"}


def float_model(engine: Engine, export: Decoder | Module, label: str) -> Path:
    """A folder with the case's inputs, and the float model's outputs."""
    arguments = exports.job_arguments(engine, export, "legacy")
    materials = arguments["materials"]

    def build(folder: Path) -> None:
        with engine.working(f"{label} float model") as log:
            given = {"declared": arguments["declared"], "materials": materials, "folder": str(folder)}
            engine.pool.run("harness.materials.float_model:write", given, log)

    declared = export.model_dump(mode="json", exclude=_NOT_FLOAT)
    sources = toolchain.source(
        "harness/materials/*.py", "harness/runners/probe.py", "harness/records/outputs.py"
    )
    return engine.cache.entry(
        engine.name("float", declared, materials and content_of(Path(materials)), sources), build
    )


def outputs(
    engine: Engine, files: dict[str, Path], inputs: Path | None, label: str, plant: str | None = None
) -> tuple[Path, str]:
    """The file of outputs, and what they ran on."""
    programs = {name: program.read(file.absolute()) for name, file in files.items()}

    def request() -> dict[str, Any]:
        return {
            "files": {name: str(each.path) for name, each in programs.items()},
            "inputs": inputs and str(inputs),
            "encodings": {name: _cache_encodings(engine, each) for name, each in programs.items()},
            "plant": plant,
        }

    if engine.device:
        return on_device.outputs(engine, list(programs.values()), label, request())
    if reason := next(filter(None, map(emulator_refusal, programs.values())), None):
        raise CannotRunError(reason)

    def build(folder: Path) -> None:
        arguments = request() | {"out": str(folder / OUTPUTS)}
        with engine.working(f"{label} on the emulator") as log:
            engine.pool.run("harness.runners.jobs:outputs", arguments, log)

    depends_on = (
        {name: identity(each) for name, each in programs.items()},
        shared_timestamps(programs),
        inputs and sha256(inputs),
        toolchain.source(*_RUNNING),
        plant and (plant, toolchain.source("harness/faults/plants.py")),
    )
    return engine.cache.entry(engine.name("outputs", *depends_on), build) / OUTPUTS, "emulator"


def _cache_encodings(engine: Engine, file: program.Program) -> list[Encoding]:
    if signature(file, DECODE) is None:
        return []
    among = binaries.calls(engine, file)
    ports = [binaries.port_of(tensor, DECODE, among) for tensor in file.methods[DECODE].outputs[1:]]
    firsts = [port.encodings[0] if port and port.encodings else ("", 0) for port in ports]
    return [(scale if isinstance(scale, float) else None, zero) for scale, zero in firsts]


def generate(engine: Engine, file: Path, **request: Any) -> dict[str, Any]:
    """Greedy decoding: `tokens`, and `text` if there is a tokenizer."""
    decoder = program.read(file)
    if signature(decoder, DECODE) is None:
        raise UsageError(f"{file} is not a decoder: it has no {DECODE} with a K/V cache")
    if engine.device:
        return on_device.generate(engine, decoder, **request)
    if reason := emulator_refusal(decoder):
        raise UsageError(reason)
    with engine.working(f"{file.name} on the emulator") as log:
        answer: dict[str, Any] = engine.pool.run(
            "harness.runners.jobs:generate", {"file": str(file), **request}, log
        )
    return answer
