"""The shortcuts against torch's own code: both must arrive at the same edge program."""

import re
from importlib import import_module
from typing import Any

import pytest
import torch
from executorch.backends.qualcomm.partition.utils import filter_fn, get_skip_decomp_table
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.utils.utils import qnn_edge_config
from executorch.exir.backend.partitioner import Partitioner, PartitionResult
from executorch.exir.program._program import _gen_edge_manager_for_partitioners
from torch import Tensor, nn
from torch.export import ExportedProgram
from torch.fx import GraphModule
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from lowering.speed import accelerated, capture

import_module("torch.ao.quantization.fx._decomposed")
qd = torch.ops.quantized_decomposed


class Block(nn.Module):
    def __init__(self, scale: float) -> None:
        super().__init__()
        self.register_buffer("saved", torch.ones(8))
        self.register_buffer("transient", torch.ones(8), persistent=False)
        self.plain = torch.ones(8)
        self.gain = nn.Parameter(torch.ones(8))
        self.norm = nn.RMSNorm(8)
        self.linear = nn.Linear(8, 8)
        self.scale = scale

    def forward(self, x: Tensor) -> Tensor:
        x = self.linear(self.norm(x + self.plain) * self.transient) * self.gain - self.saved
        encoding = self.scale, int(1 / self.scale), 0, 255, torch.uint8
        x = qd.dequantize_per_tensor(qd.quantize_per_tensor(x, *encoding), *encoding)
        return (x @ x.transpose(1, 2)).softmax(-1) @ x


class Layers(nn.Module):
    """Alike calls with different encodings, and every kind of state, read out of order."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks = nn.ModuleList([Block(0.5), Block(0.25)])
        self.register_buffer("offset", torch.ones(8))
        self.last = nn.Parameter(torch.ones(8))

    def forward(self, x: Tensor) -> tuple[Tensor, list[Tensor]]:
        y = self.blocks[1](x + self.blocks[0].saved)
        return self.blocks[0](y) + self.offset, [y * self.last]


class Views(nn.Module):
    """A reshape is a view or a copy, as its operand's strides decide. Some results go unused."""

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        first, _, third = x.split([2, 2, 4], dim=2)
        turned = x.transpose(1, 2).contiguous().transpose(1, 2)
        rows = torch.stack(x.unbind(1)[1:3]).to(torch.float32).to(torch.float16)
        return x.reshape(-1), turned.reshape(-1), first.flatten(), third * 1, third * 1.5, rows, x.max(1)[1]


class Convolutions(nn.Sequential):
    def __init__(self) -> None:
        pool = nn.MaxPool1d(2), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Dropout()
        super().__init__(nn.Conv1d(4, 4, 3), nn.BatchNorm1d(4), nn.GELU(), nn.LayerNorm(6), *pool)


class Attention(nn.Module):
    """Decomposes into many operators, with other strides than it had whole."""

    def forward(self, x: Tensor) -> Tensor:
        heads = x.view(2, 4, 2, 4).transpose(1, 2)
        mixed = nn.functional.scaled_dot_product_attention(heads, heads, heads, is_causal=True)
        return mixed.transpose(1, 2).reshape(2, 4, 8) + torch.arange(8)


