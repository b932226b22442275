"""One side of a case: a flow's record, and the outputs of its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from harness.compare import outputs as compare_outputs
from harness.engine.engine import Engine
from harness.formats import release, tensors
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project
from harness.formats.errors import CannotRunError, FlowAbsentError, UnprovenError
from harness.formats.files import digest
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.installed import executorch_version
from harness.formats.layers import Layer
from harness.formats.pte import program
from harness.formats.pte.emulation import emulator_refusal
from harness.formats.record import Record
from harness.formats.tensors import Array, Outputs
from harness.formats.usage import Usage
from harness.formats.verdict import Place, Score, Side
from harness.verify import commands, exports, measuring, runs, sources
from harness.verify.sources import Stamp

LONE = "model"
_BUILT_FOR = (1, 7)


@dataclass(frozen=True)
class Run:
    outputs: Outputs | None = None
    places: frozenset[Place] = frozenset()
    failure: str | None = None
    cannot_run: bool = False
    """The failure is that the emulator is known not to run such files."""


@dataclass(frozen=True)
class Hidden:
    """What a flow must do without."""

    files: frozenset[str] = frozenset()
    function: str = ""
    modules: tuple[str, ...] = ()
    """For a built-in flow."""


@dataclass
class Result:
    flow: str
    record: Record | None = None
    failure: str | None = None
    """Why there is no record."""
    absent: bool = False
    usage: Usage = field(default_factory=Usage)
    sources: Stamp | None = None
    """For a user's own flow: the files that it may have read."""
    probe: Run | None = None
    """For a built-in export: its run on the inputs that the float model was given."""
    scores: list[Score] = field(default_factory=list)
    unscored: list[str] = field(default_factory=list)
    """Why a method that should have scores has none."""

    @property
    def problem(self) -> str | None:
        if self.record and self.record.index.failure:
            return f"{self.flow}: {self.record.index.failure}"
        return self.failure

    @property
    def side(self) -> Side:
        index = self.record.index if self.record else None
        if index is None:
            return Side(flow=self.flow)
        known = index.model_dump(include={"toolchain", "adaptations"})
        return Side(flow=self.flow, repairs=list(index.repairs), scores=self.scores, **known)


def export(
    engine: Engine,
    project: Project,
    case: Case,
    flow: str,
    depth: Layer,
    *,
    plant: str | None = None,
    hidden: Hidden | None = None,
    accuracy: measuring.Request | None = None,
    traffic: bool = False,
) -> Result:
    series = release.series(executorch_version()) if flow in BUILT_IN_FLOWS else _BUILT_FOR
    mismatch = "the built-in flows are made for ExecuTorch {}.{}, and this is {}".format(
        *_BUILT_FOR, executorch_version()
    )
    # A later release, or a checkout of unknown version, may well work.
    if series and series < _BUILT_FOR:
        remedy = "upgrade it, or declare your own flows in a qnn-parity.toml"
        return Result(flow, failure=f"{mismatch}; {remedy}")
    try:
        if flow not in BUILT_IN_FLOWS:
            return _own(engine, project, flow, depth, hidden or Hidden(), accuracy, traffic)
        assert case.export is not None
        record = exports.built_in(
            engine,
            case.export,
            flow,
            exports.depth_for(depth),
            label=case.name,
            plant=plant,
            refusal=case.expected_refusal(flow),
            hidden=hidden.modules if hidden else (),
            accuracy=accuracy,
            traffic=traffic,
        )
        return Result(flow, record)
    except UnprovenError as error:
        cause = error if series == _BUILT_FOR else f"{mismatch}, where it fails:\n{error}"
        return Result(flow, failure=f"{flow}: {cause}", absent=isinstance(error, FlowAbsentError))


