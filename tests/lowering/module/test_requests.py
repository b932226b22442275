"""What is refused, and what is decided, before anything is compiled."""

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

torch = lazy_module("torch")
qnn_passes = lazy_module("executorch.backends.qualcomm._passes")
utils = lazy_module("executorch.backends.qualcomm.utils.utils")
program = lazy_module("lowering.module.program")
dense = lazy_module("support.dense")
networks = lazy_module("support.networks")


@pytest.fixture(scope="module")
def quantized():
    return lowering.quantize_module(dense.GRAPH, iter([(dense.X,)]))


def test_encodings_cover_the_calibrated_range(quantized):
    (encoding,) = lowering.io_encodings(quantized).inputs
    assert (encoding.dtype, encoding.scale) == (torch.uint8, pytest.approx(2 / 255))
    assert encoding.quantize(torch.tensor([-9.0, 0.0, 9.0])).tolist() == [0, encoding.zero_point, 255]


def test_an_index_output_has_no_encoding():
    values, indices = lowering.io_encodings(
        lowering.quantize_module(lowering.Graph(networks.Ranking(), (dense.X,)), [(dense.X,)])
    ).outputs
    assert values is not None and indices is None


def test_a_shared_buffer_leaves_io_unplanned():
    planner = program.backend_config({"shared_buffer": True}).memory_planning_pass
    assert (planner.alloc_graph_input, planner.alloc_graph_output) == (False, False)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: lowering.Scheme(precision="16a8"), "Did you mean '16a8w'"),
        (lambda: lowering.Scheme(block_size=16), "no effect at precision='8a8w'"),
        (lambda: lowering.Scheme(precision="16a4w_block"), "block_size=None"),
        (lambda: lowering.Scheme(precision="16a4w_block", block_size=0), "block_size=0"),
        (lambda: lowering.KeepFloat(), "names nothing"),
        (lambda: lowering.KeepFloat(nodes="linear"), "nodes='linear' is not a collection"),
        (lambda: lowering.KeepFloat(operators=torch.ops.aten.linear.default), "not a collection"),
        (lambda: lowering.KeepFloat(nodes=["linear"], on="dsp"), "Choose from cpu, htp"),
    ],
)
def test_bad_settings(make, message):
    with pytest.raises(LoweringError, match=message):
        make()


@pytest.mark.parametrize(
    ("calibration", "options", "message"),
    [
        (lambda: [], lambda: {}, "calibration is empty"),
        (lambda: [dense.X], lambda: {}, r"calibration\[0\] is a Tensor"),
        (
            lambda: [(dense.X.T,)],
            lambda: {},
            r"is \(torch.float32\[32, 1\]\), but the graph takes \(torch.float32\[1, 32\]\)",
        ),
        (lambda: [(dense.X,), (dense.X, 2)], lambda: {}, r"calibration\[1\] is .*, int\)"),
        (lambda: [(dense.X,)], lambda: {"target": lowering.Target(backend="gpu")}, "runs only float graphs"),
        (
            lambda: [(dense.X,)],
            lambda: {"scheme": lowering.Scheme("16a4w_block", block_size=5)},
            r"no linear layer or 1x1 convolution \(found \[32\]\)",
        ),
        (
            lambda: [(dense.X,)],
            lambda: {
                "scheme": lowering.Scheme("16a4w_block", block_size=16),
                "target": lowering.Target("SA8540"),
            },
            "HTP V68",
        ),
    ],
)
def test_bad_quantization(calibration, options, message):
    with pytest.raises(LoweringError, match=message):
        lowering.quantize_module(dense.GRAPH, calibration(), **options())


@pytest.mark.parametrize("shape", [(32,), (1, 1, 1, 1, 32)])
def test_blocks_refuse_a_linear_layer_that_stays_one(shape):
    graph = lowering.Graph(dense.GRAPH.module, (dense.X.view(shape),))
    with pytest.raises(LoweringError, match=f"rank {len(shape)}.*Call linear_to_conv2d first"):
        lowering.quantize_module(graph, [graph.inputs], scheme=lowering.Scheme("16a4w_block", block_size=16))


