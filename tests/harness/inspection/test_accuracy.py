import contextlib
import json
import shutil
import sys
from pathlib import Path

import pytest

from harness.formats import metrics, stages
from harness.formats.pte import program
from harness.formats.pte.regions import identity
from harness.interfaces.cli import run

SCRIPT = Path(__file__).with_name("three_exports.py")


def record(folder, *flags):
    folder.mkdir()
    with contextlib.chdir(folder):
        assert run(["record", *flags, "-o", "record", "--", sys.executable, str(SCRIPT)]) == 0
    return folder / "record"


def measured(cli, folder):
    return {
        each["component"]: each for each in cli("inspect", folder, "--accuracy", "--json").json["methods"]
    }


# One test, since each worker would otherwise record the script again.
@pytest.mark.slow
def test_each_spoilt_model_of_a_users_script_is_blamed_on_its_own_hop(cli, tmp_path):
    folder = record(tmp_path / "run", "--accuracy")
    found = measured(cli, folder)
    assert {name: each["blamed"] for name, each in found.items()} == {
        "healthy": {},
        "outlier": {"quantization": "add"},
        "builder": {"lowering": "add"},
    }
    # Every operator was found among the dumped tensors, and turned back from the HTP's layout.
    assert [point["lowering"] > 30 for point in found["healthy"]["inner"][1:]] == [True] * 4
    assert found["outlier"]["on_calibration"] == found["outlier"]["outputs"][0]["quantization"]
    assert len(list(folder.glob("*.pte"))) == 3
    assert {file.suffix for file in folder.iterdir()} == {".json", ".pte", ".npz"}

    shown = cli("inspect", folder, "--accuracy")
    assert shown.status == 1
    assert "healthy/forward: no stage loses the accuracy" in shown.out
    assert "most at add (three_exports.py:" in shown.out
    assert "conv2d_1 (block, " in shown.out and "stretch its range" in shown.out


@pytest.mark.slow
def test_measuring_leaves_the_bytes_and_the_record_unchanged(cli, tmp_path):
    plain, with_accuracy = record(tmp_path / "plain"), record(tmp_path / "accuracy", "--accuracy")
    for name in ("healthy.pte", "outlier.pte", "builder.pte"):
        assert identity(program.read(plain / name)) == identity(program.read(with_accuracy / name))
    assert cli("diff", plain, with_accuracy, "--json").json["verdict"] == "identical"


@pytest.mark.slow
@pytest.mark.parametrize("flow", ["legacy", "new"])
def test_a_decoder_is_measured_layer_by_layer(cli, exported, tmp_path, flow):
    plain = exported("micro-llama", flow).files["text_decoder"]
    assert cli("export", "micro-llama", "--flow", flow, "--record", "--accuracy", "-o", tmp_path).status == 0
    found = measured(cli, tmp_path)["text_decoder"]
    assert [point["name"] for point in found["inner"]] == ["layer 0 K", "layer 0 V", "layer 1 K", "layer 1 V"]
    assert all(point["lowering"] > metrics.LOST_BELOW for point in found["inner"] + found["outputs"])
    assert all(point["quantization"] < 60 for point in found["inner"] + found["outputs"])
    assert identity(program.read(tmp_path / plain.name)) == identity(program.read(plain))


def test_a_record_without_the_data_says_how_to_get_it(cli, exported, tmp_path):
    convnet = exported("convnet")
    cli("inspect", convnet.folder, "--accuracy").assert_refused("record --accuracy -o DIR")
    cli("inspect", convnet.files["model"], "--accuracy").assert_refused("record --accuracy -o DIR")
    cli("export", "convnet", "--accuracy", "-o", tmp_path).assert_refused("add --record")
    cli("record", "--accuracy", "--layer", "plan", "-o", tmp_path, "--", "true").assert_refused(
        "--layer plan"
    )


def test_stored_numbers_are_validated_and_missing_ones_prove_nothing(cli, exported, tmp_path):
    folder = shutil.copytree(exported("convnet").folder, tmp_path / "record")

    def inspect(**point):
        stored = [{"component": "model", "method": "forward", "outputs": [{"name": "output 0", **point}]}]
        (folder / stages.FILE).write_text(json.dumps(stored))
        return cli("inspect", folder, "--accuracy")

    inspect(lowering=float("nan")).assert_refused("accuracy.json is damaged")
    assert inspect(quantization=40).status == 3
    assert inspect(quantization=40, lowering=40, total=38).status == 0
