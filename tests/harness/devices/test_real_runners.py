"""ExecuTorch's own runners, built for x86-64, behind the stand-in adb."""

import numpy as np
import pytest

from harness.formats.jobs import Generate
from harness.verify import runs

DECODERS = {
    "kv": "micro-llama-kv",
    "hybrid": "tiny-llama",
    "sharded": "micro-llama",
    "sliding-window": "mini-gemma3",
    "lookahead": "tiny-llama-lookahead",
    "fp16": "tiny-llama-fp16",
    "shared-kv": "mini-gemma4",
    "convolution-states": "mini-lfm3",
}
FILES = DECODERS | {
    "two-graph": "two-graphs",
    "mixed-cpu": "convnet-mixed-cpu",
    "multimodal": "vlm-lookahead",
}


@pytest.fixture
def runners(real_runners):
    return real_runners


@pytest.fixture
def generated(cli, phone, pte, parity_engine):
    """The emulator's tokens, and what `run --device` gives."""

    def run(case, length, steps):
        prompt = [(7 * n + 1) % 200 for n in range(length)]
        job = Generate(file=pte(case), tokens=prompt, prompt=None, tokenizer=None, steps=steps)
        words = "--tokens", str(prompt), "--steps", steps, "--json", *phone().options
        found = cli("run", job.file, *words)
        assert found.status == 0, found.err
        return runs.generate(parity_engine, job).tokens, found

    return run


@pytest.mark.parametrize("case", FILES.values(), ids=FILES)
def test_outputs_are_the_emulators_bit_for_bit(phone, both, case):
    expected, found = both(case, phone())
    assert expected.tensors and found.steps == expected.steps
    np.testing.assert_equal(found.tensors, expected.tensors)


@pytest.mark.parametrize("case", DECODERS.values(), ids=DECODERS)
def test_tokens_are_the_emulators(generated, case):
    # The prompt passes a chunk of 32, and a sliding window of 24.
    expected, found = generated(case, 40, 24)
    assert found.json["tokens"] == expected


@pytest.mark.parametrize(("case", "steps"), [("micro-llama", 32), ("tiny-llama-lookahead", 25)])
def test_the_longest_prompt_and_the_most_steps(generated, case, steps):
    expected, found = generated(case, 96, steps)
    assert found.json["tokens"] == expected
