"""Makes a `QnnQuantizer` follow a recipe. It works for the quantizer's defaults and for its own recipes."""

import functools
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import torch
from executorch.backends.qualcomm.quantizer.qconfig import QuantizationConfig
from executorch.backends.qualcomm.quantizer.quantizer import ModuleQConfig, QnnQuantizer, QuantDtype
from torch import fx
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantizer import QuantizationSpec, SharedQuantizationSpec
from torchao.quantization.pt2e.quantizer.quantizer import Q_ANNOTATION_KEY

from lowering.errors import LoweringError
from lowering.tuned import biases, names

if TYPE_CHECKING:
    from lowering.tuned.recipe import Recipe

T = TypeVar("T")
Rule = Callable[[fx.Node, QuantizationConfig], None]
CHANNEL_AXES = {op: axis for op, axis in ModuleQConfig().op_axis_dict.items() if "embedding" not in str(op)}
"""The operators whose weights a recipe sets."""


def attach(recipe: "Recipe", quantizer: QnnQuantizer) -> None:
    if not isinstance(quantizer, QnnQuantizer):
        raise LoweringError(f"a recipe applies to a QnnQuantizer, not to a {type(quantizer).__name__}")
    quantizer.annotate = functools.partial(_following, recipe, quantizer, quantizer.annotate)
    biases.keeping_signs(quantizer)
    earlier = getattr(quantizer, "tuned_recipe", None)
    quantizer.tuned_recipe = earlier.then(recipe) if earlier else recipe


def _following(
    recipe: "Recipe", quantizer: QnnQuantizer, annotate: biases.Annotate, model: fx.GraphModule
) -> fx.GraphModule:
    named, rules = names.of(model.graph), quantizer._rules_map
    weighted = {node: name for node, name in named.items() if node.target in CHANNEL_AXES}
    activations, ranges = _chosen(recipe.activations, named), _chosen(recipe.ranges, named)
    weights = _chosen(recipe.weights, weighted, "convolution or linear layer")

    def changed(rule: Rule, node: fx.Node, config: QuantizationConfig) -> None:
        if not isinstance(wanted := activations.get(node), str):
            rule(node, _with_bits(node, config, wanted, weights.get(node)))
            widened = weights.get(node) == 16 or (wanted == 16 and _bits(config.input_activation) == 8)
            if widened and node in weighted:
                biases.fit(model, node)

    # The table is shared by every quantizer.
    quantizer._rules_map = {
        op: replace(rule, annotate_fn=functools.partial(changed, rule.annotate_fn))
        for op, rule in rules.items()
    }
    try:
        annotated: fx.GraphModule = annotate(model)
    finally:
        quantizer._rules_map = rules
    for node, (least, largest) in ranges.items():
        _fix_range(_sharing_a_scale(node), _FixedRange.over(least, largest))
    return annotated


def _chosen(table: Mapping[str, T], named: Mapping[fx.Node, str], what: str = "operator") -> dict[fx.Node, T]:
    found: dict[fx.Node, T] = {}
    for pattern, value in table.items():
        if not (nodes := [node for node, name in named.items() if names.matches(pattern, name)]):
            raise LoweringError(f"the recipe names {pattern!r}, and the model has no such module or {what}")
        found |= dict.fromkeys(nodes, value)
    return found


def _bits(spec: QuantizationSpec) -> int:
    if spec.quant_max is None:
        return int(torch.iinfo(spec.dtype).bits)
    return int(spec.quant_max - spec.quant_min).bit_length()


def _with_bits(
    node: fx.Node, config: QuantizationConfig, activations: int | None, weights: int | None
) -> QuantizationConfig:
    if not (activations or weights):
        return config
    given = config.input_activation
    observer = given and given.observer_or_fake_quant_ctr
    while hasattr(observer, "p"):
        observer = observer.p.func
    if observer is None or hasattr(observer, "enable_fake_quant"):
        raise LoweringError("a recipe needs a quantizer for integer activations, and for no training")
    if activations == _bits(given) and not weights and (activations == 8 or config.block_size):
        return config
    # With 16 bits there is nothing to gain from an observer that cuts off extremes.
    observer = MinMaxObserver if activations == 16 else observer
    # The HTP has 16-bit weights only beside 16-bit activations.
    activations = 16 if weights == 16 else activations or _bits(given)
    precision = f"{activations}a{weights or _bits(config.weight)}w"
    if f"use_{precision}" not in QuantDtype.__members__ or (config.block_size and not weights):
        raise LoweringError(f"the recipe makes {node.name} {precision}, which QNN lacks; set its weights too")
    symmetric = given.qscheme == torch.per_tensor_symmetric
    made = ModuleQConfig(QuantDtype[f"use_{precision}"], act_observer=observer, act_symmetric=symmetric)
    if not weights and config.weight.qscheme != torch.per_channel_symmetric:
        return made.quant_config
    per_channel = made.per_channel_quant_config_list[CHANNEL_AXES.get(node.target, 0)]
    return replace(per_channel, per_channel_embedding=config.per_channel_embedding)


class _FixedRange(MinMaxObserver):  # type: ignore[misc]
    ends: tuple[float, float]

    @classmethod
    def over(cls, least: float, largest: float) -> object:
        return type(cls.__name__, (cls,), {"ends": (float(least), float(largest))}).with_args(eps=2**-20)  # type: ignore[attr-defined]

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        super().forward(torch.tensor(self.ends))
        return values


def _sharing_a_scale(start: fx.Node) -> set[fx.Node]:
    """The tensors that views and the like hand one scale on to."""

    def source(node: fx.Node) -> fx.Node | None:
        spec = getattr(node.meta.get(Q_ANNOTATION_KEY), "output_qspec", None)
        shared = spec.edge_or_node if isinstance(spec, SharedQuantizationSpec) else None
        return shared[0] if isinstance(shared, tuple) else shared

    found, waiting = set(), [start]
    while waiting:
        found.add(node := waiting.pop())
        near = [source(node), *(user for user in node.users if source(user) is node)]
        waiting += [each for each in near if each and each not in found]
    return found


def _fix_range(tensors: Collection[fx.Node], observer: object) -> None:
    """torchao takes the observer from any one of a tensor's producer and users, so all of them get it."""

    def fixed(spec: object) -> object:
        if not isinstance(spec, QuantizationSpec):
            return spec
        return replace(spec, observer_or_fake_quant_ctr=observer)

    for tensor in tensors:
        if own := tensor.meta.get(Q_ANNOTATION_KEY):
            own.output_qspec = fixed(own.output_qspec)
        for theirs in filter(None, (user.meta.get(Q_ANNOTATION_KEY) for user in tensor.users)):
            if tensor in theirs.input_qspec_map:
                theirs.input_qspec_map[tensor] = fixed(theirs.input_qspec_map[tensor])
