"""Turns the journal that a recorded run left into a record."""

import filecmp
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from pydantic import JsonValue

from harness.formats.errors import UsageError
from harness.formats.journal import Journal
from harness.formats.pte import program as programs
from harness.formats.record import INDEX, Component, ExportWarning, Fallback, Index, Method
from harness.formats.redaction import redact, without_folders

_LONGEST = 1000


def assemble(
    journal: Journal,
    folder: Path,
    header: Index,
    left: Mapping[str, Path],
    environment: Mapping[str, str] = os.environ,
) -> Index:
    """Move what `journal` holds into `folder`.

    `left` has the files that the flow left, oldest first. Their names end in .ptd if they hold weights alone.
    `environment` is the flow's, whose values must not reach the record.
    """
    events = journal.read("program")
    plans = {trace: {"passes": passes} for trace, passes in journal.read("passes").items()}
    for trace, partitioner in journal.read("partitioner").items():
        plans[trace] = partitioner | plans.get(trace, {})
    seen = _methods(journal, plans, environment)

    compiled = header.depth == "binary"
    files = {name: file for name, file in left.items() if not name.endswith(".ptd")}
    components = {}
    for name, event in _match(journal, list(events), files).items():
        program, stem = events.get(event, {}), _file_name(name, folder, ".pte")
        pte = _keep(journal, files.get(name, journal.path(event, "pte")), folder, stem) if compiled else None
        components[name] = Component(
            pte=pte,
            saved=name in files,
            methods={
                method: _method(journal, trace, seen.get(trace, Method(plan={})), folder, f"{stem}.{method}")
                for method, trace in program.get("methods", {}).items()
            },
            backend_config=program.get("config"),
            constants=program.get("constants", {}),
        )
    # A flow may lower a graph only to look at it. After a failure, such graphs are all there is to see.
    claimed = {trace for program in events.values() for trace in program["methods"].values()}
    if (header.failure or not events) and (unfinished := sorted(plans.keys() - claimed)):
        names = journal.read("name")
        methods: dict[str, Method] = {}
        for trace in unfinished:
            name = names.get(trace, "forward")
            name = f"{name}.{len(methods)}" if name in methods else name
            methods[name] = _method(journal, trace, seen[trace], folder, f"unfinished.{name}")
        components["unfinished"] = Component(methods=methods)

    data = {}
    for name in sorted(left.keys() - files.keys()) if compiled else ():
        data[name] = f"{_file_name(name.removesuffix('.ptd'), folder, '.ptd')}.ptd"
        shutil.copyfile(left[name], folder / data[name])
    failure = header.failure or _shortfall(folder, components, lowered=bool(claimed), compiled=compiled)
    toolchain = next(iter(journal.read("toolchain").values()), {}) | header.toolchain
    if not failure and header.depth != "plan" and (unseen := _without_graph(components)):
        failure = (
            f"the recorder failed on ExecuTorch {toolchain.get('executorch')}: "
            f"{unseen} was partitioned, and its graph never reached update_to_real_program"
        )
    filled = {"failure": failure, "toolchain": toolchain, "components": components, "data": data}
    index = header.model_copy(update=filled | {"warnings": _warnings(journal, environment)})
    (folder / INDEX).write_text(index.model_dump_json(indent=1), encoding="utf-8")
    return index


def _quoted(text: str, environment: Mapping[str, str]) -> str:
    """Secrets go first, since a part of one would not be recognized."""
    return " ".join(without_folders(redact(text, environment)).split())[:_LONGEST]


def _warnings(journal: Journal, environment: Mapping[str, str]) -> list[ExportWarning]:
    origins: dict[str, str] = {}
    for each in journal.read("warning").values():
        origins.setdefault(_quoted(each["text"], environment), each["origin"])
    return [ExportWarning(text=text, origin=origin) for text, origin in origins.items()]


def _methods(
    journal: Journal, plans: Mapping[str, dict[str, JsonValue]], environment: Mapping[str, str]
) -> dict[str, Method]:
    """By trace, and as yet without their files."""
    quantizers, scales, left = map(journal.read, ("quantizer", "scales", "fallbacks"))
    reasons = {each["reason"] for fallbacks in left.values() for each in fallbacks}
    quoted = {reason: _quoted(reason, environment) for reason in reasons}
    return {
        trace: Method(
            plan=plan,
            quantizer=quantizers.get(trace, {}),
            scales=scales.get(trace),
            fallbacks=[Fallback(**each | {"reason": quoted[each["reason"]]}) for each in left.get(trace, [])],
        )
        for trace, plan in plans.items()
    }


def _without_graph(parts: dict[str, Component]) -> str | None:
    """Two records that both lack a graph would agree on it."""
    methods = {f"{name}/{key}": each for name, part in parts.items() for key, each in part.methods.items()}
    return next((path for path, each in methods.items() if "spec" in each.plan and not each.graph), None)


def _shortfall(folder: Path, parts: dict[str, Component], *, lowered: bool, compiled: bool) -> str | None:
    """Why a flow that ended without an error has still not exported for QNN."""
    if not lowered:
        return "lowered nothing: no graph went through the QNN partitioner and to_executorch"
    try:
        found = [programs.read(folder / part.pte) for part in parts.values() if part.pte]
    except UsageError as error:
        return f"left a bad file: {str(error).removeprefix(f'{folder}/')}"
    if compiled and not any(program.qnn_delegates for program in found):
        left = (each for part in parts.values() for one in part.methods.values() for each in one.fallbacks)
        why = next((f". The first is {each.op}, because {each.reason}" for each in left), "")
        return f"lowered nothing: QNN took no node, so every operator is left to the CPU{why}"
    return None


def _match(journal: Journal, events: list[str], files: dict[str, Path]) -> dict[str, str]:
    """Each component's name, and the `to_executorch` call that made it. That is empty for a copied file."""
    made: dict[str, str] = {}
    own = {event: journal.path(event, "pte") for event in events}
    for name, file in files.items():
        same = [event for event in events if own[event].exists() and filecmp.cmp(own[event], file, False)]
        made[name] = min(same, key=list(made.values()).count, default="")
    unsaved = [event for event in events if event not in made.values()]
    if len(changed := [name for name in made if not made[name]]) == len(unsaved):
        # The flow changed each of these programs before it saved it.
        made.update(zip(changed, unsaved, strict=True))
    else:
        free = (name for n in range(len(files) + len(unsaved)) if (name := f"program{n}") not in files)
        made.update(zip(free, unsaved, strict=False))
    return dict(sorted(made.items(), key=lambda item: (not item[1], item[1])))


def _keep(journal: Journal, file: Path, folder: Path, stem: str) -> str | None:
    if not file.exists():
        return None
    # The journal's copy is ours to move, and the flow's own file is not.
    (shutil.move if file.parent == journal.folder else shutil.copyfile)(file, folder / f"{stem}.pte")
    return f"{stem}.pte"


def _file_name(name: str, folder: Path, suffix: str) -> str:
    stem = re.sub(r"^\.|[^\w.+-]", "_", name, flags=re.ASCII)[:100]
    while (folder / f"{stem}{suffix}").exists():
        stem += "_"
    return stem


def _method(journal: Journal, trace: str, seen: Method, folder: Path, name: str) -> Method:
    kept: dict[str, str] = {}
    for field, suffix in (("graph", "graph.json"), ("inputs", "inputs.npz")):
        if journal.path(trace, suffix).exists():
            kept[field] = f"{_file_name(name, folder, f'.{suffix}')}.{suffix}"
            shutil.copyfile(journal.path(trace, suffix), folder / kept[field])
    return seen.model_copy(update=kept)
