"""A content-addressed cache of folders, shared safely between threads and processes."""

import json
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from harness.formats.errors import UsageError
from harness.formats.files import digest, sha256, whole_folder, write_whole

_MANIFEST = "manifest.json"
_LIMIT_VARIABLE = "QNN_PARITY_CACHE_GB"
# Entries used this recently may be in use by another run, and are never evicted.
_IN_USE_SECONDS = 3 * 3600


def default_root() -> Path:
    return Path(os.environ.get("QNN_PARITY_CACHE") or user_cache_path("qnn-parity")).absolute()


def limit_bytes() -> float:
    try:
        return float(os.environ.get(_LIMIT_VARIABLE, "20")) * 1e9
    except ValueError as error:
        raise UsageError(f"{_LIMIT_VARIABLE} must be a number of gigabytes") from error


class Cache:
    def __init__(self, root: Path) -> None:
        self.root = root
        # The root may be a folder of the user's, so everything lives in folders of our own naming.
        self._entries, self._logs, self._locks = (
            root / f"qnn-parity-{name}" for name in ("entries", "logs", "locks")
        )
        for folder in (self._entries, self._logs, self._locks):
            folder.mkdir(parents=True, exist_ok=True)
        self.grew = False

    def new_log(self, label: str) -> Path:
        handle, name = tempfile.mkstemp(prefix=f"{label}-", suffix=".log", dir=self._logs)
        os.close(handle)
        return Path(name)

    def lock(self, name: str) -> FileLock:
        return FileLock(self._locks / name)

    def imports(self, request: str) -> list[list[str]]:
        """The lists of source files that runs of this request have imported, the latest first."""
        with suppress(OSError, ValueError):
            return list(json.loads((self._locks / f"{request}.json").read_bytes()))
        return []

    def note_imports(self, request: str, sources: list[str]) -> None:
        others = [each for each in self.imports(request) if each != sources]
        write_whole(self._locks / f"{request}.json", json.dumps([sources, *others[:3]]))

    def find(self, name: str) -> Path | None:
        """The entry, if every file in it is as it was written."""
        folder = self._entries / name
        try:
            if json.loads((folder / _MANIFEST).read_bytes()) != _digests(folder):
                return None
            (folder / _MANIFEST).touch()
        except OSError, ValueError:
            return None
        return folder

    def entry(self, name: str, build: Callable[[Path], object]) -> Path:
        """The entry, built first if it is missing or damaged. Nothing is kept of a `build` that raises."""
        with self.lock(name):
            if found := self.find(name):
                return found
            self._remove(name)
            with whole_folder(self._entries / name) as folder:
                build(folder)
                (folder / _MANIFEST).write_text(json.dumps(_digests(folder)))
            self.grew = True
            return self._entries / name

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for one run. It lies among the entries, so what a killed run leaves is evicted too."""
        name = f"scratch-{uuid.uuid4().hex[:12]}"
        with FileLock(self._locks / name, thread_local=False):
            try:
                yield self._entries / name
            finally:
                self._remove(name)
                (self._locks / name).unlink(missing_ok=True)

    def size(self) -> int:
        return _size(self._entries) + _size(self._logs)

    def discard(self, suffix: str) -> None:
        for folder in self._entries.glob(f"*{suffix}"):
            self._remove(folder.name)

    def shrink(self, limit: float, *, spare_seconds: float = _IN_USE_SECONDS) -> None:
        """Evict what was used longest ago until `limit` bytes are left. What is being built is spared."""
        excess = self.size() - limit
        for used, path in sorted(
            (_last_used(path), path) for path in (*self._entries.iterdir(), *self._logs.iterdir())
        ):
            if excess <= 0 or time.time() - used < spare_seconds:
                break
            name = path.name.lstrip(".").partition(".")[0]
            excess -= _size(path)
            if path.is_file():
                path.unlink(missing_ok=True)
                continue
            try:
                with self.lock(name).acquire(timeout=0):
                    self._remove(name)
            except Timeout:
                continue

    def _remove(self, name: str) -> None:
        """Remove an entry, and whatever a killed run left of it."""
        for folder in (self._entries / name, *self._entries.glob(f".{name}.*")):
            shutil.rmtree(folder, ignore_errors=True)


def content_of(entry: Path) -> str:
    """A name for what an entry holds, whichever key it is stored under."""
    return digest(json.loads((entry / _MANIFEST).read_bytes()))


def _digests(folder: Path) -> dict[str, str]:
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _MANIFEST)
    return {str(path.relative_to(folder)): sha256(path) for path in files}


def _stat(path: Path) -> os.stat_result | None:
    """Another run may remove any file at any time."""
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _size(path: Path) -> int:
    files = [path, *(Path(folder, name) for folder, _, names in os.walk(path) for name in names)]
    return sum(found.st_size for found in map(_stat, files) if found)


def _last_used(path: Path) -> float:
    found = (path.is_dir() and _stat(path / _MANIFEST)) or _stat(path)
    return found.st_mtime if found else 0.0
