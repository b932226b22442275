"""What a golden holds, and when a run still matches it.

Calibration gives slightly different scales on each kind of CPU. So a golden holds no digests: it holds
the plan and the structure exactly, and calibrated numbers within a tolerance.
"""

import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from harness.compare import data, views
from harness.compare.outputs import sqnr
from harness.compare.verdict import Difference
from harness.layers import LAYERS, Layer, down_to
from harness.pte import program
from harness.records.outputs import Outputs, cache_layer
from harness.records.record import Component, Node, Record

Snapshot = dict[str, Any]
"""Layer, to component, to the same paths as a comparison of two flows has."""

# docs/goldens.md has the measurements behind these.
SCALE_TOLERANCE = 0.002
ZERO_POINT_TOLERANCE = 0.001
SIZE_TOLERANCE = 0.02
SAMPLE_SQNR = 25.0
_SAMPLES = 48
_LONE = "model"


def take(
    record: Record, outputs: Outputs | None = None, *, depth: Layer = "outputs", rename_lone: bool = False
) -> Snapshot:
    """`rename_lone` is for flows whose one component is named after a file, which is only a path."""
    parts = record.index.components
    names = {name: _LONE if rename_lone and len(parts) == 1 else name for name in parts}

    def graphs(part: Component) -> dict[str, Any]:
        return {name: _summary(record.graph(method)) for name, method in part.methods.items() if method.graph}

    layers: dict[Layer, Callable[[], dict[str, Any]]] = {
        "plan": lambda: {names[name]: views.plan(part) for name, part in parts.items()},
        "graph": lambda: {names[name]: found for name, part in parts.items() if (found := graphs(part))},
        "program": lambda: {
            names[name]: _structure(program.read(file)) for name, file in record.files.items()
        },
        "outputs": lambda: {
            name: _sample(tensor)
            for name, tensor in (outputs.tensors if outputs else {}).items()
            if cache_layer(name) is None and tensor.size
        },
    }
    return {
        layer: _rounded(found) for layer in down_to(depth) if layer in layers and (found := layers[layer]())
    }


def _summary(nodes: list[Node]) -> dict[str, Any]:
    kinds: Counter[str] = Counter()
    tagged: Counter[str] = Counter()
    scales: dict[str, list[float]] = {"weights": [], "activations": []}
    for node in nodes:
        encoding = node.encoding
        grain = "/block" if "block_size" in encoding else "/channel" if "scales" in encoding else ""
        kinds[
            f"{node.op} {encoding.get('quant_min')}..{encoding.get('quant_max')}{grain}"
            if encoding
            else node.op
        ] += 1
        if tag := getattr(node, "q_tensor_io", None):
            tagged[f"{node.op} {node.type}: {tag}"] += 1
        if isinstance(scale := encoding.get("scale"), float) and scale > 0:
            scales["weights" if node.op == "weight" else "activations"].append(scale)
    return {
        "nodes": dict(sorted(kinds.items())),
        "tagged": dict(sorted(tagged.items())),
        "mean_scale": {kind: statistics.geometric_mean(values) for kind, values in scales.items() if values},
    }


def _structure(file: program.Program) -> dict[str, Any]:
    """The program, less what the plan already holds."""
    view = views.program(file)
    del view["constants"]
    for name, method in file.methods.items():
        for index, delegate in enumerate(method.delegates):
            spill_fill = (
                {"htp_options": {"max_sf_buf_size": delegate.htp["max_sf_buf_size"]}} if delegate.htp else {}
            )
            view[name][f"delegate{index}"]["spec"] = spill_fill
    return view


def _sample(tensor: Any) -> list[float]:
    # Steps of the golden ratio visit every row and column evenly, whatever the shape.
    places = (np.arange(_SAMPLES) * (5**0.5 - 1) / 2 % 1 * tensor.size).astype(int)
    return [float(value) for value in tensor.ravel()[places]]


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_rounded(inner) for inner in value]
    return float(f"{value:.5g}") if isinstance(value, float) else value


def _close(path: str, golden: Any, actual: Any) -> bool:
    if (
        path.endswith(("scale", "scale/weights", "scale/activations"))
        and type(golden) is type(actual) is float
    ):
        return math.isclose(golden, actual, rel_tol=SCALE_TOLERANCE)
    if path.endswith("zero_point") and type(golden) is type(actual) is int:
        return bool(abs(golden - actual) <= max(1, ZERO_POINT_TOLERANCE * abs(golden)))
    if path.endswith("/size") and type(golden) is type(actual) is int:
        return math.isclose(golden, actual, rel_tol=SIZE_TOLERANCE)
    return data.exactly(path, golden, actual)


def _same_samples(path: str, golden: Any, actual: Any) -> bool:
    numbers = all(isinstance(side, list) and all(type(x) is float for x in side) for side in (golden, actual))
    if not numbers or len(golden) != len(actual):
        return False
    found = sqnr(np.array(golden), np.array(actual))
    return found is None or found >= SAMPLE_SQNR


def compare(golden: Snapshot, actual: Snapshot, layers: list[str] | None = None) -> Iterator[Difference]:
    """Differences in `layers`, by default those that either has."""
    for layer in LAYERS:
        if layer in (golden | actual if layers is None else layers):
            same = _same_samples if layer == "outputs" else _close
            differences = data.compare(layer, golden.get(layer, {}), actual.get(layer, {}), same=same)
            for found in data.without_explained_bytes(differences):
                yield found.model_copy(
                    update={"against": "golden", "detail": "" if layer == "outputs" else found.detail}
                )
