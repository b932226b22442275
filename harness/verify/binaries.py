"""A program's context binaries as QNN describes them, tied to the tensors that the program passes."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from harness.engine.engine import Engine
from harness.formats import jobs
from harness.formats.errors import UnprovenError
from harness.formats.pte.context_binary import Binary, Graph, Port
from harness.formats.pte.emulation import holds_compiled_dlc
from harness.formats.pte.flatbuffer import Span
from harness.formats.pte.program import QNN, Delegate, Program, Tensor
from harness.formats.pte.regions import chunks, region_digest

_ANSWER = "binaries.json"
_BINARIES = TypeAdapter(list[Binary | None], config={"defer_build": True})
# The header was not padded at first.
_HEADER_LENGTHS = (20, 256)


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


def state(program: Program, method: str, among: list[Call]) -> list[Tensor]:
    """What the method keeps from one call to the next, on the CPU or in a delegate."""
    graphs = [call.graph for call in among if call.method == method and call.graph]
    return [*program.methods[method].state, *(port.tensor for graph in graphs for port in graph.state)]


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
        elif holds_compiled_dlc(program, delegate):
            found[blob] = None, "it is for several SoCs, whose context binaries are packed in a DLC"
        elif (header := _header_length(program, delegate)) is None:
            found[blob] = None, "the size in a context binary's header is not the size of its data"
        else:
            wanted[blob] = blob.start, blob.size, header, bool(spec.get("is_from_context_binary"))
    if not wanted:
        return found

    def build(folder: Path) -> None:
        job = jobs.DescribeBinaries(file=program.path.absolute(), blobs=list(wanted.values()))
        (folder / _ANSWER).write_bytes(
            _BINARIES.dump_json(engine.run(job, f"{program.path.name} context binaries"))
        )

    contents = [
        (region_digest(program, [Span(start + header, size - header)]), prebuilt)
        for start, size, header, prebuilt in wanted.values()
    ]
    try:
        entry = engine.cached("binaries", contents, build)
    except UnprovenError as error:
        return found | dict.fromkeys(wanted, (None, f"reading the context binaries {error}"))
    binaries = _BINARIES.validate_json((entry / _ANSWER).read_bytes())
    rejected = "QNN rejects a context binary: it is damaged, or from a later SDK"
    return found | {
        blob: (each, "" if each else rejected) for blob, each in zip(wanted, binaries, strict=True)
    }


def _header_length(program: Program, delegate: Delegate) -> int | None:
    if not delegate.cache_key:
        return 0
    size = int.from_bytes(b"".join(chunks(program, [Span(delegate.timestamps[0].end, 8)])), "little")
    return delegate.blob.size - size if delegate.blob.size - size in _HEADER_LENGTHS else None
