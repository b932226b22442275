import difflib
import random
import sys

import pytest

from harness.compare import sequences
from harness.compare.alignment import align
from harness.formats.record import Node

LAYER = ["norm", "view", "conv", "view", "conv", "mul", "add", "view", "matmul", "softmax", "conv", "add"]


def decoder(layers, prefix, extra=(), at=5):
    """A node that a pass made, as a view is here, has no module."""
    return [
        Node(name=f"n{layer}_{n}", op=op, module="" if op == "view" else f"{prefix}.{layer}")
        for layer in range(layers)
        for n, op in enumerate([*LAYER[:at], *extra, *LAYER[at:]])
    ]


def longest(one, other):
    row = [0] * (len(other) + 1)
    for key in one:
        above, row = row, [0]
        for n, theirs in enumerate(other):
            row.append(above[n] + 1 if key == theirs else max(above[n + 1], row[n]))
    return row[-1]


def test_gaps_are_where_difflib_puts_them_since_waivers_name_them():
    draw = random.Random(0)
    for _ in range(20):
        one, other = (["<>"[side], *draw.choices("abcde", k=200), "()"[side]] for side in (0, 1))
        blocks = difflib.SequenceMatcher(None, one, other, autojunk=False).get_matching_blocks()
        assert sequences.common(one, other)[1:-1] == blocks[:-1]


@pytest.mark.parametrize("window", [2, 16, 8192])
def test_runs_are_equal_and_in_order_and_within_a_window_the_most_possible(monkeypatch, window):
    monkeypatch.setattr(sequences, "_STEPS", 0)
    monkeypatch.setattr(sequences, "_WINDOW", window)
    draw = random.Random(window)
    for _ in range(300):
        one, other = (draw.choices("abcde"[: draw.randint(1, 5)], k=draw.randint(0, 30)) for _ in range(2))
        runs, a, b = sequences.common(one, other), 0, 0
        for i, j, size in runs:
            assert (i >= a, j >= b, one[i : i + size]) == (True, True, other[j : j + size])
            a, b = i + size, j + size
        assert (a, b) == (len(one), len(other))
        assert window < 60 or sum(run.size for run in runs) == longest(one, other)


@pytest.mark.parametrize(("steps", "window"), [(0, 1024), (0, 8192), (10**6, 8192)])
@pytest.mark.parametrize("prefix", ["layers", "blocks"])
@pytest.mark.parametrize("extra", [["relu"], ["view"], ["add"], ["mul", "view", "add", "conv", "mul"]])
def test_what_each_layer_gains_is_one_gap_in_that_layer(monkeypatch, steps, window, prefix, extra):
    monkeypatch.setattr(sequences, "_STEPS", steps)
    monkeypatch.setattr(sequences, "_WINDOW", window)
    pairs, gaps = align(decoder(40, "layers"), decoder(40, prefix, extra))
    assert [(len(gap.reference), len(gap.candidate)) for gap in gaps] == [(0, len(extra))] * 40
    assert all(ours.name.split("_")[0] == theirs.name.split("_")[0] for ours, theirs in pairs)


@pytest.mark.parametrize("seed", range(10))
def test_every_node_is_paired_with_its_like_or_in_a_gap_and_no_edit_costs_more_than_itself(monkeypatch, seed):
    monkeypatch.setattr(sequences, "_STEPS", 0)
    draw = random.Random(seed)
    left, right = decoder(30, "layers"), decoder(30, draw.choice(["layers", "blocks"]))
    for n, at in enumerate(range(350, 0, -35)):
        right[at : at + draw.randint(0, 1)] = [Node(name=f"new{n}", op=draw.choice(LAYER))] * draw.randint(
            0, 1
        )
    pairs, gaps = align(left, right)
    assert all(ours.op == theirs.op for ours, theirs in pairs)
    for side, nodes in enumerate((left, right)):
        seen = [*(pair[side] for pair in pairs), *(node for gap in gaps for node in gap[side])]
        assert sorted(map(id, seen)) == sorted(map(id, nodes))
        assert len(nodes) - len(pairs) <= 10


def test_the_work_grows_with_the_length_when_modules_are_renamed_and_each_layer_gains_a_node(monkeypatch):
    monkeypatch.setattr(sequences, "_WINDOW", 128)
    monkeypatch.setattr(sequences, "_STEPS", 10_000)

    def lines_run(layers):
        count, sides, before = 0, (decoder(layers, "a"), decoder(layers, "b", ["add"])), sys.gettrace()

        def trace(*_):
            nonlocal count
            count += 1
            return trace

        sys.settrace(trace)
        try:
            align(*sides)
        finally:
            sys.settrace(before)
        return count

    assert lines_run(160) < 5 * lines_run(40)
