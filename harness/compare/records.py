"""Compares two records at every layer that needs nothing to be run."""

import filecmp
import functools
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from harness.compare import binary, data, graph, views
from harness.compare.findings import Findings
from harness.formats.layers import LAYERS, Layer, down_to, shallowest
from harness.formats.pte import program
from harness.formats.pte.regions import shared_timestamps
from harness.formats.record import Method, Record
from harness.formats.verdict import ABSENT, Difference, QuantizerChange, difference


def pair(reference: Record, candidate: Record) -> dict[str, str]:
    """Each component of `reference` to its counterpart."""
    ours, theirs = reference.index.components, candidate.index.components
    saved = [[name for name, part in side.items() if part.saved] for side in (ours, theirs)]
    if len(saved[0]) != 1 or len(saved[1]) != 1:
        return _by_name(ours, theirs)
    return {saved[0][0]: saved[1][0]} | _by_name(
        [name for name in ours if name not in saved[0]], [name for name in theirs if name not in saved[1]]
    )


def _by_name(ours: Collection[str], theirs: Collection[str]) -> dict[str, str]:
    """Pair files by name. If each side has just one, they pair whatever their names."""
    if len(ours) == len(theirs) == 1:
        return dict(zip(ours, theirs, strict=True))
    return {name: name for name in ours if name in theirs}


def labels(reference: Record, candidate: Record) -> tuple[str, str]:
    """The flows' names. Where they are one name, as much of each path as tells the two apart."""
    if reference.index.flow != candidate.index.flow:
        return reference.index.flow, candidate.index.flow
    ours, theirs = (side.folder.absolute().parts for side in (reference, candidate))
    for length in range(1, max(len(ours), len(theirs)) + 1):
        if ours[-length:] != theirs[-length:]:
            return str(Path(*ours[-length:])), str(Path(*theirs[-length:]))
    return reference.index.flow, candidate.index.flow


def is_for_gpu(record: Record) -> bool:
    plans = [views.plan(part)[name] for part in record.index.components.values() for name in part.methods]
    return bool(plans) and all(
        str(plan.get("spec", {}).get("backend_type")).startswith("kGpu") for plan in plans
    )


def compare(reference: Record, candidate: Record, asked: Layer = "binary") -> Findings:
    sides = (reference, candidate)
    named = zip(labels(*sides), sides, strict=True)
    failures = [f"{label}: {side.index.failure}" for label, side in named if side.index.failure]
    found = Findings(failures=failures, asked=asked, gpu=all(map(is_for_gpu, sides)))
    pairs = pair(reference, candidate)
    read = functools.cache(program.read)
    for layer in down_to(shallowest(asked, reference.index.depth, candidate.index.depth)):
        if pairs and all(_has(side, layer) for side in sides):
            found.layers.append(layer)
            for ours, theirs in pairs.items():
                found.differences += _at(layer, reference, ours, candidate, theirs, found, read)
    if found.failures:
        return found
    if any(side.bare for side in sides):
        found.notes.append(
            "A bare .pte file has no plan and no graph; `record` its export to compare those too."
        )
    unpaired = list(_unpaired(reference, candidate, pairs, (found.layers or [LAYERS[0]])[0]))
    found.differences += unpaired
    if "program" in found.layers:
        found.delegated = all(any(read(file).qnn_delegates for file in side.files.values()) for side in sides)
    if "binary" in found.layers:
        files = [{ours: read(reference.files[ours]) for ours in pairs}]
        files.append({ours: read(candidate.files[theirs]) for ours, theirs in pairs.items()})
        found.differences += binary.compare_timestamps(*map(shared_timestamps, files))
        _compare_weight_files(reference, candidate, [*files[0].values(), *files[1].values()], found)
        found.equal_bytes = not unpaired and not any(each.layer == "binary" for each in found.differences)
    return found