class Mutates(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("total", torch.zeros(8))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.total.add_(x[0, 0])


class Selects(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x[x > 0] * 2


class Branches(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return torch.cond(x.sum() > 0, lambda x: x.sin(), lambda x: x.cos(), (x,))


class Counts(nn.Module):
    def forward(self, x: Tensor) -> tuple[Tensor, int]:
        return x + 1, 3


class Abstains(Partitioner):
    """Asks for the decompositions that QNN's partitioner asks for, and delegates nothing."""

    def partition(self, exported_program: ExportedProgram) -> PartitionResult:
        return PartitionResult(exported_program, {})

    def ops_to_not_decompose(self, ep: ExportedProgram) -> Any:
        return get_skip_decomp_table(), filter_fn


def unnumbered(value: object) -> str:
    """Every retracing makes new symbols for sizes that depend on data."""
    return re.sub(r"\bu\d+", "u", str(value))


def layout(value: Any) -> Any:
    if isinstance(value, Tensor):
        return [unnumbered(fact) for fact in (value.shape, value.stride(), value.dtype)]
    return [layout(item) for item in value] if isinstance(value, list | tuple) else unnumbered(value)


def facts(program: ExportedProgram) -> list[Any]:
    nodes = [
        (
            unnumbered(node.format_node()),
            layout(node.meta.get("val")),
            list(node.meta.get("nn_module_stack", {}).values()),
            [source for _, source in node.meta.get("source_fn_stack", [])],
        )
        for node in program.graph.nodes
    ]
    state = sorted(program.state_dict), sorted(program.constants)
    return [*nodes, *str(program.graph_signature).splitlines(), state, program.call_spec]


def to_edge(program: ExportedProgram) -> ExportedProgram:
    edge = _gen_edge_manager_for_partitioners(
        {"forward": [Abstains()]}, {"forward": program}, qnn_edge_config(), None
    )
    return edge.exported_program()


def exported(model: nn.Module, inputs: tuple[Tensor, ...], guards: bool = True) -> GraphModule:
    return torch.export.export(model.eval(), inputs, strict=True).module(check_guards=guards)


X = torch.ones(2, 4, 8)


def both_ways(module: GraphModule, inputs: tuple[Tensor, ...] = (X,)) -> tuple[list[Any], list[Any]]:
    expected = to_edge(torch.export.export(module, inputs, strict=True))
    with accelerated():
        actual = to_edge(capture(module, inputs))
    return facts(actual), facts(expected)


@pytest.mark.parametrize(
    "model", [Layers, Views, Convolutions, Attention, Mutates, Selects, Branches, Counts]
)
def test_edge_program_is_the_one_torch_makes(model: type[nn.Module]) -> None:
    actual, expected = both_ways(exported(model(), (X,)))
    assert actual == expected


@pytest.mark.native
def test_a_quantized_module_with_stale_shapes() -> None:
    """Conversion fetches weights in another order than it reads them, and leaves nodes without metadata."""
    model = nn.Sequential(nn.Conv1d(4, 4, 1), nn.ReLU(), nn.Conv1d(4, 2, 1))
    quantizer = QnnQuantizer()
    quantizer.set_default_quant_config(QuantDtype.use_8a8w, is_conv_per_channel=True)
    observed = prepare_pt2e(exported(model, (X,), guards=False), quantizer)
    observed(X)
    actual, expected = both_ways(convert_pt2e(observed), (torch.ones(1, 4, 3),))
    assert actual == expected


def test_tracing_does_not_grow_with_depth(monkeypatch: pytest.MonkeyPatch) -> None:
    decompose, traced = ExportedProgram.run_decompositions, []

    def counting(program: ExportedProgram, *args: Any) -> ExportedProgram:
        traced[-1] += len(program.graph.nodes)
        return decompose(program, *args)

    monkeypatch.setattr(ExportedProgram, "run_decompositions", counting)
    for depth in (2, 5):
        traced.append(0)
        module = exported(nn.Sequential(*[Block(1 / (layer + 2)) for layer in range(depth)]), (X,))
        with accelerated():
            to_edge(capture(module, (X,)))
    assert traced[0] == traced[1] > 0


def test_programs_made_inside_compute_the_same_outside() -> None:
    model, x = Layers().eval(), torch.linspace(-1, 1, 64).view(2, 4, 8)
    with accelerated():
        program = capture(exported(model, (X,)), (X,)).run_decompositions(
            torch.export.default_decompositions()
        )
    torch.testing.assert_close(program.module()(x), model(x))


class Adds(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return a + b


def test_inputs_that_do_not_fit_are_reported_by_torch() -> None:
    module = exported(Adds(), (X, X.clone()), guards=False)
    with pytest.raises(torch._dynamo.exc.TorchRuntimeError, match="broadcast"):
        capture(module, (X, torch.ones(3)))


def test_one_tensor_given_twice_is_captured_as_torch_does() -> None:
    module = exported(Adds(), (X, X.clone()))
    assert facts(capture(module, (X, X))) == facts(torch.export.export(module, (X, X), strict=True))


def test_dynamic_shapes_are_still_checked() -> None:
    shapes = {"x": {0: torch.export.Dim("rows")}}
    with accelerated(), pytest.raises(torch._dynamo.exc.UserError, match="Constraints violated"):
        torch.export.export(Attention(), (X,), dynamic_shapes=shapes, strict=True)