def _own(
    engine: Engine,
    project: Project,
    flow: str,
    depth: Layer,
    hidden: Hidden,
    accuracy: measuring.Request | None,
    traffic: bool,
) -> Result:
    declared = project.declared.flows[flow]
    commands.require_script(flow, declared, project.root)

    def record() -> tuple[commands.Recorded, Stamp | None]:
        recorded = commands.run(
            engine,
            commands.words_of(declared),
            engine.scratch(),
            exports.depth_for(depth),
            label=flow,
            folder=project.root,
            variables=declared.env | {"QNN_PARITY_HIDDEN_FUNCTION": hidden.function},
            hidden=hidden.files,
            accuracy=accuracy,
            traffic=traffic,
        )
        if project.file is None and not project.built_in:
            return recorded, None
        with sources.opened(project) as files:
            return recorded, files.stamp(flow, recorded.usage)

    # Two scripts in one folder may well write the same model.pte, and each must be judged on its own.
    with engine.cache.lock(f"folder-{digest(str(project.root.resolve()))}"):
        recorded, stamp = engine.once((flow, exports.depth_for(depth), hidden, accuracy, traffic), record)
    return Result(flow, recorded.record, usage=recorded.usage, sources=stamp)


def stable_names(case: Case, record: Record) -> dict[str, str]:
    """A flow's only file may have any name, so goldens and the float model know it by a fixed one."""
    parts = record.index.components
    files = list(parts) if len(parts) == 1 else [name for name, part in parts.items() if part.saved]
    return {files[0]: "text_decoder" if case.decoder else LONE} if len(files) == 1 else {}


def probe(engine: Engine, case: Case, result: Result, plant: str | None = None) -> None:
    """Run a built-in export on the float model's inputs, and score it against that model."""
    assert case.export and result.record
    refusals = (emulator_refusal(program.read(file)) for file in result.record.files.values())
    if not engine.device and (reason := next(filter(None, refusals), None)):
        result.probe = Run(failure=reason, cannot_run=True)
        return
    try:
        folder = runs.float_model(engine, case.export, case.name)
    except UnprovenError as error:
        result.probe = Run(failure=f"running the float model: {error}")
        return
    names = stable_names(case, result.record)
    result.probe = _run(engine, result, case.name, folder / runs.INPUTS, names, plant)
    if result.probe.outputs:
        result.scores = compare_outputs.score(tensors.load(folder / runs.OUTPUTS), result.probe.outputs)


def run(engine: Engine, result: Result, inputs: Mapping[str, Array], names: Mapping[str, str]) -> Run:
    """`names` gives each component's name in the inputs and the outputs."""
    file = engine.scratch() / runs.INPUTS
    np.savez(file, allow_pickle=False, **inputs)
    return _run(engine, result, result.flow, file, names)


def _run(
    engine: Engine,
    result: Result,
    label: str,
    inputs: Path,
    names: Mapping[str, str],
    plant: str | None = None,
) -> Run:
    assert result.record is not None
    files = {names.get(name, name): file for name, file in result.record.files.items()}
    try:
        file, place = runs.outputs(engine, files, inputs, label, plant)
    except CannotRunError as error:
        return Run(failure=str(error), cannot_run=True)
    except UnprovenError as error:
        return Run(failure=f"running {result.flow}: {error}")
    found = tensors.load(file)
    if not found.steps:
        found.quanta.update(_quanta(result.record, names))
    return Run(found, frozenset([place]))


def _quanta(record: Record, names: Mapping[str, str]) -> dict[str, float]:
    """The quantization step of each output that a method gives as float. Only its graph knows that."""
    found = {}
    for component, part in record.index.components.items():
        for name, method in part.methods.items():
            nodes = {node.name: node for node in record.graph(method) if not node.scope}
            results = next((node.inputs for node in nodes.values() if node.op == "output"), [])
            for index, node in enumerate(map(nodes.get, results)):
                scale = node.encoding.get("scale") if node and not hasattr(node, "q_tensor_io") else None
                if isinstance(scale, float):
                    found[f"{names.get(component, component)}/{name}/output{index}"] = scale
    return found
