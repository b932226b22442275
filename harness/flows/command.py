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
    words: list[str], folder: str, environment: dict[str, str], journal: str, hidden: list[str], protect: bool
) -> int:
    """The command's exit code. With `protect`, the files that it changes are put back afterwards."""
    place, backups = Path(journal), Backups(Path(journal))
    named = usage.named_by(words, folder)
    folders = [folder, *(path for path in named if Path(path).is_dir())]
    settings = {"hidden": hidden, "folders": folders, "protect": protect, "supervisor": os.getpid()}
    (place / access.SETTINGS).write_text(json.dumps(settings))
    backups.begin()
    processes.adopt_orphans()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    is_python = Path(words[0]).name.startswith("python")
    try:
        if protect and not is_python:
            backups.keep_programs(map(Path, [folder, *named]))
        return _start(words, folder, environment).wait()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        processes.end_descendants()
        used = usage.gather(place, words, folder, began=backups.began, by_other_programs=not is_python)
        left = [Path(file) for file in used.left.values()]
        if protect:
            for n, (name, file) in enumerate(used.left.items()):
                used.left[name] = shutil.copyfile(file, f"{journal}/left{n}")
            backups.restore([*left, *map(Path, used.written)])
        used.save(place)


def _start(words: list[str], folder: str, environment: dict[str, str]) -> "subprocess.Popen[bytes]":
    try:
        # In a session of its own, a script's `kill 0` does not reach this process.
        return subprocess.Popen(words, cwd=folder, env=environment, start_new_session=True)
    except OSError as error:
        raise UsageError(f"{words[0]} cannot be run: {error.strerror}") from error
