"""Which differences are causes, and what the reader is told first."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import causes, fingerprints, graph, records, snapshot
from harness.compare.findings import Findings
from harness.compare.judge import judge
from harness.formats.files import digest
from harness.formats.layers import LAYERS
from harness.formats.record import Index, Node, Record
from harness.formats.sketch import project
from harness.formats.verdict import Effect, QuantizerChange, Side, difference
from harness.gate.golden_updates import Review
from harness.interfaces.render import reports, review, terminal
from harness.interfaces.render.waivers import drafts

SOC = difference("plan", "m/forward/spec/soc_info/soc_model", "SM8650", "SM8750")
PASSES = difference("plan", "m/forward/passes/order", ["A"], ["A", "B"])
BYTES = difference("binary", "m/forward/delegate0/bytes", "a", "b")
OUTPUT = difference("outputs", "m/forward/output0", 1.0, 2.0)


def weight(name, parameter, values, step, dtype):
    integers = np.round(values / step)
    summary = [float(np.linalg.norm(integers * step)), step, *project(integers * step, 3)]
    about = {"weight": digest(integers.tolist()), "summary": summary, "type": f"{dtype}[{values.size}]"}
    return Node(
        name=name, op="weight", parameter=parameter, encoding={"scale": step, "dtype": dtype}, **about
    )


def network(layers=6, *, changed=(), factor=-1.5, bits=8, weight_bits=8, calibration=1.0):
    """Each range depends on the weights before it, and each bias's scale on its input's."""

    def encoding(span):
        return {"scale": span / 2**bits, "dtype": f"uint{bits}", "quant_min": 0, "quant_max": 2**bits - 1}

    span = calibration
    nodes = [Node(name="x", op="placeholder", encoding=encoding(span))]
    for n in range(layers):
        values = np.random.default_rng(n).normal(size=256) * (factor if n in changed else 1)
        step = float(abs(values).max()) / 2 ** (weight_bits - 1)
        kernel = weight(f"b__frozen_param{2 * n}", f"layers.{n}.weight", values, step, "int8")
        kernel.encoding["quant_max"] = 2 ** (weight_bits - 1) - 1
        bias_step = step * span / 2**bits
        bias = weight(
            f"b__frozen_param{2 * n + 1}", f"layers.{n}.bias", np.arange(1.0, 9), bias_step, "int32"
        )
        span *= 1.3 if n in changed else 1.1
        inputs = [{"node": each.name} for each in (nodes[-1], kernel, bias)]
        conv = Node(name=f"conv{n}", op="conv", module=f"layers.{n}", args=inputs, encoding=encoding(span))
        nodes = [kernel, bias, *nodes, conv]
    return nodes


def verdict(*differences, **facts):
    found = Findings(list(LAYERS), list(differences), **facts)
    return judge(found, reference=Side(flow="old"), candidate=Side(flow="new"))


def between(left, right, *others, settings=()):
    found = graph.compare(left, right, "m/forward", other_quantizer=bool(settings))
    return verdict(*found, *others, quantizer_changes=list(settings))


def told(found):
    return [line.strip() for line in terminal.render(found).splitlines() if "cause: " in line]


@given(st.integers(0, 5), st.sampled_from([-1.5, 2.0, -1.0]))
def test_one_changed_weight_is_the_only_cause_and_comes_first_under_its_own_name(layer, factor):
    found = between(network(), network(changed=[layer], factor=factor), BYTES, OUTPUT)
    assert told(found) == [f"cause: changed weights: layers.{layer}.weight"]
    assert found.differences[0].changes[0].name == f"layers.{layer}.weight"


def test_a_weights_name_is_no_difference_and_enters_no_golden():
    unnamed = [node.model_copy(update={"parameter": ""}) for node in network()]
    assert between(network(), unnamed).differences == []
    assert fingerprints.take(network()) == fingerprints.take(unnamed)


def test_independent_causes_all_show_in_every_renderer():
    flags = [difference("plan", f"m/forward/spec/flag{n}", 0, 1) for n in range(9)]
    echo = difference("program", "m/forward/delegate0/spec/soc_info/soc_model", "SM8650", "SM8750")
    found = between(network(), network(changed=[2], calibration=2.0), SOC, *flags, echo, BYTES)
    assert [each for each in found.causes if "flag" not in each] == [
        "changed SoC",
        "changed weights",
        "changed scales",
    ]
    for text in (terminal.render(found), reports.markdown([found]), reports.html([found])):
        assert all(
            each in text for each in ("changed SoC", "changed weights: layers.2.weight", "changed scales")
        )


def test_other_quantizer_settings_are_one_cause_and_hide_no_changed_weight():
    settings = [QuantizerChange(name="precision", reference="8a8w", candidate="16a4w")]
    cause = "cause: changed quantizer settings: precision 8a8w -> 16a4w"
    found = between(network(30), network(30, bits=16, weight_bits=4), BYTES, settings=settings)
    assert told(found) == [cause]
    assert "in layers.{0-29}" in terminal.render(found)
    assert len(terminal.render(found).splitlines()) < 12
    both = between(network(), network(bits=16, weight_bits=4, changed=[3]), settings=settings)
    assert told(both) == ["cause: changed weights: layers.3.weight", cause]


def test_without_recorded_settings_the_other_range_is_the_cause():
    assert between(network(), network(bits=16)).causes == ["encoding 0..255 replaced by 0..65535"]


def test_a_dropped_requantization_is_named():
    cat = Node(name="cat", op="aten.cat.default", encoding={"scale": 0.5})
    found = between([cat.model_copy(update={"requantize": [{"scale": 1.0}]})], [cat])
    assert found.causes == ["removed requantization after aten.cat.default"]


@pytest.mark.parametrize(
    ("first", "second", "follows"),
    [
        ("plan m/forward/spec/soc_info/soc_model", "plan m/forward/spec/soc_info/htp_info/htp_arch", True),
        ("plan m/forward/spec/shared_buffer", "program m/forward/delegate0/spec/shared_buffer", True),
        ("plan m/forward/spec/shared_buffer", "program m/forward/delegate0/spec/saver", False),
        ("plan m/forward/spec/shared_buffer", "program m/forward/inputs", False),
        ("plan m/forward/spec/shared_buffer", "program m/constants/get_eos_id", False),
        ("plan m/forward/skip/ops", "graph m/forward/partitions", True),
        ("plan m/forward/skip/ops", "program m/forward/instructions", True),
        ("plan m/forward/passes/order", "graph m/forward/weights", False),
        ("graph m/forward/weights", "plan m/constants/get_logits_scale", True),
        ("graph m/forward/weights", "plan m/constants/get_eos_id", False),
        ("graph m/forward/weights", "graph m/forward/mean_scale/weights", True),
        ("graph m/forward/weights", "graph m/forward/wiring", False),
        ("graph m/forward/weights", "program m/forward/memory/bytes", False),
        ("graph m/forward/weights", "program m/size", True),
        ("graph m/forward/weights", "binary weights.ptd/bytes", True),
        ("graph m/forward/weights", "binary encoder/forward/delegate0/bytes", False),
        ("graph m/forward/weights", "binary timestamps", False),
        ("graph m/forward/weights", "outputs m/forward/output0", True),
    ],
)
def test_what_can_follow_from_what(first, second, follows):
    found = verdict(*(difference(*each.split(), 0, 1) for each in (second, first)))
    assert len(found.causes) == (1 if follows else 2)


def test_an_effect_of_an_effect_goes_to_the_first_cause():
    def nodes(*partitions):
        return [Node(name=f"n{n}", op="add", **about) for n, about in enumerate(partitions)]

    whole, split = nodes(*[{"partition": 0}] * 3), nodes({"partition": 0}, {}, {"partition": 1})
    assert between(whole, split).causes == ["nodes moved to the CPU"]
    skip = difference("plan", "m/forward/skip/nodes", [], ["n1"])
    assert between(whole, split, skip).causes == ["changed skip sets"]


def test_a_replaced_operator_explains_the_scales_after_it_and_not_those_before():
    moved = network(changed=[4], factor=1)
    moved[-2] = moved[-2].model_copy(update={"op": "other"})
    assert between(network(), moved).causes == ["conv replaced by other"]
    moved[-6] = moved[-6].model_copy(update={"encoding": moved[-6].encoding | {"scale": 9.0}})
    assert between(network(), moved).causes == ["conv replaced by other", "changed scales"]


def test_what_is_excused_or_changes_no_bytes_explains_nothing():
    assert verdict(SOC.model_copy(update={"excuse": "meant"}), BYTES).causes == ["changed bytes"]
    assert verdict(PASSES, OUTPUT, equal_bytes=True).causes == ["changed passes", "changed outputs"]


def test_equal_bytes_are_said_first():
    found = verdict(PASSES, equal_bytes=True)
    said = "have the same bytes, timestamps apart. Without effect on them: changed passes."
    assert (found.verdict, terminal.render(found).splitlines()[1].endswith(said)) == ("different", True)
    assert said in reports.markdown([found])
    assert said in reports.html([found]).partition("Cases by layer")[0]


@pytest.mark.parametrize(("sqnr", "how", "offers"), [(-2.0, "are far apart", False), (31.0, "differ", True)])
def test_no_tolerance_or_waiver_is_offered_for_outputs_that_are_plainly_wrong(sqnr, how, offers):
    found = verdict(SOC, BYTES, OUTPUT, effect=Effect(first_output=OUTPUT.path, sqnr=sqnr))
    found = found.model_copy(update={"case": "c"})
    text = terminal.render(found)
    assert text.splitlines()[1] == f"  The outputs {how}: {sqnr} dB SQNR at worst."
    assert ("tolerance" in text, "[[waivers]]" in drafts([found])) == (offers, offers)


def test_a_file_that_does_not_execute_is_said_first():
    found = verdict(BYTES, failures=["running new: RuntimeError: method->execute() failed with error 0x1"])
    assert terminal.render(found).splitlines()[1] == "  The file from new does not execute."
    assert verdict(BYTES, failures=["running new: timed out"]).not_executing == []


def test_records_in_folders_of_one_name_get_labels_that_tell_them_apart():
    def labels(*folders):
        index = Index(flow="out", depth="plan", components={})
        return records.labels(*(Record(Path(folder), index) for folder in folders))

    assert labels("/x/a/build/out", "/x/b/build/out") == ("a/build/out", "b/build/out")
    assert labels("/x/out", "/x/copy") == ("out", "copy")
    assert labels("/x/out", "/x/out") == ("out", "out")


def test_a_golden_shows_other_ranges_as_one_cause_with_old_beside_new():
    golden, actual = (
        {"graph": {"m": {"nodes": {f"{op} 0..{top}": 3 for op in ("add", "mul")}, "mean_scale": 1 / top}}}
        for top in (255, 65535)
    )
    found = verdict(*snapshot.compare(golden, actual))
    assert found.causes == ["changed integer ranges"]
    assert [each.path for each in found.differences[:2]] == ["m/nodes/add 0..255", "m/nodes/add 0..65535"]


def test_the_report_reaches_the_last_layer():
    page = reports.html([between(network(120), network(120, bits=16))])
    assert "layers.{0-119}" in page


def test_review_names_the_weight_and_folds_its_effects():
    golden, actual = (
        {"graph": {"m": {"forward": fingerprints.take(each)}}} for each in (network(), network(changed=[2]))
    )
    found = snapshot.compare(golden, actual, names=lambda _: fingerprints.row_names(network()))
    pending = Review({}, {"one": causes.explain(list(found))})
    lines = review.render(pending).splitlines()
    assert lines[0] == "changed weights: layers.2.weight"
    assert lines[-2:] == ["  as a result: changed scales", "    in one"]
    assert "activation_scales" in review.render(pending, everything=True)
