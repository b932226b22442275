"""What a golden holds, and when a run still matches it.

Calibration gives slightly different scales on each kind of CPU, and so other bytes. A golden therefore holds
the plan and the structure exactly, and numbers within a tolerance.
"""

import hashlib
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from pydantic import JsonValue

from harness.compare import data, encodings, fingerprints, views
from harness.compare.fingerprints import SCALE_TOLERANCE, rounded
from harness.compare.outputs import WORST_SQNR, masked
from harness.formats import defaults
from harness.formats.files import digest
from harness.formats.golden_file import FORMAT, Golden, Snapshot
from harness.formats.layers import LAYERS, Layer, down_to
from harness.formats.metrics import sqnr
from harness.formats.pte import program
from harness.formats.pte.regions import shared_timestamps
from harness.formats.record import Component, Node, Record
from harness.formats.sketch import project
from harness.formats.tensors import Array, Outputs, cache_layer, is_lookahead
from harness.formats.verdict import Difference, difference

# docs/goldens.md has the measurements behind these.
ZERO_POINT_TOLERANCE = 0.001
SIZE_TOLERANCE = 0.02
_PROJECTIONS = 32
_SAMPLES = 48
WeightNames = Callable[[str], Sequence[str]]
"""Gives the user's names for the rows of weights at a path."""


def take(record: Record, names: Mapping[str, str], *, depth: Layer, format: int = FORMAT) -> Snapshot:
    """Every layer but the outputs. `names` renames components."""
    parts = {names.get(name, name): part for name, part in record.index.components.items()}

    def graphs(part: Component) -> views.View:
        nodes = {name: record.graph(method) for name, method in part.methods.items() if method.graph}
        return {
            name: _summary(each) | (fingerprints.take(each) if format > 1 else {})
            for name, each in nodes.items()
        }

    def structure(part: Component) -> views.View:
        file = program.read(record.folder / str(part.pte))
        oddities = {"unsaved": part.saved is False, "shared_timestamps": shared_timestamps({"": file})}
        return _structure(file, format) | {
            key: value for key, value in oddities.items() if value and format > 1
        }

    layers: dict[Layer, Callable[[], views.View]] = {
        "plan": lambda: {name: rounded(views.plan(part)) for name, part in parts.items()},
        "graph": lambda: {name: found for name, part in parts.items() if (found := graphs(part))},
        "program": lambda: {name: rounded(structure(part)) for name, part in parts.items() if part.pte},
    }
    return {layer: found for layer in down_to(depth) if layer in layers and (found := layers[layer]())}


def weight_names(record: Record, names: Mapping[str, str]) -> WeightNames:
    """`names` renames components. A graph is read only when its names are asked for."""
    methods = {
        f"{names.get(component, component)}/{name}/weights": method
        for component, part in record.index.components.items()
        for name, method in part.methods.items()
    }
    return lambda path: fingerprints.row_names(record.graph(methods[path])) if path in methods else ()


def of_outputs(outputs: Outputs, given: Mapping[str, Array], format: int = FORMAT) -> views.View:
    """`given` has the arrays of the case's inputs file."""
    found: views.View = {}
    if given:
        found["inputs file"] = digest(
            {name: hashlib.sha256(x.tobytes()).hexdigest() for name, x in given.items()}
        )
    for name, tensor in outputs.tensors.items():
        if cache_layer(name) is None and tensor.size:
            finite = np.isfinite(tensor) & ~(masked(tensor) & ~masked(tensor).all())
            values = project(np.where(finite, tensor, 0), _PROJECTIONS) if format > 1 else _sample(tensor)
            found[name] = rounded(list(values))
            if format > 1 and not finite.all():
                found[f"{name}/masked or NaN"] = int((~finite).sum())
    return found


def _summary(nodes: list[Node]) -> views.View:
    kinds: Counter[str] = Counter()
    tagged: Counter[str] = Counter()
    scales: dict[str, list[float]] = {"weights": [], "activations": []}
    for node in nodes:
        encoding = node.encoding
        grain = f"/{per}" if (per := encodings.grain(node)) else ""
        kinds[
            f"{node.op} {encoding.get('quant_min')}..{encoding.get('quant_max')}{grain}"
            if encoding
            else node.op
        ] += 1
        if tag := getattr(node, "q_tensor_io", None):
            tagged[f"{node.op} {node.type}: {tag}"] += 1
        if isinstance(scale := encoding.get("scale"), float) and scale > 0:
            scales["weights" if node.op == "weight" else "activations"].append(scale)
    means = {kind: rounded(statistics.geometric_mean(values)) for kind, values in scales.items() if values}
    return {"nodes": dict(sorted(kinds.items())), "tagged": dict(sorted(tagged.items())), "mean_scale": means}


