"""Follows each graph from `prepare_pt2e` through `convert_pt2e`, and recognizes it when it is lowered.

Exporting a converted graph drops its `meta`, and flows copy, wrap and edit it. So it is recognized by its
scales and by samples of its weights.
"""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import torch
from torch.export import ExportedProgram
from torch.fx import Graph, GraphModule, Node

from . import quantizers, weights
from .places import operator_of, stored
from .quantizers import Settings

_PREPARED = "qnn_parity_prepared"
_Weight = tuple[str, str]
"""Its name and its sample."""


@dataclass
class _Prepared:
    settings: Settings
    targets: set[str]
    """The weights that the graph had before the quantizer changed it."""
    stems: dict[str, str]
    """The same, by how the name of a weight that is made from one of them begins."""
    calls: int = 0

    def name_of(self, node: Node) -> str:
        target = str(node.target)
        if target in self.targets:
            return weights.own_name(target)
        if target.endswith(".weight_bias"):
            # The bias that a convolution gains when a batch norm is fused into it.
            return f"{target.removesuffix('weight_bias')}bias"
        stems = (target[:length] for length in range(len(target), 0, -1))
        return next((self.stems[stem] for stem in stems if stem in self.stems), "")


@dataclass
class _Converted:
    settings: Settings
    names: dict[_Weight, str]
    marks: set[object]


@dataclass
class Conversions:
    _prepared: dict[str, _Prepared] = field(default_factory=dict)
    _converted: list[_Converted] = field(default_factory=list)
    _open: list[tuple[_Prepared, dict[torch.Tensor, str]]] = field(default_factory=list)
    """The calls of `convert_pt2e` that are under way, each with the weights that it has folded."""

    def preparing(self, model: GraphModule, quantizer: object, event: str) -> Callable[[GraphModule], None]:
        """Takes the float graph, and returns what is to be done with the prepared one."""
        attributes = {node.name: str(node.target) for node in model.graph.nodes if node.op == "get_attr"}
        stems = {
            stem: target
            for name, target in attributes.items()
            for stem in (name, target.replace(".", "_"))
            if weights.own_name(target)
        }
        state = self._prepared[event] = _Prepared({}, set(attributes.values()), stems)

        def finish(prepared: GraphModule) -> None:
            prepared.meta[_PREPARED] = event
            _count_calls(prepared, state)
            state.settings = quantizers.describe(quantizer)

        return finish

    def converting(self, model: GraphModule) -> Callable[[GraphModule | None], None] | None:
        """Takes the calibrated graph, and returns what is to be done when its conversion has ended."""
        if (state := self._prepared.get(model.meta.get(_PREPARED, ""))) is None:
            return None
        settings = dict(state.settings)
        # Calls of a copy, or of `forward` itself, are not counted.
        if settings and "_call_impl" in vars(type(model)) and (state.calls or not _has_observed(model)):
            settings["calibration_calls"] = state.calls
        folded: dict[torch.Tensor, str] = {}
        self._open.append((state, folded))

        def finish(converted: GraphModule | None) -> None:
            self._open.pop()
            if converted is None:
                return
            names = {}
            for node in converted.graph.find_nodes(op="get_attr"):
                if isinstance(value := operator.attrgetter(node.target)(converted), torch.Tensor):
                    names[_key(node.target, value)] = folded.get(value) or state.name_of(node)
            self._converted.append(_Converted(settings, names, {*names, *_scales(converted.graph)}))

        return finish

    def folding(self, node: Node, constant: object) -> None:
        """`convert_pt2e` is about to replace a weight's quantize node by its value."""
        if self._open and isinstance(constant, torch.Tensor):
            state, folded = self._open[-1]
            folded[constant] = weights.computed_from(node.all_input_nodes[0], state.name_of)

    def recognize(self, program: ExportedProgram) -> tuple[Settings, Mapping[str, str]]:
        """Its quantizer's settings, and its weights' names by their key in its state."""
        if not self._converted:
            return {}, {}
        keys = {target: _key(target, value) for target, value in stored(program).values()}
        scales = _scales(program.graph)
        # A float graph shares its weights' names with a quantized one, and no more.
        if not scales and not any("quantize" in operator_of(node) for node in program.graph.nodes):
            return {}, {}
        marks = {*scales, *keys.values()}
        # Among equals, the latest.
        ranked = sorted(self._converted, key=lambda each: len(each.marks & marks) / len(each.marks | marks))
        known = {key: name for each in ranked for key, name in each.names.items()}
        names = {target: known[key] for target, key in keys.items() if key in known}
        best = ranked[-1]
        is_same = 2 * len(best.marks & marks) > min(len(marks), len(best.marks))
        return best.settings if is_same else {}, names


def has_weights_of(program: ExportedProgram, converted: GraphModule) -> bool:
    """Whether it holds each quantized weight that the converted graph has."""
    values = {
        x.target: operator.attrgetter(x.target)(converted) for x in converted.graph.find_nodes(op="get_attr")
    }
    theirs = {_key(name, x) for name, x in values.items() if torch.is_tensor(x) and not x.is_floating_point()}
    return bool(theirs) and theirs <= {_key(target, value) for target, value in stored(program).values()}


def _key(target: str, value: torch.Tensor) -> _Weight:
    """A module around the converted graph puts its own path before `_frozen_param0`."""
    return weights.own_name(target) or target.rpartition(".")[2], weights.sample(value)


def _scales(graph: Graph) -> set[float]:
    quantizing = (node for node in graph.nodes if "quantize_per_tensor" in operator_of(node))
    return {scale for node in quantizing for scale in node.args[1:2] if isinstance(scale, float)}


def _count_calls(module: GraphModule, state: _Prepared) -> None:
    """Each GraphModule has a class of its own, which, unlike a hook, is never pickled or copied with it."""
    call = torch.nn.Module._call_impl

    def counting(*args: object, **kwargs: object) -> object:
        if not torch.compiler.is_compiling():
            state.calls += 1
        return call(*args, **kwargs)  # type: ignore[no-untyped-call,arg-type]

    type(module)._call_impl = counting  # type: ignore[method-assign]


def _has_observed(module: GraphModule) -> bool:
    lowest = (getattr(each, "min_val", None) for each in module.modules())
    return any(isinstance(each, torch.Tensor) and bool(each.isfinite().any()) for each in lowest)
