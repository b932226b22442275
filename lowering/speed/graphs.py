"""Cheaper upkeep of FX graphs: source code on demand, and nodes made without needless checks."""

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from torch.fx import Graph, GraphModule, Node
from torch.fx import graph as fx_graph

from lowering.speed.patch import replaced

_generate = GraphModule.recompile
_GENERATED_FIELDS = ("_code", "_lineno_map", "_prologue_start")


class _OnDemand:
    """Stands in for something that `recompile` produces, and has it produced when it is first read.

    Every GraphModule has a class of its own, which is where this sits. It needs no patch to be in place,
    so a module stays usable afterwards.
    """

    def __init__(self, module: GraphModule, name: str) -> None:
        self._module = weakref.ref(module)
        self._name = name

    def __get__(self, instance: GraphModule | None, owner: type) -> object:
        module = self._module() if instance is None else instance
        assert module is not None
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
        for name in ("forward", *_GENERATED_FIELDS):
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


@contextmanager
def patches() -> Iterator[None]:
    with (
        replaced(GraphModule, "recompile", _recompile),
        replaced(Graph, "create_node", _create_node),
        replaced(fx_graph, "_snake_case", cache(fx_graph._snake_case)),
    ):
        yield
