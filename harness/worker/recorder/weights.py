"""Follows the names of a model's weights through QNN's passes, which replace some weights by new ones."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import torch
from torch.export import ExportedProgram
from torch.fx import Node

from .places import operator_of, place, stored
from .plain import digest

K = TypeVar("K")
# What export, convert_pt2e and the passes call the tensors that they make.
_GENERATED = re.compile(
    r"(_frozen_param|_?lifted_tensor|_\w*(tensor|param)_constant|_scale_?\d|_zero_point_?\d)\w*"
)
_SAMPLES = 1024
_ROLES = {1: "weight", 2: "bias"}


def own_name(target: str) -> str:
    """Empty for a tensor that the user never named."""
    return "" if _GENERATED.fullmatch(target.rpartition(".")[2]) else target


def _sampled(tensor: torch.Tensor) -> torch.Tensor:
    if type(tensor) not in (torch.Tensor, torch.nn.Parameter) or tensor.is_meta or tensor.is_sparse:
        return torch.empty(0)
    # An odd step visits every column of a weight whose rows are a power of two long.
    return tensor.detach().reshape(-1)[:: tensor.numel() // _SAMPLES | 1]


def sample(tensor: torch.Tensor) -> str:
    """Recognizes a tensor after a copy or a reshape, without reading all of it."""
    values = _sampled(tensor)
    return f"{tensor.dtype} {tensor.numel()} {digest(values) if values.numel() else ''}"


def unambiguous(pairs: Iterable[tuple[K, str]]) -> dict[K, str]:
    names = defaultdict(set)
    for key, name in pairs:
        names[key].add(name)
    return {key: name for key, (name, *others) in names.items() if not others}


def computed_from(node: Node, name_of: Callable[[Node], str]) -> str:
    """The name of the one named weight that a constant is computed from."""
    names, seen, waiting = set(), {node}, [node]
    while waiting:
        current = waiting.pop()
        names.add(name_of(current) if current.op == "get_attr" else "")
        waiting += (unseen := set(current.all_input_nodes) - seen)
        seen |= unseen
    names.discard("")
    return names.pop() if len(names) == 1 else ""


class Names:
    """Made from a program before the passes, and asked about it after them. It keeps no tensor."""

    def __init__(self, program: ExportedProgram, converted: Mapping[str, str]) -> None:
        """`converted` names the weights that quantization made, by their key in the program's state."""
        weights = stored(program)
        self._by_target = {target: converted.get(target, own_name(target)) for target, _ in weights.values()}
        self._known = set(self._by_target.values())
        self._by_sample = unambiguous(
            (sample(value), self._by_target[target])
            for target, value in weights.values()
            # Many tensors are all zeros or all ones.
            if len(set(_sampled(value)[:64].tolist())) > 1
        )
        sources = {name: {self._by_target[target]} - {""} for name, (target, _) in weights.items()}
        folded: list[tuple[str, str]] = []
        for node in program.graph.nodes:
            inputs = node.all_input_nodes
            if node.op == "call_function" and all(each.name in sources for each in inputs):
                sources[node.name] = {name for each in inputs for name in sources[each.name]}
                if "source" in place(node) and "quantize" not in operator_of(node):
                    folded += [(str(place(node)), name) for name in sources[node.name] or [""]]
        self._by_place = unambiguous(folded)

    def of(self, program: ExportedProgram) -> dict[str, str]:
        """By the name of the placeholder. Weights without a name are left out."""
        weights, names = stored(program), {}
        for node in program.graph.nodes:
            if node.name in weights:
                target, value = weights[node.name]
                if target in self._by_target:
                    # Under QAT, a batch norm is fused into a bias that the model may never have had.
                    names[node.name] = self._by_target[target] or self._by_role(node)
                else:
                    names[node.name] = self._derived(node, value)
        return {node: name for node, name in names.items() if name}

    def _derived(self, node: Node, value: torch.Tensor) -> str:
        """Linear-to-conv reshapes a weight, a batch norm is fused into one, and constants are folded."""
        return (
            self._by_sample.get(sample(value))
            or self._by_role(node)
            or self._by_place.get(str(place(node)), "")
        )

    def _by_role(self, node: Node) -> str:
        for user in node.users:
            operator, module = operator_of(user), place(user).get("module", "")
            if "dequantize" in operator and user.args[0] is node:
                return self._by_role(user)
            if operator.startswith(("aten.convolution.", "aten.linear.")) and node in user.args:
                role = _ROLES.get(user.args.index(node))
                # Linear-to-conv adds ".conv" to the path of the module.
                for owner in (module, module.removesuffix(".conv")):
                    if role and f"{owner}.weight" in self._known:
                        return f"{owner}.{role}"
        return ""
