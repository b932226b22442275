"""The inputs that programs are run on: the user's, or some that are made from the recorded examples."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from harness.formats.errors import UsageError
from harness.formats.golden_file import InputRange
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, PREFILL, signature
from harness.formats.pte.program import Tensor
from harness.formats.record import Node, Record
from harness.formats.sketch import uniform
from harness.formats.tensors import SAMPLE, Array, read_arrays

Arrays = dict[str, Array]
_QUANTIZED = ("uint8", "int8", "uint16", "int16")
# Activations such as ReLU and ReLU6 agree on small values.
_WIDER = 4


@dataclass(frozen=True)
class _Input:
    name: str
    """`<component>/<method>/<n>`."""
    kind: Tensor
    example: Array | None
    """None if the script traced with one value throughout, on which two different models may well agree."""
    rows: int | None
    """Of the embedding table that it indexes."""

    @property
    def method(self) -> str:
        return self.name.rpartition("/")[0]

    @property
    def is_index(self) -> bool:
        return self.kind.dtype in ("int32", "int64")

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
        share = uniform(seed, self.kind.shape)
        if within.levels:
            share = np.floor(share * within.levels) / max(within.levels - 1, 1)
        values = within.low * (1 - share) + within.high * share
        return np.asarray(values if self.kind.dtype.startswith("float") else values.round(), self.kind.dtype)


def _inputs(records: list[tuple[Record, Mapping[str, str]]]) -> Iterator[_Input]:
    """Those of the first record's files. Each record comes with its components' names in the run."""
    (first, names), *_ = records
    programs = {component: program.read(file) for component, file in first.files.items()}
    decodes = any(signature(each, DECODE) for each in programs.values())
    for component, read in programs.items():
        for method, declared in read.methods.items():
            # A decoder is run on tokens, with masks and caches that the runner makes.
            if decodes and method.endswith((DECODE, PREFILL)):
                continue
            examples, graph = _recorded(records, names.get(component, component), method)
            placeholders = [node for node in graph if node.op == "placeholder" and not node.scope]
            for n, kind in enumerate(declared.inputs):
                if isinstance(kind, Tensor) and kind.dtype != "bfloat16":
                    example = examples[n] if n < len(examples) else None
                    usable = example is not None and Tensor(str(example.dtype), example.shape) == kind
                    varied = (
                        usable and example is not None and example.size and example.min() != example.max()
                    )
                    indexes = kind.dtype in ("int32", "int64") and len(placeholders) == len(declared.inputs)
                    name = f"{names.get(component, component)}/{method}/{n}"
                    rows = _table_rows(graph, placeholders[n]) if indexes else None
                    yield _Input(name, kind, example if varied else None, rows)


def _recorded(
    records: list[tuple[Record, Mapping[str, str]]], component: str, method: str
) -> tuple[list[Array], list[Node]]:
    """The example inputs and the graph, from the first record that has the method."""
    for record, names in records:
        for name, part in record.index.components.items():
            if names.get(name, name) == component and (found := part.methods.get(method)):
                examples = list(read_arrays(record.folder / found.inputs).values()) if found.inputs else []
                return examples, record.graph(found) if any(x.dtype.kind == "i" for x in examples) else []
    return [], []


def _table_rows(graph: list[Node], placeholder: Node) -> int | None:
    """The fewest rows of any embedding that this input reaches, with its values unchanged."""
    types, same, rows = {node.name: node.type for node in graph}, {placeholder.name}, []
    for node in graph:
        if same.intersection(node.inputs) and "embedding" in node.op:
            rows.append(int(types[node.inputs[0]].partition("[")[2].split(",")[0]))
        elif node.inputs[:1] and node.inputs[0] in same and ("copy" in node.op or "clone" in node.op):
            same.add(node.name)
    return min(rows, default=None)


@dataclass(frozen=True)
class Samples:
    first: Arrays
    """One call of each method."""
    more: Arrays = field(default_factory=dict)
    weak: str | None = None
    """Why agreeing on these would show little."""


def samples(records: list[tuple[Record, Mapping[str, str]]], given: Arrays) -> Samples:
    """What the user gave and, for each other method, its example and two variations on it."""
    first, more = dict(given), {}
    inputs = [each for each in _inputs(records) if each.name not in given]
    for each in inputs:
        within = each.range
        first[each.name] = each.noise(within) if each.example is None else each.example
        wide = within if within.levels else InputRange(_WIDER * within.low, _WIDER * within.high, 0)
        more[f"{each.name}{SAMPLE}1"], more[f"{each.name}{SAMPLE}2"] = (
            each.noise(within, 1),
            each.noise(wide, 2),
        )
    # Beside token ids of a known range, an integer that was traced with one value is a mask.
    with_ids = {each.method for each in inputs if each.is_index and each.range.levels > 2}
    guessed = [each.name for each in inputs if each.is_guessed and each.method not in with_ids]
    weak = f"the input {guessed[0]} is an integer whose range is not known" if guessed else None
    return Samples(first, more, weak)


def ranges(record: Record, names: Mapping[str, str], given: Arrays) -> dict[str, InputRange]:
    """For a golden. A script may trace with other random values each time, so the examples cannot serve."""
    return {each.name: each.range for each in _inputs([(record, names)]) if each.name not in given}


def within(stored: Mapping[str, InputRange], record: Record, names: Mapping[str, str]) -> Arrays:
    inputs = [each for each in _inputs([(record, names)]) if each.name in stored]
    return {
        f"{each.name}{suffix}": each.noise(stored[each.name], sample)
        for each in inputs
        for sample, suffix in enumerate(("", f"{SAMPLE}1"))
    }


def load(file: Path | None, record: Record, names: Mapping[str, str]) -> Arrays:
    """The user's inputs, under the names that the runner looks for. None of them may go unused."""
    if file is None:
        return {}
    takes = {
        f"{names.get(component, component)}/{method}/{n}": kind
        for component, path in record.files.items()
        for method, declared in program.read(path).methods.items()
        for n, kind in enumerate(declared.inputs)
    }
    arrays: Arrays = {}
    for key, array in read_arrays(file).items():
        if key == "tokens" and any(f"/{DECODE}/" in name for name in takes):
            arrays[key] = array
            continue
        lone = key.startswith("arr_") and len({name.rpartition("/")[0] for name in takes}) == 1
        meant = [name for name in takes if f"/{name}".endswith(f"/{key[4:]}" if lone else f"/{key}")]
        if not meant or not (lone or "/" in key):
            example = "/".join(next(iter(takes), "forward/0").split("/")[-2:])
            raise UsageError(f"{file} has an array {key!r}; name each input like {example!r}")
        for name in meant:
            if (kind := str(Tensor(str(array.dtype), array.shape))) != str(takes[name]):
                raise UsageError(f"{file}: {key} is {kind}, and the program takes {takes[name]}")
            arrays[name] = array
    if not any(array.size and (array.size == 1 or array.min() != array.max()) for array in arrays.values()):
        problem = "only constant arrays, on which different models may well agree" if arrays else "no arrays"
        raise UsageError(f"{file} holds {problem}; give real inputs")
    methods = {name.rpartition("/")[0] for name in arrays}
    if missing := [name for name in takes if name.rpartition("/")[0] in methods and name not in arrays]:
        raise UsageError(
            f"{file} has some of a method's inputs, and lacks {missing[0]}, which is {takes[missing[0]]}"
        )
    return arrays
