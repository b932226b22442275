import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import outputs
from harness.formats import metrics, samples
from harness.formats.errors import UsageError
from harness.formats.metrics import EXACT, fit
from harness.formats.samples import Kind
from harness.formats.stages import Measurement, Point
from harness.formats.tensors import Outputs

seeds = st.integers(0, 2**16)
TAKES = {"m/forward/0": Kind("float32", (1, 3)), "m/forward/1": Kind("int32", (1,))}


def normal(seed, *shape):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def test_an_output_of_zeros_or_nan_is_lost():
    signal = np.array([1.0, -2.0])
    assert [fit([signal], [signal * each]).sqnr for each in (1, 1.1, 0, np.nan)] == [EXACT, 20, 0, -EXACT]
    assert fit([signal * np.nan], [signal * np.nan]) is None


@given(seeds, st.sampled_from([-100, -1e4, -3e38, -np.inf]))
def test_a_mask_hides_no_error_in_the_scores_beside_it(seed, blocked):
    scores, mask = normal(seed, 8, 8), np.triu(np.full((8, 8), blocked, np.float32), 1)
    assert fit([scores + mask], [normal(seed + 1, 8, 8) + mask]).lost
    assert not fit([scores + mask], [scores * 1.01 + mask]).lost


def test_a_mask_may_be_clipped_but_must_still_mask():
    scores, mask = normal(0, 8, 8), np.triu(np.full((8, 8), -1e30, np.float32), 1)
    assert not fit([scores + mask], [np.maximum(scores + mask, -255)]).lost
    assert fit([scores + mask], [scores]).lost


@given(seeds)
def test_boxes_hide_no_error_in_the_scores_beside_them(seed):
    rows = np.random.default_rng(seed).uniform(size=(50, 6)) * [640, 640, 640, 640, 1, 1]
    assert fit([rows], [rows * [1, 1, 1, 1, 0, 0]]).lost


@given(seeds, st.floats(1e-3, 1e4), st.integers(1, 40), st.sampled_from(["plain", "relu", "softmax"]))
def test_ordinary_rounding_raises_no_alarm(seed, size, rows, kind):
    values = normal(seed, rows, 16)
    soft = np.exp(3 * values) / np.exp(3 * values).sum(1, keepdims=True)
    values = {"plain": values * size, "relu": values.clip(0) * size, "softmax": soft}[kind]
    step = np.ptp(values) / 255
    assert not fit([values], [np.round(values / step) * step]).lost


@given(seeds, st.integers(0, 9))
def test_the_worst_sample_is_found_and_the_mean_is_above_it(seed, bad):
    ours = list(normal(seed, 10, 1, 16))
    found = fit(ours, [-each if n == bad else each for n, each in enumerate(ours)])
    assert (found.sample, found.lost, found.cosine, found.top1) == (bad, True, -1, 0.9)
    assert found.mean_sqnr > 100


def test_a_lone_value_near_zero_is_judged_by_its_usual_size():
    ours = [np.array([value]) for value in (2.0, 0.001, -3.0)]
    assert not fit(ours, [each + 0.01 for each in ours]).lost


def test_integers_are_counted_and_only_a_decision_may_miss():
    ours = np.arange(20000, 20100)
    theirs, ties = ours + (ours % 20 == 0), [np.ones(100, bool)]
    assert (fit([ours], [theirs]).wrong, fit([ours], [theirs], ties).lost) == (5, True)
    assert [fit([ours], [theirs], allowed=each).lost for each in (0.01, 0.1)] == [True, False]
    assert not fit([ours], [theirs], ties, allowed=0.01).lost


def test_values_are_apart_only_across_a_gap():
    assert metrics.apart(np.array([1.0, 8, 70, 600, -7000, 9000])).tolist() == [False] * 4 + [True] * 2
    assert not metrics.apart(np.geomspace(1, 1e9, 40)).any()


