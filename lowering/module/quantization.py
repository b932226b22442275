"""Post-training quantization of one graph."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import chain
from pathlib import Path
from typing import Literal

import torch
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from torch import fx
from torch.fx.node import Argument
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from lowering import overwriting, process
from lowering.errors import LoweringError
from lowering.group import TRACED_SHAPES, Graph, input_shapes
from lowering.specs import SOCS, Target, require_choice
from lowering.tuned import biases
from lowering.tuned.recipe import Recipe

Sample = Sequence[torch.Tensor]

_PRECISIONS = {
    "8a8w": QuantDtype.use_8a8w,
    "16a8w": QuantDtype.use_16a8w,
    "16a4w": QuantDtype.use_16a4w,
    "16a4w_block": QuantDtype.use_16a4w_block,
}
_LINEAR, _CONV2D = torch.ops.aten.linear.default, torch.ops.aten.conv2d.default
_FIRST_BLOCK_ARCHITECTURE = 69
_CONVERTED_RANKS = (2, 3, 4)


@dataclass(frozen=True)
class Scheme:
    """How a graph is quantized."""

    precision: Literal["8a8w", "16a8w", "16a4w", "16a4w_block"] = "8a8w"
    """Bits of the activations, then of the weights."""
    _: KW_ONLY
    block_size: int | None = None
    """Input channels of a linear layer or a 1x1 convolution that share a scale. `16a4w_block` needs it."""
    per_channel: bool = True
    """Convolution and linear weights have a scale for each output channel."""
    observer: type = MinMaxObserver
    """The torchao observer that measures activations."""
    recipe: Recipe | Path | str | None = None
    """Other precisions and ranges for some modules, or the file that `qnn-parity tune` wrote."""

    def __post_init__(self) -> None:
        require_choice("precision", self.precision, _PRECISIONS)
        if isinstance(self.recipe, Path | str):
            object.__setattr__(self, "recipe", Recipe.load(self.recipe))
        elif not isinstance(self.recipe, Recipe | None):
            raise LoweringError(f"recipe is a {type(self.recipe).__name__}. Pass a Recipe, or its file.")
        if self.precision != "16a4w_block":
            if self.block_size is not None:
                raise LoweringError(
                    f"block_size={self.block_size} has no effect at precision={self.precision!r}. "
                    "Use '16a4w_block', or drop it."
                )
        elif not isinstance(self.block_size, int) or self.block_size < 1:
            raise LoweringError(
                f"block_size={self.block_size!r} does not suit '16a4w_block'. Pass a count, such as 16."
            )


def quantize_module(
    graph: Graph,
    calibration: Iterable[Sample],
    *,
    scheme: Scheme | None = None,
    target: Target | None = None,
) -> Graph:
    """A quantized copy of `graph`, calibrated on samples that are shaped like its inputs."""
    samples = checked_samples(graph, calibration)
    with process.tracing():
        traced = trace(graph)
        prepared = prepare_pt2e(traced, make_quantizer(traced.graph.nodes, scheme, target))
        calibrate(prepared, samples)
        converted = convert_pt2e(prepared)
    converted.meta[TRACED_SHAPES] = input_shapes(graph.inputs)
    return Graph(converted, graph.inputs)


def trace(graph: Graph) -> fx.GraphModule:
    """The ATen graph that the quantizer sees, whose node names are the ones that callers select by."""
    check_graph(graph)
    with process.LOCK:
        program = torch.export.export(graph.module, graph.inputs, strict=True)
        return overwriting.made_safe(program, quantizing=True).module()


def check_graph(graph: Graph) -> None:
    if not isinstance(graph, Graph):
        raise LoweringError(f"graph is a {type(graph).__name__}. Pass Graph(module, example_inputs).")
    if not isinstance(graph.inputs, tuple) or not graph.inputs:
        raise LoweringError("The graph's inputs are not a tuple of tensors. Pass one such as (x,).")


def make_quantizer(nodes: Iterable[fx.Node], scheme: Scheme | None, target: Target | None) -> QnnQuantizer:
    """ExecuTorch's quantizer, set up to quantize these nodes."""
    scheme, target = scheme or Scheme(), target or Target()
    if target.backend != "htp":
        raise LoweringError(f"backend={target.backend!r} runs only float graphs. Quantize for 'htp'.")
    quantizer = biases.keeping_signs(QnnQuantizer(backend=target.backend_type, soc_model=target.chipset))
    quantizer.set_default_quant_config(
        _PRECISIONS[scheme.precision],
        is_conv_per_channel=scheme.per_channel,
        is_linear_per_channel=scheme.per_channel,
        act_observer=scheme.observer,
    )
    if scheme.block_size is not None:
        quantizer.set_block_size_map(_block_shapes(nodes, scheme.block_size, target))
    return scheme.recipe.apply(quantizer) if isinstance(scheme.recipe, Recipe) else quantizer


