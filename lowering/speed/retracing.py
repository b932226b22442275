"""A shorter path through ExportPass, which rebuilds and re-infers the whole graph for every pass.

Each pass still sees every call and decides what becomes of it. Only the bookkeeping around it changes.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from executorch.exir import pass_base as edge_passes
from torch._export import pass_base as torch_passes
from torch._export.pass_infra.proxy_value import ProxyValue
from torch._subclasses.fake_tensor import FakeTensor
from torch.fx import Node, Proxy, map_arg
from torch.fx import traceback as fx_traceback

from lowering.speed.calls import LITERALS, SEQUENCES, FakeResults, Irregular, is_pure, is_static
from lowering.speed.patch import replaced

# ExecuTorch's base class began as a copy of torch's, and lowering runs passes built on both.
_BASES = (
    (edge_passes._ExportPassBase, edge_passes.ProxyValue),
    (torch_passes._ExportPassBaseDeprecatedDoNotUse, ProxyValue),
)


def _unzip(values: Any, traced: Any) -> tuple[list[Any], list[Any]]:
    """The arguments of a call twice: as data to compute with, and as they will stand in the new node."""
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
            raise Irregular
    return data, inputs


def _direct_emit(emit: Callable[..., Any], traced: Any, results: FakeResults) -> Callable[..., Any]:
    def _fx(self: Any, kind: str, target: Any, args: Any, kwargs: dict[str, Any], meta: Any) -> Any:
        # With the old node's provenance in `meta`, the tracer would have nothing to add to it.
        if kind != "call_function" or not is_pure(target) or meta.data.get("val") is None:
            return emit(self, kind, target, args, kwargs, meta)
        try:
            data, inputs = _unzip(args, traced)
            named_data, named_inputs = _unzip(kwargs.values(), traced)
        except Irregular:
            return emit(self, kind, target, args, kwargs, meta)
        mode = self.fake_tensor_mode
        if not is_plain(meta.data["val"]):
            return emit(self, kind, target, args, kwargs, meta)
        value = results.of(target, data, dict(zip(kwargs, named_data, strict=True)), mode)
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
        node.meta.update({key: current[key] for key in _INHERITED if key in current})
        node.meta.update(meta.data)
        if type(value) is FakeTensor:
            node.meta.update(val=value, tensor_meta=None)
        else:
            self.tracer.set_metadata(node, value)
        return traced(value, Proxy(node, self.tracer))

    return _fx


_INHERITED = ("stack_trace", *torch.fx.proxy._COPY_META_FIELDS)


def is_plain(value: object) -> bool:
    return not value._has_symbolic_sizes_strides if type(value) is FakeTensor else is_static(value)


def _run_node(self: Any, node: Node) -> Any:
    # The original formats every node in full, in case an error message should need it.
    self.node = node
    self.callback.node_debug_str = node.name
    fetch = self.env.__getitem__
    with fx_traceback.set_current_meta(node, f"Interpreter_{type(self).__name__}"):
        return getattr(self, node.op)(node.target, map_arg(node.args, fetch), map_arg(node.kwargs, fetch))


@contextmanager
def patches() -> Iterator[None]:
    results = FakeResults()
    with ExitStack() as stack:
        for base, traced in _BASES:
            stack.enter_context(replaced(base, "_fx", _direct_emit(base._fx, traced, results)))
            stack.enter_context(replaced(base.ExportInterpreter, "run_node", _run_node))
        yield
