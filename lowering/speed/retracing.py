"""A shorter path through ExportPass, which rebuilds and re-infers the whole graph for every pass.

Each pass still decides what becomes of every call. Only the bookkeeping around it changes.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

import torch
from executorch.exir import pass_base as edge_passes
from executorch.exir import passes
from torch._subclasses.fake_tensor import FakeTensor
from torch.fx import GraphModule, Node, Proxy, map_arg
from torch.fx import traceback as fx_traceback
from torch.fx.experimental.symbolic_shapes import compute_unbacked_bindings
from torch.fx.node import Argument
from torch.fx.passes.infra.pass_base import PassResult
from torch.types import py_sym_types

from lowering.speed.calls import LITERALS, SEQUENCES, FakeResults, Unsupported, is_pure, is_static
from lowering.speed.graphs import has_subgraphs
from lowering.speed.patch import Function
from lowering.speed.programs import TRACED_FIELDS
from lowering.speed.scope import disabled


def _unzip(values: Iterable[Any], traced: type) -> tuple[list[object], list[Argument]]:
    """The arguments of a call twice: as data to compute with, and as the arguments of the new node."""
    data, inputs = [], []
    for value in values:
        kind = type(value)
        if kind is traced:
            data.append(value.data)
            inputs.append(value.node)
        elif kind in LITERALS or kind is float:
            data.append(value)
            inputs.append(value)
        elif kind in SEQUENCES:
            inner_data, inner_inputs = _unzip(value, traced)
            data.append(kind(inner_data))
            inputs.append(kind(inner_inputs))
        else:
            raise Unsupported
    return data, inputs


# ExecuTorch's base class began as a copy of torch's, and lowering runs passes built on both.
def emitting_edge_nodes(emit: Function) -> Function:
    return _direct_emit(emit, edge_passes.ProxyValue)


def emitting_torch_nodes(emit: Function) -> Function:
    from torch._export.pass_infra.proxy_value import ProxyValue

    return _direct_emit(emit, ProxyValue)


def _direct_emit(emit: Function, traced: type) -> Function:
    results = FakeResults()

    def _fx(
        self: edge_passes.ExportPass,
        kind: str,
        target: torch._ops.OpOverload,
        args: tuple[object, ...],
        kwargs: dict[str, object],
        meta: edge_passes.NodeMetadata,
    ) -> object:
        # Symbolic results are left to the original, which tracks their unbacked symbols.
        if kind != "call_function" or not is_pure(target) or not _is_plain(meta.data.get("val")):
            return emit(self, kind, target, args, kwargs, meta)
        try:
            if type(args) is not tuple or not isinstance(kwargs, dict):
                raise Unsupported
            data, inputs = _unzip(args, traced)
            named_data, named_inputs = _unzip(kwargs.values(), traced)
        except Unsupported:
            return emit(self, kind, target, args, kwargs, meta)
        value = results.of(target, data, dict(zip(kwargs, named_data, strict=True)), self.fake_tensor_mode)
        graph = self.tracer.graph
        name = target.overloadpacket.__name__ if isinstance(target, torch._ops.OpOverload) else target
        node = graph.create_node(
            kind,
            target,
            tuple(inputs),
            dict(zip(kwargs, named_inputs, strict=True)),
            graph._target_to_str(name),
        )
        current = fx_traceback.get_current_meta()
        node.meta.update({key: current[key] for key in TRACED_FIELDS if key in current})
        node.meta.update(meta.data)
        if not _is_plain(value) and (
            symbols := compute_unbacked_bindings(self.fake_tensor_mode.shape_env, value)
        ):
            node.meta["unbacked_bindings"] = symbols
        if type(value) is FakeTensor:
            node.meta.update(val=value, tensor_meta=None)
        else:
            self.tracer.set_metadata(node, value)
        return traced(value, Proxy(node, self.tracer))

    return _fx


def _is_plain(value: object) -> bool:
    if type(value) is FakeTensor:
        return not value._has_symbolic_sizes_strides
    return value is not None and is_static(value)


def unless_reshaping_in_place(call: Callable[..., PassResult]) -> Callable[..., PassResult]:
    """Equivalent calls share one fake result, and an operator such as `t_` would reshape it for all."""

    def call_submodule(self: object, graph_module: GraphModule, inputs: object) -> PassResult:
        targets = {node.target for node in graph_module.graph.nodes if node.op == "call_function"}
        if any(torch.Tag.inplace_view in getattr(target, "tags", ()) for target in targets):
            with disabled():
                return call(self, graph_module, inputs)
        return call(self, graph_module, inputs)

    return call_submodule


def _run_node(self: edge_passes.ExportPass.ExportInterpreter, node: Node) -> object:
    # The original formats every node in full, in case an error message should need it.
    self.node = node
    self.callback.node_debug_str = node.name
    fetch = self.env.__getitem__
    with fx_traceback.set_current_meta(node, f"Interpreter_{type(self).__name__}"):
        return getattr(self, node.op)(node.target, map_arg(node.args, fetch), map_arg(node.kwargs, fetch))


def without_formatting(_original: Function) -> Function:
    return _run_node


def _passes_number_as_tensor(node: Node) -> bool:
    schema = node.target._schema.arguments  # type: ignore[union-attr]
    given = {parameter.name: value for parameter, value in zip(schema, node.args, strict=False)} | node.kwargs
    return any(
        isinstance(given.get(parameter.name), int | float) and isinstance(parameter.type, torch.TensorType)
        for parameter in schema
    )


# The only operator calls that each of these passes rewrites. They run between two other retracings,
# so where one has nothing to rewrite, it would return an unchanged copy of the graph.
_REWRITES: dict[str, Callable[[Node], bool]] = {
    "NormalizeTransposePass": lambda node: node.target is torch.ops.aten.t.default,
    "ReplaceBrokenOpsWithFunctionalOpsPass": lambda node: getattr(node.target, "is_view", False),
    "ScalarToTensorPass": _passes_number_as_tensor,
    "SymToTensorPass": lambda node: any(
        isinstance(operand.meta.get("val"), py_sym_types) for operand in node.all_input_nodes
    ),
}


def unless_idle(call: Callable[..., PassResult]) -> Callable[..., PassResult]:
    by_class = {getattr(passes, name): rewrites for name, rewrites in _REWRITES.items()}

    def checked(self: object, module: GraphModule) -> PassResult:
        rewrites = by_class.get(type(self))
        if rewrites is None or has_subgraphs(module):
            return call(self, module)
        for node in module.graph.nodes:
            is_inert = node.op in ("placeholder", "get_attr", "output") or node.target is operator.getitem
            if not is_inert and (not isinstance(node.target, torch._ops.OpOverload) or rewrites(node)):
                return call(self, module)
        return PassResult(module, False)

    return checked