@pytest.mark.parametrize(
    ("graphs", "options", "message"),
    [
        (lambda: {}, {}, "no graphs"),
        (lambda: dense.GRAPH.module, {}, "graph is a Sequential"),
        (lambda: lowering.Graph(dense.GRAPH.module, dense.X), {}, "not a tuple"),
        (lambda: dense.GRAPH, {"quantized_io": True}, "needs a quantized graph"),
        (lambda: dense.GRAPH, {"options": {"shared_buffers": True}}, "Did you mean 'shared_buffer'"),
        (
            lambda: {"a": dense.GRAPH, "b": dense.GRAPH},
            {"options": {"dump_intermediates": True}},
            "one graph only",
        ),
    ],
)
def test_bad_lowering(graphs, options, message):
    with pytest.raises(LoweringError, match=message):
        lowering.lower_module(graphs(), **options)


def test_bad_lowering_of_a_quantized_graph(quantized):
    with pytest.raises(LoweringError, match=r"only \['b'\] are quantized"):
        lowering.lower_module({"a": dense.GRAPH, "b": quantized})
    with pytest.raises(LoweringError, match="runs only float graphs"):
        lowering.lower_module(quantized, target=lowering.Target(backend="gpu"))
    with pytest.raises(LoweringError, match="conflicts with a TagQuantIO"):
        lowering.lower_module(
            quantized, quantized_io=True, passes={qnn_passes.TagQuantIO: lowering.PassSetting()}
        )


def test_a_float_graph_has_no_encodings():
    with pytest.raises(LoweringError, match="not quantized"):
        lowering.io_encodings(dense.GRAPH)


@pytest.mark.parametrize(
    ("graph", "keep", "message"),
    [
        (
            lambda: dense.GRAPH,
            lambda: {"nodes": ["linear", "linear_1"]},
            "node='linear_1' is not known. Did you mean 'linear'",
        ),
        (
            lambda: dense.GRAPH,
            lambda: {"operators": [torch.ops.aten.conv2d.default]},
            "operator='aten.conv2d.default'",
        ),
        (
            lambda: dense.GRAPH,
            lambda: {"nodes": ["relu"], "operators": ["aten.linear.default"]},
            "covers the whole graph",
        ),
        (
            lambda: lowering.Graph(networks.Ranking(), (dense.X,)),
            lambda: {"nodes": ["add", "topk"]},
            "covers the whole graph",
        ),
    ],
)
def test_bad_selection(graph, keep, message):
    with pytest.raises(LoweringError, match=message):
        lowering.lower_mixed(graph(), [(dense.X,)], keep_float=lowering.KeepFloat(**keep()))


@pytest.mark.native
def test_an_integer_input_that_the_cpu_reads_is_refused():
    with pytest.raises(LoweringError, match="Input 'x' cannot be an integer"):
        lowering.lower_module(
            lowering.quantize_module(lowering.Graph(networks.Escapes(), (dense.X,)), [(dense.X,)]),
            quantized_io=True,
        )


def test_bad_context_binary(tmp_path):
    with pytest.raises(LoweringError, match=r"Cannot read .*missing\.bin"):
        lowering.wrap_context_binary(tmp_path / "missing.bin")
    with pytest.raises(LoweringError, match="is empty"):
        lowering.wrap_context_binary(b"")
    with pytest.raises(LoweringError, match="backend='gpu'"):
        lowering.wrap_context_binary(b"", target=lowering.Target(backend="gpu"))


@pytest.mark.filterwarnings("ignore:For large models")
def test_drawing_is_the_one_that_executorch_makes(tmp_path):
    traced = torch.export.export(dense.GRAPH.module, dense.GRAPH.inputs, strict=True).module()
    utils.draw_graph("model", tmp_path, traced, utils.DrawFormat.PYDOT)
    assert (
        lowering.draw(dense.GRAPH, tmp_path / "ours/model.dot").read_text()
        == (tmp_path / "model.dot").read_text()
    )


def test_bad_drawing(tmp_path, monkeypatch):
    with pytest.raises(LoweringError, match=r"suffix='\.png'"):
        lowering.draw(dense.GRAPH, tmp_path / "model.png")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LoweringError, match="Install Graphviz"):
        lowering.draw(dense.GRAPH, tmp_path / "model.svg")
