"""Gathers what a .pte file holds, and the checks on it, as plain data."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field, JsonValue

from harness.engine.engine import Engine
from harness.formats import record as records
from harness.formats.errors import UnprovenError
from harness.formats.pte import program as programs
from harness.formats.pte.context_binary import Port
from harness.formats.pte.decoders import signature
from harness.formats.pte.emulation import emulator_refusal
from harness.formats.pte.flatbuffer import Table
from harness.formats.pte.program import Program
from harness.formats.record import BadScales, Fallback, Method, Node, Record, Scales, Stored
from harness.verify import binaries, soundness, trial
from harness.verify.binaries import Call
from harness.verify.soundness import Check

Soundness = Literal["sound", "unproven", "unsound"]
EXIT_STATUS: dict[Soundness, int] = {"sound": 0, "unproven": 3, "unsound": 1}
# What QNN's passes leave on a node.
_MARKS = ("axis_order", "layout_change", "bypass_node")


class Value(Stored):
    """An input or output of a method."""

    role: str
    type: str
    port: Port | None
    properties: list[str] = Field(default_factory=list)
    """That it is dynamic, and a dim order other than the usual."""


class DelegateSummary(Stored):
    backend: str
    size: int
    spec: int | None
    """An index into the file's `specs`, for a QNN delegate."""
    spill_fill: int | None


class MethodSummary(Stored):
    inputs: list[Value]
    outputs: list[Value]
    state: list[str]
    """The types of what it keeps from one call to the next."""
    delegates: list[DelegateSummary]
    cpu_operators: dict[str, int]
    planned_memory: int
    quantizer: dict[str, JsonValue] = Field(default_factory=dict)
    """Only a record knows this, and the fields below."""
    fallbacks: list[Fallback] = Field(default_factory=list)
    without_qnn_passes: bool = False


class Inspection(Stored):
    file: str
    verdict: Soundness
    unproven: str | None
    """Why the checks could not be made."""
    size: int
    delegate_size: int
    sdk: list[str]
    emulator_refusal: str | None
    methods: dict[str, MethodSummary]
    constants: Table
    specs: list[Table | None]
    """Each distinct QNN spec. None stands for one of another schema."""
    checks: list[Check]

    @property
    def sound(self) -> bool:
        return self.verdict == "sound"


def worst(verdicts: Iterable[Soundness]) -> Soundness:
    return max(verdicts, key=list(EXIT_STATUS).index)


def inspect(engine: Engine, path: Path) -> Inspection:
    programs.read(path)
    return inspect_record(engine, records.load(path))[0]


def _inspect_file(engine: Engine, record: Record, path: Path, scales: Mapping[str, Scales]) -> Inspection:
    """`record` has this one file. `scales` are those inside the graphs, by method."""
    program = programs.read(path)
    calls = binaries.calls(engine, program)
    made = soundness.run(program, calls, scales) if calls else []
    unproven = next(
        (call.unread for call in calls if call.unread), None if calls else "it has no QNN delegate"
    )
    specs = {call.delegate.spec_bytes: call.delegate.spec for call in calls}
    aimless = any(spec and "backend_type" not in spec for spec in specs.values())
    refusal = "a spec names no backend" if aimless else emulator_refusal(program)
    failed = "another check failed" * any(check.status == "failed" for check in made)
    skipped = unproven or (refusal and refusal.partition(";")[0]) or failed
    try:
        made += [] if skipped else trial.checks(engine, record, program)
    except UnprovenError as error:
        unproven = skipped = f"running it {error}"
    if calls and skipped:
        made += trial.unmade(
            skipped, has_state=any(binaries.state(program, x, calls) for x in program.methods)
        )
    blobs = {delegate.blob for method in program.methods.values() for delegate in method.delegates}
    return Inspection(
        file=str(path),
        verdict="unsound"
        if any(check.status == "failed" for check in made)
        else "unproven"
        if unproven
        else "sound",
        unproven=unproven,
        size=program.size,
        delegate_size=sum(blob.size for blob in blobs),
        sdk=list(dict.fromkeys(call.binary.sdk for call in calls if call.binary and call.binary.sdk)),
        emulator_refusal=refusal,
        methods={name: _method(program, name, calls, list(specs)) for name in program.methods},
        constants=program.constants,
        specs=list(specs.values()),
        checks=made,
    )


