"""A child process that imports once, and forks for each job so that no job sees another's state.

Requests arrive as JSON lines on standard input, and each is answered with the job's exit code. When
standard input closes, the parent is gone, and this process ends together with everything it started.
"""

import faulthandler
import gc
import importlib
import json
import os
import select
import signal
import sys
import traceback
from pathlib import Path
from typing import Any, NoReturn


def _run(request: dict[str, Any]) -> NoReturn:
    log = os.open(request["log"], os.O_WRONLY | os.O_APPEND)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    faulthandler.enable()
    code = 1
    try:
        try:
            module, _, function = request["target"].partition(":")
            reply = {"result": getattr(importlib.import_module(module), function)(**request["arguments"])}
        except BaseException as error:
            traceback.print_exc()
            reply = {"error": type(error).__name__, "messages": _messages(error)}
        Path(request["reply"]).write_text(json.dumps(reply))
        sys.stdout.flush()
        code = 0
    except OSError as error:
        code = error.errno or 1
    finally:
        # QNN's destructors can crash at exit, after the work is done.
        os._exit(code)


def _messages(error: BaseException | None) -> list[str]:
    return [] if error is None else [f"{type(error).__name__}: {error}", *_messages(error.__cause__)]


def _end() -> NoReturn:
    os.killpg(0, signal.SIGKILL)
    raise SystemExit


def main() -> None:
    replies = os.dup(1)
    os.dup2(2, 1)
    gc.disable()
    for module in sys.argv[1:]:
        importlib.import_module(module)
    gc.freeze()
    gc.enable()
    for line in sys.stdin:
        if (child := os.fork()) == 0:
            os.close(replies)
            _run(json.loads(line))
        ended = os.pidfd_open(child)
        if ended not in select.select([ended, sys.stdin], [], [])[0]:
            _end()
        os.close(ended)
        os.write(replies, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    _end()


if __name__ == "__main__":
    main()
