"""One side of a case: a flow's record and, where they were asked for, its outputs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from harness.cases.case import BUILT_IN_FLOWS, Case
from harness.cases.project import Project
from harness.compare import outputs as compare_outputs
from harness.compare.verdict import Side
from harness.errors import FlowAbsentError, UnprovenError
from harness.files import digest
from harness.layers import Layer
from harness.records import outputs
from harness.records.outputs import Array, Outputs, read_arrays
from harness.records.record import Record
from harness.work import exports, runs
from harness.work.engine import Engine


@dataclass
class Result:
    flow: str
    record: Record | None = None
    outputs: Outputs | None = None
    failure: str | None = None
    """Why there is no record, or why there are no outputs."""
    absent: bool = False
    ran_on: str | None = None
    truth: Outputs = field(default_factory=Outputs)
    """The float model's outputs, for a built-in export."""

    @property
    def side(self) -> Side:
        index = self.record.index if self.record else None
        return Side(
            flow=self.flow,
            toolchain=index.toolchain if index else {},
            adaptations=index.adaptations if index else [],
            scores=compare_outputs.score(self.truth, self.outputs) if self.outputs else [],
        )


def export(
    engine: Engine,
    project: Project,
    case: Case,
    flow: str,
    depth: Layer,
    *,
    plant: str | None = None,
    accuracy: bool = False,
) -> Result:
    try:
        if flow not in BUILT_IN_FLOWS:
            own = project.declared.flows[flow]
            words, into = exports.words_of(own), engine.scratch()
            # Two scripts in one folder may well write the same model.pte, and each must be judged on its own.
            with engine.cache.lock(f"folder-{digest(str(project.root.resolve()))}"):
                recorded = exports.command(
                    engine,
                    words,
                    into,
                    exports.depth_for(depth),
                    label=flow,
                    folder=project.root,
                    variables=own.env,
                    accuracy=accuracy,
                )
            return Result(flow, recorded)
        assert case.export is not None
        expected = case.expected_refusal(flow)
        record = exports.built_in(
            engine,
            case.export,
            flow,
            exports.depth_for(depth),
            label=case.name,
            plant=plant,
            refusal=expected,
            accuracy=accuracy,
        )
        return Result(flow, record)
    except UnprovenError as error:
        return Result(flow, failure=f"{flow}: {error}", absent=isinstance(error, FlowAbsentError))


def run(
    engine: Engine,
    result: Result,
    label: str,
    *,
    case: Case | None = None,
    inputs: Path | None = None,
    names: dict[str, str] | None = None,
    plant: str | None = None,
) -> None:
    """Fill in `result.outputs`, or its failure. `names` gives each component's name in the outputs."""
    if result.record is None or result.record.index.failure or not result.record.files:
        return
    try:
        if case and case.export:
            folder = runs.float_model(engine, case.export, case.name)
            inputs, result.truth = folder / runs.INPUTS, outputs.load(folder / runs.OUTPUTS)
        files = {(names or {}).get(name, name): file for name, file in result.record.files.items()}
        file, result.ran_on = runs.outputs(engine, files, inputs, label, plant)
        result.outputs = outputs.load(file)
        if not result.outputs.steps:
            result.outputs.quanta.update(_quanta(result.record, names or {}))
    except UnprovenError as error:
        result.failure = f"running {result.flow}: {error}"


def _quanta(record: Record, names: dict[str, str]) -> dict[str, float]:
    """The quantization step of each output that a method gives as float. Only its graph knows that."""
    found = {}
    for component, part in record.index.components.items():
        for name, method in part.methods.items():
            nodes = {node.name: node for node in record.graph(method) if not node.scope}
            results: Any = next(
                (node.args[0] for node in nodes.values() if node.op == "output" and node.args), []
            )
            for index, result in enumerate(results):
                node = nodes.get(result.get("node", "")) if isinstance(result, dict) else None
                if (
                    node
                    and not hasattr(node, "q_tensor_io")
                    and isinstance(scale := node.encoding.get("scale"), float)
                ):
                    found[f"{names.get(component, component)}/{name}/output{index}"] = scale
    return found


def ran_on(*results: Result) -> str | None:
    """Where the sides ran. A device comes first only if nothing else was used, since the gate reads that."""
    places = {result.ran_on for result in results if result.ran_on}
    return " and ".join(sorted(places, key=lambda place: (place.startswith("device "), place))) or None


def recorded_inputs(engine: Engine, *records: Record) -> Path | None:
    """The example inputs of the first record that has some, as one file. Both sides are given the same."""
    arrays: dict[str, Array] = {}
    for record in reversed(records):
        for part in record.index.components.values():
            for name, method in part.methods.items():
                if method.inputs:
                    arrays |= {
                        f"{name}/{n}": each
                        for n, each in enumerate(read_arrays(record.folder / method.inputs).values())
                    }
    # Scripts often trace with zeros, on which two different models may well agree.
    arrays = {
        name: each for name, each in arrays.items() if each.dtype.kind != "f" or (each.size and np.ptp(each))
    }
    if not arrays:
        return None
    file = engine.scratch() / runs.INPUTS
    np.savez(file, allow_pickle=False, **arrays)
    return file
