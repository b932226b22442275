"""Runs a user's own export, unmodified, and cleans up after it however it ends."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from harness import processes
from harness.errors import UsageError
from harness.recorder.files import access, usage
from harness.recorder.files.backups import Backups


def run(
    words: list[str], folder: str, environment: dict[str, str], journal: str, hidden: list[str], backups: str
) -> int:
    """The command's exit code. Given a folder for `backups`, the files that it changes are put back."""
    os.environ.update(environment)
    place, named = Path(journal), access.named_by(words, folder)
    folders = [folder, *(path for path in named if Path(path).is_dir())]
    settings = {"hidden": hidden, "folders": folders, "backups": backups, "supervisor": os.getpid()}
    (place / access.SETTINGS).write_text(json.dumps(settings))
    copies = Backups(Path(backups), access.changed_at(str(place / access.SETTINGS)))
    processes.adopt_orphans()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    is_python = Path(words[0]).name.startswith("python")
    left: list[Path] = []
    try:
        if backups and not is_python:
            copies.keep_all([folder, *named])
        return _start(words, folder, environment).wait()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        processes.end_descendants()
        try:
            used = usage.gather(place, words, folder, by_other_programs=not is_python)
            left = list(map(Path, used.written))
            for n, (name, file) in enumerate(used.left.items() if backups else ()):
                used.left[name] = shutil.copyfile(file, f"{journal}/left{n}")
            used.save(place)
        finally:
            if backups:
                copies.restore(left)


def _start(words: list[str], folder: str, environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    try:
        # In a session of its own, a script's `kill 0` does not reach this process.
        return subprocess.Popen(words, cwd=folder, env=environment, start_new_session=True)
    except OSError as error:
        raise UsageError(f"{words[0]} cannot be run: {error.strerror}") from error
