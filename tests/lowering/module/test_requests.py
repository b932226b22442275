"""What is refused, and what is decided, before anything is compiled."""

import pytest
import torch
from executorch.backends.qualcomm._passes import TagQuantIO
from executorch.backends.qualcomm.utils.utils import DrawFormat, draw_graph
from torch import nn

from lowering.errors import LoweringError
from lowering.group import Graph
from lowering.module import (
    KeepFloat,
    Scheme,
    draw,
    io_encodings,
    lower_mixed,
    lower_module,
    quantize_module,
    wrap_context_binary,
)
from lowering.module.program import backend_config
from lowering.passes import PassSetting
from lowering.specs import Target

X = torch.linspace(-1, 1, 32).reshape(1, 32)
GRAPH = Graph(nn.Sequential(nn.Linear(32, 4), nn.ReLU()).eval(), (X,))
GPU = Target(backend="gpu")


class Ranking(nn.Module):
    def forward(self, x):
        values, indices = torch.topk(x + x, 2)
        return values, indices


@pytest.fixture(scope="module")
def quantized():
    return quantize_module(GRAPH, iter([(X,)]))


def test_encodings_cover_the_calibrated_range(quantized):
    (encoding,) = io_encodings(quantized).inputs
    assert (encoding.dtype, encoding.scale) == (torch.uint8, pytest.approx(2 / 255))
    assert encoding.quantize(torch.tensor([-9.0, 0.0, 9.0])).tolist() == [0, encoding.zero_point, 255]


def test_an_index_output_has_no_encoding():
    values, indices = io_encodings(quantize_module(Graph(Ranking(), (X,)), [(X,)])).outputs
    assert values is not None and indices is None


def test_a_shared_buffer_leaves_io_unplanned():
    planner = backend_config({"shared_buffer": True}).memory_planning_pass
    assert (planner.alloc_graph_input, planner.alloc_graph_output) == (False, False)


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        (Scheme, {"precision": "16a8"}, "Did you mean '16a8w'"),
        (Scheme, {"block_size": 16}, "no effect at precision='8a8w'"),
        (Scheme, {"precision": "16a4w_block"}, "block_size=None"),
        (Scheme, {"precision": "16a4w_block", "block_size": 0}, "block_size=0"),
        (KeepFloat, {}, "names nothing"),
        (KeepFloat, {"nodes": "linear"}, "nodes='linear' is not a collection"),
        (KeepFloat, {"operators": torch.ops.aten.linear.default}, "not a collection"),
        (KeepFloat, {"nodes": ["linear"], "on": "dsp"}, "Choose from cpu, htp"),
    ],
)
def test_bad_settings(kind, fields, message):
    with pytest.raises(LoweringError, match=message):
        kind(**fields)


@pytest.mark.parametrize(
    ("calibration", "options", "message"),
    [
        ([], {}, "calibration is empty"),
        ([X], {}, r"calibration\[0\] is a Tensor"),
        ([(X.T,)], {}, r"is \(torch.float32\[32, 1\]\), but the graph takes \(torch.float32\[1, 32\]\)"),
        ([(X,), (X, 2)], {}, r"calibration\[1\] is .*, int\)"),
        ([(X,)], {"target": GPU}, "runs only float graphs"),
        ([(X,)], {"scheme": Scheme("16a4w_block", block_size=16)}, "Call linear_to_conv2d first"),
        ([(X,)], {"scheme": Scheme("16a4w_block", block_size=5)}, r"no 1x1 convolution \(found \[32\]\)"),
        ([(X,)], {"scheme": Scheme("16a4w_block", block_size=16), "target": Target("SA8540")}, "HTP V68"),
    ],
)
def test_bad_quantization(calibration, options, message):
    with pytest.raises(LoweringError, match=message):
        quantize_module(GRAPH, calibration, **options)


@pytest.mark.parametrize(
    ("graphs", "options", "message"),
    [
        ({}, {}, "no graphs"),
        (GRAPH.module, {}, "graph is a Sequential"),
        (Graph(GRAPH.module, X), {}, "not a tuple"),
        (GRAPH, {"quantized_io": True}, "needs a quantized graph"),
        (GRAPH, {"options": {"shared_buffers": True}}, "Did you mean 'shared_buffer'"),
        ({"a": GRAPH, "b": GRAPH}, {"options": {"dump_intermediates": True}}, "one graph only"),
    ],
)
def test_bad_lowering(graphs, options, message):
    with pytest.raises(LoweringError, match=message):
        lower_module(graphs, **options)


def test_bad_lowering_of_a_quantized_graph(quantized):
    with pytest.raises(LoweringError, match=r"only \['b'\] are quantized"):
        lower_module({"a": GRAPH, "b": quantized})
    with pytest.raises(LoweringError, match="runs only float graphs"):
        lower_module(quantized, target=GPU)
    with pytest.raises(LoweringError, match="conflicts with a TagQuantIO"):
        lower_module(quantized, quantized_io=True, passes={TagQuantIO: PassSetting()})


def test_a_float_graph_has_no_encodings():
    with pytest.raises(LoweringError, match="not quantized"):
        io_encodings(GRAPH)


@pytest.mark.parametrize(
    ("graph", "keep", "message"),
    [
        (GRAPH, {"nodes": ["linear", "linear_1"]}, "node='linear_1' is not known. Did you mean 'linear'"),
        (GRAPH, {"operators": [torch.ops.aten.conv2d.default]}, "operator='aten.conv2d.default'"),
        (GRAPH, {"nodes": ["relu"], "operators": ["aten.linear.default"]}, "covers the whole graph"),
        (Graph(Ranking(), (X,)), {"nodes": ["add", "topk"]}, "covers the whole graph"),
    ],
)
def test_bad_selection(graph, keep, message):
    with pytest.raises(LoweringError, match=message):
        lower_mixed(graph, [(X,)], keep_float=KeepFloat(**keep))


@pytest.mark.native
def test_an_integer_input_that_the_cpu_reads_is_refused():
    class Escapes(nn.Module):
        def forward(self, x):
            return torch.relu(x), torch.erfc(x)

    with pytest.raises(LoweringError, match="Input 'x' cannot be an integer"):
        lower_module(quantize_module(Graph(Escapes(), (X,)), [(X,)]), quantized_io=True)


def test_bad_context_binary(tmp_path):
    with pytest.raises(LoweringError, match=r"Cannot read .*missing\.bin"):
        wrap_context_binary(tmp_path / "missing.bin")
    with pytest.raises(LoweringError, match="is empty"):
        wrap_context_binary(b"")
    with pytest.raises(LoweringError, match="backend='gpu'"):
        wrap_context_binary(b"", target=GPU)


@pytest.mark.filterwarnings("ignore:For large models")
def test_drawing_is_the_one_that_executorch_makes(tmp_path):
    traced = torch.export.export(GRAPH.module, GRAPH.inputs, strict=True).module()
    draw_graph("model", tmp_path, traced, DrawFormat.PYDOT)
    assert draw(GRAPH, tmp_path / "ours/model.dot").read_text() == (tmp_path / "model.dot").read_text()


def test_bad_drawing(tmp_path, monkeypatch):
    with pytest.raises(LoweringError, match=r"suffix='\.png'"):
        draw(GRAPH, tmp_path / "model.png")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LoweringError, match="Install Graphviz"):
        draw(GRAPH, tmp_path / "model.svg")
