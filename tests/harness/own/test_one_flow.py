"""A golden guards one flow."""

import dataclasses
import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from harness.compare import snapshot
from harness.compare.judge import judge
from harness.formats import golden_file, record
from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.formats.pte import program
from harness.verify import goldens
from harness.verify.sides import Result

FORMAT_1 = Path(__file__).parent.parent / "format1"


@pytest.fixture
def subject(parity_engine, own_project, recorded):
    """A record of export.py, as the flow of a case."""

    def make(*words, case=""):
        own = project.find(own_project(f"flows.ours.command = ['true']\ncases.c = {{ flow = 'ours'{case} }}"))
        return goldens.Subject(parity_engine, own, own.case("c"), Result("ours", recorded(*words)))

    return make


def golden_of(subject):
    return golden_file.parse(
        golden_file.dump(goldens.take(subject, "first", replaces=None, stored=None)[0]), "c.yaml"
    )


def of_format_1(name, today):
    """That golden with today's plan, since each release of ExecuTorch has other passes."""
    golden = golden_file.load(FORMAT_1, name)
    golden.snapshot["plan"] = snapshot.take(today, {}, depth="plan", format=1)["plan"]
    return golden


def held(subject, golden):
    return judge(goldens.alone(subject, golden, "outputs"))


@pytest.mark.parametrize(
    ("word", "path"),
    [
        ("reseeded", "model/forward/weights"),
        ("clipped", "model/forward/arguments/aten.hardtanh.default [0.0, 2.0]"),
    ],
)
def test_it_catches_other_weights_and_arguments(subject, word, path):
    golden = golden_of(subject())
    assert (held(subject(), golden).verdict, held(subject(), golden).proof) == ("equivalent", "golden")
    found = held(subject(word), golden)
    assert (found.first_layer, path in [each.path for each in found.differences]) == ("graph", True)


def test_it_catches_other_outputs_that_no_graph_shows(subject):
    golden, other = golden_of(subject()), golden_of(subject("reseeded"))
    golden.snapshot["outputs"] = other.snapshot["outputs"]
    assert held(subject(), golden).first_layer == "outputs"


def test_an_inputs_file_is_what_it_runs_on(subject, tmp_path):
    values = np.linspace(-9, 9, 16, dtype=np.float32).reshape(2, 8)
    np.savez(tmp_path / "real.npz", values)
    given = subject(case=", inputs = 'real.npz'")
    golden = golden_of(given)
    assert (golden.inputs, held(given, golden).proof) == ({}, "golden")
    np.savez(tmp_path / "real.npz", -values)
    assert [each.path for each in held(given, golden).differences] == ["inputs file", "model/forward/output0"]


def test_a_file_that_cannot_run_here_is_held_to_its_bytes(subject):
    golden = golden_of(subject("socs"))
    assert held(subject("socs"), golden).proof == "bytes"
    other = golden.model_copy(update={"digests": {"model": "other"}})
    assert held(subject("socs"), other).first_layer == "binary"
    assert held(subject("socs"), other.model_copy(update={"toolchain": {}})).verdict == "unproven"


def test_a_golden_that_is_cut_off_anywhere_is_an_error(subject, tmp_path):
    own = subject()
    for text in (
        golden_file.dump(golden_of(own)).rstrip(),
        (FORMAT_1 / "own.yaml").read_text().rpartition("size")[0],
    ):
        for length in range(0, len(text), 1 if len(text) < 300 else 37):
            golden_file.path_of(own.project.goldens, "c").parent.mkdir(exist_ok=True)
            golden_file.path_of(own.project.goldens, "c").write_text(text[:length])
            with pytest.raises(UsageError):
                goldens.load(own.project, own.case)


def test_one_flow_needs_a_golden_and_format_1_is_renewed(cli, own_project, script, recorded):
    command = json.dumps([sys.executable, str(script), "x.pte"])
    folder = own_project(
        f"flows.before.command = ['python', 'deleted.py']\nflows.after.command = {command}\n"
        "cases.own = { reference = 'before', candidate = 'after' }\ncases.new.flow = 'after'"
    )
    promoted = of_format_1("own", recorded()).model_copy(update={"flow": "after"})
    golden_file.save(folder / "golden", "own", promoted)
    for found in cli("check", "--json").json["cases"]:
        assert (found["verdict"], found["differences"]) == ("unproven", [])
        assert f"qnn-parity golden update {found['case']} --reason" in found["failures"][0]
    assert cli("golden", "update", "own", "new", "--reason", "renewed").status == 0
    assert [found["proof"] for found in cli("check", "--json").json["cases"]] == ["golden", "golden"]


def test_a_golden_that_names_the_candidate_is_no_promotion(cli, own_project, subject):
    golden = golden_of(subject())
    folder = own_project(
        "flows.ours.command = ['true']\nflows.old.command = ['false']\n"
        "cases.c = { reference = 'old', candidate = 'ours' }"
    )
    golden_file.save(folder / "golden", "c", golden)
    assert "old: exited with status 1" in cli("check").out
    golden_file.save(folder / "golden", "c", golden.model_copy(update={"replaces": "old"}))
    assert "old: exited" not in cli("check").out


def test_a_built_in_golden_of_format_1_still_holds(cli, own_project, exported):
    folder = own_project("cases.convnet = { flow = 'new', module.model = 'convnet' }")
    golden_file.save(folder / "golden", "convnet", of_format_1("convnet", exported("convnet")))
    assert cli("check", "--json").json["proof"] == "golden"
    assert cli("check", "convnet", "--plant", "scaled-calibration").status == 1


def test_a_record_of_format_1_compares_with_one_of_today(cli, recorded):
    same, other = (
        cli("diff", FORMAT_1 / "before", recorded(*words).folder, "--layer", "graph", "--json").json
        for words in ([], ["reseeded"])
    )
    assert ("executorch", "1.6.0") in [
        (each["name"], each["reference"]) for each in same["toolchain_changes"]
    ]
    # What ExecuTorch itself has changed since.
    assert all(re.search("/passes/|/backend_config/", each["path"]) for each in same["differences"])
    assert "model/forward/weights" in [each["path"] for each in other["differences"]]


def test_equal_digests_do_not_pass_a_file_that_should_run_and_does_not(subject, tmp_path):
    whole = subject("shared")
    golden = golden_of(whole)
    del golden.snapshot["outputs"]
    found = held(whole, golden.model_copy(update={"digests": whole.digests()}))
    assert (found.proof, found.ran_on) == ("bytes", "emulator")

    broken = record.load(shutil.copytree(whole.record.folder, tmp_path / "broken"))
    file = broken.files["model"]
    data, [delegate] = bytearray(file.read_bytes()), program.read(file).qnn_delegates
    data[delegate.blob.start + 256 : delegate.blob.end] = bytes(delegate.blob.size - 256)
    file.write_bytes(data)
    ours = dataclasses.replace(whole, result=Result("ours", broken))
    assert held(ours, golden.model_copy(update={"digests": ours.digests()})).verdict == "unproven"
