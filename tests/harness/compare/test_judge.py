import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare.findings import Findings
from harness.compare.judge import judge
from harness.formats.cases.case import Waiver
from harness.formats.layers import LAYERS, down_to
from harness.formats.verdict import EXIT_STATUS, Difference, Verdict, worst

SETTING = Difference(layer="plan", path="d/kv_forward/spec/flag", reference=True, candidate=False)
BYTES = Difference(layer="binary", path="d/program/bytes", reference="a", candidate="b")


def waiver(**changes):
    fields = {"cases": ["c"], "layer": "plan", "path": "d/*/spec/flag", "reference": True, "candidate": False}
    return Waiver(**fields | {"reason": "meant"} | changes)


def verdict(*differences, depth="outputs", failures=(), **options):
    ran = depth == "outputs"
    facts = {
        "asked": depth,
        "delegated": True,
        "equal_bytes": BYTES not in differences,
        "ran": ran,
        "exercised": ran,
    }
    return judge(
        Findings(list(down_to(depth)), list(differences), list(failures), **facts), **options
    ).verdict


@pytest.mark.parametrize(
    ("facts", "status", "proof"),
    [
        ({}, "unproven", None),
        ({"equal_bytes": True}, "unproven", None),
        ({"equal_bytes": True, "ran": True}, "identical", "bytes"),
        ({"equal_bytes": True, "cannot_run": True}, "identical", "bytes"),
        ({"equal_bytes": True, "ran": True, "delegated": False}, "unproven", None),
        ({"equal_bytes": True, "ran": True, "layers": ["plan"]}, "unproven", None),
        ({"asked": "graph"}, "identical", "layers"),
        ({"asked": "graph", "gpu": True}, "identical", "gpu"),
        ({"basis": "goldens", "ran": True}, "unproven", None),
        ({"basis": "goldens", "exercised": True}, "equivalent", "golden"),
        ({"basis": "refusal"}, "unproven", None),
        ({"basis": "refusal", "asked": "binary"}, "unproven", None),
        ({"basis": "refusal", "exercised": True}, "equivalent", "refusal"),
        ({"basis": "refusal", "all_refused": True}, "equivalent", "refusal"),
    ],
)
def test_finding_no_difference_is_not_yet_a_pass(facts, status, proof):
    found = judge(Findings(**{"layers": list(LAYERS), "delegated": True} | facts))
    assert (found.verdict, found.proof, bool(found.failures)) == (status, proof, proof is None)


def test_no_verdict_passes_without_a_proof():
    with pytest.raises(ValueError, match="has a proof"):
        Verdict(verdict="identical")


def test_above_the_bytes_a_waiver_holds_and_says_so_and_allow_does_not():
    node = SETTING.model_copy(update={"layer": "graph"})
    waived = judge(Findings(["plan", "graph"], [SETTING], asked="graph"), waivers=[waiver()])
    assert (waived.verdict, waived.notes) == ("equivalent", ["No bytes were compared, and nothing was run."])
    assert verdict(node, depth="graph", allow=["graph"]) == "unproven"


def test_nothing_compared_is_unproven():
    assert judge(Findings()).verdict == "unproven"


def test_a_failure_is_unproven_unless_a_difference_was_found():
    assert verdict(failures=["crashed"]) == "unproven"
    assert verdict(SETTING, failures=["crashed"]) == "different"


def test_a_waived_setting_with_equal_bytes_needs_no_run():
    assert verdict(SETTING, depth="binary", waivers=[waiver()]) == "equivalent"


def test_other_bytes_are_equivalent_only_once_outputs_agree():
    assert verdict(BYTES) == "different"
    assert verdict(BYTES, depth="binary", allow=["binary"]) == "unproven"
    assert verdict(BYTES, allow=["binary"]) == "equivalent"
    assert verdict(BYTES, SETTING, allow=["binary"]) == "different"


@pytest.mark.parametrize(
    "change",
    [
        {"reference": False},
        {"candidate": 0},
        {"path": "d/*/flag"},
        {"path": "d/kv_forward/spec"},
        {"path": "d/kv.forward/spec/flag"},
        {"layer": "program"},
        {"expires": datetime.date(2020, 1, 1)},
    ],
)
def test_a_waiver_covers_only_what_it_names(change):
    assert verdict(SETTING, waivers=[waiver(**change)]) == "different"


def test_allowing_a_layer_does_not_allow_a_constant_method_to_give_another_result():
    for name, status in {"get_eos_id": "different", "get_logits_scale": "equivalent"}.items():
        found = Difference(layer="program", path=f"d/constants/{name}", reference=2, candidate=3)
        assert verdict(found, BYTES, allow=["program", "binary"]) == status


def test_nothing_excuses_a_golden():
    stale = SETTING.model_copy(update={"against": "golden"})
    assert verdict(stale, waivers=[waiver()], allow=["plan"]) == "different"


@given(st.lists(st.sampled_from(LAYERS), min_size=1))
def test_the_first_layer_is_the_cause_and_all_are_kept(layers):
    found = judge(Findings(list(LAYERS), [SETTING.model_copy(update={"layer": layer}) for layer in layers]))
    assert found.first_layer == min(layers, key=LAYERS.index)
    assert len(found.differences) == len(layers)


@given(st.lists(st.sampled_from(["identical", "equivalent", "different", "unproven"]), min_size=1))
def test_several_cases_pass_only_if_each_does(statuses):
    verdicts = [Verdict(verdict=each, proof=None if EXIT_STATUS[each] else "bytes") for each in statuses]
    assert worst(verdicts).passed == all(each.passed for each in verdicts)
