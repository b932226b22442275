"""Real files, through the stand-in's runners and so on the real emulator."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from harness.engine.devices import adb, fallback, needs, workspace
from harness.formats.cases import project
from harness.formats.fixture import Fixture
from harness.formats.jobs import Generate
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE
from harness.interfaces import lower
from harness.verify import exports, runs
from harness.worker.runners import llama
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.executor import Executor
from harness.worker.runners.probe import one_by_one
from harness.worker.runners.replay import replay


def test_every_diff_runs_both_sides_and_pushes_each_file_once(cli, phone, pte, tmp_path):
    device, file = phone(), shutil.copy(pte("convnet"), tmp_path / "a b; 'c'.pte")
    for starts in (2, 4):
        found = cli("diff", pte("convnet"), file, "--json", *device.options)
        assert (found.status, found.json["verdict"], found.json["layers"][-1]) == (0, "identical", "outputs")
        assert found.json["ran_on"] == f"stand-in {device.serial}, SM8650"
        assert len(device.calls("--model_path")) == starts
        assert len(device.calls("push ")) == len(device.stored) + starts
    assert not device.run_folders


@pytest.mark.parametrize("call", ["shell .*--model_path", "pull"])
def test_outputs_are_the_emulators_even_after_a_disconnect(phone, both, call):
    device = phone(disconnects=[call, 1])
    expected, found = both("convnet", device)
    np.testing.assert_equal(found.tensors, expected.tensors)
    assert len(device.calls("wait-for-device")) == 1


def test_a_decode_graph_alone_is_replayed_exactly_in_a_round_for_each_layer(phone, both):
    device = phone()
    expected, found = both("micro-llama-kv", device)
    np.testing.assert_equal(found.tensors, expected.tensors)
    assert (len(found.steps), len(device.calls("--model_path"))) == (40, 2)


@pytest.mark.slow
def test_rounds_are_exact_through_several_layers(phone, pte, tmp_path):
    device, hybrid = phone(), program.read(pte("micro-llama"))
    file = replace(hybrid, methods={DECODE: hybrid.methods[DECODE]})
    files = device.devices.files([needs.EXECUTOR_RUNNER, needs.BACKEND], needs.of([file])["SM8650"])
    fallback.write_without(hybrid, tmp_path / "a.pte")
    steps, tokens = list(schedule(file, 1, 10)), np.arange(100, 110)
    with workspace.opened(
        adb.Adb(adb.find(), device.serial, 600), files | {"a.pte": tmp_path / "a.pte"}
    ) as place:
        batched, plain = (Decoder(Executor(place, {file.path: "a.pte"}, tmp_path), file) for _ in range(2))
        logits = replay(batched, steps, tokens)
        assert len(device.calls("--model_path")) == 3
        np.testing.assert_equal([logits, batched.cache], [one_by_one(plain, steps, tokens), plain.cache])


def test_a_sharded_hybrid_is_exact_and_all_decode_steps_are_one_batch(phone, both):
    device = phone()
    expected, found = both("micro-llama", device)
    assert (found.steps, list(found.tensors)) == (expected.steps, list(expected.tensors))
    assert [len(device.calls(f"--method_index {index}")) for index in (0, 1)] == [1, 3]
    np.testing.assert_equal(found.tensors, expected.tensors)


def test_a_planted_cache_fault_is_caught_on_a_device(cli, phone, legacy):
    device = phone()
    found = cli("check", "--plant", "half-the-cache", "--json", *device.options)
    assert (found.status, found.json["first_layer"], found.json["failures"]) == (1, "outputs", [])
    assert found.json["ran_on"].startswith("stand-in ") and fallback.COPY in found.json["ran_on"]
    assert "text_decoder/logits/step2" in [each["path"] for each in found.json["differences"]]


@pytest.mark.slow
def test_a_verdict_names_the_operator_that_was_replaced(cli, phone, pte):
    device, file = phone(), pte("micro-llama")
    found = cli("diff", file, file, "--json", *device.options).json
    assert found["verdict"] == "identical"
    assert found["ran_on"] == f"stand-in {device.serial}, SM8650, with aten::alias_copy for llama::fallback"


def test_run_gives_the_emulators_tokens_and_a_speed(cli, phone, pte, parity_engine):
    device, file = phone(), pte("micro-llama")
    expected = runs.generate(
        parity_engine, Generate(file=file, tokens=[1, 2], prompt=None, tokenizer=None, steps=5)
    )
    found = cli("run", file, "--tokens", "1,2", "--steps", 5, "--json", *device.options)
    assert found.json["tokens"] == expected.tokens
    assert found.json["tokens_per_second"] > 0
    assert len(device.calls("./qnn_llama_runner")) == 1


def test_run_refuses_more_steps_than_the_runner_would_take(cli, phone, pte):
    found = cli("run", pte("micro-llama-kv"), "--tokens", "1,2", "--steps", 127, *phone().options)
    found.assert_refused("exceed the context of 128")


def test_run_refuses_a_prompt_that_would_abort_the_runner(cli, phone, pte):
    device = phone()
    found = cli("run", pte("micro-llama"), "--tokens", str([1] * 97), "--steps", 1, *device.options)
    found.assert_refused("97 tokens", "takes 96", "chunk of 32")
    assert not device.calls()


@pytest.mark.slow
def test_run_drives_lookahead_for_exactly_the_steps_asked(cli, phone, pte):
    device, words = phone(), ["run", pte("tiny-llama-lookahead"), "--tokens", "1,2", "--steps", 5, "--json"]
    assert cli(*words, *device.options).json["tokens"] == cli(*words).json["tokens"]
    assert device.calls("--eval_mode 2 --ngram 3 --window 2 --gcap 2")


def test_no_token_of_the_model_stops_the_llama_runner(tmp_path):
    from pytorch_tokenizers import CppLlama2cTokenizer

    (tmp_path / "tokenizer.bin").write_bytes(llama.spelling_tokenizer(512))
    tokenizer = CppLlama2cTokenizer()
    tokenizer.load(str(tmp_path / "tokenizer.bin"))
    assert [tokenizer.decode(token) for token in (0, 7, 511)] == ["[0]", "[7]", "[511]"]
    assert [tokenizer.eos_tok(), tokenizer.encode("<end_of_turn>", 0, 0)[0]] == [512, 512]


@pytest.mark.slow
def test_qnn_lower_runs_a_finished_file_on_the_device(phone, pte, parity_engine, tmp_path, capfd):
    device = phone()
    fixture = Fixture(exports.fixture(parity_engine, project.built_in().case("micro-llama-kv").decoder.model))
    shutil.copy(pte("micro-llama-kv"), tmp_path / "stories260k_kv_llama_qnn.pte")
    words = [
        *(
            "--decoder_model",
            "stories260k",
            "--model_mode",
            "kv",
            "--max_seq_len",
            "16",
            "--pre_gen_pte",
            tmp_path,
        ),
        *(
            "--params",
            fixture.params,
            "--checkpoint",
            fixture.checkpoint,
            "--tokenizer_model",
            fixture.tokenizer,
        ),
        *("--device", device.serial, "--build_folder", device.host / "build", "--sdk", device.host / "sdk"),
        *("--prompt", "The boats", "--eval_methods", "prompt_eval", "sqnr_eval"),
    ]
    assert lower.run(list(map(str, words))) == 0
    out, err = capfd.readouterr()
    assert out.startswith("> The boats\n") and float(out.split("against float: ")[1].split()[0]) > 15
    assert f"tokens per second on stand-in {device.serial}" in err
    assert device.run_folders == []
