"""Runs a user's own export, unmodified, and cleans up after it however it ends."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from harness.engine import processes
from harness.engine.backups import Backups
from harness.formats.errors import UsageError
from harness.formats.jobs import RunCommand
from harness.formats.paths import changed_at, named_by
from harness.worker import left_files
from harness.worker.recorder import access


def run(job: RunCommand) -> int:
    """The command's exit code."""
    words, folder, place, backups = job.words, job.folder, job.journal, job.backups
    os.environ.update(job.environment)
    named = named_by(words, folder)
    folders = [folder, *(path for path in named if Path(path).is_dir())]
    settings = {"hidden": job.hidden, "folders": folders, "backups": backups, "supervisor": os.getpid()}
    (place / access.SETTINGS).write_text(json.dumps(settings))
    copies = Backups(Path(backups), changed_at(str(place / access.SETTINGS)))
    processes.adopt_orphans()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    is_python = Path(words[0]).name.startswith("python")
    left: list[Path] = []
    try:
        if backups and not is_python:
            copies.keep_all([folder, *named])
        return _start(job).wait()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        processes.end_descendants()
        try:
            used = left_files.gather(place, words, folder, by_other_programs=not is_python)
            left = list(map(Path, used.written))
            for n, (name, file) in enumerate(used.left.items() if backups else ()):
                used.left[name] = shutil.copyfile(file, f"{place}/left{n}")
            used.save(place)
        finally:
            if backups:
                copies.restore(left)


def _start(job: RunCommand) -> "subprocess.Popen[bytes]":
    try:
        # In a session of its own, a script's `kill 0` does not reach this process.
        return subprocess.Popen(job.words, cwd=job.folder, env=job.environment, start_new_session=True)
    except OSError as error:
        raise UsageError(f"{job.words[0]} cannot be run: {error.strerror}") from error
