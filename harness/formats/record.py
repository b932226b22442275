"""The record format, and reading it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, JsonValue, StringConstraints, TypeAdapter, ValidationError

from harness.formats.errors import UsageError
from harness.formats.files import read_limited

T = TypeVar("T")
FORMAT = 2
INDEX = "record.json"
# A record comes from anywhere, and must not name files outside its own folder.
FileName = Annotated[str, StringConstraints(pattern=r"^[\w+-][\w.+-]*$")]
Depth = Literal["plan", "graph", "binary"]


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Node(Stored):
    """Every further key is compared, so that the recorder alone decides what a node has.

    One such key is `weight`, the digest of a weight's values.
    """

    model_config = ConfigDict(extra="allow")
    name: str
    op: str
    type: str = ""
    module: str = ""
    source: str = ""
    parameter: str = ""
    """Of a weight, the name that the model gives it, such as `mix.weight`. It is not compared."""
    scope: str = ""
    args: list[JsonValue] = Field(default_factory=list)
    encoding: dict[str, JsonValue] = Field(default_factory=dict)
    summary: list[float] = Field(default_factory=list)
    """Of a weight, for goldens: its norm, its quantization step and three projections. Not in format 1."""

    @property
    def inputs(self) -> list[str]:
        """The names of the nodes among its arguments."""
        return list(_references(self.args))


def _references(value: JsonValue) -> Iterator[str]:
    if isinstance(value, dict) and value.keys() == {"node"}:
        yield str(value["node"])
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _references(inner)


class BadScales(Stored):
    """How many of one node's scales cannot be scales."""

    node: str
    parameter: str = ""
    module: str = ""
    source: str = ""
    of: int = 1
    zero: int = 0
    negative: int = 0
    not_finite: int = 0


class Scales(Stored):
    count: int
    bad: list[BadScales] = Field(default_factory=list)
    averaged: bool = False
    """Per-channel and per-block scales were seen only as their mean."""


class Fallback(Stored):
    """An operator that QNN's partitioner left on the CPU."""

    node: str
    op: str
    module: str = ""
    source: str = ""
    reason: str


class ExportWarning(Stored):
    text: str
    origin: str
    """The file and line of ExecuTorch or torchao that gave it."""


class Method(Stored):
    """`quantizer`, `scales` and `fallbacks` explain, and are not compared. Older records lack them."""

    plan: dict[str, JsonValue]
    graph: FileName | None = None
    inputs: FileName | None = None
    quantizer: dict[str, JsonValue] = Field(default_factory=dict)
    """The settings of the QnnQuantizer that annotated its graph. Empty when they are not known."""
    scales: Scales | None = None
    fallbacks: list[Fallback] = Field(default_factory=list)


class Component(Stored):
    """One .pte file, and the lowering that made it."""

    pte: FileName | None = None
    saved: bool | None = None
    """Whether the flow left it on disk. Format 1 does not say."""
    methods: dict[str, Method] = Field(default_factory=dict)
    backend_config: dict[str, JsonValue] | None = None
    constants: dict[str, JsonValue] = Field(default_factory=dict)


class Index(Stored):
    format: int = FORMAT
    flow: str
    depth: Depth
    failure: str | None = None
    refused: bool = False
    """The failure is the flow's own error. It did not time out, and was not killed."""
    toolchain: dict[str, str] = Field(default_factory=dict)
    adaptations: list[str] = Field(default_factory=list)
    repairs: dict[str, str] = Field(default_factory=dict)
    planted: str | None = None
    components: dict[str, Component]
    data: dict[str, FileName] | None = None
    """The .ptd files that the flow left. Format 1 did not keep them."""
    warnings: list[ExportWarning] = Field(default_factory=list)
    """Each once, in the order that they came. They are not compared."""


class _Version(Stored):
    format: int


@dataclass(frozen=True)
class Record:
    folder: Path
    index: Index
    bare: bool = False
    """A .pte file alone, which has no plan and no graph."""

    @property
    def files(self) -> dict[str, Path]:
        return {name: self.folder / part.pte for name, part in self.index.components.items() if part.pte}

    @property
    def data_files(self) -> dict[str, Path]:
        return {name: self.folder / file for name, file in (self.index.data or {}).items()}

    def graph_text(self, method: Method) -> bytes:
        return read_limited(self.folder / method.graph) if method.graph else b""

    def graph(self, method: Method) -> list[Node]:
        if method.graph is None:
            return []
        return _parse(TypeAdapter(list[Node]), self.folder / method.graph)


def load(path: Path) -> Record:
    """A record folder, or a bare .pte file."""
    if not path.exists():
        raise UsageError(f"{path} does not exist")
    if not path.is_dir():
        only = Component.model_construct(pte=path.name)
        index = Index(flow=str(path), depth="binary", components={"model": only})
        return Record(path.parent, index, bare=True)
    if not (path / INDEX).exists():
        raise UsageError(
            f"{path} is not a record: it has no {INDEX}. Give a .pte file or the output of `record`"
        )
    if (version := _parse(TypeAdapter(_Version), path / INDEX).format) not in range(1, FORMAT + 1):
        raise UsageError(
            f"{path} has record format {version}, and this release reads up to {FORMAT}; upgrade qnn-parity"
        )
    return Record(path, _parse(TypeAdapter(Index), path / INDEX))


def _parse(adapter: TypeAdapter[T], file: Path) -> T:
    try:
        return adapter.validate_json(read_limited(file))
    except ValidationError as error:
        problem = error.errors()[0]
        where = "".join(f"{part}: " for part in problem["loc"][:6])
        raise UsageError(f"{file} is damaged ({where}{problem['msg']}); record it again") from error
