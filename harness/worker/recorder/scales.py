"""Counts every scale in a graph, and finds those that are zero, negative or not finite."""

from collections.abc import Iterator, Mapping

import torch
from torch.export import ExportedProgram
from torch.fx import Node

from .places import operator_of, place, stored

_Encoding = Mapping[str, object]


def census(program: ExportedProgram, names: Mapping[str, str]) -> dict[str, object]:
    weights = {name: value for name, (_, value) in stored(program).items()}
    total, bad = 0, {}
    for node, encoding in _encodings(program, weights):
        given = _first(encoding, "scales", "scale", "weight_scales")
        if not isinstance(given, torch.Tensor | float):
            continue
        # QNN holds scales as float32, in which a tiny one is zero.
        scales = torch.as_tensor(given).detach().float().flatten()
        total += scales.numel()
        finite, zero = scales.isfinite(), scales == 0
        if zero.any() and scales.numel() > 1 and node.name in weights:
            zero &= ~_pruned(weights[node.name], encoding, scales.numel())
        wrong = {"zero": zero, "negative": finite & (scales < 0), "not_finite": ~finite}
        if counts := {kind: int(found.sum()) for kind, found in wrong.items() if found.any()}:
            about = {"node": node.name, "parameter": names.get(node.name, ""), "of": scales.numel()}
            bad[node] = about | counts | place(node)
    return {"count": total, "bad": list(bad.values())}


def _encodings(
    program: ExportedProgram, weights: Mapping[str, torch.Tensor]
) -> Iterator[tuple[Node, _Encoding]]:
    for module in program.graph_module.modules():
        for node in module.graph.nodes if isinstance(module, torch.fx.GraphModule) else ():
            if attributes := node.meta.get("quant_attrs"):
                yield node, attributes
            yield from ((node, each) for each in node.meta.get("requantize", {}).values())
            # Where QNN's passes did not run, or do not know the operator, only its arguments hold the scales.
            schema, source = getattr(node.target, "_schema", None), next(iter(node.args), None)
            if schema and "quantize" in operator_of(node) and isinstance(source, Node):
                is_counted = source.meta.get("quant_attrs") or operator_of(source).count(".quantize_")
                if not is_counted:
                    given = zip((each.name for each in schema.arguments), node.args, strict=False)
                    yield source, {key: weights.get(x.name) if isinstance(x, Node) else x for key, x in given}


def _first(encoding: _Encoding, *keys: str) -> object:
    return next((encoding[key] for key in keys if encoding.get(key) is not None), None)


def _pruned(weight: torch.Tensor, encoding: _Encoding, groups: int) -> torch.Tensor:
    """Which channels or blocks hold nothing but their zero point. They are zero on any scale."""
    block, axis = encoding.get("block_size"), encoding.get("axis")
    values = weight.detach()
    if isinstance(block, list | tuple) and len(block) == values.dim():
        pairs = [n for length, size in zip(values.shape, block, strict=True) for n in (length // size, size)]
        values = values.reshape(pairs).permute(*range(0, len(pairs), 2), *range(1, len(pairs), 2))
    elif isinstance(axis, int):
        values = values.movedim(axis, 0)
    points = _first(encoding, "zero_points", "zero_point", "weight_zero_points")
    zeros = points.reshape(-1, 1) if isinstance(points, torch.Tensor) else torch.zeros(1, 1)
    if values.numel() % groups or len(zeros) not in (1, groups):
        return torch.zeros(groups, dtype=torch.bool)
    return (values.reshape(groups, -1).float() == zeros).all(1)
