"""In-place operators that ExecuTorch gets wrong without a word, and the same program without them."""

from collections.abc import Iterator

import torch
from torch.export import ExportedProgram
from torch.fx import Graph, Node
from torch.multiprocessing.reductions import StorageWeakRef
from torch.utils._pytree import tree_leaves

_ADDITIONS = ("aten::add_", "aten::sub_")


def made_safe(program: ExportedProgram, *, quantizing: bool) -> ExportedProgram:
    """Any other program stays as it is, and so keeps ExecuTorch's bytes."""
    return program.run_decompositions({}) if misread(program.graph, quantizing=quantizing) else program


def misread(graph: Graph, *, quantizing: bool) -> Node | None:
    """The first such operator."""
    writes = {node: written for node in graph.nodes if (written := list(_written(node)))}
    found = filter(_has_alpha, writes)
    return next(found, None) or (_read_through_an_alias(graph, writes) if quantizing and writes else None)


def _written(node: Node) -> Iterator[Node]:
    if isinstance(node.target, torch._ops.OpOverload) and node.target._schema.is_mutable:
        for index, parameter in enumerate(node.target._schema.arguments):
            if parameter.alias_info and parameter.alias_info.is_write:
                given = node.args[index] if index < len(node.args) else node.kwargs.get(parameter.name)
                yield from (each for each in tree_leaves(given) if isinstance(each, Node))


def _has_alpha(node: Node) -> bool:
    """QNN has no `alpha`, and ExecuTorch multiplies it in only for the forms that write nothing."""
    alpha = node.kwargs.get("alpha", node.args[2] if len(node.args) > 2 else 1)
    return bool(node.target._schema.name in _ADDITIONS and alpha != 1)  # type: ignore[union-attr]


def _read_through_an_alias(graph: Graph, writes: dict[Node, list[Node]]) -> Node | None:
    """Quantizing puts a copy between any two operators, so a write reaches only its own node's users."""
    position: dict[Node, int] = {node: index for index, node in enumerate(graph.nodes)}
    earlier: dict[StorageWeakRef, list[Node]] = {}
    for node in position:
        for written in writes.get(node, ()):
            for alias in (each for memory in _memory(written) for each in earlier.get(memory, ())):
                outlives_the_call = alias.op != "call_function" and alias is not written
                if outlives_the_call or any(position[user] > position[node] for user in alias.users):
                    return node
        for memory in _memory(node):
            earlier.setdefault(memory, []).append(node)
    return None


def _memory(node: Node) -> set[StorageWeakRef]:
    values = tree_leaves(node.meta.get("val"))
    return {StorageWeakRef(each.untyped_storage()) for each in values if isinstance(each, torch.Tensor)}
