"""Patches to torch.fx: lazy code generation, and cheaper node creation and dead code elimination."""

import keyword
import weakref
from collections.abc import Callable, Iterable

from torch.fx import Graph, GraphModule, Node
from torch.fx import graph as fx_graph
from torch.fx.node import Argument, Target

from lowering.speed.calls import LITERALS, SEQUENCES
from lowering.speed.patch import Function

_generate = GraphModule.recompile
_GENERATED_FIELDS = ("_code", "_lineno_map", "_prologue_start")
# Pickling copies the fields straight out of the instance.
_NEED_SOURCE = ("forward", "__reduce__", "__reduce_package__", *_GENERATED_FIELDS)
_CONCRETE = LITERALS | {Node, float}


class _OnDemand:
    """A descriptor that generates the module's code when `forward` or its source is first read.

    It is set on the class that each GraphModule has to itself, so it works after the patches are removed.
    """

    def __init__(self, module: GraphModule, name: str) -> None:
        self._module = weakref.ref(module)
        self._name = name

    def __get__(self, instance: GraphModule | None, owner: type) -> object:
        module = self._module() if instance is None else instance
        assert module is not None
        _generate_now(module)
        return getattr(owner if instance is None else instance, self._name)


class _PendingCode:
    """The result of `recompile`, which pickling reads and passes ignore."""

    def __init__(self, module: GraphModule) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        return getattr(_generate_now(self._module), name)


def _generate_now(module: GraphModule) -> object:
    for name in _NEED_SOURCE:
        if isinstance(vars(type(module)).get(name), _OnDemand):
            delattr(type(module), name)
    return _generate(module)


def _has_plain_signature(graph: Graph) -> bool:
    """Whether `def forward(self, ...)` is sure to compile. Torch reports a bad signature by compiling it."""
    inputs = graph.find_nodes(op="placeholder", sort=False)
    names = ["self", *[node.target for node in inputs]]
    return (
        len(set(names)) == len(names)
        and all(name.isidentifier() and not keyword.iskeyword(name) for name in names)
        and not any(node.args for node in inputs)
    )


def _recompile(module: GraphModule) -> object:
    # Passes read the graph, never its source, and each of them asks for the source several times.
    owner = type(module)
    if owner.recompile is not GraphModule.recompile:
        return _generate(module)  # A subclass that overrides recompile, such as _LazyGraphModule.
    if not _has_plain_signature(module.graph):
        return _generate_now(module)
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


def on_demand(_original: Function) -> Function:
    return _recompile


def _is_concrete(values: Iterable[Argument]) -> bool:
    for value in values:
        if type(value) not in _CONCRETE and not (type(value) in SEQUENCES and _is_concrete(value)):  # type: ignore[arg-type]
            return False
    return True


def arguments_last(create: Callable[..., Node]) -> Callable[..., Node]:
    """Torch searches a new node's arguments for symbolic sizes to warn about, with a slow pytree walk.

    Where there are none, torch makes the node without arguments, and they are filled in afterwards.
    """

    def create_node(
        graph: Graph,
        op: str,
        target: Target,
        args: tuple[Argument, ...] | None = None,
        kwargs: dict[str, Argument] | None = None,
        name: str | None = None,
        type_expr: object = None,
    ) -> Node:
        named = kwargs or {}
        if (
            type(args) is not tuple
            or not isinstance(named, dict)
            or not _is_concrete((*args, *named.values()))
            or getattr(graph.owning_module, "_create_node_hooks", None)
        ):
            return create(graph, op, target, args, kwargs, name, type_expr)
        node = create(graph, op, target, None, None, name, type_expr)
        node._update_args_kwargs(args, named)
        return node

    return create_node


def only_with_unused_nodes(sweep: Callable[..., bool]) -> Callable[..., bool]:
    """Most passes end by asking of every node whether it has side effects. Only unused nodes can be dead."""

    def eliminate_dead_code(graph: Graph, is_impure_node: Callable[[Node], bool] | None = None) -> bool:
        unused = any(not node.users and node.op not in ("placeholder", "output") for node in graph.nodes)
        if unused or is_impure_node or has_subgraphs(graph.owning_module):
            return sweep(graph, is_impure_node)
        graph.lint()
        return False

    return eliminate_dead_code


def has_subgraphs(module: GraphModule | None) -> bool:
    return module is not None and any(isinstance(child, GraphModule) for child in module.children())
