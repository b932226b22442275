"""Cheaper upkeep of FX graphs: source code on demand, and nodes made without needless checks."""

import weakref
from collections.abc import Callable
from functools import cache
from typing import Any

from torch.fx import Graph, GraphModule, Node
from torch.fx import graph as fx_graph

from lowering.speed.patch import Patch

_generate = GraphModule.recompile
_GENERATED_FIELDS = ("_code", "_lineno_map", "_prologue_start")
# Pickling copies the fields straight out of the instance.
_NEED_SOURCE = ("forward", "__reduce__", "__reduce_package__", *_GENERATED_FIELDS)


class _OnDemand:
    """Stands in for something that needs a module's source, and has that generated when it is first read.

    Every GraphModule has a class of its own, which is where this sits. It needs no patch to be in place,
    so a module stays usable afterwards.
    """

    def __init__(self, module: GraphModule, name: str) -> None:
        self._module = weakref.ref(module)
        self._name = name

    def __get__(self, instance: GraphModule | None, owner: type) -> object:
        module = self._module() if instance is None else instance
        assert module is not None
        for name in _NEED_SOURCE:
            if isinstance(vars(type(module)).get(name), _OnDemand):
                delattr(type(module), name)
        _generate(module)
        return getattr(owner if instance is None else instance, self._name)


class _PendingCode:
    """The result of `recompile`, which pickling reads and passes ignore."""

    def __init__(self, module: GraphModule) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        return getattr(_generate(self._module), name)


def _recompile(module: GraphModule) -> object:
    # Passes read the graph, never its source, and each of them asks for the source several times.
    owner = type(module)
    if owner.recompile is not _recompile:
        return _generate(module)  # A subclass with its own idea of when to generate.
    codegen = module.graph._codegen
    if isinstance(codegen, fx_graph._PyTreeCodeGen):
        module._in_spec = codegen.pytree_info.in_spec
        module._out_spec = codegen.pytree_info.out_spec
    if not isinstance(vars(owner).get("forward"), _OnDemand):
        for name in _NEED_SOURCE:
            setattr(owner, name, _OnDemand(module, name))
    for name in _GENERATED_FIELDS:
        vars(module).pop(name, None)
    module._recompile_submodules()
    return _PendingCode(module)


def _create_node(
    graph: Graph,
    op: str,
    target: Callable[..., Any] | str,
    args: tuple[Any, ...] | None = None,
    kwargs: dict[str, Any] | None = None,
    name: str | None = None,
    type_expr: object = None,
) -> Node:
    # Torch's version spends most of its time searching the arguments for something to warn about.
    names = graph._graph_namespace
    name = names.create_name(graph._target_to_str(target) if name is None else name, None)
    node = Node(graph, name, op, target, args or (), kwargs or {}, type_expr)
    for hook in getattr(graph.owning_module, "_create_node_hooks", ()):
        hook(node)
    names.associate_name_with_obj(name, node)
    graph._insert(node)
    graph._find_nodes_lookup_table.insert(node)
    graph._len += 1
    return node


def _sweeping_if_needed(sweep: Callable[..., bool]) -> Callable[..., bool]:
    """Most passes end by asking of every node whether it has side effects. Only unused nodes can be dead."""

    def eliminate_dead_code(graph: Graph, is_impure_node: Callable[[Node], bool] | None = None) -> bool:
        unused = any(not node.users and node.op not in ("placeholder", "output") for node in graph.nodes)
        return (unused or has_subgraphs(graph.owning_module)) and sweep(graph, is_impure_node)

    return eliminate_dead_code


def has_subgraphs(module: GraphModule | None) -> bool:
    return module is not None and any(isinstance(child, GraphModule) for child in module.children())


def patches() -> list[Patch]:
    return [
        (GraphModule, "recompile", _recompile),
        (Graph, "create_node", _create_node),
        (Graph, "eliminate_dead_code", _sweeping_if_needed(Graph.eliminate_dead_code)),
        (fx_graph, "_snake_case", cache(fx_graph._snake_case)),
    ]
