"""Turns the journal that a recorded run left into a record."""

import filecmp
import re
import shutil
from pathlib import Path
from typing import Any

from harness.recorder.journal import Journal
from harness.records.record import INDEX, Component, Depth, Index, Method


def assemble(
    journal: Journal,
    folder: Path,
    *,
    flow: str,
    depth: Depth,
    failure: str | None,
    stamp: dict[str, str],
    adaptations: list[str],
    written: dict[str, Path] | None = None,
) -> Index:
    """Move what `journal` holds into `folder`. `written` names the flow's files, where that is known."""
    programs = journal.read("program")
    plans = {trace: {"passes": passes} for trace, passes in journal.read("passes").items()}
    for trace, partitioner in journal.read("partitioner").items():
        plans[trace] = partitioner | plans.get(trace, {})

    components = {}
    files = _files_opened(journal) if written is None else written
    for name, event, file in _name(journal, list(programs), files, compiled=depth == "binary"):
        program = programs.get(event, {})
        stem = _file_name(name, folder, ".pte")
        if compiled := file is not None and file.exists():
            # The journal's copy is ours to move, and the flow's own file is not.
            (shutil.move if file.parent == journal.folder else shutil.copyfile)(file, folder / f"{stem}.pte")
        components[name] = Component(
            pte=f"{stem}.pte" if compiled else None,
            methods={
                method: _method(journal, trace, plans.get(trace, {}), folder, f"{stem}.{method}")
                for method, trace in program.get("methods", {}).items()
            },
            backend_config=program.get("config"),
            constants=program.get("constants", {}),
        )
    # A flow may lower a graph only to look at it. After a failure, such graphs are all there is to see.
    claimed = {trace for program in programs.values() for trace in program["methods"].values()}
    if (failure or not programs) and (unfinished := sorted(plans.keys() - claimed)):
        names = journal.read("name")
        methods: dict[str, Method] = {}
        for trace in unfinished:
            name = names.get(trace, "forward")
            name = f"{name}.{len(methods)}" if name in methods else name
            methods[name] = _method(journal, trace, plans[trace], folder, f"unfinished.{name}")
        components["unfinished"] = Component(methods=methods)

    if not any(program["methods"] for program in programs.values()):
        failure = failure or "lowered nothing: no graph went through the QNN partitioner and to_executorch"
    index = Index(
        flow=flow,
        depth=depth,
        failure=failure or next(iter(journal.read("error").values()), None),
        toolchain=next(iter(journal.read("toolchain").values()), {}) | stamp,
        adaptations=adaptations,
        components=components,
    )
    (folder / INDEX).write_text(index.model_dump_json(indent=1), encoding="utf-8")
    return index


def _files_opened(journal: Journal) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in map(Path, dict.fromkeys(journal.read("file").values())):
        files[path.stem if path.stem not in files else f"{path.stem}-{len(files)}"] = path
    return files


def _name(
    journal: Journal, events: list[str], files: dict[str, Path], *, compiled: bool
) -> list[tuple[str, str, Path | None]]:
    """Component name, program event and .pte file. A program is named after the file that holds its bytes."""
    files = {name: file for name, file in files.items() if file.is_file() or not compiled}
    named: list[tuple[str, str, Path | None]] = []
    unsaved = []
    for event in events:
        own = journal.path(event, "pte")
        same = (
            name for name, file in files.items() if own.exists() and filecmp.cmp(own, file, shallow=False)
        )
        if name := next(same, None):
            named.append((name, event, own))
            del files[name]
        else:
            unsaved.append(event)
    if len(unsaved) == len(files):
        # The flow changed each program before saving it, or compiled nothing. What was saved is what ships.
        return named + [
            (name, event, file if compiled else None)
            for event, (name, file) in zip(unsaved, files.items(), strict=True)
        ]
    named += [(f"program{n}", event, journal.path(event, "pte")) for n, event in enumerate(unsaved)]
    return named + [(name, "", file) for name, file in files.items() if compiled]


def _file_name(name: str, folder: Path, suffix: str) -> str:
    stem = re.sub(r"^\.|[^\w.+-]", "_", name, flags=re.ASCII)[:100]
    while (folder / f"{stem}{suffix}").exists():
        stem += "_"
    return stem


def _method(journal: Journal, trace: str, plan: dict[str, Any], folder: Path, name: str) -> Method:
    kept: dict[str, Any] = {}
    for field, suffix in (("graph", "graph.json"), ("inputs", "inputs.npz")):
        if journal.path(trace, suffix).exists():
            kept[field] = f"{_file_name(name, folder, f'.{suffix}')}.{suffix}"
            shutil.copyfile(journal.path(trace, suffix), folder / kept[field])
    return Method(plan=plan, **kept)
