"""In-place operators that stock ExecuTorch lowers to a wrong result."""

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

torch = lazy_module("torch")
runtime = lazy_module("executorch.runtime")
overwriting = lazy_module("lowering.overwriting")
networks = lazy_module("support.networks")


def doubling_a_slice(y):
    y[:, :2] *= 2
    return y


def filling_a_canvas(y):
    canvas = torch.zeros_like(y)
    canvas[:, :2], canvas[:, 2:] = y[:, 2:], y[:, :2]
    return canvas


def with_alpha(y):
    return y.sigmoid().add_(y, alpha=0.5)


def graph_of(function):
    return lowering.Graph(networks.Applying(function), (torch.linspace(-1, 1, 32).view(8, 4),))


@pytest.mark.native
@pytest.mark.parametrize(
    ("function", "quantized"),
    [(doubling_a_slice, True), (filling_a_canvas, True), (with_alpha, True), (with_alpha, False)],
)
def test_the_file_computes_what_the_module_does(tmp_path, function, quantized):
    given = graph = graph_of(function)
    if quantized:
        graph = lowering.quantize_module(given, [given.inputs], scheme=lowering.Scheme("16a8w"))
    program = runtime.Runtime.get().load_program(lowering.lower_module(graph).save(tmp_path / "a.pte"))
    [found] = program.load_method("forward").execute(given.inputs)
    torch.testing.assert_close(found, given.module(*given.inputs), atol=0.05, rtol=0)


@pytest.mark.parametrize(
    ("function", "quantizing"),
    [
        (lambda y: y.sigmoid().add_(y).relu_(), True),
        (lambda y: y.flatten().relu_(), True),
        (lambda y: (y * 2, y.relu_()), True),
        (doubling_a_slice, False),
    ],
)
def test_a_program_that_executorch_gets_right_is_left_alone(function, quantizing):
    program = torch.export.export(graph_of(function).module, graph_of(function).inputs, strict=True)
    assert overwriting.made_safe(program, quantizing=quantizing) is program


@pytest.mark.native
def test_lower_mixed_names_the_operator():
    graph, kept = graph_of(doubling_a_slice), lowering.KeepFloat(nodes=["mul"])
    with pytest.raises(LoweringError, match="'mul_' works in place"):
        lowering.lower_mixed(graph, [graph.inputs], keep_float=kept)
