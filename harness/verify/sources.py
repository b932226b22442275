"""The files that a user's own flow may have read, and whether one has changed since it ran.

Python's audit events show most reads. Native code and other programs raise none, so every file of the project
counts as well, apart from what flows and this tool write there.
"""

import fnmatch
import functools
import glob
import os
import platform
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError

from harness.formats.cases.project import Project
from harness.formats.files import digest, sha256, write_whole
from harness.formats.paths import SUFFIXES, changed_at, is_script, walk
from harness.formats.record import Stored
from harness.formats.usage import Usage

_NO_INPUT = (*SUFFIXES, ".log", ".pyc", ".swp", "/nohup.out", "/.coverage", "/.git")
_TOOL_FOLDERS = {".pytest_cache", ".ruff_cache", ".mypy_cache", ".hypothesis", ".idea"}
_REPORTS = (b'name="generator" content="qnn-parity"', b"## qnn-parity", b"<testsuites", b'"fingerprint":"')
# Python's own files change with its version, and so do these, which the toolchain's digest holds.
_VERSIONED = ("torch/", "torchao/", "numpy/", "scipy/", "sympy/", "transformers/")
_EDITED = "edited while the flow ran"


class Stamp(Stored):
    """Digests by path, as one run found them."""

    host: str
    read: dict[str, str]
    """What it was seen to read."""
    present: dict[str, str]
    """What else was there to be read."""
    left: dict[str, str]
    """What it wrote."""


class _Known(BaseModel):
    digests: dict[str, tuple[int, int, str]] = Field(default_factory=dict)
    """With the inode and the time of change that they hold for."""
    left: dict[str, str] = Field(default_factory=dict)
    """What flows wrote, as they left it."""
    writers: dict[str, set[str]] = Field(default_factory=dict)
    """The flows that have written each of those, in any run."""
    printed: set[str] = Field(default_factory=set)
    """Where this tool's output was sent."""


