"""Chooses the inputs that a graph is measured on."""

import bisect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch.export import ExportedProgram

from ....formats import samples
from ....formats.errors import UsageError
from ....formats.metrics import Array
from .graphs import Copy, Inputs

STATEFUL_CALLS = 8
_CALIBRATION_SAMPLES = 3
_VARIATIONS = 2
_MOST_COMPARED = 32
_LARGEST_INDEX = 1 << 20
_UNBOUNDED = 1 << 31
Shapes = list[tuple[int, ...]]


@dataclass(frozen=True)
class Calls:
    inputs: list[Inputs]
    label: str
    calibration: list[int] = field(default_factory=list)
    """Which of them calibration saw."""
    lacks: str = ""
    """Why doing well on these would not show enough."""


def extremes(program: ExportedProgram) -> list[Shapes]:
    """The smallest and the largest shapes of the inputs, if any axis is dynamic."""
    names = program.graph_signature.user_inputs
    values = [node.meta["val"] for node in program.graph.find_nodes(op="placeholder") if node.name in names]
    sizes = [size for value in values for size in value.shape if isinstance(size, torch.SymInt)]
    symbols = {symbol for size in sizes for symbol in size.node.expr.free_symbols}
    bounds = {symbol: program.range_constraints[symbol] for symbol in symbols}
    ends = [
        {symbol: max(bound.lower, 2) for symbol, bound in bounds.items()},
        {symbol: bound.upper if bound.upper < _UNBOUNDED else 4096 for symbol, bound in bounds.items()},
    ]
    return [
        [tuple(n if isinstance(n, int) else int(n.node.expr.subs(end)) for n in x.shape) for x in values]
        for end in (ends if symbols else [])
    ]


def given(
    arrays: Mapping[str, Array], method: str, graph: Copy, example: Inputs, ends: list[Shapes]
) -> dict[str, Calls]:
    """The user's own, by the method that they name. Its file has no name yet, so each that fits is kept."""
    largest = ends[-1] if ends else [tuple(each.shape) for each in example]
    kinds = [
        samples.Kind(str(each.dtype).removeprefix("torch."), shape, bool(ends))
        for each, shape in zip(example, largest, strict=True)
    ]
    groups: dict[str, dict[str, Array]] = {}
    for key, array in arrays.items():
        owner = samples.parsed(key)[0].rpartition("/")[0]
        if owner.rpartition("/")[2] in ("", method):
            groups.setdefault(owner or method, {})[key] = array
    found = {}
    for owner, group in groups.items():
        try:
            columns = samples.split("--inputs", group, {f"{owner}/{n}": x for n, x in enumerate(kinds)})
        except UsageError:
            # Arrays that name a file may be another file's.
            if owner == method:
                raise
            continue
        rows = zip(*columns.values(), strict=True)
        calls = [tuple(map(_like, example, map(torch.tensor, row))) for row in rows]
        found[owner] = Calls(calls, _counted(len(calls), "given sample"), lacks=_lacks(graph, calls, ends))
    return found


def _lacks(graph: Copy, calls: list[Inputs], ends: list[Shapes]) -> str:
    if ends and len({tuple(each.shape for each in call) for call in calls}) < 2:
        return "it has a dynamic axis, and was measured at one length"
    if graph.state and len(calls) < 2:
        return "it has state, and was measured on one call"
    flat = calls[0] and all(map(_is_flat, calls[0])) and all(_equal(calls[0], each) for each in calls)
    return "it was measured only on constant inputs" if flat else ""


def fitting(example: Inputs, calibration: Sequence[Inputs]) -> list[Inputs]:
    """The first few distinct samples that have the example's shapes."""
    alike = [each for each in calibration if [x.shape for x in each] == [x.shape for x in example]]
    return _distinct([tuple(map(_like, example, each)) for each in alike[:_MOST_COMPARED]])


