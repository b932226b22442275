"""`record` and `diff` on scripts that know nothing of the harness."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import numpy as np
import pytest

from harness.engine import toolchain
from harness.formats import record
from harness.formats.jobs import Export
from harness.formats.pte import program
from harness.formats.pte.regions import identity
from harness.verify import exports

EXAMPLES = Path(__file__).parent.parent.parent / "docs" / "examples"

FAILS_IN_A_PASS = """
import runpy
from executorch.backends.qualcomm._passes import FoldQDQ
def fail(self, module):
    raise RuntimeError("this pass is broken")
FoldQDQ.call = fail
runpy.run_path("after.py")
"""

# Three lowerings: one in a child process, one in this process, and one for another backend.
SEVERAL = """
import runpy, subprocess, sys
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.exir import to_edge_transform_and_lower
import torch
subprocess.run([sys.executable, "before.py"], check=True)
sys.argv.append("--relu6")
runpy.run_path("after.py")
other = torch.export.export(torch.nn.Linear(4, 4), (torch.ones(1, 4),))
to_edge_transform_and_lower(other, partitioner=[XnnpackPartitioner()]).to_executorch().save("cpu.pte")
"""

# Unrecorded, ExecuTorch numbers the permutations after the convolution in an order that varies.
FANNING_OUT = """
import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
class Fans(torch.nn.Conv2d):
    def forward(self, x):
        y = super().forward(x)
        return [(y * n).flatten() for n in range(2, 8)]
htp = utils.generate_htp_compiler_spec(True)
specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, htp)
for n in range(2):
    edge = utils.to_edge_transform_and_lower_to_qnn(Fans(4, 4, 1), (torch.ones(1, 4, 6, 6),), specs)
    edge.to_executorch().save(f"{n}.pte")
