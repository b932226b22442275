"""`reduce` and `tune`, on a script and the real compiler."""

import re
import sys
from pathlib import Path

import pytest

from harness.interfaces.render.searches import REPORT

HERE = Path(__file__).parent
SCRIPT = [sys.executable, HERE / "exports.py"]
HARD = [sys.executable, HERE.parent / "inspection/hard_exports.py"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_wrong_operator_is_cut_out_with_none_of_the_users_data(cli):
    done = cli("reduce", "-o", "out", "--json", "--", *SCRIPT, "norm")
    assert done.status == 0, done
    assert done.json["operators"] == ["rms_norm.default"] and "loses its accuracy" in done.json["failure"]
    assert done.json["confirmed"] and not done.json["own_data"]
    assert done.json["shapes"] == [[16, 1, 16]]
    repro = Path("out/repro.py").read_text()
    assert len(repro.splitlines()) < 50 and "harness" not in repro and "import lowering" not in repro
    assert not Path("model.pte").exists()


@pytest.mark.slow
def test_a_crash_that_needs_the_scripts_patch_is_said_to_and_gets_a_way_round(cli):
    done = cli("reduce", "-o", "out", "--", *SCRIPT, "crash")
    assert done.status == 3
    assert "SIGSEGV" in done.out and "operators to 1, with inputs [1, 1]:\n  tanh.default" in done.out
    assert "needs something that your script sets up" in done.out
    assert "works on the CPU, with skip_node_op_set={'aten.tanh.default'}" in done.out
    assert "fails at 16 bits" in done.out and "fails in fp16" in done.out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "operators"), [("total", ["add_.Tensor"]), ("permuted", ["conv2d.default"])]
)
def test_state_and_dim_order_survive_the_cut(cli, model, operators):
    done = cli("reduce", "-o", "out", "--json", "--", *HARD, model)
    assert (done.status, done.json["operators"]) == (0, operators)


@pytest.mark.slow
def test_a_healthy_export_has_nothing_to_reduce(cli):
    done = cli("reduce", "-o", "out", "--", *SCRIPT, "healthy")
    assert done.status == 0 and done.out.startswith("nothing to reduce")
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_fault_at_another_length_is_not_called_healthy(cli):
    done = cli("reduce", "-o", "out", "--", *HARD, "dynamic")
    assert done.status == 3 and "its graph alone does not" in done.err


def test_a_script_that_fails_by_itself_is_unproven(cli):
    for command in ("reduce", "tune"):
        done = cli(command, "-o", "out", "--", sys.executable, "-c", "raise KeyError('weights')")
        assert (done.status, done.out) == (3, "") and "KeyError: 'weights'" in done.err
    cli("tune", "-o", "out", "--sqnr", "nan", "--", "true").assert_refused("--sqnr")


def test_a_mask_is_clipped_and_the_recipe_gives_the_script_that_figure(cli):
    done = cli("tune", "-o", "out", "--sqnr", "22", "--json", "--", *SCRIPT, "masked")
    assert done.status == 0, done
    tuned = done.json
    assert tuned["before"] < 10 and 22 <= tuned["sqnr"] <= tuned["unseen"]
    assert len(tuned["raised"]) < tuned["activations"] and (tuned["delegates"], tuned["cpu_operators"]) == (
        1,
        0,
    )
    assert '"0:add#0" = [-' in Path("out/recipe.toml").read_text()
    assert "<polyline" in Path("out", REPORT).read_text()

    again = cli("tune", "-o", "again", "--sqnr", "22", "--json", "--", *SCRIPT, "masked", "out/recipe.toml")
    assert (again.json["sqnr"], again.json["raised"]) == (tuned["sqnr"], [])
    assert Path("again/recipe.toml").read_text() == Path("out/recipe.toml").read_text()


@pytest.mark.slow
def test_a_script_that_dies_after_a_good_graph_is_not_passed(cli):
    done = cli("tune", "-o", "out", "--sqnr", "3", "--", *SCRIPT, "dying")
    assert (done.status, done.out) == (3, "") and "the script did not finish" in done.err


@pytest.mark.slow
def test_keyword_inputs_are_replayed_in_the_graphs_order(cli):
    done = cli("tune", "-o", "out", "--sqnr", "55", "--json", "--", *SCRIPT, "keywords")
    assert done.status == 0 and 25 < done.json["before"] < 55


@pytest.mark.slow
def test_a_target_out_of_reach_gives_the_best_result(cli):
    done = cli("tune", "-o", "out", "--sqnr", "120", "--", *SCRIPT, "masked")
    assert done.status == 1 and done.out.startswith("120 dB out of reach: from 5")
    assert float(re.search(r"to ([\d.]+) dB", done.out)[1]) > 40
    assert '"float"' in Path("out/recipe.toml").read_text()
