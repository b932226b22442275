"""The inputs that programs are run on: the user's, or some that are made from the recorded examples."""

import re
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from harness.compare import encodings
from harness.formats.errors import UsageError
from harness.formats.golden_file import InputRange
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, PREFILL, signature
from harness.formats.pte.program import Tensor
from harness.formats.record import Node, Record
from harness.formats.samples import columns, numbered, read_arrays, require_varied, split
from harness.formats.sketch import uniform
from harness.formats.tensors import Array

Arrays = dict[str, Array]
Recorded = Sequence[tuple[Record, Mapping[str, str]]]
_INDICES = ("int32", "int64")
_QUANTIZED = ("uint8", "int8", "uint16", "int16")
# Activations such as ReLU and ReLU6 agree on small values.
_WIDER = 4
_CALLS, _GOLDEN_STATEFUL_CALLS = 3, 8
_KEEPS_VALUES = re.compile("copy|clone")
_INDEXES = re.compile(r"aten\.(index|gather|scatter)")


@dataclass(frozen=True)
class _Input:
    name: str
    """`<component>/<method>/<n>`."""
    kind: Tensor
    example: Array | None
    """None if the script traced with one value throughout, on which two different models may well agree."""
    rows: int | None
    """Of the smallest table or axis that it indexes."""
    shapes: tuple[tuple[int, ...], ...]
    """The example's. For a dynamic input also the largest and a shorter one, if its axes are known."""

    @property
    def method(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def is_index(self) -> bool:
        return self.kind.dtype in _INDICES

    @property
    def is_guessed(self) -> bool:
        """An integer of which nothing is known, so that only 0 and 1 are safe."""
        return self.is_index and self.example is None and not self.rows

    @property
    def range(self) -> InputRange:
        """Where its values lie."""
        if self.rows:
            return InputRange(0, self.rows - 1, self.rows)
        if self.example is None:
            if self.kind.dtype.startswith("float"):
                return InputRange(-1, 1, 0)
            limits = np.iinfo(self.kind.dtype) if self.kind.dtype in _QUANTIZED else None
            low, high = (limits.min, limits.max) if limits else (0, 1)
            return InputRange(low, high, high - low + 1)
        values = np.nan_to_num(self.example).astype(np.float64)
        least, most = float(values.min()), float(values.max())
        if np.isin(values, (least, most)).all():
            return InputRange(least, most, 2)
        if self.example.dtype.kind != "f":
            return InputRange(least, most, int(most - least) + 1)
        half = 3**0.5 * values.std()
        ends = np.clip([values.mean() - half, values.mean() + half], least, most)
        return InputRange(float(f"{ends[0]:.4g}"), float(f"{ends[1]:.4g}"), 0)

    def noise(self, within: InputRange, sample: int = 0) -> Array:
        """The same on every machine."""
        seed = zlib.crc32(self.name.rpartition("/")[2].encode()) + sample
        share = uniform(seed, self.shapes[sample % len(self.shapes)])
        if within.levels:
            share = np.floor(share * within.levels) / max(within.levels - 1, 1)
        values = within.low * (1 - share) + within.high * share
        return np.asarray(values if self.kind.dtype.startswith("float") else values.round(), self.kind.dtype)

    def call(self, within: InputRange, sample: int, stateful: Container[str]) -> Array:
        """A lone index into state, such as a position, counts up."""
        values = self.noise(within, sample)
        if self.rows and values.size == 1 and self.method in stateful:
            return np.full_like(values, sample % self.rows)
        return values


def _inputs(records: Recorded) -> Iterator[_Input]:
    """Those of the first record's files. Each record comes with its components' names in the run."""
    (first, names), *_ = records
    programs = {component: program.read(file) for component, file in first.files.items()}
    decodes = any(signature(each, DECODE) for each in programs.values())
    for component, read in programs.items():
        for method, declared in read.methods.items():
            # A decoder is run on tokens, with masks and caches that the runner makes.
            if decodes and method.endswith((DECODE, PREFILL)):
                continue
            # A graph is large, and tells only of indices and dynamic axes.
            needs_graph = any(
                isinstance(x, Tensor) and (x.dynamic or x.dtype in _INDICES) for x in declared.inputs
            )
            examples, graph = _recorded(records, names.get(component, component), method, needs_graph)
            placeholders = [node for node in graph if node.op == "placeholder" and not node.scope]
            for n, kind in enumerate(declared.inputs):
                if isinstance(kind, Tensor) and kind.dtype != "bfloat16":
                    example = examples[n] if n < len(examples) else None
                    if example is not None and not (
                        example.dtype == kind.dtype and kind.takes(example.shape)
                    ):
                        example = None
                    node = placeholders[n] if len(placeholders) == len(declared.inputs) else None
                    varied = example is not None and example.size and example.min() != example.max()
                    rows = _rows(graph, node) if node and kind.dtype in _INDICES else None
                    name = f"{names.get(component, component)}/{method}/{n}"
                    yield _Input(name, kind, example if varied else None, rows, _shapes(kind, example, node))


def _sizes(type_name: str) -> list[str]:
    return encodings.shape(type_name).split(",")


def _shapes(kind: Tensor, example: Array | None, node: Node | None) -> tuple[tuple[int, ...], ...]:
    if not kind.dynamic or example is None or node is None:
        return (kind.shape,)
    sizes = zip(example.shape, _sizes(node.type), strict=False)
    return example.shape, kind.shape, tuple(n if size.isdigit() else max(n // 2, 2) for n, size in sizes)


def _recorded(
    records: Recorded, component: str, method: str, with_graph: bool
) -> tuple[list[Array], list[Node]]:
    """The example inputs and the graph, from the first record that has the method."""
    for record, names in records:
        for name, part in record.index.components.items():
            if names.get(name, name) == component and (found := part.methods.get(method)):
                examples = list(read_arrays(record.folder / found.inputs).values()) if found.inputs else []
                return examples, record.graph(found) if with_graph else []
    return [], []


def _rows(graph: list[Node], placeholder: Node) -> int | None:
    """The shortest axis that this input indexes, with its values unchanged."""
    types, same, rows = {node.name: node.type for node in graph}, {placeholder.name}, []
    for node in graph:
        if not same.intersection(node.inputs):
            continue
        if node.inputs[0] in same:
            same.update([node.name] * bool(_KEEPS_VALUES.search(node.op)))
            continue
        second = node.args[1] if len(node.args) > 1 else None
        axes: list[int] = []
        if "embedding" in node.op:
            axes = [0]
        elif _INDEXES.search(node.op) and isinstance(second, int):
            axes = [second]
        elif _INDEXES.search(node.op) and isinstance(second, list):
            axes = [n for n, each in enumerate(second) if isinstance(each, dict) and each.get("node") in same]
        sizes = [_sizes(types[node.inputs[0]])[axis] for axis in axes]
        rows += [int(size) for size in sizes if size.isdigit()]
    return min(rows, default=None)


@dataclass(frozen=True)
class Samples:
    first: Arrays
    """One call of each method, or all that the user gave."""
    more: Arrays = field(default_factory=dict)
    weak: str | None = None
    """Why agreeing on these would show little."""


def samples(records: Recorded, given: Arrays, stateful: Mapping[str, int]) -> Samples:
    """What the user gave and, for each other method, its example and variations on it.

    `stateful` has the number of calls for each method that keeps state.
    """
    first, more, every = dict(given), {}, list(_inputs(records))
    inputs = [each for each in every if each.name not in given]
    for each in inputs:
        within, calls = each.range, stateful.get(each.method, _CALLS)
        first[each.name] = each.call(within, 0, stateful) if each.example is None else each.example
        wide = within if within.levels else InputRange(_WIDER * within.low, _WIDER * within.high, 0)
        for n in range(1, calls):
            more[numbered(each.name, n)] = each.call(wide if n == calls - 1 else within, n, stateful)
    # Beside token ids of a known range, an integer that was traced with one value is a mask.
    with_ids = {each.method for each in inputs if each.is_index and each.range.levels > 2}
    guessed = [
        each.name
        for each in inputs
        if each.is_guessed and (each.method not in with_ids or max(each.kind.shape, default=1) == 1)
    ]
    weak = [f"the input {name} is an integer whose range is not known" for name in guessed]
    tried = columns(first | more)
    for each in every:
        shapes = [array.shape for array in tried[each.name]]
        if each.kind.dynamic and len(set(shapes)) < 2:
            weak.append(f"the input {each.name} is dynamic, and was tried at one length")
        if each.method in stateful and len(shapes) < 2:
            weak.append(f"{each.method} keeps state, and was called once")
    return Samples(first, more, next(iter(weak), None))


def ranges(record: Record, names: Mapping[str, str], given: Arrays) -> dict[str, InputRange]:
    """For a golden. A script may trace with other random values each time, so the examples cannot serve."""
    return {each.name: each.range for each in _inputs([(record, names)]) if each.name not in given}


def within(
    stored: Mapping[str, InputRange], record: Record, names: Mapping[str, str], stateful: Container[str]
) -> Arrays:
    inputs = [each for each in _inputs([(record, names)]) if each.name in stored]
    return {
        numbered(each.name, sample): each.call(stored[each.name], sample, stateful)
        for each in inputs
        for sample in range(_GOLDEN_STATEFUL_CALLS if each.method in stateful else 2)
    }


def named(
    file: Path | None, record: Record, names: Mapping[str, str], *, must_vary: bool = True
) -> dict[str, list[Array]]:
    """The user's samples for each `<component>/<method>/<n>`, or for `tokens`. None of them may go unused."""
    if file is None:
        return {}
    takes = {
        f"{names.get(component, component)}/{method}/{n}": kind.kind
        for component, path in record.files.items()
        for method, declared in program.read(path).methods.items()
        for n, kind in enumerate(declared.inputs)
        if isinstance(kind, Tensor) and kind.dtype != "bfloat16"
    }
    arrays = read_arrays(file)
    tokens = {"tokens"} & arrays.keys() if any(f"/{DECODE}/" in name for name in takes) else set()
    for ids in (arrays[key] for key in tokens):
        if ids.ndim != 1 or len(ids) < 2 or ids.dtype.kind not in "iu":
            kind = f"{ids.dtype}{list(ids.shape)}"
            raise UsageError(f"{file}: tokens is {kind}; give one flat list of two or more integer ids")
    found = split(str(file), {key: array for key, array in arrays.items() if key not in tokens}, takes)
    if must_vary or not arrays:
        require_varied(str(file), arrays)
    return found | {key: [arrays[key]] for key in tokens}


def load(file: Path | None, record: Record, names: Mapping[str, str], *, must_vary: bool = True) -> Arrays:
    """The same, under the names that the runner looks for."""
    given = named(file, record, names, must_vary=must_vary)
    return {numbered(name, sample): array for name in given for sample, array in enumerate(given[name])}
