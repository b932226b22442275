"""Saves and restores the user's files around a run that compiles nothing.

Such a run hands the script stand-ins for its programs, and the script saves them over its real ones.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..formats.journal import STAND_IN
from ..formats.paths import DEVICES, SUFFIXES, has_identifier, is_program, is_script, walk

_NOT_THE_USERS = ("/__pycache__/", "/.cache/")
_LARGE = 1 << 28
_state = threading.local()


class Backups:
    """Each file has a note, and a copy unless it did not exist. They outlast a run that is killed."""

    def __init__(self, folder: Path, began: int = 0) -> None:
        """Files that are newer than `began` are the run's own."""
        self._folder, self._began = folder, began
        self._searched: set[Path] = set()

    @staticmethod
    def at_work() -> bool:
        """This thread's file accesses are a backup's, and not the script's."""
        return getattr(_state, "depth", 0) > 0

    @contextmanager
    def _working(self) -> Iterator[None]:
        _state.depth = getattr(_state, "depth", 0) + 1
        try:
            yield
        finally:
            _state.depth -= 1

    def keep(self, path: Path, *, certain: bool = True) -> None:
        """Copy a file that is about to change, or that may. If the copy fails, so does the change."""
        with self._working():
            for file in {path, Path(os.path.realpath(path))}:
                copy = self._folder / hashlib.sha256(bytes(file)).hexdigest()
                not_theirs = file.suffix not in SUFFIXES and any(part in str(file) for part in _NOT_THE_USERS)
                if not_theirs or str(file).startswith(DEVICES) or copy.with_suffix(".json").exists():
                    continue
                inode = None
                if os.path.lexists(file):
                    state = file.lstat()
                    is_older = min(state.st_mtime_ns, state.st_ctime_ns) <= self._began
                    if not is_older or not (file.is_symlink() or file.is_file()):
                        continue
                    shutil.copy2(file, copy, follow_symlinks=False)
                    inode = state.st_ino
                copy.with_suffix(".json").write_text(json.dumps([str(file), inode, certain]))

    def keep_all(self, named: Iterable[str]) -> None:
        """Back up what another program might change, since it raises no audit event first."""
        with self._working():
            for place in set(map(Path, named)) - self._searched:
                self._searched.add(place)
                for file in filter(is_program, walk(place)):
                    self.keep(file, certain=False)
                # It may be an archive or a checksum of a program.
                if place.is_file() and place.stat().st_size < _LARGE and not is_script(str(place)):
                    self.keep(place, certain=not is_program(place))

    def restore(self, left: Iterable[Path] = (), *, only_stand_ins: bool = False) -> list[str]:
        """Put back what the run changed, and delete the stand-ins that it `left`. Returns what failed."""
        failures = []
        for note in self._folder.glob("*.json"):
            try:
                # A note is cut off only if its process died before it changed the file.
                with suppress(ValueError):
                    name, inode, certain = json.loads(note.read_bytes())
                    if not only_stand_ins or _holds_stand_in(Path(name)) or not os.path.lexists(name):
                        _put_back(Path(name), note.with_suffix(""), inode, certain)
                note.unlink()
            except OSError as error:
                failures.append(f"{error}; the file's copy is {note.with_suffix('')}")
        for file in left:
            if is_program(file) and _holds_stand_in(file):
                file.unlink()
        return failures


def _holds_stand_in(file: Path) -> bool:
    return file.is_file() and file.stat().st_size < _LARGE and STAND_IN.encode() in file.read_bytes()


def _put_back(file: Path, copy: Path, inode: int | None, certain: bool) -> None:
    if inode is None:
        if _holds_stand_in(file):
            file.unlink()
        return
    if os.path.lexists(file):
        # A run that compiles nothing cannot have made a real program, so another process did.
        anothers = not certain and has_identifier(file) and not _holds_stand_in(file)
        if anothers or _signature(file) == _signature(copy):
            return
        # Writing into the same inode also mends its other hard links.
        if file.lstat().st_ino != inode or file.is_symlink() or not os.access(file, os.W_OK):
            file.unlink()
    file.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(copy, file, follow_symlinks=False)


def _signature(file: Path) -> tuple[int, int, int]:
    state = file.lstat()
    return state.st_mode, state.st_size, state.st_mtime_ns
