"""Keeps a bias within its 32 bits when its layer gets more bits.

A bias has the scale of the input times that of the weights. Beside a 16-bit input, a channel whose weights
are all near zero, as batch norm leaves many, has so fine a scale that the bias would be cut off.
"""

import operator
from collections.abc import Sequence

import torch
from torch import fx
from torchao.quantization.pt2e import ObserverBase
from torchao.quantization.pt2e.quantizer import DerivedQuantizationSpec, QuantizationSpec
from torchao.quantization.pt2e.quantizer.quantizer import Q_ANNOTATION_KEY

# The other half is for the products that are added to it.
_MOST_STEPS = 2**30


def fit(model: fx.GraphModule, layer: fx.Node) -> None:
    """Coarsens the weights of just those channels whose bias needs it. `layer` is annotated."""
    specs = getattr(layer.meta.get(Q_ANNOTATION_KEY), "input_qspec_map", {})
    given, weight, bias = [*layer.args, None][:3]
    stored = [each for each in (weight, bias) if isinstance(each, fx.Node) and each.op == "get_attr"]
    if len(stored) < 2 or given not in specs or not isinstance(spec := specs.get(weight), QuantizationSpec):
        return
    weights, biases = (operator.attrgetter(str(each.target))(model).detach() for each in stored)
    axis = {"ch_axis": spec.ch_axis} if spec.qscheme == torch.per_channel_symmetric else {}
    form = {"dtype": spec.dtype, "qscheme": spec.qscheme, **axis}
    own = spec.observer_or_fake_quant_ctr(quant_min=spec.quant_min, quant_max=spec.quant_max, **form)
    own(weights)
    scale, zero = own.calculate_qparams()
    # A scale may serve several channels.
    peaks = biases.abs().view(-1, scale.numel()).amax(0)

    def derived(observers: Sequence[ObserverBase]) -> tuple[torch.Tensor, torch.Tensor]:
        return torch.maximum(scale, peaks / (observers[0].calculate_qparams()[0] * _MOST_STEPS)), zero

    specs[weight] = DerivedQuantizationSpec(
        [(given, layer)], derived, quant_min=own.quant_min, quant_max=own.quant_max, **form
    )
