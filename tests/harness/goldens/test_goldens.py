import signal
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.compare import fingerprints, snapshot
from harness.formats import golden_file
from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.formats.record import Node
from harness.formats.sketch import project as project_onto
from harness.formats.tensors import Outputs

CASES = "cases.one.module = { model = 'convnet' }\ncases.two.module = { model = 'convnet' }\n"


@pytest.fixture
def goldens(cli, own_project):
    folder = own_project(CASES) / "golden"
    assert cli("golden", "update", "one", "two", "--reason", "first").status == 0
    return folder


def contents(folder):
    return {file.name: file.read_text() for file in folder.glob("*.yaml")}


def spoil(folder):
    for file in folder.iterdir():
        file.write_text(file.read_text().replace("use_dlbc: false", "use_dlbc: true"))
    return contents(folder)


def test_update_records_the_flow_the_reason_and_the_toolchain(goldens):
    golden = golden_file.load(goldens, "one")
    assert (golden.flow, golden.reason, golden.toolchain["executorch"]) == ("legacy", "first", "1.7.0")
    assert list(golden.snapshot) == ["plan", "graph", "program", "outputs"]


def test_review_groups_by_field_and_writes_nothing(cli, goldens):
    assert cli("golden", "review").status == 0
    spoiled = spoil(goldens)
    found = cli("golden", "review")
    assert found.out.splitlines() == [
        "changed use_dlbc",
        "  plan  spec/htp_options/use_dlbc",
        "    true -> false",
        "      in one, two",
    ]
    assert (found.status, contents(goldens)) == (1, spoiled)
    assert cli("check", "one", "--json").json["differences"][0]["against"] == "golden"


def test_update_changes_only_the_named_goldens_that_differ(cli, goldens):
    before = contents(goldens)
    assert "match already" in cli("golden", "update", "one", "--reason", "second").out
    assert contents(goldens) == before
    spoiled = spoil(goldens)
    assert cli("golden", "update", "one", "--reason", "second").status == 0
    assert (golden_file.load(goldens, "one").reason, contents(goldens)["two.yaml"]) == (
        "second",
        spoiled["two.yaml"],
    )


def test_update_needs_cases_and_a_reason_and_refuses_in_ci(cli, goldens, monkeypatch):
    spoiled = spoil(goldens)
    cli("golden", "update", "--reason", "all").assert_refused("name the cases")
    cli("golden", "update", "one").assert_refused("--reason")
    cli("golden", "update", "one", "--reason", " ").assert_refused("needs a reason")
    monkeypatch.setenv("CI", "true")
    cli("golden", "update", "one", "--reason", "green").assert_refused("CI is set")
    assert contents(goldens) == spoiled


def test_update_cannot_bless_a_regression_in_the_candidate(cli, own_project):
    own_project(
        "flows.broken.command = ['false']\ncases.one = { module.model = 'convnet', candidate = 'broken' }"
    )
    assert cli("golden", "update", "one", "--reason", "try").status == 0
    assert golden_file.load(project.find().goldens, "one").flow == "legacy"
    assert cli("check").status == 3


def test_prune_waits_for_a_complete_green_run(cli, goldens):
    (goldens / "gone.yaml").write_text(contents(goldens)["one.yaml"])
    assert cli("check", "one").status == 0
    cli("golden", "prune").assert_refused("complete pass")
    assert cli("check").status == 0
    (goldens / "notes.yaml").write_text("mine: true")
    cli("golden", "prune").assert_refused("notes.yaml")
    (goldens / "notes.yaml").unlink()
    assert cli("golden", "prune").out == "Deleted gone\n"
    assert sorted(contents(goldens)) == ["one.yaml", "two.yaml"]


# Kills itself at the n-th call of a built-in function that writes, closes or renames, once goldens are saved.
KILLED = """
import os, sys
from harness.interfaces.cli import main
from harness.formats import golden_file
left, save = int(sys.argv.pop(1)), golden_file.save
def count(frame, event, function):
    global left
    writes = getattr(function, "__name__", "") in ("open", "write", "__exit__", "replace", "unlink")
    if event in ("c_call", "c_return") and writes and "pathlib" in frame.f_code.co_filename:
        if (left := left - 1) < 0:
            os.kill(os.getpid(), 9)
golden_file.save = lambda *args: (sys.setprofile(count), save(*args), sys.setprofile(None))
main()
"""


