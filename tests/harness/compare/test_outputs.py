import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import outputs
from harness.formats.tensors import Outputs, Step

STEPS = [Step("prefill_forward", 0, 3), Step("kv_forward", 3, 4), Step("kv_forward", 4, 5)]
NAMES = ["d/logits", "d/k/0", "d/k/1", "d/v/0", "d/v/1"]


def decoder_run():
    random = np.random.default_rng(0)
    return Outputs({name: random.normal(size=(5, 6)) for name in NAMES}, STEPS, dict.fromkeys(NAMES, 0.5))


def single(values, dtype=np.float32):
    return Outputs({"m/forward/output0": np.array(values, dtype)})


@given(st.sampled_from(NAMES), st.integers(0, 4), st.integers(0, 5))
def test_one_changed_element_is_located(name, row, column):
    changed = decoder_run()
    changed.tensors[name][row, column] += 2
    [found], effect = outputs.compare(decoder_run(), changed, 40)
    step = max(row - 2, 0)
    assert found.path == f"{name}/step{step}"
    assert found.candidate - found.reference == pytest.approx(2, abs=1e-5)
    assert (effect.first_output, effect.first_step, effect.largest_error_steps) == (name, step, 4)
    assert effect.first_decoder_layer == (None if name == "d/logits" else int(name[-1]))


@given(st.floats(1e-4, 3))
def test_the_reported_tolerance_is_the_one_that_passes(error):
    changed = decoder_run()
    changed.tensors["d/v/1"][4] += error
    effect = outputs.compare(decoder_run(), changed, 40)[1]
    assert not outputs.compare(decoder_run(), changed, effect.sqnr)[0]
    assert outputs.compare(decoder_run(), changed, effect.sqnr + 0.01)[0]


def test_the_earliest_layer_parts_before_the_logits():
    changed = decoder_run()
    for name in ("d/logits", "d/k/1", "d/v/0"):
        changed.tensors[name][3:] += 1
    assert outputs.compare(decoder_run(), changed, 40)[1].first_output == "d/v/0"


@pytest.mark.parametrize("candidate", [[0, 0], [math.nan, 2], [math.inf, 2], [1, 2, 3], [[1, 2]]])
def test_no_tolerance_accepts_a_broken_output(candidate):
    assert outputs.compare(single([1, 2]), single(candidate), 1)[0]


def test_a_missing_output_is_a_difference():
    [found], _ = outputs.compare(single([1, 2]), Outputs(), 40)
    assert found.candidate == "(absent)"


@pytest.mark.parametrize("mask", [-1e4, -math.inf])
def test_a_mask_hides_no_error_and_is_none_itself(mask):
    assert outputs.compare(single([1, 2, mask]), single([-1, -2, mask]), 40)[0]
    assert outputs.compare(single([1, 2, mask]), single([1, 2, 3]), 40)[0]
    assert not outputs.compare(single([1, 2, mask]), single([1, 2.001, mask]), 40)[0]


def test_large_channels_hide_no_error_in_small_ones():
    random = np.random.default_rng(0)
    boxes, scores = random.uniform(100, 600, (8, 4)), random.uniform(0, 1, (8, 2))
    detections = single(np.hstack([boxes, scores]))
    assert outputs.compare(detections, single(np.hstack([boxes, 1 - scores])), 40)[0]
    assert not outputs.compare(detections, single(np.hstack([boxes + 0.5, scores + 0.001])), 40)[0]


def test_one_wrong_index_is_a_wrong_answer():
    indices = np.arange(1000, 2000)
    assert outputs.compare(single(indices, np.int64), single([1001, *indices[1:]], np.int64), -1000)[0]


def test_a_zero_point_is_no_signal():
    assert outputs.compare(single([32760, 32776], np.uint16), single([32776, 32760], np.uint16), 40)[0]


@pytest.mark.parametrize("run", [Outputs(), single([]), single([0, 0]), single([0]), single([math.nan, 1])])
def test_agreeing_with_these_shows_nothing(run):
    assert outputs.vacuous(run)


def test_two_flows_that_are_equally_wrong_fall_below_the_floor():
    scores = outputs.score(single([1, 2, 3]), single([3, 2, 1]))
    [found] = outputs.below_floor("new", scores, 10)
    assert (found.against, found.reference, found.candidate) == ("float", 10, 2.43)
    assert list(outputs.below_floor("new", outputs.score(single([1, 2]), Outputs()), -100))