"""


@pytest.fixture
def scripts(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "scripts"))
    return tmp_path / "scripts"


def another_environment(folder):
    """Has ExecuTorch, by a path file, and has neither qnn-parity nor its path file."""
    venv.create(folder)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"))
    assert subprocess.run(
        [folder / "bin/python", "-I", "-c", "import harness.interfaces.cli"], capture_output=True
    ).returncode
    return folder / "bin/python"


@pytest.mark.slow
def test_a_refactored_script(cli, scripts, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_not_for_records")
    subprocess.run([sys.executable, "after.py"], env=toolchain.environment(), check=True, capture_output=True)
    unrecorded = identity(program.read(scripts / "after.pte"))
    assert cli("record", "-o", tmp_path / "after", "--", sys.executable, "after.py").status == 0
    assert identity(program.read(scripts / "after.pte")) == unrecorded
    assert not any(b"hf_not_for_records" in file.read_bytes() for file in (tmp_path / "after").iterdir())

    # From another folder, in another environment, with another hash seed and other line numbers.
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "elsewhere"))
    Path("network.py").write_text("\n\n" + Path("network.py").read_text())
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    assert (
        cli(
            "record", "-o", tmp_path / "again", "--", another_environment(tmp_path / "venv"), "after.py"
        ).status
        == 0
    )
    same = cli("diff", tmp_path / "after", tmp_path / "again", "--json")
    assert (same.json["verdict"], same.json["layers"]) == (
        "identical",
        ["plan", "graph", "program", "binary", "outputs"],
    )

    assert cli("record", "-o", tmp_path / "several", "--", sys.executable, "-c", SEVERAL).status == 0
    several = record.load(tmp_path / "several")
    assert list(several.index.components) == ["before", "after", "cpu"]
    assert cli("diff", several.files["before"], tmp_path / "after").status == 0
    no_qnn = cli("diff", several.files["cpu"], several.files["cpu"])
    assert (no_qnn.status, "no QNN delegate" in no_qnn.out) == (3, True)

    slipped = cli("diff", tmp_path / "after", several.files["after"], "--allow", "binary", "--json")
    assert (slipped.status, slipped.json["first_layer"]) == (1, "outputs")
    assert slipped.json["effect"]["largest_error_steps"] > 1
    passes_at = slipped.json["effect"]["sqnr"]
    allowed = cli(
        "diff", tmp_path / "after", several.files["after"], "--allow", "binary", "--sqnr", passes_at
    )
    assert allowed.out.startswith("equivalent")


def test_a_plan_is_recorded_without_compiling_or_touching_the_scripts_files(cli, scripts):
    (scripts / "before.pte").write_text("the last good export")
    assert cli("record", "-o", "plan", "--layer", "plan", "--", sys.executable, "before.py").status == 0
    assert (scripts / "before.pte").read_text() == "the last good export"
    assert sorted(file.suffix for file in (scripts / "plan").iterdir()) == [".json", ".npz"]
    assert cli("diff", "plan", "plan", "--json").json["layers"] == ["plan"]


def test_what_a_failing_script_got_to_is_kept(cli, scripts):
    (scripts / "failing.py").write_text(FAILS_IN_A_PASS)
    found = cli("record", "-o", "failed", "--layer", "graph", "--", sys.executable, "failing.py")
    assert (found.status, "failing.py: exited with status 1" in found.out) == (3, True)
    assert "this pass is broken" in found.out
    plan = record.load(scripts / "failed").index.components["unfinished"].methods["forward"].plan
    assert "FoldQDQ" in plan["passes"]["order"]


def test_a_recorded_scripts_names_do_not_depend_on_where_nodes_are_in_memory(cli, scripts):
    (scripts / "fans.py").write_text(FANNING_OUT)
    assert cli("record", "-o", "fans", "--", sys.executable, "fans.py").status == 0
    for file in (scripts / "0.pte", scripts / "1.pte"):
        assert b"".join(re.findall(rb"aten_permute_copy_default_(\d)", file.read_bytes())[-6:]) == b"654321"


def test_recording_leaves_a_decoders_bytes_unchanged(exported, parity_engine, tmp_path):
    from harness.formats.cases import project

    decoder = project.built_in().case("tiny-llama").decoder
    fixture = exports.fixture(parity_engine, decoder.model)
    parity_engine.run(Export(flow="new", declared=decoder, fixture=fixture, out=tmp_path))
    files = tmp_path / "text_decoder.pte", exported("tiny-llama").files["text_decoder"]
    assert identity(program.read(files[0])) == identity(program.read(files[1]))


def test_own_inputs_are_used_or_refused(cli, exported, tmp_path):
    files = [exported("convnet", plant=plant).files["model"] for plant in (None, "scaled-calibration")]
    [image] = program.read(files[0]).methods["forward"].inputs
    np.savez(tmp_path / "wrong.npz", np.zeros((1, 2), np.float32))
    cli("diff", *files, "--inputs", tmp_path / "wrong.npz").assert_refused("float32[1,2]", str(image))
    np.savez(tmp_path / "misnamed.npz", image=np.zeros(image.shape, np.float32))
    cli("diff", *files, "--inputs", tmp_path / "misnamed.npz").assert_refused("'image'", "forward/0")
    np.savez(tmp_path / "pickled.npz", np.array([os.getcwd]))
    cli("diff", *files, "--inputs", tmp_path / "pickled.npz").assert_refused("plain arrays")
    # Twice the calibrated range, which the side that was calibrated wider clips less.
    values = np.random.default_rng(0).uniform(-1, 1, image.shape).astype(np.float32)
    np.savez(tmp_path / "usual.npz", values)
    np.savez(tmp_path / "loud.npz", 2 * values)
    usual, loud = (
        cli("diff", *files, "--json", "--inputs", tmp_path / name).json for name in ("usual.npz", "loud.npz")
    )
    assert loud["effect"]["sqnr"] < usual["effect"]["sqnr"]


def test_export_writes_the_files(cli, exported, tmp_path):
    found = cli("export", "convnet", "-o", tmp_path / "out", "--json")
    assert json.loads(found.out) == {"files": [str(tmp_path / "out" / "model.pte")]}
    assert cli("diff", tmp_path / "out" / "model.pte", exported("convnet").folder).status == 0
    cli("export", "convnet", "-o", tmp_path / "other", "--flow", "newer").assert_refused("'newer'", "legacy")
