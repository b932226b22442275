"""A program's context binaries as QNN describes them, tied to the tensors that the program passes."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter

from harness.errors import UnprovenError
from harness.pte.flatbuffer import Span
from harness.pte.program import QNN, Delegate, Program, Tensor
from harness.pte.regions import chunks, region_digest
from harness.records.record import Stored
from harness.work import toolchain
from harness.work.engine import Engine

_ANSWER = "binaries.json"
# The header was not padded at first.
_HEADER_LENGTHS = (20, 256)


class Port(Stored):
    """An input or output of a compiled graph."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    encodings: tuple[tuple[float | str, int], ...]
    """Scale and zero point: none, one, or one for each channel. A scale that is not finite is text."""

    @property
    def tensor(self) -> Tensor:
        return Tensor(self.dtype, self.shape)

    @property
    def encoding(self) -> str:
        if len(self.encodings) != 1:
            return f"{len(self.encodings)} scales" if self.encodings else ""
        [(scale, zero)] = self.encodings
        return f"scale {scale if isinstance(scale, str) else str(np.float32(scale))}, zero {zero}"


class Graph(Stored):
    inputs: list[Port]
    outputs: list[Port]

    @property
    def arguments(self) -> list[Port]:
        """In the order in which the runtime binds them. It keeps mutable buffers and dumps to itself."""
        outputs = [port for port in self.outputs if port.name.startswith("output_")]
        return [port for port in (*self.inputs, *outputs) if "mutbuf_" not in port.name]


class Binary(Stored):
    sdk: str
    spill_fill: int
    graphs: dict[str, Graph]


@dataclass(frozen=True)
class Call:
    """One QNN delegate of one method."""

    method: str
    index: int
    delegate: Delegate
    binary: Binary | None
    unread: str
    """Why there is no binary."""

    @property
    def path(self) -> str:
        return f"{self.method}/delegate{self.index}"

    @property
    def graph(self) -> Graph | None:
        return self.binary.graphs.get(self.method) if self.binary else None


def calls(engine: Engine, program: Program) -> list[Call]:
    found = _read(engine, program)
    return [
        Call(name, index, delegate, *found[delegate.blob])
        for name, method in program.methods.items()
        for index, delegate in enumerate(method.delegates)
        if delegate.backend == QNN
    ]


def port_of(value: object, method: str, among: list[Call]) -> Port | None:
    """The port that takes or gives this very tensor of the method. None if only the CPU touches it."""
    for call in among:
        if call.method == method and call.graph and isinstance(value, Tensor):
            for argument, port in zip(call.delegate.arguments, call.graph.arguments, strict=False):
                if argument is value and same_shape(port, value):
                    return port
    return None


def same_shape(port: Port, tensor: Tensor) -> bool:
    # QNN has no tensors of rank 0.
    return port.shape == (tensor.shape or (1,))


def _read(engine: Engine, program: Program) -> dict[Span, tuple[Binary | None, str]]:
    found: dict[Span, tuple[Binary | None, str]] = {}
    wanted: dict[Span, tuple[int, int, int, bool]] = {}
    for delegate in program.qnn_delegates:
        spec, blob = delegate.spec or {}, delegate.blob
        if spec.get("online_prepare"):
            found[blob] = None, "with online prepare, the device compiles the graph"
        elif (header := _header_length(program, delegate)) is None:
            found[blob] = None, "the size in a context binary's header is not the size of its data"
        else:
            wanted[blob] = blob.start, blob.size, header, bool(spec.get("is_from_context_binary"))
    if not wanted:
        return found

    def build(folder: Path) -> None:
        with engine.working(f"{program.path.name} context binaries") as log:
            arguments = {"file": str(program.path.absolute()), "blobs": list(wanted.values())}
            answer = engine.pool.run("harness.inspection.native:describe", arguments, log, preload=False)
        (folder / _ANSWER).write_text(json.dumps(answer))

    contents = [
        (region_digest(program, [Span(start + header, size - header)]), prebuilt)
        for start, size, header, prebuilt in wanted.values()
    ]
    source = toolchain.source("harness/inspection/native.py")
    try:
        entry = engine.cache.entry(engine.name("binaries", contents, source), build)
    except UnprovenError as error:
        return found | dict.fromkeys(wanted, (None, f"reading the context binaries {error}"))
    binaries = TypeAdapter(list[Binary | None]).validate_json((entry / _ANSWER).read_bytes())
    rejected = "QNN rejects a context binary: it is damaged, or from a later SDK"
    return found | {
        blob: (each, "" if each else rejected) for blob, each in zip(wanted, binaries, strict=True)
    }


def _header_length(program: Program, delegate: Delegate) -> int | None:
    if not delegate.has_header:
        return 0
    size = int.from_bytes(b"".join(chunks(program, [Span(delegate.timestamps[0].end, 8)])), "little")
    return delegate.blob.size - size if delegate.blob.size - size in _HEADER_LENGTHS else None
