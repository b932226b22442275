"""Copies and runs the graphs on either side of `convert_pt2e`."""

import copy
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import torch
from torch.fx import GraphModule, Node
from torch.utils._pytree import tree_leaves

from ....formats.metrics import Array
from ..places import operator_of, place

Inputs = tuple[torch.Tensor, ...]
Change = Callable[[Node, Sequence[object], Callable[[], object]], object]
"""Gives a node's value, from its arguments or from the function that computes it."""


def is_call(node: object, verb: str) -> bool:
    return isinstance(node, Node) and node.op == "call_function" and f".{verb}_" in str(node.target)


def scales(graph: torch.fx.Graph) -> frozenset[float]:
    """The scales of the activations. They outlive copying and export, so they tell which graph this is."""
    found = (node.args[1] for node in graph.nodes if is_call(node, "quantize"))
    return frozenset(scale for scale in found if isinstance(scale, float))


def array(value: object) -> Array:
    tensor = torch.as_tensor([] if value is None else value).detach()
    return (tensor.float() if tensor.is_floating_point() else tensor).numpy().copy()


def about(node: Node) -> dict[str, str]:
    return {"name": node.name, "op": operator_of(node), **place(node)}


def _written(node: Node) -> Iterator[Node]:
    """The tensors that an operator changes in place."""
    schema = getattr(node.target, "_schema", None)
    for declared, given in zip(schema.arguments if schema else (), node.args, strict=False):
        if declared.alias_info and declared.alias_info.is_write and isinstance(given, Node):
            yield given


def _base(node: Node) -> Node:
    """The tensor of which this is a view."""
    schema = getattr(node.target, "_schema", None)
    is_view = node.target is operator.getitem or (schema and any(each.alias_info for each in schema.returns))
    return _base(node.args[0]) if is_view and isinstance(node.args[0], Node) else node


def updates(module: GraphModule) -> dict[str, list[Node]]:
    """Each buffer that a call changes, with the operators that do it."""
    found: dict[str, list[Node]] = {}
    for node in module.graph.nodes:
        for base in map(_base, _written(node)):
            if base.op == "get_attr":
                found.setdefault(str(base.target), []).append(node)
    return found


def state_of(module: GraphModule) -> dict[str, torch.Tensor]:
    return {name: operator.attrgetter(name)(module).detach().clone() for name in updates(module)}


@dataclass(frozen=True)
class Copy:
    """A graph without its observers. It shares the user's weights, and has state of its own."""

    module: GraphModule
    state: dict[str, torch.Tensor]

    def run(self, calls: Sequence[Inputs], change: Change | None = None, start: int = 0) -> list[list[Array]]:
        """The outputs of each call from number `start` on, which are those that `change` sees."""
        state = {name: value.clone() for name, value in self.state.items()}
        found = []
        with torch.no_grad():
            for n in range(0 if state else start, len(calls)):
                interpreter = _Interpreter(self.module, state, change if n >= start else None)
                outputs = interpreter.run(*(each.clone() for each in calls[n]), enable_io_processing=False)
                found += [[array(each) for each in tree_leaves(outputs)]] * (n >= start)
        return found

    def values(self, calls: Sequence[Inputs], sample: int, wanted: set[str]) -> dict[str, Array]:
        """Of the `wanted` nodes in one call."""
        kept = {}

        def keep(node: Node, _arguments: object, compute: Callable[[], object]) -> object:
            value = compute()
            if node.name in wanted and isinstance(value, torch.Tensor):
                kept[node.name] = array(value)
            return value

        self.run(calls[: sample + 1], keep, sample)
        return kept

    def tensors(self, inputs: Inputs, wanted: set[Node]) -> dict[Node, torch.Tensor]:
        """Of constant nodes, with no copy made."""
        kept = {}

        def keep(node: Node, _arguments: object, compute: Callable[[], object]) -> object:
            value = compute()
            if node in wanted:
                kept[node] = torch.as_tensor(value).detach()
            return value

        self.run([inputs], keep)
        return kept

    @property
    def operators(self) -> dict[Node, Node]:
        """Each input and each operator that varies, with the node that holds its value once quantized."""
        found = {}
        varying = {node for node in self.module.graph.find_nodes(op="get_attr") if node.target in self.state}
        for node in self.module.graph.nodes:
            if node.op == "placeholder" or not varying.isdisjoint(node.all_input_nodes):
                varying.add(node)
                rounds = is_call(node, "quantize") or is_call(node, "dequantize")
                if node.op in ("placeholder", "call_function") and not rounds:
                    rounded = (
                        last for user in node.users if is_call(user, "quantize") for last in user.users
                    )
                    found[node] = next(rounded, node)
        return found


def snapshot(module: GraphModule, initial: dict[str, torch.Tensor] | None = None) -> Copy:
    """`initial` is the state from before calibration."""
    graph = copy.deepcopy(module.graph)
    for node in list(graph.nodes):
        if node.op == "call_module" and "activation_post_process" in node.target:
            node.replace_all_uses_with(node.args[0])
            graph.erase_node(node)
        elif node.op == "call_module" and node.target == "_guards_fn":
            graph.erase_node(node)
    bare = GraphModule(module, graph)
    return Copy(bare, {name: (initial or {}).get(name, value) for name, value in state_of(bare).items()})


class _Interpreter(torch.fx.Interpreter):
    def __init__(self, module: GraphModule, state: dict[str, torch.Tensor], change: Change | None) -> None:
        super().__init__(module)
        self.extra_traceback = False
        self._state, self._change = state, change

    def run_node(self, n: Node) -> object:
        if n.op == "get_attr" and n.target in self._state:
            return self._state[str(n.target)]
        compute = partial(super().run_node, n)
        return self._change(n, self.fetch_args_kwargs_from_env(n)[0], compute) if self._change else compute()
