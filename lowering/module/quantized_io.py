"""Programs that take and return integers, in place of quantizing floats at their boundary."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from executorch.backends.qualcomm.utils.constants import QCOM_DTYPE, QCOM_QUANT_ATTRS, QCOM_QUANTIZED_IO
from executorch.exir.delegate import executorch_call_delegate
from executorch.exir.passes import ToOutVarPass
from torch import fx
from torch.fx.passes.infra.pass_base import PassResult

from lowering.errors import LoweringError
from lowering.group import Graph

_QUANTIZE = "quantized_decomposed.quantize_per_tensor.default"
_DEQUANTIZE = "quantized_decomposed.dequantize_per_tensor.default"


@dataclass(frozen=True)
class Encoding:
    """`real = scale * (integer - zero_point)`."""

    scale: float
    zero_point: int
    dtype: torch.dtype

    def quantize(self, real: torch.Tensor) -> torch.Tensor:
        limits = torch.iinfo(self.dtype)
        return (torch.round(real / self.scale) + self.zero_point).clamp(limits.min, limits.max).to(self.dtype)

    def dequantize(self, integers: torch.Tensor) -> torch.Tensor:
        return (integers.float() - self.zero_point) * self.scale


@dataclass(frozen=True)
class IoEncodings:
    """One entry for each input and output, in order. None marks one that is not quantized."""

    inputs: tuple[Encoding | None, ...]
    outputs: tuple[Encoding | None, ...]


def io_encodings(graph: Graph) -> IoEncodings:
    """What the integers mean in a program that was lowered from `graph` with `quantized_io=True`."""
    if not is_quantized(graph):
        raise LoweringError("The graph is not quantized, so it has no encodings. Call quantize_module first.")
    assert isinstance(graph.module, fx.GraphModule)
    nodes = graph.module.graph
    return IoEncodings(
        inputs=tuple(
            next((_encoding(user) for user in node.users if str(user.target) == _QUANTIZE), None)
            for node in nodes.find_nodes(op="placeholder")
        ),
        outputs=tuple(
            _encoding(node) if str(node.target) == _DEQUANTIZE else None for node in _results(nodes)
        ),
    )


def is_quantized(graph: Graph) -> bool:
    return isinstance(graph.module, fx.GraphModule) and any(
        str(node.target) == _QUANTIZE for node in graph.module.graph.nodes
    )


def boundary_tagger(input_count: int) -> Callable[[fx.Node], torch.dtype | None]:
    """For `TagQuantIO`: gives every quantized input and output of an edge graph its own integer type."""

    def tag(node: fx.Node) -> torch.dtype | None:
        if QCOM_QUANT_ATTRS not in node.meta:
            return None
        if node.op == "placeholder":
            # Weights are placeholders too, and always come before the caller's inputs.
            on_boundary = node in node.graph.find_nodes(op="placeholder")[-input_count:]
        else:
            on_boundary = any(user.op == "output" for user in node.users)
        return _stored_type(node.meta[QCOM_QUANT_ATTRS][QCOM_DTYPE]) if on_boundary else None

    return tag


class RetypeTaggedIo(ToOutVarPass):  # type: ignore[misc]
    """Gives tagged tensors their integer types, then does the work of `to_out_var_pass`.

    ExecuTorch's `BuildQuantIo` retypes them before the graph is traced for the last time. That trace runs
    each delegate's float operators on integers, and one that refuses, such as `avg_pool2d`, ends the export.
    """

    def call(self, graph_module: fx.GraphModule) -> PassResult:
        for node in graph_module.graph.nodes:
            if dtype := node.meta.get(QCOM_QUANTIZED_IO):
                _require_delegated_readers(node)
                node.meta["val"] = node.meta["val"].to(dtype)
                # In place: the delegate that writes the tensor, and the graph's output, hold the same spec.
                node.meta["spec"].scalar_type = dtype
        result: PassResult = super().call(graph_module)
        return result


def _require_delegated_readers(node: fx.Node) -> None:
    on_cpu = [
        user.name for user in node.users if user.op != "output" and user.target != executorch_call_delegate
    ]
    if node.op == "placeholder" and on_cpu:
        raise LoweringError(
            f"Input {node.name!r} cannot be an integer: {on_cpu[0]} reads it on the CPU. "
            "Keep the IO in float."
        )


def _results(graph: fx.Graph) -> list[fx.Node]:
    results: list[fx.Node] = []
    fx.map_arg(graph.output_node().args, results.append)
    return results


def _encoding(node: fx.Node) -> Encoding:
    _, scale, zero_point, _, _, dtype = node.args
    assert isinstance(scale, float) and isinstance(zero_point, int) and isinstance(dtype, torch.dtype)
    return Encoding(scale, zero_point, _stored_type(dtype))


def _stored_type(simulated: torch.dtype) -> torch.dtype:
    # The quantizer simulates 16-bit activations in int32.
    return torch.uint16 if simulated == torch.int32 else simulated
