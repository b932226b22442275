"""Subgraphs that run alone: cut from a graph with the values that reached them, and then made smaller."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import torch
from torch.fx import Graph, GraphModule, Node
from torch.utils._pytree import tree_leaves

from ..recorder.accuracy import graphs
from ..recorder.accuracy.graphs import Copy, Inputs, is_call

_TAKE_SIZES = ("view", "reshape", "expand", "norm", "full", "zeros", "ones", "slice", "split", "unflatten")


def rounds(node: object) -> bool:
    return is_call(node, "quantize") or is_call(node, "dequantize")


def _is_operator(node: Node) -> bool:
    works = node.op == "call_function" and not rounds(node) and node.target is not operator.getitem
    return works and "_assert" not in str(node.target)


@dataclass(frozen=True)
class Piece:
    graph: Copy
    calls: Sequence[Inputs]
    seeded: frozenset[str] = frozenset()
    """The tensors that hold nothing of the user's."""

    @property
    def operators(self) -> list[Node]:
        return list(filter(_is_operator, self.graph.module.graph.nodes))

    @property
    def inputs(self) -> list[Node]:
        return list(self.graph.module.graph.find_nodes(op="placeholder"))

    @property
    def stored(self) -> dict[str, torch.Tensor]:
        """Weights, constants, and state as it starts."""
        names = (str(node.target) for node in self.graph.module.graph.find_nodes(op="get_attr"))
        return {
            name: self.graph.state.get(name, operator.attrgetter(name)(self.graph.module)) for name in names
        }

    @property
    def tensors(self) -> dict[str, list[torch.Tensor]]:
        """Each input in every call, and each stored tensor."""
        given = {node.name: [call[n] for call in self.calls] for n, node in enumerate(self.inputs)}
        return given | {name: [value] for name, value in self.stored.items()}

    @property
    def data(self) -> list[str]:
        """The names of its tensors, apart from single constants, scales and zero points."""
        nodes = self.graph.module.graph.nodes
        scales = {each.target for node in nodes if rounds(node) for each in node.all_input_nodes[1:]}
        stored = [name for name, value in self.stored.items() if value.numel() > 1 and name not in scales]
        return [*(node.name for node in self.inputs), *stored]

    def changed(
        self, change: Callable[[str, torch.Tensor], torch.Tensor], sizes: Mapping[int, int] | None = None
    ) -> "Piece":
        """With other tensors and, where a reshape or the like names a size, other `sizes`."""
        graph = Graph()
        graph.output(graph.graph_copy(self.graph.module.graph, {}))
        for node in graph.nodes:
            if sizes and any(word in str(node.target) for word in _TAKE_SIZES):
                node.args = torch.fx.node.map_aggregate(
                    node.args, lambda each: sizes.get(each, each) if type(each) is int else each
                )
        stored = {name: change(name, value) for name, value in self.stored.items()}
        names = [node.name for node in self.inputs]
        calls = [tuple(map(change, names, call)) for call in self.calls]
        return replace(self, graph=graphs.snapshot(GraphModule(stored, graph)), calls=calls)


def cut(piece: Piece, kept: Collection[str]) -> Piece:
    """The operators with these names, each with the rounding of its inputs and its result."""
    old = piece.graph.module.graph
    inside = {node for node in piece.operators if node.name in kept}
    for node in old.nodes:
        follows = node.target is operator.getitem or rounds(node)
        # Only the first rounding is the operator's own. A second one converts for the next operator.
        converts = is_call(node, "quantize") and rounds(node.args[0])
        if follows and node.args[0] in inside and not converts:
            inside.add(node)
    needed, border = set(inside), set[Node]()
    for node in reversed(old.nodes):
        for given in node.all_input_nodes if node in needed else ():
            (needed if given in inside or rounds(given) else border).add(given)

    values, new = _values(piece, border), Graph()
    written = {name for name, nodes in graphs.updates(piece.graph.module).items() if inside & set(nodes)}
    varying = piece.graph.operators
    stored: dict[str, object] = {}
    copies: dict[Node, object] = {}
    columns = []
    for node in (node for node in old.nodes if node in border):
        first = values[node][0]
        if not isinstance(first, torch.Tensor):
            copies[node] = first
        elif node in varying or (node.target in piece.graph.state and node.target not in written):
            copies[node] = _named(new.placeholder(node.name), node, first)
            # Inside a graph QNN has its own layout. Only the caller's tensors keep theirs.
            columns.append([x if node.op == "placeholder" else x.contiguous() for x in values[node]])  # type: ignore[attr-defined]
    for node in old.nodes:
        if node in border and node not in copies:
            name = node.name + "_value" * hasattr(piece.graph.module.__class__, node.name)
            stored[name] = values[node][0]
            copies[node] = _named(new.get_attr(name), node, stored[name])
        elif node in needed:
            copies[node] = new.node_copy(node, copies.__getitem__)  # type: ignore[arg-type]
            copies[node].name = node.name  # type: ignore[attr-defined]
    new.output(tuple(copies[node] for node in _results(old, inside, needed)))  # type: ignore[misc]
    for node in reversed(new.nodes):
        if rounds(node) and not node.users:
            new.erase_node(node)
    calls = list(zip(*columns, strict=True)) or [()] * len(piece.calls)
    return Piece(graphs.snapshot(GraphModule(stored, new)), calls)


