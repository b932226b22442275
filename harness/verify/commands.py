"""Records a user's own command. Never cached, since what a command depends on cannot be known in full."""

import re
import shutil
import signal
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from harness import launcher
from harness.engine import toolchain
from harness.engine.backups import Backups
from harness.engine.engine import Engine
from harness.engine.pool import describe_exit, quote, redact_log
from harness.formats import record
from harness.formats.assemble import assemble
from harness.formats.cases.case import Flow
from harness.formats.errors import MissingScriptError, UnprovenError
from harness.formats.jobs import RunCommand
from harness.formats.journal import OVERHEARD, Journal
from harness.formats.record import Depth, Index, Record
from harness.formats.redaction import redact
from harness.formats.usage import Usage
from harness.verify import costs, measuring

_STARTUP = launcher.root() / "harness/worker/recorder/startup"
_INTERPRETER = re.compile(r"python[\d.]*|sh|bash")
# What an interpreter says of a missing script, which a wrapper such as `uv run` hides from `require_script`.
_NEVER_STARTED = re.compile(r"can't open file|python[\d.]*: No module named|sh: \d+: cannot open")


@dataclass(frozen=True)
class Recorded:
    record: Record
    usage: Usage


def words_of(flow: Flow) -> Sequence[str]:
    return flow.command or (sys.executable, "-P", str(_STARTUP / "qnn_parity_call.py"), str(flow.function))


def require_script(name: str, flow: Flow, folder: Path) -> None:
    """The interpreter's own error would pass for a failure of the flow, which a case may even expect."""
    if flow.function:
        script = flow.function.rpartition(":")[0]
        script = script if script.endswith(".py") else ""
    elif _INTERPRETER.fullmatch(Path(flow.command[0]).name):
        script = next((word for word in flow.command[1:] if not re.fullmatch("-[BbeOsuvx]+", word)), "")
        script = "" if script.startswith("-") else script
    else:
        script = flow.command[0] if "/" in flow.command[0] else ""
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
    accuracy: measuring.Request | None = None,
    traffic: bool = False,
) -> Recorded:
    """Run a command in `folder`. It cannot read the `hidden` files."""
    journal = Journal(engine.scratch())
    if accuracy:
        accuracy.leave_in(journal)
    environment = toolchain.environment() | dict(variables)
    if "QNN_SDK_ROOT" in variables:
        libraries = Path(folder, variables["QNN_SDK_ROOT"], "lib", "x86_64-linux-clang")
        environment["LD_LIBRARY_PATH"] = f"{libraries}:{environment['LD_LIBRARY_PATH']}"
    environment["PYTHONPATH"] = ":".join(filter(None, [str(_STARTUP), environment.get("PYTHONPATH")]))
    environment["QNN_PARITY_RECORDING"] = f"{depth}:{journal.folder}"
    environment["QNN_PARITY_ACCURACY"] = "" if not accuracy else "search" if accuracy.task else "1"
    environment["QNN_PARITY_TRAFFIC"] = "1" if traffic else ""
    with nullcontext("") if depth == "binary" else _backups(engine) as backups, engine.working(label) as log:
        job = RunCommand(
            words=list(words),
            folder=str(folder),
            environment=environment,
            journal=journal.folder,
            hidden=sorted(hidden),
            backups=backups,
        )
        try:
            code = engine.pool.run(job, log)
            _add_last_words(journal, log)
            failure = quote(describe_exit(code), log, environment) if code else None
        except UnprovenError as error:
            code, failure = 0, str(error)
        finally:
            redact_log(log, environment)
    header = Index(
        flow=label,
        depth=depth,
        failure="\n".join(filter(None, [recorder_fault(journal, environment), failure])) or None,
        refused=code not in (0, 126, 127, -signal.SIGKILL) and not _NEVER_STARTED.search(failure or ""),
        toolchain={"cpu": toolchain.cpu_name()},
        components={},
    )
    usage = Usage.load(journal.folder)
    assemble(journal, into, header, {name: Path(file) for name, file in usage.left.items()}, environment)
    if traffic:
        costs.attach(journal, into, environment)
    if accuracy:
        measuring.attach(engine, journal, into, accuracy)
    return Recorded(record.load(into), usage)


def _add_last_words(journal: Journal, log: Path) -> None:
    """What QNN printed, if it crashed while the recorder held its standard error."""
    for file in journal.folder.glob(f"*.{OVERHEARD}"):
        with log.open("ab") as end:
            end.write(file.read_bytes())


@contextmanager
def _backups(engine: Engine) -> Iterator[str]:
    """The folder for them. Such runs take turns, since one could back up another's stand-in."""
    folder = engine.cache.root / "qnn-parity-backups"

    def restore(*, only_stand_ins: bool) -> None:
        if failures := Backups(folder).restore(only_stand_ins=only_stand_ins):
            raise UnprovenError(f"a file that the flow replaced cannot be put back: {failures[0]}")
        shutil.rmtree(folder, ignore_errors=True)

    with engine.cache.lock("backups"):
        # What is here is from a run that was killed together with its parent.
        restore(only_stand_ins=True)
        folder.mkdir()
        try:
            yield str(folder)
        finally:
            # The child process has done this already, unless it was killed.
            restore(only_stand_ins=False)


def recorder_fault(journal: Journal, environment: Mapping[str, str]) -> str | None:
    return next((redact(error, environment) for error in journal.read("error").values()), None)
