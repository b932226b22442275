"""A pass is a proof, on real exports of a user's own script."""

import json
import re
import shutil
import sys
import tomllib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from harness.formats import record
from harness.formats.cases import project
from harness.formats.cases.project import Declarations
from harness.formats.layers import LAYERS
from harness.interfaces.render.waivers import drafts
from harness.verify import case_check, pairs

MODELS = {"plain": [], "reseeded": ["reseeded"], "clipped": ["clipped"]}


def test_two_models_that_compute_different_things_never_pass(parity_engine, script, tmp_path):
    engine = parity_engine.remembering()
    flows = {
        name: {"command": [sys.executable, str(script), *words, "x.pte"]} for name, words in MODELS.items()
    }
    flows["refuses"] = {"command": [sys.executable, "-c", "raise ValueError('cannot shard')"]}
    flows["copy"] = flows["plain"]
    flows["eos"] = {"command": [sys.executable, str(script), "eos", "x.pte"]}

    def check(case, layer, waivers=(), other=None):
        named = {"c": case, "other": other or {"reference": "plain", "candidate": "copy"}}
        declared = Declarations(
            flows=flows, waivers=waivers, cases={n: c | {"name": n} for n, c in named.items()}
        )
        return case_check.check(engine, project.at(tmp_path, declared), declared.cases["c"], layer=layer)

    assert check({"reference": "plain", "candidate": "copy"}, "outputs").proof == "bytes"
    refused = {"reference": "refuses", "refusal": {"reference": "cannot shard"}, "same_outputs_as": "other"}
    assert check(refused | {"candidate": "copy"}, "outputs").proof == "refusal"
    assert (
        check(refused | {"candidate": "eos"}, "outputs").differences[1].path == "other/x/constants/get_eos_id"
    )

    @settings(max_examples=120)
    @example(["plain", "clipped"], {"graph", "program", "binary"}, "outputs", "outputs", False, "none")
    @example(["plain", "clipped"], set(), "outputs", "outputs", True, "none")
    @example(["plain", "clipped"], set(), "outputs", "outputs", False, "refusal")
    @given(
        st.permutations(list(MODELS)).map(lambda names: names[:2]),
        st.sets(st.sampled_from(["graph", "program", "binary"])),
        st.sampled_from(LAYERS),
        st.sampled_from(LAYERS),
        st.booleans(),
        st.sampled_from(["none", "refusal", "itself", "reference"]),
    )
    def holds(roles, allow, depth, layer, waive, also):
        case = {"reference": roles[0], "candidate": roles[1], "allow": sorted(allow), "depth": depth}
        other = {"reference": roles[also == "itself"], "candidate": "refuses"}
        case |= {"none": {}, "refusal": refused}.get(also, {"same_outputs_as": "other"})
        try:
            verdict = check(case, layer, other=other)
        except ValidationError:
            assume(False)
        if waive:
            waivers = [
                each | {"reason": "drafted"} for each in tomllib.loads(drafts([verdict])).get("waivers", ())
            ]
            verdict = check(case, layer, waivers, other)
        stop = min(depth, layer, key=LAYERS.index)
        # The graph shows the difference. Once that is waived by name, the bytes are next to show it.
        asked_to_stop = stop == "plan" or (waive and also != "refusal" and stop in ("graph", "program"))
        assert not verdict.passed or (asked_to_stop and verdict.proof == "layers"), verdict
        assert verdict.verdict != "identical" or stop == "plan"

    holds()


def test_other_bytes_that_compute_the_same_pass_on_their_outputs(cli, recorded):
    sides = recorded().folder, recorded("split").folder
    allow = [word for layer in ("plan", "graph", "program", "binary") for word in ("--allow", layer)]
    found = cli("diff", *sides, *allow, "--json").json
    assert (found["verdict"], found["proof"], found["ran_on"]) == ("equivalent", "outputs", "emulator")
    assert cli("diff", *sides, *allow, "--layer", "binary").status == 3
    cli("diff", *sides, *allow, "--layer", "program").assert_refused("--allow", "program layer")


def test_a_side_that_was_recorded_less_deeply_proves_nothing_below_that(cli, recorded):
    sides = recorded().folder, recorded("reseeded", depth="plan").folder
    for words in ([], ["--allow", "graph"], ["--layer", "graph"]):
        assert cli("diff", *sides, *words).status == 3
    assert cli("diff", *sides, "--layer", "plan", "--json").json["proof"] == "layers"
    assert cli("diff", sides[1], sides[1], "--layer", "graph").status == 3


def test_equal_bytes_need_no_run_where_the_emulator_is_known_to_refuse(cli, recorded):
    socs = recorded("socs")
    found = cli("diff", socs.folder, socs.folder, "--json").json
    assert (found["verdict"], found["proof"], found["ran_on"]) == ("identical", "bytes", None)
    allowed = ["--allow", "plan", "--allow", "program", "--allow", "binary"]
    other = cli("diff", recorded().folder, socs.folder, *allowed)
    assert (other.status, "several SoCs" in other.out) == (3, True)
    shared = cli("diff", recorded().folder, recorded("shared").folder, *allowed, "--json").json
    assert (shared["proof"], shared["effect"]["first_output"]) == ("outputs", None)


