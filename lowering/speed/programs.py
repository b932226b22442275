"""Helpers for building an ExportedProgram without tracing, from a module or from another program."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

import torch
from torch._export.utils import placeholder_prefixes
from torch._export.verifier import SpecViolationError
from torch.export import ExportedProgram, _trace
from torch.export.graph_signature import InputKind, OutputKind, OutputSpec, TensorArgument
from torch.fx import Graph, Node
from torch.fx.proxy import _COPY_META_FIELDS
from torch.fx.traceback import NodeSource, NodeSourceAction

from lowering.speed.calls import Unsupported

TRACED_FIELDS = ("stack_trace", *_COPY_META_FIELDS)
_STATE_FIELDS = tuple(key for key in _COPY_META_FIELDS if key not in ("custom", "nn_module_stack"))


def inherited_meta(node: Node) -> dict[str, object]:
    """The metadata that tracing hands from `node` to the nodes that it becomes."""
    meta = {key: node.meta[key] for key in TRACED_FIELDS if key in node.meta}
    meta["from_node"] = [NodeSource(node, "Interpreter_PropagateUnbackedSymInts", NodeSourceAction.CREATE)]
    return meta


def copy_meta_to_weights(node: Node, state: Mapping[Node, Node]) -> None:
    """Export gives a weight's placeholder the meta of its last user, and get_source_partitions reads it."""
    for operand in node.all_input_nodes:
        if operand in state:
            state[operand].meta.update({key: node.meta[key] for key in _STATE_FIELDS if key in node.meta})


def in_module_order(paths: Iterable[str], last: Collection[str] = ()) -> list[str]:
    """The order in which a module lists attributes that were given to it in the order of `paths`.

    Those in `last` come after their siblings.
    """
    first_seen: dict[tuple[str, ...], int] = {}

    def position(path: str) -> tuple[list[int], bool]:
        modules = tuple(path.split(".")[:-1])
        parents = (modules[: depth + 1] for depth in range(len(modules)))
        return [first_seen.setdefault(parent, len(first_seen)) for parent in parents], path in last

    positions = {path: position(path) for path in paths}
    return sorted(positions, key=positions.__getitem__)


def placeholder_name(kind: InputKind, path: str) -> str:
    if path.startswith(("self_", "L__self___")):
        raise Unsupported
    return placeholder_prefixes[kind] + re.sub("[^a-z0-9]", "_", path.lower())


def add_input(graph: Graph, name: str) -> Node:
    """A placeholder with exactly this name, as export makes it, even if the name shadows a builtin."""
    if name in graph._graph_namespace._used_names:
        raise Unsupported  # Export renames clashing inputs by its own rules.
    node = graph.placeholder(name)
    node.name = name
    graph._graph_namespace._used_names.add(name)
    return node


def verified(program: ExportedProgram) -> ExportedProgram:
    """Make the checks that export makes in addition to the program's own verifiers."""
    try:
        _trace._verify_nn_module_stack(program.graph_module)
        _trace._verify_stack_trace(program.graph_module)
        _trace._verify_placeholder_names(program.graph_module, program.graph_signature)
    except SpecViolationError as error:
        raise Unsupported from error  # Torch's own tracing either repairs the metadata or reports it.
    return program


def finish(graph: Graph, results: Sequence[object]) -> list[OutputSpec]:
    """End `graph` by returning `results`."""
    nodes = [node for node in results if isinstance(node, Node) and torch.is_tensor(node.meta["val"])]
    if len(nodes) < len(results):
        raise Unsupported
    graph.output(tuple(nodes))
    return [OutputSpec(OutputKind.USER_OUTPUT, TensorArgument(node.name), None) for node in nodes]