def inspect_record(engine: Engine, record: Record) -> list[Inspection]:
    return [_inspect_component(engine, record, name) for name in record.files]


def without_qnn_passes(record: Record, method: Method) -> bool:
    """Whether it reached QNN's partitioner without going through QNN's passes."""
    if "passes" in method.plan or "spec" not in method.plan:
        return False
    # They may have run in another process.
    return not any(
        node.encoding or any(hasattr(node, mark) for mark in _MARKS) for node in record.graph(method)
    )


def _inspect_component(engine: Engine, whole: Record, component: str) -> Inspection:
    part = whole.index.components[component]
    record = replace(whole, index=whole.index.model_copy(update={"components": {component: part}}))
    lowered = part.methods
    scales = {name: each.scales or _mean_scales(record.graph(each)) for name, each in lowered.items()}
    found = _inspect_file(engine, record, record.files[component], scales)
    methods = {}
    for name, summary in found.methods.items():
        # With mixed precision, a method was lowered in pieces.
        own = [each for key, each in lowered.items() if name in key.partition(".piece")[0].split("+")]
        recorded = {
            "quantizer": next((each.quantizer for each in own if each.quantizer), {}),
            "fallbacks": [fallback for each in own for fallback in each.fallbacks],
            "without_qnn_passes": any(without_qnn_passes(record, each) for each in own),
        }
        methods[name] = summary.model_copy(update=recorded)
    return found.model_copy(update={"methods": methods})


def _mean_scales(nodes: list[Node]) -> Scales:
    """All that an older record has. A scale that is not finite is there as a string."""
    scaled = [(node, node.encoding["scale"]) for node in nodes if "scale" in node.encoding]
    values = [(node, scale if isinstance(scale, int | float) else math.nan) for node, scale in scaled]
    bad = [
        BadScales(
            node=node.name,
            module=node.module,
            source=node.source,
            zero=int(scale == 0),
            negative=int(scale < 0),
            not_finite=int(math.isnan(scale)),
        )
        for node, scale in values
        if not scale > 0
    ]
    return Scales(count=len(values), bad=bad, averaged=any("scales" in node.encoding for node in nodes))


def _method(program: Program, name: str, calls: list[Call], specs: list[bytes]) -> MethodSummary:
    method = program.methods[name]
    own = {call.index: call for call in calls if call.method == name}
    roles_in, roles_out = [""] * len(method.inputs), [""] * len(method.outputs)
    if shapes := signature(program, name):
        caches = [kind for kind in "KV" for _ in range(len(shapes.caches) // 2)] + ["state"] * len(
            shapes.states
        )
        first = "tokens" if len(shapes.tokens.shape) == 2 else "embeddings"
        roles_in = [first, *["mask"] * len(shapes.masks), "positions", *caches]
        roles_out = ["logits", *["hidden"] * shapes.hidden, *caches]

    def values(tensors: Sequence[object], roles: list[str]) -> list[Value]:
        return [
            Value(
                role=role,
                type=str(tensor),
                port=binaries.port_of(tensor, name, calls),
                properties=getattr(tensor, "properties", []),
            )
            for tensor, role in zip(tensors, roles, strict=True)
        ]

    def summary(delegate: programs.Delegate, call: Call | None) -> DelegateSummary:
        spec = specs.index(delegate.spec_bytes) if call else None
        spill = call.binary.spill_fill if call and call.binary else None
        return DelegateSummary(backend=delegate.backend, size=delegate.blob.size, spec=spec, spill_fill=spill)

    return MethodSummary(
        inputs=values(method.inputs, roles_in),
        outputs=values(method.outputs, roles_out),
        state=list(map(str, binaries.state(program, name, calls))),
        delegates=[summary(each, own.get(index)) for index, each in enumerate(method.delegates)],
        cpu_operators=Counter(method.cpu_operators),
        planned_memory=sum(method.memory),
    )