def chosen(graph: Copy, example: Inputs, calibration: Sequence[Inputs], ends: list[Shapes]) -> Calls:
    """The example and calibration samples, and variations where those would leave something untried."""
    seen = fitting(example, calibration)[: STATEFUL_CALLS if graph.state else _CALIBRATION_SAMPLES]
    # Scripts often trace with zeros, which say little about accuracy.
    only_shapes = bool(seen) and all(map(_is_flat, example))
    real = seen if only_shapes else _distinct([example, *seen])
    calibrated = [n for n, each in enumerate(real) if any(_equal(each, other) for other in seen)]
    more = len(real) - (not only_shapes)
    parts = ["the example inputs"] * (not only_shapes) + [_counted(more, "calibration sample")] * bool(more)

    flat = [_is_flat(torch.stack(column)) for column in zip(*real, strict=True)]
    count = STATEFUL_CALLS - len(real) if graph.state else _VARIATIONS
    varied = [each for each in _variations(graph, real[0], flat, count) if _is_valid(graph, each)]
    varied = varied if graph.state else _distinct([real[0], *varied])[1:]
    resized = [tuple(map(_resized, real[0], shapes)) for shapes in ends]
    resized = [each for each in _distinct([real[0], *resized])[1:] if _is_valid(graph, each)]
    parts += [_counted(len(varied), "variation")] * bool(varied)
    parts += [_counted(len(resized), "other length")] * bool(resized)
    label = ", ".join(parts[:-1]) + " and " * (len(parts) > 1) + parts[-1]
    calls = [*real, *varied, *resized]
    return Calls(calls, label, calibrated, _lacks(graph, calls, ends))


def _variations(graph: Copy, example: Inputs, flat: list[bool], count: int) -> Iterator[Inputs]:
    random = np.random.default_rng(0)
    wanted = [
        count > 0 and (is_flat or bool(graph.state)) and each.dtype in (torch.int32, torch.int64)
        for each, is_flat in zip(example, flat, strict=True)
    ]
    limits = [_index_limit(graph, example, n) if is_index else 0 for n, is_index in enumerate(wanted)]
    has_data = not all(flat) or any(limit > 2 for limit in limits)

    def varied(each: torch.Tensor, is_flat: bool, limit: int, call: int) -> Array:
        values: Array = each.numpy()
        if limit and graph.state and (values.size == 1 or not is_flat):
            return np.asarray((values + call * values.size) % limit)
        if limit:
            return random.integers(0, limit, values.shape)
        if not is_flat:
            shuffled = graph.state and each.is_floating_point()
            return random.permutation(values.ravel()).reshape(values.shape) if shuffled else values
        if has_data and values.size <= 1:
            return values
        if has_data and values.flat[0] == 1:
            # Ones beside data are a mask.
            kept = random.integers(1, max(values.shape[-1], 2), (*values.shape[:-1], 1))
            return np.asarray(np.arange(values.shape[-1]) < kept)
        if each.is_floating_point():
            return np.asarray(values + random.uniform(-1, 1, values.shape))
        return np.asarray(values ^ random.integers(0, 256 if each.dtype == torch.uint8 else 2, values.shape))

    for call in range(1, count + 1):
        arrays = (varied(*each, call) for each in zip(example, flat, limits, strict=True))
        yield tuple(_like(each, torch.tensor(x)) for each, x in zip(example, arrays, strict=True))


def _index_limit(graph: Copy, example: Inputs, n: int) -> int:
    """The least value that the float graph refuses in this input. 0 if it is no index."""

    def refuses(value: int) -> bool:
        try:
            graph.run([(*example[:n], torch.full_like(example[n], value), *example[n + 1 :])])
        except (IndexError, RuntimeError):
            return True
        return False

    if not refuses(_LARGEST_INDEX) or refuses(0):
        return 0
    return bisect.bisect_left(range(_LARGEST_INDEX), True, key=refuses)


def _is_valid(graph: Copy, inputs: Inputs) -> bool:
    try:
        [outputs] = graph.run([inputs])
    except (IndexError, RuntimeError, AssertionError):
        return False
    return not any(np.isnan(each).any() for each in outputs)


def _resized(tensor: torch.Tensor, shape: tuple[int, ...]) -> torch.Tensor:
    resized = tensor
    for axis, size in enumerate(shape):
        resized = resized.index_select(axis, torch.arange(size) % tensor.shape[axis])
    return _like(tensor, resized)


def _like(example: torch.Tensor, values: torch.Tensor) -> torch.Tensor:
    """With the example's type and dim order."""
    return torch.empty_permuted(values.shape, example.dim_order(), dtype=example.dtype).copy_(values)


def _is_flat(tensor: torch.Tensor) -> bool:
    return bool((tensor == tensor.flatten()[:1]).all())


def _equal(one: Inputs, other: Inputs) -> bool:
    return all(map(torch.equal, one, other))


def _distinct(calls: Sequence[Inputs]) -> list[Inputs]:
    return [each for n, each in enumerate(calls) if not any(_equal(each, other) for other in calls[:n])]


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
