"""Keeps biases within their 32 bits, which ExecuTorch's quantizer does not beside 16-bit activations."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import torch
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
from torch import fx
from torchao.quantization.pt2e import ObserverBase
from torchao.quantization.pt2e.quantizer import DerivedQuantizationSpec, QuantizationSpec
from torchao.quantization.pt2e.quantizer.quantizer import Q_ANNOTATION_KEY

Annotate = Callable[[fx.GraphModule], fx.GraphModule]
_LARGEST = 2**31 - 1
# The other half is for the products that are added to it.
_MOST_STEPS = 2**30


def fit(model: fx.GraphModule, layer: fx.Node) -> None:
    """Coarsens the weights of just those channels whose bias needs it. `layer` is annotated.

    A bias has the scale of the input times that of the weights. A channel whose weights are all near zero, as
    batch norm leaves many, has so fine a scale that its bias would be cut off.
    """
    specs = getattr(layer.meta.get(Q_ANNOTATION_KEY), "input_qspec_map", {})
    given, weight, bias = [*layer.args, None][:3]
    stored = [each for each in (weight, bias) if isinstance(each, fx.Node) and each.op == "get_attr"]
    if len(stored) < 2 or given not in specs or not isinstance(spec := specs.get(weight), QuantizationSpec):
        return
    weights, biases = (_value(model, each) for each in stored)
    own = _observing(spec, weights)
    scale, zero = own.calculate_qparams()
    # A scale may serve several channels, which QNN and the fake-quantized graph group in different ways.
    sizes, count = biases.abs(), scale.numel()
    peaks = torch.maximum(sizes.view(-1, count).amax(0), sizes.view(count, -1).amax(1))

    def derived(observers: Sequence[ObserverBase]) -> tuple[torch.Tensor, torch.Tensor]:
        return torch.maximum(scale, peaks / (observers[0].calculate_qparams()[0] * _MOST_STEPS)), zero

    specs[weight] = DerivedQuantizationSpec(
        [(given, layer)], derived, spec.dtype, own.quant_min, own.quant_max, spec.qscheme, spec.ch_axis
    )


def keeping_signs(quantizer: QnnQuantizer) -> QnnQuantizer:
    """A bias with a scale of its own has its peak at 2**31 steps, which int32 wraps round to the negative.

    The observers' least scale prevents that only for a peak below 3.3. Other biases are left as they are.
    """
    # Unlike a closure, a partial goes with a copy of the quantizer.
    quantizer.annotate = partial(_mending, quantizer.annotate)
    return quantizer


def _mending(annotate: Annotate, model: fx.GraphModule) -> fx.GraphModule:
    annotated = annotate(model)
    for node in annotated.graph.nodes:
        specs = getattr(node.meta.get(Q_ANNOTATION_KEY), "input_qspec_map", {})
        for bias, spec in specs.items():
            if bias.op == "get_attr" and isinstance(spec, QuantizationSpec) and spec.quant_max == _LARGEST:
                specs[bias] = _with_room(spec, _value(annotated, bias))
    return annotated


def _with_room(spec: QuantizationSpec, bias: torch.Tensor) -> QuantizationSpec:
    own = _observing(spec, bias)
    scale = float(own.calculate_qparams()[0].max())
    # float32 cannot tell the last few hundred steps apart.
    if not bias.numel() or float(bias.max()) / scale < _LARGEST - 2**9:
        return spec
    given = getattr(getattr(spec.observer_or_fake_quant_ctr, "p", None), "keywords", {})
    return replace(spec, observer_or_fake_quant_ctr=type(own).with_args(**given | {"eps": 1.001 * scale}))


def _value(model: fx.GraphModule, stored: fx.Node) -> torch.Tensor:
    return torch.as_tensor(operator.attrgetter(str(stored.target))(model)).detach()


def _observing(spec: QuantizationSpec, values: torch.Tensor) -> ObserverBase:
    axis = {"ch_axis": spec.ch_axis} if spec.qscheme == torch.per_channel_symmetric else {}
    form = {name: getattr(spec, name) for name in ("dtype", "qscheme", "quant_min", "quant_max")}
    observer = spec.observer_or_fake_quant_ctr(**form, **axis)
    observer(values)
    return observer
