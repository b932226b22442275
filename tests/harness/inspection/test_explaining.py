"""What a record says about an export, beside what is compared."""

import os
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from harness.formats import record
from harness.formats.assemble import assemble
from harness.formats.files import whole_folder
from harness.formats.journal import Journal
from harness.formats.record import Index
from harness.formats.redaction import without_folders
from harness.interfaces.render import recording
from harness.interfaces.render.inspection import render
from harness.verify import commands, inspection

SCRIPT = Path(__file__).with_name("explained_exports.py")
WITHOUT_A_HOOK = """
import importlib
del importlib.import_module("torchao.quantization.pt2e.constant_fold").replace_node_with_constant
from executorch.backends.qualcomm.partition import qnn_partitioner
assert hasattr(qnn_partitioner.QnnOperatorSupport.is_node_supported, "__wrapped__")
"""


@pytest.fixture(scope="module")
def recorded(parity_engine, tmp_path_factory):
    """Once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "explained"
    with FileLock(f"{out}.lock"):
        if not out.exists():
            with whole_folder(out) as into:
                words, folder = [sys.executable, str(SCRIPT)], tmp_path_factory.mktemp("exports")
                commands.run(parity_engine, words, into, "binary", label="flow", folder=folder, variables={})
    found = record.load(out)
    assert found.index.failure is None
    return found


@pytest.fixture(scope="module")
def inspected(recorded, parity_engine):
    return {Path(each.file).stem: each for each in inspection.inspect_record(parity_engine, recorded)}


def method(recorded, name):
    return recorded.index.components[name].methods["forward"]


def names(recorded, lowered):
    """Of the weights that are in use."""
    nodes = recorded.graph(lowered)
    used = {name for node in nodes for name in node.inputs}
    return {node.parameter for node in nodes if node.name in used} - {""}


def words(found):
    return " ".join(render(found).split())


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("old_soc", {"mix.weight", "mix.bias", "norm.weight", "norm.bias"}),
        ("blocks", {"pruned.weight", "spoiled.weight", "dead.weight", "dead.bias"}),
        ("floats", {"stem.weight", "stem.bias", "mix.weight", "mix.bias", "gain"}),
        ("generic", {"0.weight", "0.bias"}),
    ],
)
def test_weights_keep_their_names_when_quantized_reshaped_fused_or_folded(recorded, name, expected):
    assert names(recorded, method(recorded, name)) == expected


def test_each_method_has_its_own_quantizer(recorded):
    expected = {
        "precision": "16a8w",
        "observer": "MinMaxObserver",
        "qat": False,
        "submodule0/matches": "get_submodule_name_predicate(absent)",
        "submodule0/precision": "8a8w",
        "discarded_operators": ["aten.relu.default"],
        "custom_annotations": ["leave_alone"],
        "calibration_calls": 3,
    }
    assert {key: method(recorded, "old_soc").quantizer[key] for key in expected} == expected
    blocks = method(recorded, "blocks").quantizer
    assert (blocks["precision"], blocks["block_sizes"]) == ("16a4w_block", ["1x32x1x1"])
    assert method(recorded, "floats").quantizer == {}


def test_the_lowering_package_keeps_names_and_settings(exported):
    decoder = exported("micro-llama")
    for lowered in decoder.index.components["text_decoder"].methods.values():
        assert any(name.startswith("layers.1.attention.wq") for name in names(decoder, lowered))
        assert lowered.quantizer["calibration_calls"] > 0
        assert "recipe0/precision" in lowered.quantizer
        assert lowered.fallbacks == []


def test_a_zero_scale_fails_unless_its_block_is_pruned(inspected):
    [check] = [check for check in inspected["blocks"].checks if check.status == "failed"]
    assert check.problems == ("forward/b__frozen_param1 (spoiled.weight): 32 of 64 scales are zero",)
    assert inspected["old_soc"].sound


def test_an_older_record_says_that_it_has_only_means(recorded, parity_engine):
    older = method(recorded, "blocks").model_copy(update={"scales": None})
    part = recorded.index.components["blocks"].model_copy(update={"methods": {"forward": older}})
    index = recorded.index.model_copy(update={"components": {"blocks": part}})
    [found] = inspection.inspect_record(parity_engine, record.Record(recorded.folder, index))
    assert "only the mean of per-channel scales; record again" in words(found)


def test_each_operator_on_the_cpu_has_its_place_and_reason(inspected):
    line = SCRIPT.read_text().splitlines().index("        return self.norm(self.mix(x))") + 1
    shown = words(inspected["old_soc"])
    assert "because QNN rejects it: the SoC has HTP V68, and V73 is needed" in shown
    assert f"aten.native_layer_norm.default in norm ({SCRIPT.name}:{line})" in shown
    assert "dequantize_per_tensor.default x2" in shown
    assert {each.op: each.reason for each in inspected["floats"].methods["forward"].fallbacks} == {
        "aten.tanh.default": "the export skips it, through skip_node_op_set",
        "aten.erfinv.default": "ExecuTorch has no QNN builder for it",
    }


def test_the_generic_route_is_told_which_call_runs_the_passes(inspected):
    assert [name for name, each in inspected.items() if "passes never ran" in words(each)] == ["generic"]
    assert "Lower with to_edge_transform_and_lower_to_qnn" in words(inspected["generic"])


def test_a_dynamic_axis_is_unproven_with_qnns_reason(inspected):
    headline = render(inspected["dynamic"]).splitlines()[0]
    assert "unproven: it has no QNN delegate" in headline
    assert "dynamic dimensions" in headline


def test_fallbacks_take_one_line_for_each_file(recorded):
    assert [line for line in recording.notes(recorded, Path("out")) if line.startswith("floats")] == [
        "floats: 2 operators fell to the CPU (aten.tanh.default, aten.erfinv.default); "
        "`qnn-parity inspect out` says why"
    ]


def test_executorchs_warnings_are_kept_once_and_no_others(recorded, cli):
    texts = [each.text for each in recorded.index.warnings]
    # The first is from `warnings`. The second is from `logging`, which gave it twice.
    for start in ("inputs ignored for graph 'forward'", "No QnnManager active"):
        assert sum(text.startswith(start) for text in texts) == 1
    unwanted = ("script's own", "deprecated", "preservation", "could not note")
    assert not [text for text in texts if any(each in text for each in unwanted)]
    assert "warning: inputs ignored for graph" in cli("inspect", recorded.folder).out


def test_a_warning_loses_its_secrets_and_folders(tmp_path):
    journal = Journal(tmp_path)
    for event, user in enumerate(("ann", "bob")):
        text = f"key ab/cd/ef12 cannot open\n/srv/{user}/model.pt"
        journal.write(str(event), "warning", {"text": text, "origin": "load.py:1"})
    index = assemble(
        journal, tmp_path, Index(flow="f", depth="plan", components={}), {}, {"KEY": "ab/cd/ef12"}
    )
    assert [each.text for each in index.warnings] == ["key ${KEY} cannot open model.pt"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('File "/srv/a b/c/net.py", line 3', 'File "net.py", line 3'),
        ("in ~/models/out/ and ../up/x.pte", "in out/ and x.pte"),
        ("PATH=/opt/a/bin:/srv/b/lib", "PATH=bin:lib"),
        ("file:///srv/a/x.pte", "file://x.pte"),
        ("see https://example.com/project/issues", None),
        ("$QNN_SDK_ROOT/lib/python and/or 20 / groups", None),
    ],
)
def test_only_the_last_name_of_a_path_stays(text, expected):
    assert without_folders(text) == (expected or text)


def test_a_hook_that_cannot_attach_loses_only_its_own_fact(run_flow):
    index = run_flow("python", "-c", WITHOUT_A_HOOK).record.index
    assert index.failure.startswith("lowered nothing")
    [warning] = index.warnings
    assert warning.text.startswith("the recorder could not note the names of weights")
