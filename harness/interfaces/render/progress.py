"""A line on standard error for each piece of work that is not cached."""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from harness.formats.redaction import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_POLL_SECONDS = 0.05


class ProgressLines:
    """On a terminal, work in progress has a spinner and a clock. Finished work leaves one plain line."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._live: Progress | None = None

    @contextmanager
    def __call__(self, label: str) -> Iterator[None]:
        started, ending = time.monotonic(), "failed"
        try:
            with self._running(printable(label)):
                yield
            ending = "done"
        except KeyboardInterrupt:
            ending = "interrupted"
            raise
        finally:
            print(f"{printable(label)}: {ending} in {time.monotonic() - started:.0f} s", file=sys.stderr)

    @contextmanager
    def _running(self, label: str) -> Iterator[None]:
        if not sys.stderr.isatty():
            print(f"{label}: started", file=sys.stderr)
            yield
            return
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

        with self._lock:
            if self._live is None:
                columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
                console = Console(stderr=True)
                self._live = Progress(
                    *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
                )
                self._live.start()
            live, task = self._live, self._live.add_task(label)
        try:
            yield
        finally:
            with self._lock:
                live.remove_task(task)
                if not live.tasks:
                    live.stop()
                    self._live = None


@contextmanager
def following(reports: Path, first: str, say: Callable[[str], None]) -> Iterator[None]:
    """Show the stages and warnings that a child appends to `reports`, as JSON lines of [is a stage, text]."""
    reports.touch()
    over, stage, progress = threading.Event(), ExitStack(), ProgressLines()
    stage.enter_context(progress(first))

    def follow() -> None:
        said = set()
        with reports.open() as lines:
            last = False
            while not last:
                last = over.wait(_POLL_SECONDS)
                for is_stage, text in map(json.loads, lines):
                    if is_stage:
                        stage.close()
                        stage.enter_context(progress(text))
                    elif text not in said:
                        said.add(text)
                        say(text)

    follower = threading.Thread(target=follow)
    follower.start()
    with stage:
        try:
            yield
        finally:
            over.set()
            follower.join()