def checked_samples(graph: Graph, calibration: Iterable[Sample]) -> Iterator[Sample]:
    """The samples, one at a time. The first is checked at once, so that a mistake costs no tracing."""
    check_graph(graph)
    samples = (_checked_sample(graph, index, sample) for index, sample in enumerate(calibration))
    if (first := next(samples, None)) is None:
        raise LoweringError("calibration is empty. Pass at least one sample.")
    return chain([first], samples)


def calibrate(observed: fx.GraphModule, samples: Iterable[Sample]) -> None:
    with torch.no_grad():
        for sample in samples:
            observed(*sample)


def _checked_sample(graph: Graph, index: int, sample: Sample) -> Sample:
    if not isinstance(sample, tuple | list):
        raise LoweringError(f"calibration[{index}] is a {type(sample).__name__}. Pass a tuple, such as (x,).")
    if (found := _signature(sample)) != (wanted := _signature(graph.inputs)):
        raise LoweringError(
            f"calibration[{index}] is ({found}), but the graph takes ({wanted}). Shape it like the inputs."
        )
    return sample


def _signature(values: Sequence[object]) -> str:
    return ", ".join(
        f"{value.dtype}{list(value.shape)}" if isinstance(value, torch.Tensor) else type(value).__name__
        for value in values
    )


def _block_shapes(nodes: Iterable[fx.Node], size: int, target: Target) -> dict[str, tuple[int, ...]]:
    if (architecture := SOCS[target.soc].architecture) < _FIRST_BLOCK_ARCHITECTURE:
        raise LoweringError(
            f"soc={target.soc!r} has HTP V{architecture}, and block quantization needs "
            f"V{_FIRST_BLOCK_ARCHITECTURE}. Use '16a4w'."
        )
    weights = {node: _shape(node.args[1]) for node in nodes if node.target in (_LINEAR, _CONV2D)}
    # Only a 1x1 convolution computes correctly in blocks. A larger kernel compiles without complaint and
    # returns noise, and so does a linear layer that ExecuTorch's quantizer does not make a convolution of.
    pointwise = {node: shape[1] for node, shape in weights.items() if shape[2:].numel() == 1}
    blocked = [node for node, channels in pointwise.items() if channels % size == 0]
    for node in blocked:
        if node.target == _LINEAR and (rank := len(_shape(node.args[0]))) not in _CONVERTED_RANKS:
            raise LoweringError(
                f"{node.name!r} is a linear layer with an input of rank {rank}, which computes wrongly at "
                "'16a4w_block'. Call linear_to_conv2d first."
            )
    # With no blocks, ExecuTorch would quietly quantize everything per channel.
    if not blocked:
        raise LoweringError(
            f"block_size={size} divides the input channels of no linear layer or 1x1 convolution "
            f"(found {sorted(set(pointwise.values()))}). Choose a divisor, or use '16a4w'."
        )
    return {node.name: (1, size, *weights[node][2:]) for node in blocked}


def _shape(operand: Argument) -> torch.Size:
    assert isinstance(operand, fx.Node)
    return torch.Size(operand.meta["val"].shape)
