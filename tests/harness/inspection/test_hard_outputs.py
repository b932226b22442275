"""Outputs that are wrong in ways that one SQNR on one call does not show, and right ones that look wrong."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

from harness.engine import toolchain
from harness.formats import record, stages
from harness.interfaces.cli import run
from harness.interfaces.render.accuracy import render
from harness.interfaces.render.inspection import render as render_inspection
from harness.verify import inspection, pairs

SCRIPT = Path(__file__).with_name("hard_exports.py")
HEAP = """
import ctypes
from harness.worker.runners.native import fill_heap
libc = ctypes.CDLL(None)
libc.malloc.restype, libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]
fill_heap()
for size in (64, 4096):
    libc.free(libc.malloc(size))
    print(set(ctypes.string_at(libc.malloc(size), size)))
"""


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """Once for all of pytest's workers."""
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "hard"
    with FileLock(f"{out}.lock"), contextlib.chdir(tmp_path_factory.mktemp("exports")):
        if not out.exists():
            assert run(["record", "--accuracy", "-o", str(out), "--", sys.executable, str(SCRIPT)]) == 0
    return record.load(out)


@pytest.fixture(scope="module")
def measured(recorded):
    return {each.component: each for each in stages.load(recorded)}


def alone(whole, name):
    index = whole.index.model_copy(
        update={"flow": name, "components": {"model": whole.index.components[name]}}
    )
    return record.Record(whole.folder, index)


@pytest.mark.parametrize(
    ("name", "stage", "culprit", "words"),
    [
        ("total", "lowering", "add_", "it reads the state sum"),
        ("whole", "lowering", "mul", "54 of 64 values wrong"),
        ("detector", "quantization", "cat", "beside its largest values"),
        ("masked", "quantization", "add_1", "and 1 like it"),
        ("zeros", "quantization", "linear", "outside its calibrated range"),
        ("weights", "quantization", "0.weight", "values of 200 stretch its range"),
        ("overflow", "lowering", "mul", "passes fp16's 65504"),
        ("permuted", "lowering", "input 0", "dim order (0, 2, 3, 1)"),
        ("broken", "lowering", "full", "QNN is told that its shape is [1, 2, 3, 6]"),
        ("dynamic", "lowering", "forward", "does not execute"),
    ],
)
def test_a_fault_is_blamed_on_its_cause(measured, name, stage, culprit, words):
    found = measured[name]
    assert (found.blamed, found.culprit(stage).name) == ([stage], culprit), render(found)
    assert words in render(found)


@pytest.mark.parametrize("name", ["notebook", "late", "classes", "contiguous", "generic"])
def test_a_right_export_is_proven_and_not_blamed(measured, name):
    found = measured[name]
    assert (found.blamed, found.unproven) == ([], None), render(found)
    assert not any(point.lost("lowering") for point in found.inner)


def test_a_mask_that_calibration_never_varied_is_varied(measured):
    found = measured["unpadded"]
    assert (found.blamed, len(found.outputs)) == (["quantization"], 1), render(found)
    assert "calibrate on data like these inputs" in render(found)


def test_state_is_an_output_and_is_called_several_times(measured):
    output, state = measured["notebook"].outputs
    assert (output.fits["total"].samples, state.name) == (8, "state rows") and state.total > 60


def test_a_class_index_is_judged_by_agreement(measured):
    [fit] = [point.fits["total"] for point in measured["classes"].outputs]
    assert fit.count == 200 and 0 < fit.wrong == fit.near_ties < 10
    assert "% agree" in render(measured["classes"])


@pytest.mark.parametrize(
    ("name", "failed", "words"),
    [
        ("notebook", [], "state          float32[1,6,4]"),
        ("classes", [], "execution      passed"),
        ("deaf", ["execution"], "ignore its inputs"),
        ("dynamic", ["binary IO"], "dynamic"),
        ("permuted", ["dim order"], "dim order (0, 2, 3, 1)"),
    ],
)
def test_inspect_runs_the_file_and_reads_its_declarations(recorded, parity_engine, name, failed, words):
    [found] = inspection.inspect_record(parity_engine, alone(recorded, name))
    assert [check.name for check in found.checks if check.status == "failed"] == failed
    assert found.sound == (not failed) and words in render_inspection(found)