def bypassed(piece: Piece, name: str) -> Piece:
    """Without an operator, whose readers get its first input of the same shape. Raises if it has none."""
    copy = Piece(graphs.snapshot(piece.graph.module, piece.graph.state), piece.calls)
    [node] = (each for each in copy.operators if each.name == name)
    values, result = _values(copy, [node, *node.all_input_nodes]), copy.graph.operators[node]
    kinds = {each: (x.shape, x.dtype) for each, [x, *_] in values.items() if isinstance(x, torch.Tensor)}
    given = next(each for each in node.all_input_nodes if kinds.get(each) == kinds[node])
    for each in result.all_input_nodes[0].users if result is not node else [node]:
        each.replace_all_uses_with(given)
    copy.graph.module.graph.eliminate_dead_code()
    return cut(copy, [each.name for each in copy.operators if each is not node])


def _named(new: Node, old: Node, value: object) -> Node:
    new.name, new.meta["val"] = old.name, value
    return new


def _results(graph: Graph, inside: set[Node], needed: set[Node]) -> list[Node]:
    """The tensors that the rest of the graph reads. Of those that are rounded alike, one."""
    found: dict[object, Node] = {}
    for node in graph.nodes:
        used = any(user not in needed and "_assert" not in str(user.target) for user in node.users)
        is_tensor = len(tree_leaves(node.meta.get("val", 0))) == 1
        if node in inside and is_tensor and (used or not node.users) and not is_call(node, "quantize"):
            found.setdefault(node.args[0] if rounds(node) else node, node)
    return list(found.values())


def _values(piece: Piece, wanted: Collection[Node]) -> dict[Node, list[object]]:
    """In each call. State has only its first value, unless the piece does not write it."""
    found: dict[Node, list[object]] = {node: [] for node in wanted}
    state = {name: value.clone() for name, value in piece.graph.state.items()}

    class Keeping(torch.fx.Interpreter):
        def run_node(self, n: Node) -> object:
            value = state[str(n.target)] if n.op == "get_attr" and n.target in state else super().run_node(n)
            if n in found:
                is_weight = n.op == "get_attr" and n.target not in state
                found[n].append(value.detach().clone() if torch.is_tensor(value) and not is_weight else value)
            return value

    with torch.no_grad():
        for call in piece.calls:
            Keeping(piece.graph.module).run(*(each.clone() for each in call), enable_io_processing=False)
    return found


def resized(piece: Piece, size: int, to: int, axis: int | None = None) -> Piece:
    """Every axis of that size is cut. With `axis`, only that one of each input."""
    inputs = {node.name for node in piece.inputs}

    def shortened(name: str, tensor: torch.Tensor) -> torch.Tensor:
        kept = tensor
        for n, length in enumerate(tensor.shape):
            if length == size and (axis is None or (n == axis and name in inputs)):
                kept = kept.narrow(n, 0, to)
        return torch.empty_permuted(kept.shape, tensor.dim_order(), dtype=kept.dtype).copy_(kept.detach())

    return piece.changed(shortened, {size: to} if axis is None else None)


def seeded(piece: Piece, names: Collection[str]) -> Piece:
    """These tensors keep their type, shape and range, and nothing else."""
    random = torch.Generator().manual_seed(0)

    def drawn(name: str, tensor: torch.Tensor) -> torch.Tensor:
        if name not in names or not tensor.numel():
            return tensor
        real = tensor.detach().double().nan_to_num(0, 0, 0)
        least, span = real.min(), real.max() - real.min()
        # A tensor of one value would keep it.
        least, span = (least, span) if span else (torch.minimum(least, least / 2), least.abs() / 2)
        span = span + (not tensor.is_floating_point())
        values = least + span * torch.rand(tensor.shape, generator=random, dtype=torch.float64)
        return torch.empty_like(tensor).copy_(values if tensor.is_floating_point() else values.floor())

    made = piece.changed(drawn)
    pairs = {name: zip(piece.tensors[name], made.tensors[name], strict=True) for name in names}
    # Zeros tell nothing of anyone's data.
    other = {name for name in names if not any(old.any() and old.equal(new) for old, new in pairs[name])}
    return replace(made, seeded=piece.seeded | other)
