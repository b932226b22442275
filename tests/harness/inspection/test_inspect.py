import random
import subprocess
import sys
from dataclasses import replace

import pytest

from harness.formats.pte import program as programs
from harness.verify import binaries, soundness
from harness.verify.inspection import inspect


def statuses(made):
    return {check.name: check.status for check in made}


def problems(program, calls, name):
    [check] = [check for check in soundness.run(program, calls, {}) if check.name == name]
    assert check.status == ("failed" if check.problems else "passed")
    return check.problems


def with_htp(call, **changes):
    spec = call.delegate.spec | {"htp_options": call.delegate.htp | changes}
    return replace(call, delegate=replace(call.delegate, spec=spec, spec_bytes=repr(spec).encode()))


def with_scale(call, side, scale):
    """The call, with another scale on each of its 8-bit ports on one side."""
    ports = [
        port.model_copy(update={"encodings": ((scale, 128),)}) if port.dtype == "uint8" else port
        for port in getattr(call.graph, side)
    ]
    graphs = {call.method: call.graph.model_copy(update={side: ports})}
    return replace(call, binary=call.binary.model_copy(update={"graphs": graphs}))


@pytest.fixture
def sharded(exported, parity_engine):
    program = programs.read(exported("micro-llama").files["text_decoder"])
    return program, binaries.calls(parity_engine, program)


@pytest.mark.parametrize("age", ["2026-05", "2026-07"])
def test_a_shipped_decoder_is_sound_and_fits_a_screen(cli, artifacts, age):
    shown = cli("inspect", artifacts / f"stories260k-{age}.pte")
    assert shown.status == 0
    assert "sound (7 passed)" in shown.out
    assert "built with QNN v2.37.0" in shown.out
    assert "soc_model=SM8650" in shown.out
    assert "in  K x5       uint8[1,4,8,127]" in shown.out
    assert len(shown.out.splitlines()) <= 40


def test_an_older_schema_is_not_read_and_its_binary_still_is(cli, artifacts):
    shown = cli("inspect", artifacts / "stories260k-2025-12.pte", "--json")
    [file] = shown.json["files"]
    assert file["specs"] == [None, None]
    made = {check["name"]: check for check in file["checks"]}
    assert [made[name]["status"] for name in ("specs", "sharding")] == ["not checked"] * 2
    assert made["binary IO"]["status"] == "passed"
    # This file was exported before prefill and decode shared their encodings.
    assert (shown.status, shown.json["verdict"]) == (1, "unsound")
    assert made["K/V encodings"]["problems"][0].startswith(
        "K of layer 1: kv_forward input has scale 0.20629837, zero 128; prefill_forward input has"
        " scale 0.22349"
    )


def test_a_sharded_record_passes_every_check(cli, exported):
    shown = cli("inspect", exported("micro-llama").folder, "--json")
    [file] = shown.json["files"]
    assert shown.status == 0
    assert [check["status"] for check in file["checks"]] == ["passed"] * 8 + ["does not apply"]
    method = file["methods"]["kv_forward"]
    assert (len(method["delegates"]), method["cpu_operators"]) == (2, {soundness.SHARD_MARKER: 1})
    [[scale, zero]] = method["outputs"][0]["port"]["encodings"]
    constants = file["constants"]
    assert (scale, zero) == (pytest.approx(constants["get_logits_scale"]), constants["get_logits_zero_point"])


def test_scales_behind_float_io_are_checked_only_in_a_record(cli, exported, parity_engine):
    record = exported("convnet")
    assert statuses(inspect(parity_engine, record.files["model"]).checks)["scales"] == "not checked"
    assert "scales in the IO and the graphs, all positive" in cli("inspect", record.folder).out


def test_a_cache_that_changes_scale_within_a_method_fails(sharded):
    program, (first, *rest) = sharded
    found = problems(program, [with_scale(first, "outputs", 0.5), *rest], "K/V encodings")
    assert [problem.partition(":")[0] for problem in found] == ["K of layer 0", "V of layer 0"]
    assert "kv_forward output has scale 0.5" in found[0]


@pytest.mark.parametrize("scale", [0.0, -1.0, "nan", "inf"])
def test_a_scale_that_cannot_be_one_fails(sharded, scale):
    program, (first, *rest) = sharded
    found = problems(program, [with_scale(first, "inputs", scale), *rest], "scales")
    assert len(found) == 2
    assert found[0].endswith(f"has the scale {scale}")


def test_another_shards_binary_fails(sharded):
    program, (first, second, *rest) = sharded
    [problem] = problems(program, [replace(first, binary=second.binary), second, *rest], "binary IO")
    assert problem.startswith("kv_forward/delegate0: the program passes")