class Sources:
    def __init__(self, project: Project, known: _Known) -> None:
        self._project, self._root, self._known = project, str(project.root), known
        self._host = digest(platform.node(), self._root)

    def stamp(self, flow: str, usage: Usage) -> Stamp:
        """Called as soon as a run has ended."""
        written = set(usage.written)
        for path in self._tree:
            # Native code, such as torch.save's, writes unseen. A script that changed was edited by hand.
            if not is_script(path) and path not in usage.edited and changed_at(path) >= usage.began:
                written.add(path)
        self._known.left |= {path: found for path in written if (found := self._digest(path))}
        for path in filter(self._known.left.__contains__, written):
            self._known.writers.setdefault(path, set()).add(flow)
        named = {path for path in usage.named if os.path.isfile(path) and not path.endswith(_NO_INPUT)}
        read = {*usage.read, *filter(is_script, named)} - written
        root, scratch = os.path.realpath(self._root), tempfile.gettempdir()
        listed = {path for path in usage.listed if not Path(path).resolve().is_relative_to(root)} - {scratch}
        edited = {self._key(path): _EDITED for path in usage.edited if path in read and self._counts(path)}
        return Stamp(
            host=self._host,
            read=self._digests(read) | edited,
            present=self._digests({*self._tree, *named, *listed} - read - written),
            left=self._digests(written),
        )

    def written_only_by(self, flow: str) -> list[str]:
        """In any run: a flow may write a cache only when it is missing. An edited file is the user's."""
        paths = [path for path, flows in self._known.writers.items() if flows == {flow}]
        return [path for path in paths if self._digest(path) == self._known.left[path]]

    def changed(self, stamp: Stamp) -> str | None:
        """The first path that is not as the run found it."""
        new = dict.fromkeys({*map(self._key, self._tree)} - stamp.read.keys() - stamp.present.keys())
        for key, then in (stamp.read | stamp.present | new).items():
            path = os.path.normpath(os.path.join(self._root, key))
            if (now := self._digest(path)) in (then, stamp.left.get(key, then)):
                continue
            elsewhere = now is None and stamp.host != self._host and key.startswith(("/", "../"))
            left = self._known.left
            an_output = path in self._known.printed or (path in left and now in (None, left[path]))
            if not elsewhere and (key in stamp.read or not an_output):
                return key
        return None

    @functools.cached_property
    def _tree(self) -> list[str]:
        project, policy = self._project, self._project.declared.gate
        files = [
            str(file)
            for file in walk(project.root)
            if file != project.file
            and not (file.suffix == ".yaml" and file.is_relative_to(project.goldens))
            and not any(fnmatch.fnmatch(self._key(str(file)), each) for each in _with_contents(policy.ignore))
            and not _is_output(file)
        ]
        matches = (
            glob.glob(os.path.join(glob.escape(self._root), each), recursive=True) for each in policy.sources
        )
        files += [
            str(file) for found in matches for path in found for file in walk(Path(os.path.normpath(path)))
        ]
        return [path for path in files if path not in self._known.printed and os.path.isfile(path)]

    def _counts(self, path: str) -> bool:
        if Path(path).is_relative_to(self._root) and "/site-packages/" not in path:
            return True
        library, found, inside = path.rpartition("/site-packages/")
        if found:
            return f"{library}/site-packages" != sysconfig.get_path("purelib") or not inside.startswith(
                _VERSIONED
            )
        return not f"{path}/".startswith(
            ("/proc/", "/sys/", "/dev/", "/etc/", f"{sysconfig.get_path('stdlib')}/")
        )

    def _digests(self, paths: set[str]) -> dict[str, str]:
        wanted = sorted(filter(self._counts, paths))
        return {self._key(path): found for path in wanted if (found := self._digest(path))}

    def _key(self, path: str) -> str:
        """Relative where it can be, since another machine has the project in another folder."""
        near = os.path.commonpath([path, self._root]) != "/" or self._root == "/"
        return os.fsencode(os.path.relpath(path, self._root) if near else path).decode(errors="replace")

    def _digest(self, path: str) -> str | None:
        with suppress(OSError):
            if os.path.isdir(path):
                return digest(sorted(set(os.listdir(path)) - {"__pycache__"}))
            if os.path.isfile(path):
                state = os.stat(path)
                if (known := self._known.digests.get(path)) and known[:2] == (
                    state.st_ino,
                    state.st_ctime_ns,
                ):
                    return known[2]
                found = sha256(Path(path))[:24]
                # A second edit within the clock's resolution would leave the time as it is.
                if time.time_ns() - state.st_ctime_ns > 2e9 and path.isprintable():
                    self._known.digests[path] = state.st_ino, state.st_ctime_ns, found
                return found
        return None


@contextmanager
def opened(project: Project) -> Iterator[Sources]:
    file = project.state / "files.json"
    write_whole(project.state / ".gitignore", "*\n")
    with FileLock(file.with_suffix(".lock")):
        try:
            known = _Known.model_validate_json(file.read_bytes())
        except OSError, ValidationError:
            known = _Known()
        known.printed |= {path for path in _printed_to() if Path(path).is_relative_to(project.root)}
        yield Sources(project, known)
        write_whole(file, known.model_dump_json())


def _with_contents(patterns: tuple[str, ...]) -> list[str]:
    return [form for each in patterns for form in (each, f"{each.rstrip('/')}/*", each.removeprefix("**/"))]


def _is_output(file: Path) -> bool:
    if str(file).endswith(_NO_INPUT) or _TOOL_FOLDERS.intersection(file.parts):
        return True
    if file.suffix in (".html", ".md", ".xml", ".json") and file.is_file():
        with suppress(OSError), file.open("rb") as content:
            head = content.read(400)
            return any(mark in head for mark in _REPORTS)
    return False


def _printed_to() -> Iterator[str]:
    """The files that this command line redirects its output to, directly or through a pipeline."""
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if os.getpgid(process.pid) == os.getpgrp():
                is_tee = process.name() == "tee"
                yield from (file.path for file in process.open_files() if file.fd in (1, 2) or is_tee)
