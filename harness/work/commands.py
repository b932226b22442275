"""Records a user's own command. Never cached, since what a command depends on cannot be known in full."""

import signal
import sys
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from harness import recorder
from harness.accuracy import measuring
from harness.cases.case import Flow
from harness.errors import MissingScriptError, UnprovenError
from harness.recorder.files.usage import Usage
from harness.recorder.journal import Journal
from harness.records import record
from harness.records.assemble import assemble
from harness.records.record import Depth, Index, Record
from harness.redaction import redact
from harness.work import toolchain
from harness.work.engine import Engine
from harness.work.pool import describe_exit, quote, redact_log

_STARTUP = Path(recorder.__file__).with_name("startup")


@dataclass(frozen=True)
class Recorded:
    record: Record
    usage: Usage


def words_of(flow: Flow) -> Sequence[str]:
    return flow.command or (sys.executable, "-P", str(_STARTUP / "qnn_parity_call.py"), str(flow.function))


def require_script(name: str, flow: Flow, folder: Path) -> None:
    """The interpreter's own error would pass for a failure of the flow, which a case may even expect."""
    program, script, *_ = (*flow.command, "", "")
    interpreter = Path(program).name.startswith("python") or Path(program).name in ("sh", "bash")
    if flow.function:
        script = flow.function.rpartition(":")[0]
        script = script if script.endswith(".py") else ""
    elif not interpreter or script.startswith("-"):
        script = program if "/" in program else ""
    if script and not (folder / script).exists():
        raise MissingScriptError(f"the flow {name!r} runs {folder / script}, which does not exist")


def run(
    engine: Engine,
    words: Sequence[str],
    into: Path,
    depth: Depth,
    *,
    label: str,
    folder: Path,
    variables: Mapping[str, str],
    hidden: Collection[str] = (),
    accuracy: bool = False,
) -> Recorded:
    """Run a command in `folder`. It cannot read the `hidden` files."""
    journal, protect = Journal(engine.scratch()), depth != "binary"
    environment = toolchain.environment() | dict(variables)
    if "QNN_SDK_ROOT" in variables:
        libraries = Path(folder, variables["QNN_SDK_ROOT"], "lib", "x86_64-linux-clang")
        environment["LD_LIBRARY_PATH"] = f"{libraries}:{environment['LD_LIBRARY_PATH']}"
    environment["PYTHONPATH"] = ":".join(filter(None, [str(_STARTUP), environment.get("PYTHONPATH")]))
    environment["QNN_PARITY_RECORDING"] = f"{depth}:{journal.folder}"
    environment["QNN_PARITY_ACCURACY"] = "1" if accuracy else ""
    arguments = {"words": list(words), "folder": str(folder), "environment": environment}
    watching = {"journal": str(journal.folder), "hidden": sorted(hidden), "protect": protect}
    # Of two such runs at once, one could back up the other's stand-in, and put that back.
    with engine.cache.lock("stand-ins") if protect else nullcontext(), engine.working(label) as log:
        try:
            code = engine.pool.run("harness.flows.command:run", arguments | watching, log, preload=False)
            failure = quote(describe_exit(code), log, environment) if code else None
        except UnprovenError as error:
            code, failure = 0, str(error)
        finally:
            redact_log(log, environment)
    header = Index(
        flow=label,
        depth=depth,
        failure=failure or recorder_fault(journal, environment),
        refused=code not in (0, -signal.SIGKILL),
        toolchain={"cpu": toolchain.cpu_name()},
        components={},
    )
    usage = Usage.load(journal.folder)
    assemble(journal, into, header, {name: Path(file) for name, file in usage.left.items()})
    if accuracy:
        measuring.attach(engine, journal, into)
    return Recorded(record.load(into), usage)


def recorder_fault(journal: Journal, environment: Mapping[str, str]) -> str | None:
    return next((redact(error, environment) for error in journal.read("error").values()), None)
