"""The shortcuts against torch's own code: both must arrive at the same edge program."""

from __future__ import annotations

import re
from typing import Any

import pytest
from support import lazy_module

torch = lazy_module("torch")
qnn_quantizer = lazy_module("executorch.backends.qualcomm.quantizer.quantizer")
export = lazy_module("torch.export")
fx = lazy_module("torch.fx")
nn = lazy_module("torch.nn")
pt2e = lazy_module("torchao.quantization.pt2e.quantize_pt2e")
speed = lazy_module("lowering.speed")
abstaining = lazy_module("support.abstaining")
faulty = lazy_module("support.faulty")
networks = lazy_module("support.networks")


def unnumbered(value: object) -> str:
    """Every retracing makes new symbols for sizes that depend on data."""
    return re.sub(r"\bu\d+", "u", str(value))


def layout(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return [unnumbered(fact) for fact in (value.shape, value.stride(), value.dtype)]
    return [layout(item) for item in value] if isinstance(value, list | tuple) else unnumbered(value)


def facts(program: export.ExportedProgram) -> list[Any]:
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


def exported(model: nn.Module, inputs: tuple[torch.Tensor, ...], guards: bool = True) -> fx.GraphModule:
    return export.export(model.eval(), inputs, strict=True).module(check_guards=guards)


def both_ways(module: fx.GraphModule, inputs: tuple[torch.Tensor, ...]) -> tuple[list[Any], list[Any]]:
    expected = abstaining.to_edge(export.export(module, inputs, strict=True))
    with speed.accelerated():
        actual = abstaining.to_edge(speed.capture(module, inputs))
    return facts(actual), facts(expected)


@pytest.mark.parametrize(
    "name",
    ["Layers", "Views", "Convolutions", "Attention", "Mutates", "Residual", "Selects", "Branches", "Counts"],
)
def test_edge_program_is_the_one_torch_makes(name: str) -> None:
    actual, expected = both_ways(exported(getattr(networks, name)(), (networks.ONES,)), (networks.ONES,))
    assert actual == expected


OVERWRITING = {
    "read before": lambda x: ((y := x + 1) * 2, y.relu_()),
    "read after": lambda x: ((y := x + 1).relu_() * 2, y * 3),
    "viewed before": lambda x: (lambda y: (y[0], y.neg_()))(x + 1),
    "through a view": lambda x: (lambda y: (y[0].neg_() + 1, y))(x + 1),
    "through a reshape": lambda x: (lambda y: (y.reshape(-1).neg_() + 1, y * 2))(x + 1),
    "through a dropout": lambda x: (lambda y: (torch.dropout(y, 0.5, False).neg_(), y * 2))(x + 1),
    "a piece": lambda x: (lambda y: (y.chunk(2)[0].neg_(), y * 2))(x + 1),
    "by itself": lambda x: (y := x + 1).mul_(y),
    "by a copy": lambda x: torch.zeros(2, 4, 8).copy_(x[0]).masked_fill_(x > 0, 2),
    "of other strides": lambda x: (x.transpose(1, 2) + 1).add_(torch.ones(2, 8, 4)).reshape(-1),
    "through an unsafe view": lambda x: (lambda y: (torch.ops.aten._unsafe_view(y, [64]).neg_(), y * 2))(
        x + 1
    ),
    "through a copying reshape": lambda x: x.transpose(1, 2).reshape(-1).relu_() * 2,
    "whose strides it would lose": lambda x: (x.transpose(1, 2) + 1).tril_().reshape(-1),
    "for nothing": lambda x: ((x + 1).neg_(), x * 2)[1],
}


@pytest.mark.parametrize("name", OVERWRITING)
def test_an_overwritten_result_is_seen_where_torch_sees_it(name: str) -> None:
    module = exported(faulty.Function(OVERWRITING[name]), (networks.ONES,))
    actual, expected = both_ways(module, (networks.ONES,))
    assert actual == expected


@pytest.mark.native
def test_a_quantized_module_with_stale_shapes() -> None:
    """Conversion fetches weights in another order than it reads them, and leaves nodes without metadata."""
    model = nn.Sequential(nn.Conv1d(4, 4, 1), nn.ReLU(), nn.Conv1d(4, 2, 1))
    quantizer = qnn_quantizer.QnnQuantizer()
    quantizer.set_default_quant_config(qnn_quantizer.QuantDtype.use_8a8w, is_conv_per_channel=True)
    observed = pt2e.prepare_pt2e(exported(model, (networks.ONES,), guards=False), quantizer)
    observed(networks.ONES)
    actual, expected = both_ways(pt2e.convert_pt2e(observed), (torch.ones(1, 4, 3),))
    assert actual == expected


@pytest.mark.parametrize(
    "layer",
    [
        lambda n: networks.Block(1 / (n + 2)),
        lambda _: nn.Sequential(nn.Conv1d(4, 4, 1), nn.ReLU(inplace=True)),
        lambda _: nn.Sequential(faulty.Function(lambda x: torch.cat([x, x])), nn.Sigmoid()),
    ],
    ids=["alike", "in place", "ever wider"],
)
def test_tracing_does_not_grow_with_depth(monkeypatch: pytest.MonkeyPatch, layer: Any) -> None:
    decompose, traced = export.ExportedProgram.run_decompositions, []

    def counting(program: export.ExportedProgram, *args: Any) -> export.ExportedProgram:
        traced[-1] += len(program.graph.nodes)
        return decompose(program, *args)

    monkeypatch.setattr(export.ExportedProgram, "run_decompositions", counting)
    for depth in (2, 5):
        traced.append(0)
        module = exported(nn.Sequential(*map(layer, range(depth))), (networks.ONES,))
        with speed.accelerated():
            abstaining.to_edge(speed.capture(module, (networks.ONES,)))
    assert traced[0] == traced[1] > 0


def test_programs_made_inside_compute_the_same_outside() -> None:
    model, x = networks.Layers().eval(), torch.linspace(-1, 1, 64).view(2, 4, 8)
    with speed.accelerated():
        program = speed.capture(exported(model, (networks.ONES,)), (networks.ONES,)).run_decompositions(
            export.default_decompositions()
        )
    torch.testing.assert_close(program.module()(x), model(x))


def test_inputs_that_do_not_fit_are_reported_by_torch() -> None:
    module = exported(networks.Adds(), (networks.ONES, networks.ONES.clone()), guards=False)
    with pytest.raises(torch._dynamo.exc.TorchRuntimeError, match="broadcast"):
        speed.capture(module, (networks.ONES, torch.ones(3)))


def test_one_tensor_given_twice_is_captured_as_torch_does() -> None:
    module = exported(networks.Adds(), (networks.ONES, networks.ONES.clone()))
    assert facts(speed.capture(module, (networks.ONES, networks.ONES))) == facts(
        export.export(module, (networks.ONES, networks.ONES), strict=True)
    )


def test_dynamic_shapes_are_still_checked() -> None:
    shapes = {"x": {0: export.Dim("rows")}}
    with speed.accelerated(), pytest.raises(torch._dynamo.exc.UserError, match="Constraints violated"):
        export.export(networks.Attention(), (networks.ONES,), dynamic_shapes=shapes, strict=True)