def _structure(file: program.Program, format: int) -> views.View:
    """The program, less what the plan already holds."""
    view = views.program(file, properties=format > 1)
    del view["constants"]
    for name, method in file.methods.items():
        for index, delegate in enumerate(method.delegates):
            spill_fill = (
                {"htp_options": {"max_sf_buf_size": delegate.htp["max_sf_buf_size"]}} if delegate.htp else {}
            )
            view[name][f"delegate{index}"]["spec"] = spill_fill
    return view


def _sample(tensor: Array) -> list[float]:
    """What format 1 holds: values at steps of the golden ratio, which visit rows and columns evenly."""
    places = (np.arange(_SAMPLES) * (5**0.5 - 1) / 2 % 1 * tensor.size).astype(int)
    return [float(value) for value in tensor.ravel()[places]]


def _close(path: str, golden: JsonValue, actual: JsonValue) -> bool:
    if path.endswith("/activation_scales"):
        return fingerprints.same_scales(golden, actual)
    if (
        path.endswith(("scale", "scale/weights", "scale/activations"))
        and type(golden) is type(actual) is float
    ):
        # A round number, such as a RoPE scale, was set and not calibrated.
        is_set = "/constants/" in path and float(f"{golden:.2g}") == golden
        return math.isclose(golden, actual, rel_tol=0 if is_set else SCALE_TOLERANCE)
    if path.endswith("zero_point") and type(golden) is type(actual) is int:
        return bool(abs(golden - actual) <= max(1, ZERO_POINT_TOLERANCE * abs(golden)))
    if path.endswith("/size") and type(golden) is type(actual) is int:
        return math.isclose(golden, actual, rel_tol=SIZE_TOLERANCE)
    return data.exactly(path, golden, actual)


def _compare_outputs(golden: Snapshot, actual: Snapshot, floor: float) -> Iterator[Difference]:
    for found in data.compare("outputs", golden, actual):
        sides = found.reference, found.candidate
        numbers = [side for side in sides if isinstance(side, list) and all(type(x) is float for x in side)]
        if len(numbers) < 2 or len(numbers[0]) != len(numbers[1]):
            yield found.model_copy(update={"detail": ""})
        elif (measured := sqnr(np.array(numbers[0]), np.array(numbers[1]))) < floor:
            detail = f"about {measured:.0f} dB SQNR, and {floor:g} is needed"
            yield found.model_copy(update={"detail": detail, "golden_sqnr": max(measured, WORST_SQNR)})


def _compare_settings(
    layer: Layer, golden: Snapshot, actual: Snapshot, names: WeightNames | None
) -> Iterator[Difference]:
    for found in data.without_explained_bytes(data.compare(layer, golden, actual, same=_close)):
        if layer == "graph" and found.path.endswith("/weights") and isinstance(found.reference, list):
            known = names(found.path) if names else ()
            yield from fingerprints.compare_weights(found.path, found.reference, found.candidate, known)
        else:
            yield found


def compare(
    golden: Snapshot,
    actual: Snapshot,
    layers: Sequence[str] | None = None,
    floor: float = defaults.GOLDEN_SQNR,
    names: WeightNames | None = None,
) -> Iterator[Difference]:
    """Differences in `layers`, by default those that either has. Outputs must reach `floor` dB."""
    for layer in LAYERS:
        if layer in (golden | actual if layers is None else layers):
            sides = golden.get(layer, {}), actual.get(layer, {})
            for found in (
                _compare_outputs(*sides, floor)
                if layer == "outputs"
                else _compare_settings(layer, *sides, names)
            ):
                yield found.model_copy(update={"against": "golden"})


def compare_digests(golden: Golden, actual: Golden) -> Iterator[Difference]:
    """Only the same toolchain on the same kind of CPU must give the same bytes."""
    if golden.toolchain == actual.toolchain:
        for found in data.compare("binary", dict(golden.digests), dict(actual.digests)):
            yield found.model_copy(update={"against": "golden", "path": f"{found.path}/bytes"})


def as_held(stored: Snapshot, actual: Snapshot) -> Snapshot:
    """`actual` without lookahead's rows, if `stored` has outputs and none of those."""
    if "outputs" not in stored or "outputs" not in actual or any(map(is_lookahead, stored["outputs"])):
        return actual
    return {**actual, "outputs": {k: v for k, v in actual["outputs"].items() if not is_lookahead(k)}}


def pending(
    stored: Golden, proposed: Golden, floor: float = defaults.GOLDEN_SQNR, names: WeightNames | None = None
) -> list[Difference]:
    """Where `stored` no longer holds. If it has digests, `proposed` must have them too."""
    if stored.format != proposed.format:
        old, new = stored.format, proposed.format
        return [difference("plan", "(format)", old, new, against="golden")]
    # Outputs that a golden could not hold when it was written are no change.
    layers = [*stored.snapshot, *(x for x in proposed.snapshot if x != "outputs" or not stored.digests)]
    found = compare(stored.snapshot, as_held(stored.snapshot, proposed.snapshot), layers, floor, names)
    return [*found, *compare_digests(stored, proposed)]
