"""Runs work side by side in forks, which start with everything imported and may crash."""

import gc
import os
import pickle
import select
import signal
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NoReturn, TypeVar

import torch

from ..formats import pidfd

T = TypeVar("T")


@dataclass(frozen=True)
class Ended(Generic[T]):
    code: int
    log: str
    value: T | None


def side_by_side(work: Sequence[Callable[[], T]], jobs: int) -> Iterator[Ended[T]]:
    """In the order of `work`. What is still running when the caller stops reading is killed."""
    running: dict[int, tuple[int, int]] = {}
    codes: dict[int, int] = {}
    waiting = list(enumerate(work))
    with TemporaryDirectory() as scratch:
        try:
            for wanted in range(len(work)):
                while wanted not in codes:
                    while waiting and len(running) < jobs:
                        n, piece = waiting.pop(0)
                        child = _start(piece, Path(scratch, str(n)))
                        running[pidfd.of(child)] = n, child
                    for over in select.select(list(running), [], [])[0]:
                        n, child = running.pop(over)
                        codes[n] = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
                        os.close(over)
                log, code = Path(scratch, str(wanted)), codes[wanted]
                value = None if code else pickle.loads(log.with_suffix(".value").read_bytes())
                yield Ended(code, log.read_text(errors="replace"), value)
        finally:
            for handle, (_, child) in running.items():
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
                os.close(handle)


def apart(work: Callable[[], T]) -> Ended[T]:
    return next(side_by_side([work], 1))


@contextmanager
def meanwhile(work: Callable[[], None]) -> Iterator[None]:
    """The block's end waits for `work`, however that ends. An error in the block kills it."""
    with TemporaryDirectory() as scratch:
        child = _start(work, Path(scratch, "log"))
        try:
            yield
        except BaseException:
            os.kill(child, signal.SIGKILL)
            raise
        finally:
            os.waitpid(child, 0)


def _start(work: Callable[[], object], log: Path) -> int:
    log.touch()
    sys.stdout.flush()
    sys.stderr.flush()
    # A collection in the fork would otherwise touch, and so copy, every object.
    was_frozen = gc.get_freeze_count()
    gc.freeze()
    try:
        return os.fork() or _serve(work, log)
    finally:
        # What is left uncollected may hold QNN's backend.
        if not was_frozen:
            gc.unfreeze()


def _serve(work: Callable[[], object], log: Path) -> NoReturn:
    code = 1
    try:
        output = os.open(log, os.O_WRONLY | os.O_APPEND)
        os.dup2(output, 1)
        os.dup2(output, 2)
        sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1, errors="backslashreplace")
        # The threads of the parent's pool are not here.
        torch.set_num_threads(1)
        log.with_suffix(".value").write_bytes(pickle.dumps(work()))
        code = 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)