def _compare_weight_files(
    reference: Record, candidate: Record, programs: list[program.Program], found: Findings
) -> None:
    ours, theirs = reference.data_files, candidate.data_files
    if reference.index.data is not None and candidate.index.data is not None:
        pairs = _by_name(ours, theirs)
        for name in [*ours, *(name for name in theirs if name not in pairs.values())]:
            left, right = ours.get(name), theirs.get(pairs.get(name, name))
            if not (left and right and filecmp.cmp(left, right, shallow=False)):
                found.differences.append(binary.other_file(f"{name}/bytes", left, right))
    # Without the files, only the digests in two equal graphs show that the weights are the same.
    same_graphs = "graph" in found.layers and not any(each.layer == "graph" for each in found.differences)
    if not (ours and theirs) and not same_graphs:
        found.failures += [
            f"{each.path.name} keeps weights in a separate file, which was not compared; `record` its export"
            for each in programs
            if each.external_weights
        ]


def _has(record: Record, layer: Layer) -> bool:
    parts = record.index.components.values()
    if layer in ("program", "binary"):
        return any(part.pte for part in parts)
    return any(method.graph or layer == "plan" for part in parts for method in part.methods.values())


def _unpaired(
    reference: Record, candidate: Record, pairs: dict[str, str], layer: Layer
) -> Iterator[Difference]:
    for name in sorted(reference.index.components.keys() - pairs.keys()):
        yield difference(layer, name, "a component", ABSENT)
    for name in sorted(candidate.index.components.keys() - set(pairs.values())):
        yield difference(layer, name, ABSENT, "a component")


def _at(
    layer: Layer,
    reference: Record,
    ours: str,
    candidate: Record,
    theirs: str,
    found: Findings,
    read: Callable[[Path], program.Program],
) -> Iterator[Difference]:
    left, right = reference.index.components[ours], candidate.index.components[theirs]
    if layer == "plan":
        plans = views.plan(left), views.plan(right)
        if found.failures:
            plans = _both_reached(*plans)
        yield from data.without_explained_bytes(data.compare(layer, *plans, ours))
    elif layer == "graph":
        for name in filter(right.methods.__contains__, left.methods):
            if reference.graph_text(left.methods[name]) == candidate.graph_text(right.methods[name]):
                continue
            nodes = reference.graph(left.methods[name]), candidate.graph(right.methods[name])
            partitioned = reference.index.depth == candidate.index.depth == "binary"
            settings = _quantizer_changes(left.methods[name], right.methods[name])
            found.quantizer_changes += [each for each in settings if each not in found.quantizer_changes]
            yield from graph.compare(
                *nodes, f"{ours}/{name}", partitioned=partitioned, other_quantizer=bool(settings)
            )
    elif left.pte is None or right.pte is None:
        if layer == "program":
            found.failures.append(f"{ours} has no .pte file on at least one side")
    else:
        files = read(reference.files[ours]), read(candidate.files[theirs])
        if layer == "binary":
            yield from binary.compare(*files, ours)
            return
        yield from data.compare(layer, views.program(files[0]), views.program(files[1]), ours)
        if {left.saved, right.saved} == {True, False}:
            values = ["saved" if part.saved else ABSENT for part in (left, right)]
            detail = "one flow made this program and left no file that holds it"
            yield difference(layer, f"{ours}/file", values[0], values[1], detail)
        _note_limits(files, found)


def _quantizer_changes(reference: Method, candidate: Method) -> list[QuantizerChange]:
    """Empty where a side's settings are not known. Another SoC is the plan's to show, and moves no scale."""
    ours, theirs = reference.quantizer, candidate.quantizer
    return [
        QuantizerChange(name=each.path, reference=each.reference, candidate=each.candidate)
        for each in (data.compare("graph", ours, theirs) if ours and theirs else ())
        if each.path != "soc"
    ]


def _both_reached(left: views.View, right: views.View) -> tuple[views.View, views.View]:
    """Keep only the keys that both flows reached, since one of them failed part-way."""
    shared = {key: left[key].keys() & right[key].keys() for key in left if left[key] and right.get(key)}
    one, other = (
        {key: {k: side[key][k] for k in sorted(keys)} for key, keys in shared.items()}
        for side in (left, right)
    )
    return one, other


def _note_limits(files: tuple[program.Program, ...], found: Findings) -> None:
    for file in files:
        if not file.qnn_delegates:
            found.notes.append(f"{file.path.name} has no QNN delegate.")
        if any(delegate.spec is None for delegate in file.qnn_delegates):
            found.notes.append(f"{file.path.name} has compile specs of an older schema, compared as bytes.")
