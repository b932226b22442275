"""What `reduce` and `tune` ask of the process that runs a script, and what it answers. No pydantic."""

import json
import re
import signal
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

TASK, RESULT, STAGES, INTERPRETER = "task.json", "result.json", "stages", "interpreter"
REPRO, TENSORS, RECIPE = "repro.py", "tensors.pt", "recipe.toml"
LOWERING, COMPILING, EXECUTING, COMPARING = "lowering", "compiling", "executing", "comparing"
_STEP = re.compile(rf"^step: ({LOWERING}|{COMPILING}|{EXECUTING}|{COMPARING})$", re.MULTILINE)
_NATIVE = re.compile(r"^\[ERROR\] \[Qnn ExecuTorch\]:\s*(?:<E>\s*)?(?!.*GraphHtpSettings option)(.*\S)", re.M)
_RAISED = re.compile(r"^[\w.]*(?:Error|Exception|Unsupported)\b.*", re.MULTILINE)
_INCIDENTAL = re.compile(r"0x[\da-f]+|[\d\W_]")


@dataclass(frozen=True)
class Task:
    command: Literal["reduce", "tune"]
    folder: str
    """For the result, which is rewritten whenever it improves."""
    jobs: int
    sqnr: float = 0

    def stage(self, name: str) -> None:
        with Path(self.folder, STAGES).open("a") as lines:
            print(json.dumps([True, name]), file=lines)

    def keep(self, result: "Reduced | Tuned | Problem") -> None:
        partial = Path(self.folder, f"{RESULT}.partial")
        partial.write_text(json.dumps(asdict(result)))
        partial.replace(partial.with_name(RESULT))


@dataclass(frozen=True)
class Problem:
    problem: str
    is_bad_input: bool = False


@dataclass(frozen=True)
class Failure:
    step: str
    text: str
    """The line that tells it from other failures of that step."""
    signal: int = 0

    @staticmethod
    def of(code: int, log: str) -> "Failure":
        """From how a trial ended, and what it printed."""
        step, rest = [LOWERING, *_STEP.split(log)][-2:]
        native = _NATIVE.findall(rest) if step in (COMPILING, EXECUTING) else []
        text = next(
            iter(native + _RAISED.findall(rest)[-1:] + rest.strip().splitlines()[-1:] * (code > 0)), ""
        )
        return Failure(step, re.sub(r"^\S+:\d+::?(ERROR:)?", "", text).strip()[:300], max(-code, 0))

    @property
    def is_the_exports(self) -> bool:
        """Not a kill from outside, and no error in comparing."""
        compared = self.step != COMPARING or self.text.startswith("AssertionError")
        return compared and self.signal != signal.SIGKILL

    def shows_in(self, code: int, log: str) -> bool:
        """Whether another run failed in the same way. Names of nodes and numbers do not count."""
        other = Failure.of(code, log)
        # A script cannot tell where lowering ends and compiling begins.
        steps = {each.replace(COMPILING, LOWERING) for each in (self.step, other.step)}
        if not code or len(steps) > 1 or other.signal != self.signal:
            return False
        if self.step == COMPARING:
            return other.is_the_exports
        return _INCIDENTAL.sub("", self.text[:120]) in _INCIDENTAL.sub("", log)

    def __str__(self) -> str:
        if not self.is_the_exports:
            return f"its trial failed: {self.text or 'it was killed'}"
        if self.step == COMPARING:
            return f"it loses its accuracy in lowering: {self.text.partition(': ')[2]}"
        verb = {LOWERING: "lower", COMPILING: "compile", EXECUTING: "execute"}[self.step]
        crash = f"it crashes with {signal.Signals(self.signal).name}" if self.signal else ""
        return ": ".join(filter(None, [f"it does not {verb}", crash, self.text]))


@dataclass(frozen=True)
class Way:
    """One way round a fault, tried on the whole model."""

    change: str
    how: str
    works: bool
    outcome: str


@dataclass(frozen=True)
class Reduced:
    failure: Failure
    started_with: int
    folder: str = ""
    """That of the repro, once there is one."""
    operators: list[str] = field(default_factory=list)
    reason: str = ""
    """Why `--accuracy` blames one of them."""
    unblamed: bool = False
    """It loses accuracy, and nothing shows that the whole graph does so for the same reason."""
    places: list[str] = field(default_factory=list)
    shapes: list[list[int]] = field(default_factory=list)
    own_data: list[str] = field(default_factory=list)
    """The tensors beside the repro that hold the user's weights, or values computed from their data."""
    ways: list[Way] = field(default_factory=list)
    finished: bool = False


@dataclass(frozen=True)
class Trial:
    """A recipe that was quantized, compiled and run on the emulator."""

    recipe: str
    activations: int
    raised: list[str]
    weights: int
    """How many were raised."""
    sqnr: float
    """Of the worst output in the worst sample, seen by the search or not."""
    unseen: float
    delegates: int
    cpu_operators: int
    refused: list[str]
    """The modules with an operator that QNN does not take."""


@dataclass(frozen=True)
class Tuned:
    method: str
    target: float
    samples: str
    trials: list[Trial] = field(default_factory=list)
    """The first is the export as it is."""
    best: int = 0
    forecast: list[tuple[float, float]] = field(default_factory=list)
    """The share of activations that is raised and the SQNR, on the fake-quantized graph."""
    notes: list[str] = field(default_factory=list)
    finished: bool = False

    @property
    def reached(self) -> bool:
        return bool(self.trials) and self.trials[self.best].sqnr >= self.target
