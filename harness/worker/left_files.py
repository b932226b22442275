"""Gathers what a command did with files, once it has ended."""

import json
import os
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from harness.formats.paths import DEVICES, SUFFIXES, changed_at, is_program, named_by, walk, was_edited
from harness.formats.usage import Usage
from harness.worker.recorder import access


def gather(journal: Path, words: list[str], folder: str, *, by_other_programs: bool) -> Usage:
    began = changed_at(str(journal / access.SETTINGS))
    seen: dict[str, dict[str, int]] = defaultdict(dict)
    sources: dict[str, str] = {}
    read: dict[str, list[int]] = {}
    with suppress(FileNotFoundError):
        for line in (journal / access.LOG).read_bytes().splitlines():
            # A process that is killed may leave half a line.
            with suppress(ValueError):
                kind, path, detail = json.loads(line)
                if kind == "read":
                    read.setdefault(path, detail)
                else:
                    (sources if kind == "set aside" else seen[kind]).setdefault(path, detail)
    named = named_by([*words, *seen["named"]], folder)
    candidates = list(seen["written"])
    if by_other_programs or seen["spawned"]:
        # `mv` and `cp` raise no audit event. Two exports may share a folder, so it is searched only now.
        candidates += [str(file) for place in (folder, *named) for file in walk(Path(place))]
    written = [path for path in dict.fromkeys(candidates) if _changed_since(path, began)]
    programs = sorted((path for path in written if is_program(Path(path))), key=os.path.getmtime)
    # A script may move or copy its last export aside, before it saves the new one under that name.
    moved = {path for path in programs if not path.endswith(SUFFIXES) and os.stat(path).st_mtime_ns < began}
    programs = [path for path in programs if sources.get(path) not in programs and path not in moved]
    read_only = {path: state for path, state in read.items() if state[0] and path not in seen["written"]}
    return Usage(
        began=began,
        ended=time.time_ns(),
        left=_names(programs, list(seen["temporary"])),
        read={path: state[0] for path, state in read.items()},
        written=written,
        listed=list(seen["listed"]),
        named=named,
        edited=[path for path, state in read_only.items() if was_edited(path, state)],
        entry=list(seen["entry"]),
        scripts=seen["script"],
        refused=list(seen["refused"]),
    )


def _changed_since(path: str, began: int) -> bool:
    if path.startswith(DEVICES):
        return False
    return os.path.isfile(path) and max(os.lstat(path).st_ctime_ns, changed_at(path)) >= began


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
