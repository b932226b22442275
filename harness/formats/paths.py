"""Finds programs and scripts among a user's files. The recorder imports this in any Python."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

SUFFIXES = (".pte", ".ptd")
DEVICES = ("/dev/std", "/dev/fd/", "/dev/null", "/proc/", "/sys/")
_CACHE = re.compile("qnn-parity-(entries|logs|locks|backups|sdks)")
_SHELL = re.compile(rb"#![^\n]*\b(ba|da|z|k)?sh\b")


def _head(file: str | Path) -> bytes:
    with suppress(OSError):
        if os.path.isfile(file):
            with open(file, "rb") as data:
                return data.read(100)
    return b""


def has_identifier(file: Path) -> bool:
    return _head(file)[4:8] in (b"ET12", b"FT01")


def is_program(file: Path) -> bool:
    """By its name, or by ExecuTorch's identifier under any other."""
    return os.path.isfile(file) and (file.suffix in SUFFIXES or _head(file)[4:8] == b"ET12")


def is_shell_script(path: str) -> bool:
    named = path.endswith((".sh", ".bash", ".env", ".mk", "/Makefile"))
    return os.path.isfile(path) and (named or _SHELL.match(_head(path)) is not None)


def is_script(path: str) -> bool:
    return path.endswith(".py") or is_shell_script(path)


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
        skipped = (".git", ".qnn-parity", "__pycache__")
        inner[:] = [name for name in inner if name not in skipped and not _CACHE.fullmatch(name)]
        yield from (Path(folder, name) for name in names)


def changed_at(path: str) -> int:
    """0 for a file that does not exist."""
    return state_of(path)[0]


def state_of(path: str) -> list[int]:
    """`changed_at`, the number of links, and then what a new hard link leaves as it is."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return [0]
    return [found.st_ctime_ns, found.st_nlink, found.st_ino, found.st_size, found.st_mtime_ns]


def was_edited(path: str, then: list[int]) -> bool:
    """uv links a package's files into each new environment, which moves their time of change."""
    now = state_of(path)
    return now[0] not in (0, then[0]) and (now[1] == then[1] or now[2:] != then[2:])


def paths_in(words: Iterable[str], folder: str) -> list[str]:
    """The existing files and folders that command-line words name: whole, after `=`, or in a shell line."""
    words = map(os.path.expandvars, words)
    pieces = (piece for word in words for piece in (word, *re.split(r"""[\s=,:;&|<>()"']+""", word)))
    # A bare `/` or `..` in a line of code is an operator far more often than a folder.
    named = (os.path.expanduser(piece) for piece in pieces if piece.strip("/.~") and "\0" not in piece)
    paths = dict.fromkeys(os.path.abspath(os.path.join(folder, piece)) for piece in named)
    return [path for path in paths if os.path.exists(path)]


def named_by(words: Iterable[str], folder: str) -> list[str]:
    """The paths in a command line and, in turn, in the shell scripts among them."""
    words = list(words)
    paths = paths_in([*words, *(["Makefile"] if "make" in words else [])], folder)
    for script in filter(is_shell_script, paths):
        lines = [re.sub(r"(^|\s)#.*", "", line) for line in Path(script).read_text("latin-1").splitlines()]
        # What follows a variable or `$(dirname "$0")` is most often beside the script.
        beside = re.findall(r"""(?:\$\w+|[})])"?/([^\s"';&|)]+)""", "\n".join(lines))
        found = paths_in(lines, folder) + paths_in([*lines, *beside], os.path.dirname(script))
        paths += [path for path in dict.fromkeys(found) if path not in paths]
    return paths
