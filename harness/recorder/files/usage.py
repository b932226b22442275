"""What a command did with files, gathered once it has ended."""

from __future__ import annotations

import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import access
from .backups import is_program, walk

_FILE = "usage.json"
_SHELL = re.compile(rb"#![^\n]*\b(ba|da|z|k)?sh\b")


@dataclass
class Usage:
    """Every path is absolute."""

    began: int = 0
    """In the nanoseconds of a file's timestamps."""
    left: dict[str, str] = field(default_factory=dict)
    """The .pte and .ptd files that it left, oldest first, by their names in a record."""
    read: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """By a command line or a shell script. Programs other than Python may have read or written them."""
    edited: list[str] = field(default_factory=list)
    """Changed by something else after the command had read them."""
    entry: list[str] = field(default_factory=list)
    """The script or module that the command itself ran."""
    scripts: list[str] = field(default_factory=list)
    """Those that its child processes ran."""
    refused: list[str] = field(default_factory=list)
    """The hidden files that it asked for."""

    def save(self, journal: Path) -> None:
        (journal / _FILE).write_text(json.dumps(asdict(self)))

    @staticmethod
    def load(journal: Path) -> Usage:
        return Usage(**json.loads((journal / _FILE).read_bytes())) if (journal / _FILE).exists() else Usage()


def is_shell_script(path: str) -> bool:
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                shebang = _SHELL.match(file.read(100))
            return bool(shebang) or path.endswith((".sh", ".bash", ".env", ".mk", "/Makefile"))
    return False


def named_by(words: Iterable[str], folder: str) -> list[str]:
    """The paths in a command line and, in turn, in the shell scripts among them."""
    words = list(words)
    paths = access.paths_in([*words, *(["Makefile"] if "make" in words else [])], folder)
    for script in filter(is_shell_script, paths):
        lines = [re.sub(r"(^|\s)#.*", "", line) for line in Path(script).read_text("latin-1").splitlines()]
        # What follows a variable or `$(dirname "$0")` is most often beside the script.
        beside = re.findall(r"""(?:\$\w+|[})])"?/([^\s"';&|)]+)""", "\n".join(lines))
        found = access.paths_in(lines, folder) + access.paths_in([*lines, *beside], os.path.dirname(script))
        paths += [path for path in dict.fromkeys(found) if path not in paths]
    return paths


def gather(journal: Path, words: list[str], folder: str, *, began: int, by_other_programs: bool) -> Usage:
    seen: dict[str, dict[str, int]] = defaultdict(dict)
    with suppress(FileNotFoundError):
        for line in (journal / access.LOG).read_bytes().splitlines():
            # A process that is killed may leave half a line.
            with suppress(ValueError):
                kind, path, changed = json.loads(line)
                seen[kind].setdefault(path, changed)
    named = named_by([*words, *seen["named"]], folder)
    candidates = list(seen["written"])
    if by_other_programs or seen["spawned"]:
        # `mv` and `cp` raise no audit event. Two exports may share a folder, so it is searched only now.
        candidates += [str(file) for place in (folder, *named) for file in walk(Path(place))]
    written = [path for path in dict.fromkeys(candidates) if _changed_since(path, began)]
    programs = sorted((path for path in written if is_program(Path(path))), key=os.path.getmtime)
    return Usage(
        began=began,
        left=_names(programs, list(seen["temporary"])),
        read=list(seen["read"]),
        written=written,
        listed=list(seen["listed"]),
        named=named,
        edited=[
            path
            for path, changed in seen["read"].items()
            if changed and path not in seen["written"] and access.changed_at(path) not in (0, changed)
        ],
        entry=list(seen["entry"]),
        scripts=list(seen["script"]),
        refused=list(seen["refused"]),
    )


def _changed_since(path: str, began: int) -> bool:
    return os.path.isfile(path) and max(os.lstat(path).st_ctime_ns, access.changed_at(path)) >= began


def _names(files: list[str], temporary: list[str]) -> dict[str, str]:
    """Paths below the folder that holds them all, so that two flows may write to two folders."""
    # One file may have been reached through a linked folder as well.
    files = list({os.path.join(os.path.realpath(Path(f).parent), Path(f).name): f for f in files}.values())
    final = [file for file in files if not any(Path(file).is_relative_to(place) for place in temporary)]
    programs = [file for file in final or files if not file.endswith(".ptd")]
    data = [file for file in final or files if file.endswith(".ptd")]
    names = {}
    for group, among in ((programs, programs), (data, programs + data)):
        for n, file in enumerate(group):
            name = os.path.relpath(file, os.path.commonpath([os.path.dirname(each) for each in among]))
            name = f"temporary{n}{Path(file).suffix}" if file in temporary else name
            name = name.encode(errors="backslashreplace").decode()
            names[name if file.removesuffix(".pte") in files else name.removesuffix(".pte")] = file
    return names
