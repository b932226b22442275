"""A child process that imports once, and forks for each job so that no job sees another's state.

Requests arrive as JSON lines on standard input, and each is answered with the job's exit code. On SIGTERM,
or when standard input closes because the parent is gone, this process ends with all that it started.
"""

import contextlib
import faulthandler
import gc
import importlib
import json
import os
import pkgutil
import select
import signal
import sys
import traceback
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import NoReturn

from pydantic_core import to_jsonable_python

from harness.engine import processes
from harness.formats import pidfd
from harness.formats.errors import UsageError
from harness.formats.files import sha256
from harness.formats.installed import executorch_folder

_GRACE_SECONDS = 300
_IMPORTS: dict[str, str] = {}
_JOBS: list[int] = []
"""A descriptor of the job that is running."""


def _run(request: dict[str, str]) -> NoReturn:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    log = os.open(request["log"], os.O_WRONLY | os.O_APPEND)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    faulthandler.enable()
    code = 1
    reply: dict[str, object]
    try:
        try:
            if (imported := str(executorch_folder())) != request["executorch"]:
                raise UsageError(
                    f"this process finds ExecuTorch in {request['executorch']}, and its children in "
                    f"{imported}; put the one to use on PYTHONPATH, or leave the folder that holds the other"
                )
            job = pkgutil.resolve_name(request["kind"]).model_validate(json.loads(request["job"]))
            reply = {"result": to_jsonable_python(pkgutil.resolve_name(request["entry"])(job))}
        except BaseException as error:
            traceback.print_exc()
            reply = {"error": type(error).__name__, "messages": _messages(error)}
        Path(request["reply"]).write_text(json.dumps(reply | {"imports": _IMPORTS}))
        sys.stdout.flush()
        code = 0
    except OSError as error:
        code = error.errno or 1
    finally:
        # QNN's destructors can crash at exit, after the work is done.
        os._exit(code)


def _note_imports() -> None:
    """Digest each source file before Python reads it, so that one whose import raises counts too."""
    read = SourceFileLoader.get_code

    def note(name: str, file: str | None) -> None:
        if file and name.partition(".")[0] in ("harness", "lowering", "executorch"):
            _IMPORTS[file] = sha256(Path(file))

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        note(name, loader.path)
        return read(loader, name)

    for name, module in list(sys.modules.items()):
        note(name, getattr(module, "__file__", None))
    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def _messages(error: BaseException | None) -> list[str]:
    return [] if error is None else [f"{type(error).__name__}: {error}", *_messages(error.__cause__)]


def _end(*_signal: object) -> NoReturn:
    """A job is asked to stop first, since one that runs a user's command has their files to put back."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    for job in _JOBS:
        with contextlib.suppress(ProcessLookupError):
            pidfd.send(job, signal.SIGTERM)
        select.select([job], [], [], _GRACE_SECONDS)
    processes.end_descendants()
    os._exit(1)


def main() -> None:
    replies = os.dup(1)
    os.dup2(2, 1)
    gc.disable()
    _note_imports()
    for module in sys.argv[1:]:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    processes.adopt_orphans()
    signal.signal(signal.SIGTERM, _end)
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            os.close(replies)
            _run(json.loads(line))
        _JOBS.append(pidfd.of(child))
        if _JOBS[0] not in select.select([*_JOBS, sys.stdin], [], [])[0]:
            _end()
        os.close(_JOBS.pop())
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        processes.end_descendants()
        os.write(replies, b"%d\n" % code)
    _end()