def test_equal_files_that_should_run_and_do_not_are_no_pass(cli, recorded, tmp_path):
    from harness.formats.pte import program

    file = recorded().files["model"]
    data, [delegate] = bytearray(file.read_bytes()), program.read(file).qnn_delegates
    data[delegate.blob.start + 256 : delegate.blob.end] = bytes(delegate.blob.size - 256)
    (broken := tmp_path / "broken.pte").write_bytes(data)
    assert cli("diff", broken, broken).status == 3


def test_an_output_that_never_varies_shows_no_agreement(parity_engine, recorded):
    dead, split = recorded("dead"), recorded("dead", "split")
    found = pairs.diff(parity_engine, dead, split, allow=LAYERS[:4])
    assert (found.verdict, "output1 is the same for each of 3 inputs" in found.failures[0]) == (
        "unproven",
        True,
    )
    assert pairs.diff(parity_engine, dead, dead).verdict == "identical"


@pytest.mark.slow
def test_token_ids_span_their_embedding_or_show_nothing(parity_engine, recorded):
    sides = recorded("tokens"), recorded("tokens", "other-rows")
    assert pairs.diff(parity_engine, *sides, allow=LAYERS[:4]).first_layer == "outputs"
    bare = pairs.diff(parity_engine, *(record.load(side.files["model"]) for side in sides), allow=LAYERS[:4])
    assert (bare.verdict, "range is not known" in bare.failures[0]) == ("unproven", True)


def test_constant_inputs_are_refused(cli, recorded, tmp_path):
    np.savez(tmp_path / "zeros.npz", np.zeros((2, 8), np.float32))
    cli(
        "diff", recorded().folder, recorded("split").folder, "--inputs", tmp_path / "zeros.npz"
    ).assert_refused("constant")


def test_a_flow_that_delegates_nothing_is_unproven(cli, recorded):
    found = recorded("cpu")
    assert "QNN took no node" in found.index.failure
    assert [cli("diff", side, side).status for side in (found.folder, found.files["model"])] == [3, 3]


def test_weights_in_a_separate_file_are_compared(parity_engine, recorded, tmp_path):
    original = recorded("external")
    assert pairs.diff(parity_engine, original, original).proof == "bytes"
    changed = replace(original, folder=shutil.copytree(original.folder, tmp_path / "changed"))
    [weights] = changed.data_files.values()
    weights.write_bytes(weights.read_bytes()[:-4] + b"\1\2\3\4")
    [found] = pairs.diff(parity_engine, original, changed).differences
    assert (found.layer, found.path) == ("binary", "_default_external_constant.ptd/bytes")
    assert pairs.diff(parity_engine, original, changed, allow=("binary",)).verdict == "unproven"


def test_a_program_that_was_not_saved_differs_from_one_that_was(cli, recorded, tmp_path):
    unsaved = shutil.copytree(recorded().folder, tmp_path / "unsaved") / "record.json"
    unsaved.write_text(unsaved.read_text().replace('"saved": true', '"saved": false'))
    [found] = cli("diff", recorded().folder, unsaved.parent, "--json").json["differences"]
    assert (found["path"], found["reference"], found["candidate"]) == ("model/file", "saved", "(absent)")


def test_delegates_that_share_a_timestamp_differ_and_are_unsound(cli, recorded, tmp_path):
    good = recorded("split").files["model"]
    for name, stamps in {"other": iter([b"11111111", b"22222222"]), "equal": iter([bytes(8)] * 2)}.items():
        changed = re.sub(
            rb"(?s)(\xcd\xab\x78\x56).{8}", lambda at, stamps=stamps: at[1] + next(stamps), good.read_bytes()
        )
        (tmp_path / f"{name}.pte").write_bytes(changed)
    assert [
        cli("diff", good, tmp_path / "other.pte").status,
        cli("inspect", tmp_path / "other.pte").status,
    ] == [0, 0]
    [found] = cli("diff", good, tmp_path / "equal.pte", "--layer", "binary", "--json").json["differences"]
    assert (found["reference"], found["candidate"]) == (
        "none",
        "model/forward/delegate0, model/forward/delegate1",
    )
    unsound = cli("inspect", tmp_path / "equal.pte")
    assert (unsound.status, "share a timestamp" in unsound.out) == (1, True)


def test_two_runs_of_an_export_for_several_socs_are_identical(cli, recorded):
    from harness.formats.pte import program

    first, second = recorded("socs"), recorded("socs", "again")
    assert len(program.read(first.files["model"]).qnn_delegates[0].timestamps) == 1 + 6
    assert cli("diff", first.folder, second.folder, "--json").json["proof"] == "bytes"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import time; print('no shards', flush=True); time.sleep(60)", "no shards"),
        ("print('no shards')", "lowered"),
        ("exit(1)", "old-"),
    ],
    ids=["a timeout", "no error", "the name of the log"],
)
def test_only_a_flows_own_error_is_a_refusal(cli, own_project, code, expected):
    command = json.dumps([sys.executable, "-c", code])
    own_project(
        f"flows.old-a.command = {command}\nflows.old-b.command = {command}\n"
        f"cases.c = {{ reference = 'old-a', candidate = 'old-b', "
        f"refusal = {{ reference = '{expected}', candidate = '{expected}' }} }}"
    )
    assert cli("check", "--timeout", "3" if "sleep" in code else "60").status == 3