@pytest.mark.slow
def test_killing_update_at_any_point_leaves_each_golden_old_or_new(goldens):
    new = {name: text.replace("reason: first", "reason: second") for name, text in contents(goldens).items()}
    old = spoil(goldens)
    seen = set()
    for point in range(100):
        for name, text in old.items():
            (goldens / name).write_text(text)
        words = [str(point), "golden", "update", "one", "two", "--reason", "second"]
        status = subprocess.run([sys.executable, "-c", KILLED, *words], capture_output=True).returncode
        now = contents(goldens)
        assert now.keys() == old.keys()
        assert all(now[name] in (old[name], new[name]) for name in old)
        seen.add(sum(now[name] == new[name] for name in old))
        if status != -signal.SIGKILL:
            break
    assert (status, seen) == (0, {0, 1, 2})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format: 3", "golden format 3"),
        ("<<<<<<< HEAD\nformat: 1\n=======\n", "damaged"),
        ("!!python/object/apply:os.getcwd []", "damaged"),
        ("[" * 100, "nested"),
        ("a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)), "values"),
    ],
    ids=["later", "conflict", "code", "deep", "aliases"],
)
def test_a_bad_golden_is_refused(text, cause):
    with pytest.raises(UsageError, match=cause):
        golden_file.parse(text, "one.yaml")


words = st.sampled_from(["yes", "null", "1e5", "0123", "2027-01-01", "a: b", "*x", "é", "", " a"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
)


@given(st.dictionaries(words, values))
def test_a_golden_reads_back_as_it_was_written(content):
    golden = golden_file.Golden(
        flow="legacy", reason="r", toolchain={}, snapshot={"plan": content, "graph": content}, complete=True
    )
    assert (
        list(snapshot.compare(golden.snapshot, golden_file.parse(golden_file.dump(golden), "g").snapshot))
        == []
    )


def test_only_calibrated_numbers_have_a_tolerance():
    def differs(name, golden, actual):
        return bool(list(snapshot.compare({"plan": {"d": {name: golden}}}, {"plan": {"d": {name: actual}}})))

    assert not differs("get_logits_scale", 1.0, 1.0001)
    assert differs("get_logits_scale", 1.0, 1.05)
    assert not differs("get_logits_zero_point", 32000, 32001)
    assert differs("get_logits_zero_point", 32000, 0)
    assert differs("get_n_layers", 1000, 1001)
    assert differs("constants/get_rope_scale", 8.0, 8.01)
    assert not differs("constants/get_logits_scale", 0.00067987, 0.00067988)


def weight_row(values, step):
    return "user", f"int8[{values.size}]", float(np.linalg.norm(values)), step, *project_onto(values, 3)


@given(st.integers(64, 20_000), st.integers(0, 1000))
def test_a_weights_summary_shows_a_reordering_and_not_a_rounding(size, seed):
    random, step = np.random.default_rng(seed), 0.01
    values = random.integers(-127, 128, size) * step
    rounded = values.copy()
    rounded[random.integers(0, size, 1 + size // 10_000)] += step
    assert fingerprints.weight_error(weight_row(values, step), weight_row(rounded, step)) <= 1
    for changed in (values[::-1], -values, np.roll(values, 1), 1.02 * values):
        assert fingerprints.weight_error(weight_row(values, step), weight_row(changed, step)) > 1


@given(st.integers(4, 5000), st.integers(0, 1000))
def test_a_goldens_outputs_show_a_reordering_and_not_a_little_noise(size, seed):
    values = np.random.default_rng(seed).normal(size=size) + np.linspace(-3, 3, size)

    def differs(other):
        sides = ({"outputs": snapshot.of_outputs(Outputs({"m/f/output0": x}), {})} for x in (values, other))
        return bool(list(snapshot.compare(*sides)))

    assert not differs(values * np.random.default_rng(0).uniform(0.99, 1.01, size))
    assert differs(values[::-1])
    assert differs(np.where(np.arange(size) == seed % size, np.nan, values))


@pytest.mark.parametrize("kind", ["a table of indices", "a bias beside a mask", "a large value"])
def test_large_values_hide_no_change_to_a_constant(kind):
    import torch

    from harness.worker.recorder.graph import _summary
    from harness.worker.recorder.plain import digest, tensor_type

    table = torch.arange(30_000, dtype=torch.int32)
    before = table if "indices" in kind else torch.where(table % 2 == 0, torch.finfo().min, 0.5)
    before = torch.where(table == 101, 2000.0, 0.5) if "large" in kind else before
    after = before.clone()
    after[101] += 1

    def taken(values):
        about = {"type": tensor_type(values), "weight": digest(values), "summary": _summary(values, None)}
        nodes = [Node(name="w", op="weight", **about), Node(name="n", op="add", args=[{"node": "w"}])]
        return {"graph": {"m": fingerprints.take(nodes)}}

    assert [each.path for each in snapshot.compare(taken(before), taken(after))] == ["m/weights"]


def test_the_stored_goldens_open_and_are_small_enough_to_review():
    matrix = project.built_in()
    required = {case.name for case in matrix.select(tier="full") if not case.refusal}
    assert required <= set(golden_file.names(matrix.goldens)) <= set(matrix.declared.cases)
    for name in golden_file.names(matrix.goldens):
        assert golden_file.load(matrix.goldens, name).snapshot["plan"]
        graphs = golden_file.load(matrix.goldens, name).snapshot["graph"].values()
        weights = sum(len(method["weights"]) for component in graphs for method in component.values())
        assert len(golden_file.path_of(matrix.goldens, name).read_text().splitlines()) < 700 + weights
