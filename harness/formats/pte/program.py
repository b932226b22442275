"""What a .pte file holds."""

import mmap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from harness.formats.errors import UsageError
from harness.formats.files import digest
from harness.formats.installed import executorch_folder
from harness.formats.pte import timestamps
from harness.formats.pte.flatbuffer import MalformedError, Span, Table, decode, schema
from harness.formats.samples import Kind

T = TypeVar("T")
QNN = "QnnBackend"
_DTYPES = {
    "BYTE": "uint8",
    "CHAR": "int8",
    "SHORT": "int16",
    "INT": "int32",
    "LONG": "int64",
    "HALF": "float16",
    "FLOAT": "float32",
    "DOUBLE": "float64",
}


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: tuple[int, ...]
    dim_order: tuple[int, ...] = field(default=(), compare=False)
    dynamic: bool = field(default=False, compare=False)
    """Its shape is an upper bound. The file does not say which axes vary."""

    def __str__(self) -> str:
        return f"{self.dtype}[{','.join(map(str, self.shape))}]"

    @property
    def kind(self) -> Kind:
        return Kind(self.dtype, self.shape, self.dynamic)

    def takes(self, shape: tuple[int, ...]) -> bool:
        return self.kind.takes(shape)

    @property
    def is_permuted(self) -> bool:
        """Its bytes are not in the order of its axes."""
        order = [axis for axis in self.dim_order if axis < len(self.shape) and self.shape[axis] > 1]
        return order != sorted(order)

    @property
    def properties(self) -> list[str]:
        return ["dynamic"] * self.dynamic + [f"dim order {self.dim_order}"] * self.is_permuted


@dataclass(frozen=True)
class Delegate:
    backend: str
    spec_bytes: bytes
    spec: Table | None
    """None for another backend's spec, and for a QNN spec of another schema."""
    blob: Span
    timestamps: tuple[Span, ...]
    cache_key: bytes
    """The timestamp in a context binary's header, if it has one. Delegates that share one get one graph."""
    arguments: tuple[object, ...]
    """Inputs and then outputs, as the method passes them."""

    @property
    def htp(self) -> Table:
        return (self.spec or {}).get("htp_options") or {}

    @property
    def socs(self) -> list[Table | None]:
        """The `soc_info` of each SoC that it is compiled for."""
        spec = self.spec or {}
        return [each.get("soc_info") for each in (spec.get("target_options") or {}).get("targets") or [spec]]


@dataclass(frozen=True)
class Method:
    inputs: tuple[Any, ...]
    outputs: tuple[Any, ...]
    """Each is a Tensor, or the value itself."""
    delegates: tuple[Delegate, ...]
    instructions: tuple[str, ...]
    memory: tuple[int, ...]
    placement: str
    """A digest of where each tensor lies in that memory."""
    state: tuple[Tensor, ...] = ()
    """What the CPU keeps from one call to the next. A delegate's state shows only in its context binary."""

    @property
    def cpu_operators(self) -> list[str]:
        return [name for name in self.instructions if "::" in name]


@dataclass(frozen=True)
class Program:
    path: Path
    size: int
    methods: dict[str, Method]
    constants: Table
    external_weights: bool

    @property
    def qnn_delegates(self) -> list[Delegate]:
        return [each for method in self.methods.values() for each in method.delegates if each.backend == QNN]


def read(path: Path) -> Program:
    if not path.is_file():
        raise UsageError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    if path.stat().st_size == 0:
        raise UsageError(f"{path} is empty; export it again")
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data[4:8] != b"ET12":
            raise UsageError(f"{path} is not an ExecuTorch program: it lacks the identifier ET12")
        try:
            return _Reader(file.fileno(), data).program(path)
        except MalformedError as error:
            raise UsageError(f"{path} is truncated or corrupted: {error}") from error


def _at(items: list[T], index: int) -> T:
    if not 0 <= index < len(items):
        raise MalformedError("an index is out of range")
    return items[index]


