"""Every job that the parent gives to a child process: its request, its result and its entry point."""

from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from pydantic import Field

from harness.formats.cases.export import Decoder, Model
from harness.formats.cases.module import Module
from harness.formats.defaults import DIRTY
from harness.formats.pte.context_binary import Binary
from harness.formats.pte.decoders import Encoding
from harness.formats.record import Depth, Index, Stored
from harness.formats.searches import Tuned
from harness.formats.stages import Points

R = TypeVar("R")


class Job(Stored, Generic[R]):
    """The fields are the request. The function at `entry` takes it, and returns an R."""

    entry: ClassVar[str]
    needs_torch: ClassVar[bool] = True


class FindRevision(Job[str]):
    """The commit that a hub model's name stands for today."""

    entry = "harness.worker.models.hub:revision"
    name: str


class BuildModel(Job[None]):
    entry = "harness.worker.models.build:build"
    model: Model
    revision: str | None
    out: Path


class RunFloatModel(Job[None]):
    entry = "harness.worker.models.float_model:write"
    declared: Decoder | Module
    fixture: Path | None
    out: Path


class Outline(Job[None]):
    entry = "harness.worker.flows.outlined_decoder:describe"
    decoder: Decoder
    fixture: Path
    beside: Path
    """The folder to run in, which holds the files that the case's flags name."""
    out: Path


class Adapted(Stored):
    adaptations: list[str] = Field(default_factory=list)
    repairs: dict[str, str] = Field(default_factory=dict)


class Export(Job[Adapted]):
    entry = "harness.worker.export:export"
    flow: str
    declared: Decoder | Module
    fixture: Path | None
    out: Path
    journal: Path | None = None
    depth: Depth = "binary"
    plant: str | None = None
    accuracy: bool = False
    traffic: bool = False
    outline: Path | None = None
    hidden: tuple[str, ...] = ()
    """Modules that the flow cannot import."""


class Assemble(Job[Index]):
    """Makes a record of an export that may have crashed."""

    entry = "harness.worker.export:assemble"
    header: Index
    journal: Path
    left: Path
    out: Path


class RunCommand(Job[int]):
    entry, needs_torch = "harness.worker.command:run", False
    words: list[str]
    folder: str
    environment: dict[str, str]
    journal: Path
    hidden: list[str]
    backups: str
    """If this names a folder, the files that the command changes are put back."""


class Surface(Stored):
    """What the legacy flow offers, read from its own registry and argument parser."""

    models: list[str]
    options: dict[str, list[str]]
    """Each flag, with its choices if it has any."""
    covered: list[str]
    """The models, flags and `flag=value` pairs that the cases give it."""


class ReadLegacyOptions(Job[Surface]):
    entry = "harness.worker.flows.legacy.llama_script:surface"
    decoders: list[Decoder]


class StartBackend(Job[str]):
    """Gives the SDK's build id."""

    entry = "harness.worker.runners.emulator:start"
    query_only: bool = False


class ListSkippedPatches(Job[dict[str, str]]):
    """The new flow's speed patches that do not fit this installation, each with the reason."""

    entry = "harness.worker.speed_patches:skipped"


class DescribeBinaries(Job[list[Binary | None]]):
    """Gives None for each that QNN rejects."""

    entry, needs_torch = "harness.worker.context_binaries:describe", False
    file: Path
    blobs: list[tuple[int, int, int, bool]]
    """Each one's start, its size, its header's length, and whether it was compiled outside ExecuTorch."""


class RunFiles(Job[None]):
    entry = "harness.worker.runners.emulator:outputs"
    files: dict[str, Path]
    inputs: Path | None
    encodings: dict[str, list[Encoding]]
    """For each decoder, those of its K and V."""
    plant: str | None
    out: Path
    fill: int = DIRTY
    """The byte in memory that nothing has initialised."""
    only_given: bool = False
    """Leave out the methods that `inputs` does not name."""


class Generated(Stored):
    tokens: list[int]
    text: str | None = None
    tokens_per_second: float | None = None
    ran_on: str | None = None


class Generate(Job[Generated]):
    entry = "harness.worker.runners.emulator:generate"
    file: Path
    tokens: list[int] | None
    prompt: str | None
    tokenizer: str | None
    steps: int


class OnDevice(Stored):
    """A folder on a device, which the parent holds for the job."""

    adb: tuple[str, str, float]
    """The program, the serial and the timeout."""
    folder: str
    models: dict[str, str]
    """Each file's name there."""
    scratch: Path


class RunFilesOnDevice(Job[None]):
    entry, needs_torch = "harness.worker.runners.on_device:outputs", False
    job: RunFiles
    device: OnDevice


class GenerateOnDevice(Job[Generated]):
    entry, needs_torch = "harness.worker.runners.on_device:generate", False
    job: Generate
    device: OnDevice


Scores = dict[str, dict[str, float]]
"""By lm-eval task, then by metric."""


class Lowered(Stored):
    settled: list[str]
    """Flags for what was found out on the way: the registry entry, and a finished file's context."""
    programs: dict[str, Path]
    """By component."""
    others: list[Path]
    delegation: list[str]
    scores: dict[str, Scores]
    """Those of the float model, and of the quantized one."""
    model: str
    suggested: Tuned | None


class Lower(Job[Lowered]):
    """It imports torch itself, once it has chosen the number of threads."""

    entry, needs_torch = "harness.worker.lower_command:lower", False
    words: list[str]
    reports: Path
    """A file to append stages and warnings to."""
    scratch: Path
    all_threads: bool


class RunOfLowered(Stored):
    answers: list[str] = Field(default_factory=list)
    tokens_per_second: float | None = None
    sqnr: dict[str, float] = Field(default_factory=dict)
    scores: Scores = Field(default_factory=dict)


class RunLowered(Job[list[RunOfLowered]]):
    entry, needs_torch = "harness.worker.lower_command:run", False
    words: list[str]
    reports: Path
    scratch: Path
    """Where the export left the host's logits."""
    all_threads: bool
    methods: list[str]
    programs: dict[str, Path]
    encodings: list[Encoding]
    device: OnDevice | None
    own_loop: bool
    """On a device, qnn_llama_runner generates."""


class MeasureAccuracy(Job[Points]):
    entry = "harness.worker.accuracy:measure"
    stem: Path
    method: str
    decoder: bool
    file: Path | None = None
    """Without it, outputs are those of the second build for `samples`, or are not measured."""
    samples: list[int] = Field(default_factory=list)
    allowed: list[float] = Field(default_factory=list)
    """For each output of integers, the share that may be wrong."""
    inputs: list[tuple[float, int] | None] = Field(default_factory=list)
    outputs: list[tuple[float, int] | None] = Field(default_factory=list)
