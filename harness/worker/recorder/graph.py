"""Describes an edge program, after the QNN passes, as a list of nodes."""

from collections.abc import Mapping
from typing import Any

import torch

from ...formats.sketch import project
from .places import operator_of, place, stored
from .plain import digest, plain, tensor_type

# What the QNN passes leave on a node for the op builders to read.
_MARKS = ("q_tensor_io", "axis_order", "bypass_node", "fallback_node", "layout_change", "orig_dtype")
_LARGE = 1000.5


def describe(program: torch.export.ExportedProgram, names: Mapping[str, str]) -> list[dict[str, object]]:
    """`names` has the model's own name for a weight, by node."""
    weights = {name: value for name, (_, value) in stored(program).items()}
    partitions: dict[str, int] = {}
    nodes = []
    for prefix, module in program.graph_module.named_modules():
        if not isinstance(module, torch.fx.GraphModule):
            continue
        for node in module.graph.nodes:
            weight = None if prefix else weights.get(node.name)
            if node.op == "get_attr":
                weight = torch.fx.graph_module._get_attr(module, str(node.target))
            entry = _node(node, weight)
            if tag := node.meta.get("delegation_tag"):
                entry["partition"] = partitions.setdefault(tag, len(partitions))
            if prefix:
                entry["scope"] = prefix
            elif node.name in names:
                entry["parameter"] = names[node.name]
            nodes.append(entry)
    return nodes


def _node(node: torch.fx.Node, weight: object) -> dict[str, object]:
    meta = node.meta
    entry: dict[str, object] = {"name": node.name, "op": operator_of(node)}
    if isinstance(weight, torch.Tensor):
        entry.update(op="weight", weight=digest(weight), summary=_summary(weight, meta.get("quant_attrs")))
    if node.op != "output":
        entry["type"] = tensor_type(meta.get("val"))
    if node.args or node.kwargs:
        entry["args"] = plain([*node.args, *([node.kwargs] if node.kwargs else [])])
    if attributes := meta.get("quant_attrs"):
        entry["encoding"] = _encoding(attributes)
    if requantize := meta.get("requantize"):
        entry["requantize"] = [_encoding(attributes) for attributes in requantize.values()]
    entry.update({mark: plain(meta[mark]) for mark in _MARKS if mark in meta})
    return entry | place(node)


def _summary(weight: torch.Tensor, attributes: dict[str, Any] | None) -> list[float]:
    """The norm of the dequantized weight, its quantization step, and three projections."""
    values = torch.view_as_real(weight.detach()) if weight.is_complex() else weight.detach()
    step = 0.0
    if attributes and not values.is_floating_point() and values.numel():
        given = {key: value for key, value in attributes.items() if value is not None}
        scales = torch.as_tensor(given.get("scales", given.get("scale", 1.0))).reshape(-1, 1)
        zeros = torch.as_tensor(given.get("zero_points", given.get("zero_point", 0))).reshape(-1, 1)
        if values.dim() and scales.numel() > 1:
            values = values.movedim(given.get("axis", 0), 0)
        if values.numel() % scales.numel() == 0 and zeros.numel() in (1, scales.numel()):
            values = (values.reshape(scales.numel(), -1).float() - zeros) * scales
            step = scales.double().square().mean().sqrt().item()
    values = values.float().nan_to_num()
    parts = [(values, step)]
    if (weight.is_floating_point() or step) and (large := values.abs() > _LARGE).any():
        # A mask's entries would hide any change to the values beside them, so they are summarized apart.
        logarithms = torch.where(large, values.sign() * values.abs().log(), 0)
        parts = [(values.masked_fill(large, 0), step), (logarithms, step / _LARGE)]
    norms = [torch.linalg.vector_norm(part, dtype=torch.float64).item() for part, _ in parts]
    return [
        x
        for norm, (part, size) in zip(norms, parts, strict=True)
        for x in (norm, size, *project(part.numpy(), 3))
    ]


def _encoding(attributes: dict[str, object]) -> dict[str, object]:
    encoding = {key: plain(value) for key, value in attributes.items() if value is not None}
    scales = attributes.get("scales", attributes.get("scale"))
    if isinstance(scales, torch.Tensor):
        # A digest says that scales changed; their mean says by how much.
        encoding.update(scales=plain(scales), scale=plain(scales.double().mean().item()))
    return encoding
