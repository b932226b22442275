"""Which files the emulator is given."""

import dataclasses
import sys
from pathlib import Path

import pytest

from harness.formats import golden_file
from harness.formats.pte import program
from harness.formats.pte.emulation import emulator_refusal

HOME = Path.home()
KV = """decoder.mode = "kv"
decoder.model = { name = "stories260k", layers = 1, params = { n_heads = 2, n_kv_heads = 1, head_dim = 16 } }
"""
WRAP = """
import sys
from executorch.backends.qualcomm.utils.utils import dump_context_from_pte
from lowering.module import wrap_context_binary
wrap_context_binary(dump_context_from_pte(sys.argv[1], ".")[0]).save("wrapped.pte")
"""


def with_specs(file, change):
    def changed(method):
        delegates = [dataclasses.replace(each, spec=each.spec | change) for each in method.delegates]
        return dataclasses.replace(method, delegates=tuple(delegates))

    read = program.read(file)
    return dataclasses.replace(read, methods={name: changed(each) for name, each in read.methods.items()})


def test_weight_sharing_is_refused_only_between_graphs(exported):
    sharing = {"htp_options": {"use_weight_sharing": True}, "shared_buffer": True}
    assert emulator_refusal(with_specs(exported("micro-llama-kv").files["text_decoder"], sharing)) is None
    assert "between graphs" in emulator_refusal(with_specs(exported("two-graphs").files["model"], sharing))


def test_several_socs_are_known_whatever_the_spec_says(cli, recorded):
    wrapped = with_specs(recorded("socs").files["model"], {"target_options": None})
    assert "several SoCs" in emulator_refusal(wrapped)
    assert "several SoCs" in cli("inspect", wrapped.path).out.splitlines()[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("export", "runs"),
    [
        ("module = { target = 'device', options = { shared_buffer = true, weight_sharing = true } }", True),
        ("module = { target = 'device', model = 'two-graphs', options.shared_buffer = true }", True),
        ("module = { target = 'device', model = 'two-graphs', options.weight_sharing = true }", False),
        ("module = { target = 'device', options.slc_allocator = true }", False),
        (KV + "decoder.target = 'device'", True),
    ],
)
def test_a_build_for_a_device_gives_the_emulator_builds_outputs(cli, own_project, export, runs):
    plain = (
        KV if "decoder" in export else f"module.model = '{'two-graphs' if 'two' in export else 'convnet'}'"
    )
    own_project(f"[cases.plain]\nflow = 'new'\n{plain}\n[cases.device]\nflow = 'new'\n{export}")
    for case in ("plain", "device"):
        assert cli("export", case, "--record", "-o", case).status == 0
    allowed = [word for layer in ("plan", "graph", "program", "binary") for word in ("--allow", layer)]
    found = cli("diff", "plain", "device", *allowed, "--json").json
    if runs:
        assert (found["proof"], found["effect"]["first_output"]) == ("outputs", None)
    else:
        assert (found["verdict"], "--device" in found["failures"][0]) == ("unproven", True)
    assert cli("list", "--json").json["cases"][1]["reach"] == ("outputs" if runs else "binary")


@pytest.mark.slow
def test_a_wrapped_binary_that_shares_weights_is_no_failure(cli, exported, run_flow, tmp_path):
    run_flow(sys.executable, "-c", WRAP, exported("two-graphs-device").files["model"])
    found = cli("diff", tmp_path / "wrapped.pte", tmp_path / "wrapped.pte")
    assert (found.status, "shares weights between graphs" in found.out) == (0, True)


@pytest.mark.slow
def test_the_accuracy_of_several_socs_is_that_of_the_first(cli, script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("record", "--accuracy", "-o", "r", "--", sys.executable, script, "socs", "m.pte").status == 0
    assert "outputs are those of a second build" in " ".join(cli("inspect", "r", "--accuracy").out.split())


@pytest.mark.slow
def test_a_golden_from_when_the_file_was_refused_still_holds(
    cli, own_project, exported, pytester, monkeypatch
):
    from harness.formats.pte.regions import identity

    monkeypatch.setenv("HOME", str(HOME))
    folder = own_project("cases.c.module.model = 'convnet'") / "golden"
    monkeypatch.chdir(folder.parent)
    assert cli("golden", "update", "c", "--reason", "first").status == 0
    golden = golden_file.load(folder, "c")
    del golden.snapshot["outputs"]

    def store(digest):
        golden_file.save(folder, "c", golden.model_copy(update={"digests": {"model": digest}}))

    store("other")
    assert (cli("check", "--golden-only").status, cli("golden", "review").status) == (1, 1)
    store(identity(program.read(exported("convnet").files["model"])))
    assert cli("check", "--golden-only", "--json").json["proof"] == "bytes"
    review = cli("golden", "review")
    assert (cli("check").status, review.status, "would store outputs" in review.out) == (0, 0, True)
    (folder.parent / "test_it.py").write_text("def test_golden(parity):\n    parity.golden('c')")
    pytester.runpytest_subprocess(folder.parent).assert_outcomes(passed=1)
    assert golden_file.load(folder, "c").digests
    assert cli("golden", "update", "c", "--reason", "outputs").status == 0
    assert cli("check", "--golden-only", "--json").json["proof"] == "golden"
