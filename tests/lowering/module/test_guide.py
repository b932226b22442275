"""Runs the examples of docs/modules.md once, then runs the programs that they wrote on the emulator."""

import contextlib
import re
import shutil
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

torch = lazy_module("torch")
serialize = lazy_module("executorch.backends.qualcomm.serialization.qc_schema_serialize")
pte = lazy_module("executorch.exir._serialize._program")
runtime = lazy_module("executorch.runtime")

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/modules.md").read_text()

pytestmark = pytest.mark.native


@pytest.fixture(scope="module")
def guide(tmp_path_factory):
    names = {"folder": tmp_path_factory.mktemp("guide")}
    with contextlib.chdir(names["folder"]), torch.random.fork_rng():
        torch.manual_seed(0)
        exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), names)
    return SimpleNamespace(**names)


def run(path, x, method="forward"):
    program = runtime.Runtime.get().load_program(path)
    return program.load_method(method).execute([x])[0].clone()


def sqnr(reference, actual):
    return 10 * torch.log10(reference.square().sum() / (reference - actual).square().sum()).item()


def delegates(path):
    (plan,) = pte.deserialize_pte_binary(path.read_bytes()).program.execution_plan
    specs = [serialize.flatbuffer_to_option(delegate.compile_specs[0].value) for delegate in plan.delegates]
    return [spec.backend_options.htp_options for spec in specs], [
        operator.name for operator in plan.operators
    ]


@pytest.mark.parametrize(
    ("name", "precisions", "floor"),
    [
        ("fp16", ["kHtpFp16"], 50),
        ("quantized", ["kHtpQuantized"], 25),
        ("mixed", ["kHtpQuantized", "kHtpFp16"], 25),
        ("blocks", ["kHtpQuantized"], 15),
        ("converted", ["kHtpQuantized"], 15),
    ],
)
def test_program_is_delegated_and_computes_the_model(guide, name, precisions, floor):
    path = guide.folder / f"{name}.pte"
    options, cpu_operators = delegates(path)
    assert [each.precision.name for each in options] == precisions
    assert cpu_operators == []
    (x,) = guide.samples[0]
    assert sqnr(guide.model(x), run(path, x)) > floor


def test_integer_io_means_what_the_encodings_say(guide):
    (x,) = guide.samples[0]
    result = run(guide.folder / "integers.pte", guide.encodings.inputs[0].quantize(x))
    assert result.dtype == torch.uint16
    assert sqnr(guide.model(x), guide.encodings.outputs[0].dequantize(result)) > 25


@pytest.mark.parametrize("name", ["blocks", "converted"])
def test_only_the_linear_layer_is_in_blocks(guide, name):
    nodes = getattr(guide, name).module.graph.nodes
    assert [list(node.args[1]) for node in nodes if "dequantize_affine" in str(node.target)] == [
        [1, 16, 1, 1]
    ]


@pytest.mark.parametrize("shape", [(5, 64), (2, 5, 64), (1, 2, 5, 64)])
def test_a_linear_layer_in_blocks_computes_the_model(shape, tmp_path):
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model, x = torch.nn.Sequential(torch.nn.Linear(64, 48)).eval(), torch.randn(shape)
    scheme = lowering.Scheme("16a4w_block", block_size=16)
    graph = lowering.quantize_module(lowering.Graph(model, (x,)), [(x,)], scheme=scheme)
    assert sqnr(model(x), run(lowering.lower_module(graph).save(tmp_path / "linear.pte"), x)) > 15


@pytest.mark.parametrize("name", ["methods", "wrapped"])
@pytest.mark.parametrize("method", ["one", "four"])
def test_every_graph_is_a_method(guide, name, method):
    (x,) = guide.graphs[method].inputs
    assert sqnr(guide.head(x), run(guide.folder / f"{name}.pte", x, method)) > 50


def test_an_operator_kept_on_the_cpu_splits_the_delegate(guide, tmp_path):
    keep = lowering.KeepFloat(operators=[torch.ops.aten.avg_pool2d.default])
    lowered = lowering.lower_mixed(
        guide.graph, guide.samples, keep_float=keep, options={"multi_contexts": True}
    )
    options, cpu_operators = delegates(lowered.save(tmp_path / "cpu.pte"))
    assert [each.use_multi_contexts for each in options] == [True, True]
    assert cpu_operators == ["aten::avg_pool2d"]
    (x,) = guide.samples[0]
    assert sqnr(guide.model(x), run(tmp_path / "cpu.pte", x)) > 25


def test_a_program_is_not_taken_for_a_context_binary(guide):
    with pytest.raises(LoweringError, match=r"not a \.pte"):
        lowering.wrap_context_binary((guide.folder / "fp16.pte").read_bytes())


def test_drawings_show_nodes_and_delegates(guide):
    assert "name=%avg_pool2d" in (guide.folder / "graph.dot").read_text()
    assert "name=%executorch_call_delegate_1" in (guide.folder / "mixed.dot").read_text()
    with pytest.raises(LoweringError, match="method='forwards' is not known"):
        lowering.draw(guide.mixed, guide.folder / "other.dot", method="forwards")


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_svg(guide):
    assert "<svg" in lowering.draw(guide.mixed, guide.folder / "mixed.svg").read_text()


def test_the_table_names_every_case():
    table = PAGE[PAGE.index("| Capability") :].split("\n\n")[0]
    named = set(re.findall(r"`([a-z0-9-]+)` \|$", table, re.MULTILINE))
    assert named == tomllib.loads((ROOT / "golden/modules.toml").read_text())["cases"].keys()
