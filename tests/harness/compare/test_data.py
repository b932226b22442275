import copy
import json

from hypothesis import given
from hypothesis import strategies as st

from harness.compare.data import compare
from harness.formats.verdict import ABSENT

scalars = (
    st.none()
    | st.booleans()
    | st.integers(-2, 2)
    | st.sampled_from([0.0, 1.0, 0.5])
    | st.text("ab", max_size=2)
)
keys = st.text("abc", min_size=1, max_size=2)
trees = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3)
)


@given(trees)
def test_data_equals_its_copy(tree):
    assert list(compare("plan", tree, copy.deepcopy(tree))) == []


@given(trees, trees)
def test_every_difference_is_found_from_either_side(left, right):
    forward, backward = list(compare("plan", left, right)), list(compare("plan", right, left))
    assert bool(forward) == (json.dumps(left, sort_keys=True) != json.dumps(right, sort_keys=True))
    assert sorted(each.path for each in forward) == sorted(each.path for each in backward)


def test_all_differences_have_a_path_and_both_values():
    found = compare("plan", {"a": {"b": 1, "c": True}, "d": 2}, {"a": {"b": 3, "c": 1}}, "top")
    assert [(each.path, each.reference, each.candidate) for each in found] == [
        ("top/a/b", 1, 3),
        ("top/a/c", True, 1),
        ("top/d", 2, ABSENT),
    ]


def test_a_change_of_order_is_named():
    [found] = compare("plan", list("abcdef"), list("acdefbg"))
    assert found.detail == "added g; moved b (now before g)"