def test_specs_that_disagree_fail(sharded):
    program, (*rest, last) = sharded
    assert problems(program, [*rest, with_htp(last, use_dlbc=True)], "specs") == (
        "htp_options/use_dlbc is False in kv_forward/delegate0, True in prefill_forward/delegate1",
    )


def test_sharding_must_match_the_spec(sharded):
    program, calls = sharded
    single = [with_htp(call, use_multi_contexts=False) for call in calls]
    assert problems(program, single, "sharding")[0] == "kv_forward has 2 shards and use_multi_contexts off"
    whole = {name: replace(method, instructions=("delegate0",)) for name, method in program.methods.items()}
    found = problems(replace(program, methods=whole), [call for call in calls if not call.index], "sharding")
    assert found[0] == "kv_forward has 1 shard and use_multi_contexts on"


def test_a_spill_fill_buffer_that_is_too_small_fails(sharded):
    program, (first, *rest) = sharded
    needy = replace(first, binary=first.binary.model_copy(update={"spill_fill": 4096}))
    assert "a shard needs 4,096" in problems(program, [needy, *rest], "sharding")[0]


@pytest.mark.parametrize("at", [12, 256], ids=["size in the header", "start of the binary"])
def test_a_damaged_binary_is_unproven_and_nothing_about_it_passes(cli, exported, tmp_path, at):
    file = exported("micro-llama").files["text_decoder"]
    data, start = bytearray(file.read_bytes()), programs.read(file).qnn_delegates[0].blob.start + at
    data[start : start + 64] = b"\xff" * 64
    (tmp_path / "damaged.pte").write_bytes(data)
    shown = cli("inspect", tmp_path / "damaged.pte", "--json")
    assert (shown.status, shown.json["verdict"]) == (3, "unproven")
    assert [each["name"] for each in shown.json["files"][0]["checks"] if each["status"] == "passed"] == [
        "specs",
        "timestamps",
        "dim order",
    ]


def test_another_backends_file_is_shown_and_names_stay_text(cli, exported, tmp_path):
    data = exported("convnet").files["model"].read_bytes()
    (tmp_path / "other.pte").write_bytes(data.replace(b"QnnBackend", b"\x1b[2JVulkan"))
    shown = cli("inspect", tmp_path / "other.pte")
    assert shown.status == 3
    assert "unproven: it has no QNN delegate" in shown.out
    assert "float32[1,3,16,16]" in shown.out
    assert "\\x1b[2JVulkan" in shown.out


def test_bad_input_gets_one_line(cli, exported, tmp_path):
    cut = tmp_path / "cut.pte"
    cut.write_bytes(exported("convnet").files["model"].read_bytes()[:-100])
    cli("inspect", cut).assert_refused("truncated")
    cli("inspect", tmp_path).assert_refused("is not a record")
    cli("inspect", tmp_path / "absent").assert_refused("does not exist")


def test_a_corrupted_program_never_gives_a_traceback(cli, exported, tmp_path):
    # The emulator is not given this one, which saves a start of it for each round.
    file = exported("tiny-llama-spill-fill").files["text_decoder"]
    whole, end = file.read_bytes(), programs.read(file).qnn_delegates[0].blob.start
    choose, seen = random.Random(0), set()
    for _ in range(40):
        data = bytearray(whole)
        for at in choose.sample([at for at in range(end) if whole[at]], 2):
            data[at] = choose.choice([0, 1, 2, 255])
        (tmp_path / "corrupted.pte").write_bytes(data)
        shown = cli("inspect", tmp_path / "corrupted.pte", choose.choice(["--json", "--all"]))
        assert "Traceback" not in shown.err, shown.err
        seen.add(shown.status)
    assert seen >= {0, 1, 2}


def test_the_parent_imports_no_torch(exported):
    code = "import sys; from harness.interfaces.cli import run\n"
    code += "sys.exit(run(sys.argv[1:]) or 'torch' in sys.modules)"
    words = [sys.executable, "-c", code, "inspect", exported("convnet").folder, "--no-cache"]
    assert subprocess.run(words, capture_output=True).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "check"), [("unshared-encodings", "K/V encodings"), ("swapped-binaries", "binary IO")]
)
def test_planted_faults_show_in_the_file_alone(exported, parity_engine, plant, check):
    found = inspect(parity_engine, exported("micro-llama", plant=plant).files["text_decoder"])
    assert not found.sound
    assert [name for name, status in statuses(found.checks).items() if status == "failed"] == [check]


@pytest.mark.slow
@pytest.mark.parametrize(
    "case",
    ["micro-llama-device", "fp16-sharded-lookahead", "tiny-llama-clamped", "tiny-speech", "convnet-mixed"],
)
def test_no_false_alarm_on_healthy_exports(cli, exported, case):
    shown = cli("inspect", exported(case).folder)
    assert shown.status == 0, shown.out
