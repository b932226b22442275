"""The stand-in runners refuse what the real ones refuse. Each request goes to both, past our own checks."""

import numpy as np
import pytest

from harness.engine.devices import adb, needs, workspace
from harness.formats.errors import UnprovenError
from harness.formats.pte import program
from harness.worker.runners import llama


@pytest.fixture(params=["stand-in", "real"])
def runners(request):
    return request.getfixturevalue("real_runners") if request.param == "real" else None


@pytest.fixture
def start(phone, pte, tmp_path):
    """Runs a runner on a case's file as it is, and gives the folder of its outputs."""

    def run(runner, case, *flags, **inputs):
        device, file = phone(), program.read(pte(case))
        files = device.devices.files([runner, needs.BACKEND], needs.of([file])["SM8650"])
        for name, content in inputs.items():
            (files.setdefault(name, tmp_path / name)).write_bytes(content)
        with workspace.opened(adb.Adb(adb.find(), device.serial, 600), files | {"a.pte": file.path}) as place:
            place.execute(runner.rpartition("/")[2], ["--model_path", "a.pte", *flags], "outputs", tmp_path)
        return tmp_path / "outputs"

    return run


@pytest.fixture
def generate(start, pte):
    def run(case, prompt, total):
        flags = [
            *("--tokenizer_path", "tokenizer", "--tokenized_prompt", "prompt", "--seq_len", str(total)),
            *("--output_path", "outputs/text", *needs.llama_flags(program.read(pte(case)))),
        ]
        inputs = {"prompt": np.uint64(prompt).tobytes(), "tokenizer": llama.spelling_tokenizer(512)}
        text = (start(needs.LLAMA_RUNNER, case, *flags, **inputs) / "text").read_text()
        return [int(piece.rstrip("]")) for piece in text.split("[")[1:]]

    return run


def test_the_executor_runner_lacks_the_operator_between_shards(start):
    with pytest.raises(UnprovenError, match=r"aborted.*Missing operator.*llama::fallback.out") as caught:
        start(needs.EXECUTOR_RUNNER, "micro-llama")
    assert "adb devices" not in str(caught.value)


@pytest.mark.parametrize("line", [b"byte\n", b"byte byte\n"], ids=["size", "count"])
def test_inputs_must_be_the_methods(start, line):
    with pytest.raises(UnprovenError, match=r"aborted.*mismatch"):
        start(needs.EXECUTOR_RUNNER, "convnet", "--input_list_path", "list", list=line, byte=b"\0")


def test_a_missing_list_of_inputs_is_no_error(start):
    assert not list(start(needs.EXECUTOR_RUNNER, "convnet").iterdir())


@pytest.mark.parametrize(("length", "total"), [(97, 100), (4, 4)], ids=["past-the-cache", "no-steps"])
def test_a_prompt_that_is_too_long_aborts(generate, length, total):
    with pytest.raises(UnprovenError, match="aborted"):
        generate("micro-llama", [1] * length, total)


def test_steps_beyond_the_context_are_dropped(generate):
    assert len(generate("micro-llama", [1] * 96, 200)) == 32
