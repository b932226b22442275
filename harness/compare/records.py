"""Compares two records at every layer that needs nothing to be run."""

import functools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.compare import binary, data, graph, views
from harness.compare.verdict import ABSENT, Difference
from harness.layers import LAYERS, Layer, down_to, shallowest
from harness.pte import program
from harness.records.record import Record


@dataclass
class Findings:
    """What a comparison has gathered so far."""

    layers: list[Layer] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def pair(reference: Record, candidate: Record) -> dict[str, str]:
    """Each component of `reference` to its counterpart. File names are paths, so lone components pair."""
    ours, theirs = reference.index.components, candidate.index.components
    if len(ours) == len(theirs) == 1:
        return dict(zip(ours, theirs, strict=True))
    return {name: name for name in ours if name in theirs}


def compare(reference: Record, candidate: Record, depth: Layer = "binary") -> Findings:
    sides = (reference, candidate)
    depth = shallowest(depth, reference.index.depth, candidate.index.depth)
    found = Findings(
        failures=[f"{side.index.flow}: {side.index.failure}" for side in sides if side.index.failure]
    )
    pairs = pair(reference, candidate)
    read = functools.cache(program.read)
    skipped: set[Layer] = set()
    for layer in down_to(depth):
        have = [side for side in sides if _has(side, layer)]
        if len(have) == 2 and pairs:
            found.layers.append(layer)
            for ours, theirs in pairs.items():
                found.differences += _at(layer, reference, ours, candidate, theirs, found, read)
        else:
            skipped.add(layer)
    if skipped and not found.failures and any(side.bare for side in sides):
        found.notes.append(
            "A bare .pte file has no plan and no graph; `record` its export to compare those too."
        )
    if not found.failures:
        found.differences += _unpaired(reference, candidate, pairs, (found.layers or [LAYERS[0]])[0])
    return found


def _has(record: Record, layer: Layer) -> bool:
    parts = record.index.components.values()
    if layer in ("program", "binary"):
        return any(part.pte for part in parts)
    return any(method.graph or layer == "plan" for part in parts for method in part.methods.values())


def _unpaired(
    reference: Record, candidate: Record, pairs: dict[str, str], layer: Layer
) -> Iterator[Difference]:
    for name in reference.index.components.keys() - pairs.keys():
        yield Difference(layer=layer, path=name, reference="a component", candidate=ABSENT)
    for name in candidate.index.components.keys() - set(pairs.values()):
        yield Difference(layer=layer, path=name, reference=ABSENT, candidate="a component")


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
            yield from graph.compare(*nodes, f"{ours}/{name}", partitioned=partitioned)
    elif left.pte is None or right.pte is None:
        if layer == "program":
            found.failures.append(f"{ours} has no .pte file on at least one side")
    else:
        files = read(reference.files[ours]), read(candidate.files[theirs])
        if layer == "binary":
            yield from binary.compare(*files, ours)
            return
        yield from data.compare(layer, views.program(files[0]), views.program(files[1]), ours)
        _note_limits(files, "graph" in found.layers, found)


def _both_reached(left: dict[str, Any], right: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """What a flow never got to, because it failed, is no difference."""
    shared = {key: left[key].keys() & right[key].keys() for key in left if left[key] and right.get(key)}
    one, other = (
        {key: {k: side[key][k] for k in sorted(keys)} for key, keys in shared.items()}
        for side in (left, right)
    )
    return one, other


def _note_limits(files: tuple[program.Program, ...], saw_weights: bool, found: Findings) -> None:
    for file in files:
        if not file.qnn_delegates:
            found.notes.append(f"{file.path.name} has no QNN delegate.")
        if any(delegate.spec is None for delegate in file.qnn_delegates):
            found.notes.append(f"{file.path.name} has compile specs of an older schema, compared as bytes.")
        if file.external_weights and not saw_weights:
            found.failures.append(
                f"{file.path.name} keeps weights in a separate file, which was not compared"
            )