class _Reader:
    def __init__(self, descriptor: int, data: mmap.mmap) -> None:
        folder = executorch_folder() / "exir/_serialize"
        self._descriptor, self._data = descriptor, data
        self._root = decode(data, schema(folder / "scalar_type.fbs", folder / "program.fbs"), "Program")
        base = int.from_bytes(data[24:32], "little") if data[8:12] == b"eh00" else 0
        self._segments = [Span(base + each["offset"], each["size"]) for each in self._root["segments"]]
        if (needed := max((span.end for span in self._segments if span.size), default=0)) > len(data):
            raise MalformedError(f"it has {len(data):,} bytes, and its segments need {needed:,}")

    def program(self, path: Path) -> Program:
        methods, constants = {}, {}
        plans = self._root["execution_plan"]
        if not plans or len({plan["name"] for plan in plans}) < len(plans):
            raise MalformedError("it has no methods, or two of one name")
        for plan in plans:
            method = self._method(plan)
            if method.inputs or method.instructions:
                methods[plan["name"]] = method
            else:
                values = [str(value) if isinstance(value, Tensor) else value for value in method.outputs]
                constants[plan["name"]] = values[0] if len(values) == 1 else values
        extras = [value["val"][1].get("extra_tensor_info") for plan in plans for value in plan["values"]]
        external = any(extra["location"].startswith("EXTERNAL") for extra in extras if extra)
        return Program(path, len(self._data), methods, constants, external)

    def _method(self, plan: Table) -> Method:
        values = [_value(self._data, *value["val"]) for value in plan["values"]]
        instructions, arguments = [], {}
        changed: list[object] = []
        for kind, call in (step["instr_args"] for chain in plan["chains"] for step in chain["instructions"]):
            if kind == "KernelCall":
                operator = _at(plan["operators"], call["op_index"])
                instructions.append(f"{operator['name']}.{operator['overload']}")
                if operator["name"].endswith("_"):
                    changed += [_at(values, index) for index in call["args"][:1]]
            elif kind == "DelegateCall":
                instructions.append(f"delegate{call['delegate_index']}")
                arguments[call["delegate_index"]] = tuple(_at(values, index) for index in call["args"])
            else:
                instructions.append(kind)
        delegates = [self._delegate(each, arguments.get(n, ())) for n, each in enumerate(plan["delegates"])]
        inputs = tuple(_at(values, index) for index in plan["inputs"])
        state = {id(x): x for x in changed if isinstance(x, Tensor) and not any(x is each for each in inputs)}
        return Method(
            inputs=inputs,
            outputs=tuple(_at(values, index) for index in plan["outputs"]),
            delegates=tuple(delegates),
            instructions=tuple(instructions),
            memory=tuple(plan["non_const_buffer_sizes"]),
            placement=digest([value["val"][1].get("allocation_info") for value in plan["values"]])[:8],
            state=tuple(state.values()),
        )

    def _delegate(self, delegate: Table, arguments: tuple[object, ...]) -> Delegate:
        if (reference := delegate["processed"]) is None:
            raise MalformedError("a delegate has no data")
        if reference["location"].startswith("SEGMENT"):
            blob = _at(self._segments, reference["index"])
        else:
            blob = _at(self._root["backend_delegate_data"], reference["index"])["data"]
        spans = [spec["value"] for spec in delegate["compile_specs"]]
        if sum(span.size for span in spans) > 1 << 20:
            raise MalformedError("a compile spec is larger than 1 MiB")
        raw = b"".join(self._data[span.start : span.end] for span in spans)
        qnn = delegate["id"] == QNN
        has_header = qnn and timestamps.has_header(self._data, blob)
        return Delegate(
            backend=delegate["id"],
            spec_bytes=raw,
            spec=decode_spec(raw) if qnn else None,
            blob=blob,
            cache_key=self._data[blob.start + 4 : blob.start + 12] if has_header else b"",
            timestamps=timestamps.find(self._descriptor, self._data, blob) if qnn else (),
            arguments=arguments,
        )


def _value(data: mmap.mmap, kind: str, fields: Table) -> object:
    if kind != "Tensor":
        return next(iter(fields.values()), None)
    name = fields["scalar_type"].partition(" ")[0]
    order = data[fields["dim_order"].start : fields["dim_order"].end][: len(fields["sizes"])]
    dynamic = not fields["shape_dynamism"].startswith("STATIC")
    return Tensor(_DTYPES.get(name, name.lower()), tuple(fields["sizes"]), tuple(order), dynamic)


OTHER_SCHEMA = "of an older or unknown schema"


def decode_spec(raw: bytes) -> Table | None:
    """None for a spec that the installed ExecuTorch's schema did not write. A spec carries no version."""
    layout = schema(executorch_folder() / "backends/qualcomm/serialization/qc_compiler_spec.fbs")
    try:
        spec = decode(raw, layout, "QnnExecuTorchOptions", exact=True)
    except MalformedError:
        return None
    return flatten(spec) if spec["soc_info"] and spec["backend_options"] else None


def flatten(spec: object) -> Table:
    """Lift the backend's options to the top, which shortens paths to `spec/htp_options/...`."""
    if not isinstance(spec, dict):
        return {"value": spec}
    inner = spec.get("backend_options")
    return (
        {k: v for k, v in spec.items() if k != "backend_options"} | inner if isinstance(inner, dict) else spec
    )
