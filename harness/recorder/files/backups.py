"""Saves and restores the user's files around a run that compiles nothing.

Such a run hands the script stand-ins for its programs, and the script saves them over its real ones.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..journal import STAND_IN

SUFFIXES = (".pte", ".ptd")
_NOT_THE_USERS = ("/__pycache__/", "/.cache/", "/proc/", "/sys/")
_state = threading.local()


def is_program(file: Path) -> bool:
    """By its name, or by ExecuTorch's identifier under any other."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as data:
                return file.suffix in SUFFIXES or data.read(8)[4:] == b"ET12"
    return False


def walk(root: Path) -> Iterator[Path]:
    """The files at or below `root`, apart from version control, environments and this tool's own folders."""
    if root.is_file():
        yield root
    for folder, inner, names in os.walk(root):
        if "record.json" in names and any(name.endswith((".graph.json", ".inputs.npz")) for name in names):
            names.clear()
        elif Path(folder) != root and ("pyvenv.cfg" in names or "conda-meta" in inner):
            names.clear()
            inner.clear()
        skipped = (".git", ".qnn-parity", "qnn-parity-entries", "qnn-parity-logs", "__pycache__")
        inner[:] = [name for name in inner if name not in skipped]
        yield from (Path(folder, name) for name in names)


class Backups:
    def __init__(self, journal: Path) -> None:
        self._folder = journal / "backups"
        self._searched: set[Path] = set()

    def begin(self) -> None:
        """Files that are newer than this moment are the run's own."""
        self._folder.mkdir()
        (self._folder / "began").touch()

    @property
    def began(self) -> int:
        return (self._folder / "began").stat().st_mtime_ns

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

    def keep(self, path: Path) -> None:
        """Copy a file that is about to change. If the copy fails, so does the change."""
        with self._working():
            for file in {path, Path(os.path.realpath(path))}:
                copy = self._folder / hashlib.sha256(bytes(file)).hexdigest()
                theirs = os.path.lexists(file) and (file.is_symlink() or file.is_file())
                if not theirs or copy.with_suffix(".path").exists():
                    continue
                state = file.lstat()
                older = min(state.st_mtime_ns, state.st_ctime_ns) <= self.began
                if older and (file.suffix in SUFFIXES or not any(p in str(file) for p in _NOT_THE_USERS)):
                    shutil.copy2(file, copy, follow_symlinks=False)
                    copy.with_suffix(".path").write_bytes(bytes(file))

    def keep_programs(self, folders: Iterable[Path]) -> None:
        """For a command that starts other programs, whose changes cannot be seen coming."""
        with self._working():
            for folder in set(folders) - self._searched:
                self._searched.add(folder)
                for file in filter(is_program, walk(folder)):
                    self.keep(file)

    def restore(self, left: Iterable[Path]) -> None:
        """Delete the stand-ins among the files that the run `left`, and put back what it changed."""
        for file in list(left):
            if file.is_file() and file.stat().st_size < 1 << 24 and STAND_IN.encode() in file.read_bytes():
                file.unlink()
        for note in self._folder.glob("*.path"):
            file, copy = Path(os.fsdecode(note.read_bytes())), note.with_suffix("")
            if os.path.lexists(file) and _signature(file) == _signature(copy):
                continue
            file.parent.mkdir(parents=True, exist_ok=True)
            if file.is_symlink() or copy.is_symlink():
                file.unlink(missing_ok=True)
            shutil.copy2(copy, file, follow_symlinks=False)


def _signature(file: Path) -> tuple[int, int, int]:
    state = file.lstat()
    return state.st_mode, state.st_size, state.st_mtime_ns
