"""`reduce` and `tune`: runs a script with the search attached, and gathers what that left."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.engine.pool import redact_log
from harness.formats import searches, stages
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.jobs import RunCommand
from harness.formats.record import Record
from harness.formats.redaction import redact
from harness.formats.searches import Problem, Reduced, Task, Tuned
from harness.verify import commands, measuring

_RESULT = TypeAdapter[Problem | Reduced | Tuned](Problem | Reduced | Tuned)


@dataclass(frozen=True)
class Searched:
    result: Reduced | Tuned | None
    record: Record | None
    """None after Ctrl-C."""

    @property
    def ending(self) -> str:
        """Why the script did not finish, if it did not."""
        return (self.record.index.failure or "") if self.record else "interrupted"

    @property
    def stopped(self) -> str:
        """The same of the search."""
        return "" if self.result and self.result.finished else self.ending


def search(engine: Engine, words: Sequence[str], task: Task, inputs: Path | None) -> Searched:
    request, record = measuring.Request(inputs, outputs_only=task.command == "tune", task=task), None
    try:
        record = commands.run(
            *(engine, words, engine.scratch(), "binary"),
            label="",
            folder=Path.cwd(),
            variables={},
            accuracy=request,
        ).record
    except KeyboardInterrupt:
        engine.pool.close()
    file = Path(task.folder, searches.RESULT)
    result = _RESULT.validate_python(json.loads(file.read_bytes())) if file.exists() else None
    if isinstance(result, Problem):
        raise (UsageError if result.is_bad_input else UnprovenError)(
            redact(result.problem, toolchain.environment())
        )
    if not (result or record):
        raise KeyboardInterrupt
    return Searched(result, record)


def health(record: Record) -> str:
    """What to say of an export in which the search found no fault. It must have been measured to be sound."""
    if failure := record.index.failure:
        raise UnprovenError(f"no graph was found to fail in lowering, and the script ended so: {failure}")
    measured = stages.load(record)
    for each in measured:
        where = f"{each.component}/{each.method}"
        if "lowering" in each.blamed:
            raise UnprovenError(
                f"{where} fails in lowering, and its graph alone does not, at the shapes that were traced; "
                "see `record --accuracy`"
            )
        if each.unproven:
            raise UnprovenError(f"no fault was found, but {where} is not proven: {each.unproven}")
    if not measured:
        raise UnprovenError("no graph was measured")
    lost = any(each.blamed for each in measured)
    return "nothing to reduce: " + (
        "quantization loses the accuracy, and lowering does not; try `qnn-parity tune`"
        if lost
        else "the export compiles, executes and keeps its accuracy"
    )


def take_repro(result: Reduced, into: Path) -> None:
    for name in (searches.REPRO, searches.TENSORS):
        shutil.copyfile(Path(result.folder, name), into / name)


def repro_fails(engine: Engine, folder: Path, result: Reduced) -> bool:
    """Run it with the script's interpreter, and with nothing of the script or the recorder."""
    python = (folder / searches.INTERPRETER).read_text()
    environment = toolchain.environment()
    job = RunCommand(
        words=[python, "-P", str(Path(result.folder, searches.REPRO))],
        folder=str(engine.scratch()),
        environment=environment,
        journal=engine.scratch(),
        hidden=[],
        backups="",
    )
    with engine.working(f"running {searches.REPRO}") as log:
        code = engine.pool.run(job, log)
    return result.failure.shows_in(code, redact_log(log, environment))
