"""Lookahead's other rows: how they are filled, and what they are compared with."""

import numpy as np
import pytest

from harness.compare import outputs, snapshot
from harness.formats import golden_file, tensors
from harness.formats.cases import project
from harness.formats.pte.lookahead import Tree
from harness.formats.tensors import Outputs, Step
from harness.verify import runs

CASE, ROWS = "tiny-llama-lookahead", "text_decoder/lookahead_rows/logits"


def test_the_tree_is_the_runners():
    tree = Tree(ngram=3, window=3, gcap=2)
    parents = [rows[-2] if rows[1:] else None for rows in tree.lineages]
    assert parents == [None, 0, 1, 0, 1, 2, 0, 6, 0, 8]
    assert tree.offsets == [0, 1, 2, 1, 2, 3, 1, 2, 1, 2]
    assert [Tree.filling(8), Tree.filling(64)] == [(3, 2, 2), (5, 8, 8)]


def test_a_tree_fills_any_width():
    for width in range(2, 130):
        tree = Tree.filling(width)
        assert tree.width == len(tree.lineages) == width and tree.gcap > 0
        assert all(tree.lineages[rows[-2]] == rows[:-1] for rows in tree.lineages[1:])


def made_up(width=None, length=20):
    """With logits far from zero, as real ones are."""
    random, tree = np.random.default_rng(0), width and Tree.filling(width)
    steps = [Step("prefill_forward", 0, 4), *(Step("kv_forward", n, n + 1) for n in range(4, length))]
    found = {}
    for name in ("logits", "k/0"):
        values = random.normal(-15, size=(40, 16)).astype(np.float32)
        found[f"text_decoder/{name}"] = values[:length]
        if tree:
            calls = [values[4 + call * tree.ngram :][tree.offsets] for call in range(2)]
            found[f"text_decoder/lookahead_rows/{name}"] = np.stack(calls)
    return Outputs(found, steps)


@pytest.mark.parametrize(("width", "path"), [(8, ROWS), (16, f"{ROWS}/row5"), (None, f"{ROWS}/row5")])
def test_a_wrong_row_shows_whatever_the_other_sides_width(width, path):
    candidate = made_up(8)
    assert outputs.compare(made_up(width), candidate, 40)[0] == []
    candidate.tensors[ROWS][0, 5] *= -1
    assert [each.path for each in outputs.compare(made_up(width), candidate, 40)[0]] == [path]


@pytest.mark.parametrize("width", [64, 8, None])
@pytest.mark.parametrize(("name", "call", "row"), [("logits", 0, 63), ("k/0", 0, 9), ("logits", 1, 37)])
def test_one_row_of_many_is_held_to_the_tolerance_by_itself(width, name, call, row):
    candidate = made_up(64)
    for each in candidate.tensors.values():
        each += np.random.default_rng(1).normal(0, 0.03, each.shape)
    assert outputs.compare(made_up(width), candidate, 40)[0] == []
    candidate.tensors[f"text_decoder/lookahead_rows/{name}"][call, row] *= 1.05
    [found] = outputs.compare(made_up(width), candidate, 40)[0]
    assert found.path.startswith(f"text_decoder/lookahead_rows/{name}")


def test_rows_with_no_step_to_be_compared_with_do_not_pass():
    found = outputs.compare(made_up(None, 5), made_up(8, 5), 40)[0]
    assert found and all("give more tokens" in each.detail for each in found)


def test_a_golden_without_the_rows_still_holds_in_review():
    golden = golden_file.load(project.built_in().goldens, CASE)
    older = golden.model_copy(deep=True)
    del older.snapshot["outputs"][ROWS]
    assert snapshot.pending(older, golden) == []
    assert [each.path for each in snapshot.pending(golden, older)] == [ROWS]


def test_a_step_that_differs_is_named_before_the_rows_that_follow_from_it():
    candidate = made_up(8)
    candidate.tensors["text_decoder/logits"][6] *= -1
    candidate.tensors[ROWS] *= -1
    effect = outputs.compare(made_up(8), candidate, 40)[1]
    assert (effect.first_output, effect.first_step) == ("text_decoder/logits", 3)


@pytest.mark.slow
def test_a_row_gives_its_steps_results_if_and_only_if_its_ancestors_guessed_right(parity_engine, exported):
    run = tensors.load(runs.outputs(parity_engine, exported(CASE).files, None, CASE)[0])
    offsets = np.array(Tree.filling(8).offsets)
    for name in ("logits", "k/1", "v/1"):
        steps, calls = (run.tensors[f"text_decoder/{each}{name}"] for each in ("", "lookahead_rows/"))
        right = [
            [row for row in range(8) if np.array_equal(rows[row], steps[40 + 3 * call + offsets[row]])]
            for call, rows in enumerate(calls)
        ]
        assert right == [[*range(8)], [0, 6, 7], [0, 4, 5], [0, 6, 7]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("has_rows", "spoiled", "verdict"),
    [
        (True, False, "equivalent"),
        (True, True, "different"),
        (False, False, "equivalent"),
        (False, True, "unproven"),
    ],
)
def test_goldens_with_and_without_the_rows(cli, own_project, monkeypatch, has_rows, spoiled, verdict):
    declared = "{ model = { name = 'stories260k', layers = 2 }, mode = 'lookahead' }"
    folder = own_project(f"cases.{CASE}.decoder = {declared}\n") / "golden"
    golden = golden_file.load(project.built_in().goldens, CASE).model_copy(update={"config": None})
    assert ROWS in golden.snapshot["outputs"]
    if not has_rows:
        del golden.snapshot["outputs"][ROWS]
    folder.mkdir()
    golden_file.save(folder, CASE, golden)

    def load(file, whole=tensors.load):
        found = whole(file)
        if spoiled and ROWS in found.tensors:
            found.tensors[ROWS][:, 5] *= -1
        return found

    monkeypatch.setattr(tensors, "load", load)
    found = cli("check", CASE, "--golden-only", "--json").json
    assert found["verdict"] == verdict, found
    assert ("only the first row" in str([found["notes"], found["failures"]])) != has_rows
    if not has_rows:
        assert cli("golden", "review", CASE).status == (3 if spoiled else 0)