@given(seeds, st.integers(1, 12), st.sampled_from(["stacked", "joined", "numbered"]), st.booleans())
def test_each_way_of_saving_gives_the_same_samples(seed, count, way, wide):
    columns = [normal(seed, count, 1, 3), np.arange(count, dtype=np.int32)[:, None]]
    saved = [each.astype(f"{each.dtype.kind}8") if wide else each for each in columns]
    arrays = {
        "stacked": {f"arr_{n}": each for n, each in enumerate(saved)},
        "joined": {f"m/forward/{n}": np.concatenate(each) for n, each in enumerate(saved)},
        "numbered": {
            samples.numbered(f"forward/{n}", at): saved[n][at]
            for n in (1, 0)
            for at in reversed(range(count))
        },
    }[way]
    for found, expected in zip(samples.split("f", arrays, TAKES).values(), columns, strict=True):
        assert np.array_equal(np.stack(found), expected) and found[0].dtype == expected.dtype


@pytest.mark.parametrize(
    ("arrays", "words"),
    [
        ({"arr_0": np.zeros((2, 3)), "arr_1": np.zeros(3, int)}, "as many samples"),
        ({"arr_0": np.zeros((2, 3))}, "lacks m/forward/1"),
        ({"arr_0": np.zeros((2, 4))}, "takes float32[1,3]"),
        ({"arr_0": np.zeros((0, 3))}, "takes float32[1,3]"),
        ({"arr_0": np.zeros((1, 3), np.uint8)}, "is uint8[1,3]"),
        ({"arr_1": np.array([2**40])}, "cannot hold"),
        ({"image": np.zeros((1, 3))}, "name each input"),
        ({"arr_0": np.zeros((1, 3)), "forward/0": np.zeros((1, 3))}, "keep one"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_with_the_cause(arrays, words):
    with pytest.raises(UsageError) as error:
        samples.split("f", arrays, TAKES)
    assert words in str(error.value)


def test_a_sparse_mask_that_is_wholly_lost_is_lost():
    mask = np.arange(4096) % 13 == 0
    assert fit([mask], [np.zeros_like(mask)], allowed=0.1).lost


def test_small_channels_are_judged_at_every_length():
    ours = [
        np.random.default_rng(n).uniform(size=(n, 6)) * np.geomspace(1, 1e3, 2).repeat(3) for n in (8, 16)
    ]
    ours = [each + [0, 0, 0, 5, 0, 0] * (np.arange(len(each)) == 0)[:, None] for each in ours]
    assert fit(ours, [each * [0, 0, 0, 1, 1, 1] for each in ours]).lost


def test_a_mask_that_is_gone_and_large_values_that_are_no_mask_count():
    scores, mask = normal(0, 8, 8), np.triu(np.full((8, 8), -np.inf, np.float32), 1)
    assert fit([scores + mask], [scores]).lost and fit([scores + mask], [np.where(mask, np.nan, scores)]).lost
    assert fit([np.array([3000.0, -2000, 1500, -8000])], [np.array([3000.0, 1400, 1500, 0])]).lost


def test_two_stages_that_lose_it_only_together_are_blamed():
    point = Point(name="output 0", quantization=20.5, lowering=20.3, total=17.4)
    assert Measurement(component="m", method="forward", outputs=[point]).blamed == ["lowering"]


def test_a_file_that_is_better_than_its_fake_quantized_graph_is_not_blamed():
    point = Point(name="output 0", quantization=17.3, lowering=17.0, total=23.5)
    assert Measurement(component="m", method="forward", outputs=[point]).blamed == []


@given(seeds)
def test_a_common_offset_hides_no_reversed_classes(seed):
    scores = 100 + normal(seed, 8, 10)
    assert fit([scores], [scores[:, ::-1]]).lost and not fit([scores], [scores + 0.01]).lost
    sides = (Outputs({"m/forward/output0": each}) for each in (scores, scores[:, ::-1]))
    assert outputs.compare(*sides, 30)[0]


def test_near_ties_do_not_excuse_one_answer_for_everything():
    classes = np.arange(200) % 10
    assert fit([classes], [classes * 0], [np.ones(200, bool)], allowed=0.1).lost


def test_integers_that_are_far_off_are_blamed_beside_those_that_are_near():
    exact = np.arange(1000, 4000)
    pairs = metrics.stages([exact], [exact + 6], [exact // 16])
    fits = {stage: fit(*pair, allowed=0.1) for stage, pair in pairs.items()}
    found = Measurement(component="m", method="forward", outputs=[Point(name="output 0").having(fits)])
    assert found.blamed == ["lowering", "quantization"]