def test_a_file_that_does_not_execute_is_unsound(recorded, parity_engine):
    [found] = inspection.inspect_record(parity_engine, alone(recorded, "longest"))
    [failed] = [check for check in found.checks if check.status == "failed"]
    assert (found.verdict, failed.detail) == ("unsound", "it does not execute")


def test_state_that_parts_only_in_the_sixth_call_is_different(recorded, parity_engine):
    sides = alone(recorded, "notebook"), alone(recorded, "late")
    found = pairs.diff(parity_engine, *sides, allow=("graph", "program", "binary"))
    assert (found.verdict, found.effect.first_output) == ("different", "model/forward/output0/sample5")


def test_one_given_call_does_not_prove_state(recorded, parity_engine, tmp_path):
    np.savez(tmp_path / "one.npz", np.arange(4.0).reshape(1, 1, 4), np.zeros(1, int))
    sides = alone(recorded, "notebook"), alone(recorded, "late")
    found = pairs.diff(
        parity_engine, *sides, allow=("graph", "program", "binary"), given=tmp_path / "one.npz"
    )
    assert found.verdict == "unproven" and "keeps state, and was called once" in found.failures[0]


def test_dim_order_is_compared(recorded, parity_engine):
    found = pairs.diff(parity_engine, alone(recorded, "contiguous"), alone(recorded, "permuted"))
    values = {each.path: each.candidate for each in found.differences}
    assert values["model/forward/input0"] == "dim order (0, 2, 3, 1)" and found.effect.sqnr < 3


def test_run_takes_many_samples_in_order_and_overwrites_only_its_own(cli, recorded, tmp_path):
    rows, given, out = np.arange(12.0).reshape(3, 1, 4), tmp_path / "in.npz", tmp_path / "out.npz"
    np.savez(given, rows, np.arange(3))
    for _ in range(2):
        assert cli("run", recorded.files["notebook"], "--inputs", given, "-o", out).status == 0
    assert np.allclose(np.load(out)["forward/0"][:, 0], rows.cumsum(0), atol=0.01)
    cli("run", recorded.files["notebook"], "--inputs", given, "-o", given).assert_refused("exists")
    cli("run", recorded.files["notebook"], "--inputs", given).assert_refused("-o OUT.npz")


def test_an_own_case_is_held_to_its_float_floor_on_its_inputs(cli, own_project):
    folder = own_project(
        f'flows.ours.command = ["{sys.executable}", "{SCRIPT}", "overflow"]\n'
        'cases.one = { flow = "ours", inputs = "in.npz", tolerance = { float_sqnr = 30 } }\n'
    )
    samples = np.random.default_rng(0).normal(size=(5, 4, 8))
    samples[3] *= 400
    np.savez(folder / "in.npz", samples)
    found = cli("check", "--json").json
    [low] = [each for each in found["differences"] if each["against"] == "float"]
    assert (found["verdict"], low["reference"]) == ("different", 30) and low["candidate"] < 10


@pytest.mark.slow
def test_samples_that_name_their_files_go_to_those_files(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = ["-o", "record", "--", sys.executable, SCRIPT, "deaf", "total"]
    np.savez("named.npz", x=np.eye(2))
    cli("record", "--accuracy", "--inputs", "named.npz", *command).assert_refused("'forward/0'")
    samples = np.random.default_rng(0).normal(size=(5, 2, 8))
    np.savez("both.npz", **{"total/forward/0": samples[:2], "deaf/forward/0": samples[2:]})
    shown = cli("record", "--accuracy", "--inputs", "both.npz", *command)
    assert "accuracy of total/forward: lowering" in shown.out
    found = {each.component: each.inputs for each in stages.load(record.load(tmp_path / "record"))}
    assert found == {"deaf": "3 given samples", "total": "2 given samples"}


def test_the_emulators_heap_is_dirty_in_small_and_large_blocks():
    done = subprocess.run([sys.executable, "-c", HEAP], env=toolchain.environment(), capture_output=True)
    assert done.stdout.split() == [b"{90}", b"{90}"], done.stderr
