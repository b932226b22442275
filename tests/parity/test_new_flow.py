"""The new flow against the golden of every case. The legacy flow, which is far slower, does not run."""

import pytest

from harness.engine import toolchain
from harness.formats import golden_file
from harness.formats.cases import project
from harness.gate import scheduling
from harness.interfaces.render.terminal import render
from harness.verify import case_check

MATRIX = project.built_in()
# The other decoders of the full tier take 20 minutes of one core.
ONE_OF_EACH_KIND = (
    *("mini-gemma3", "mini-lfm3", "mini-qwen3-600m", "vlm-lookahead", "qat-frozen", "hybrid-online-refused"),
    *(f"tiny-llama-{kind}" for kind in ("sink", "embedding", "lookahead", "fp16", "gpu")),
)
ALWAYS = [*MATRIX.select(tier="quick"), *map(MATRIX.case, ONE_OF_EACH_KIND)]
CASES = [
    pytest.param(case, id=case.name, marks=[] if case in ALWAYS or case.module else pytest.mark.slow)
    for case in scheduling.longest_first(MATRIX.select(tier="full"))
]


@pytest.mark.parametrize("case", CASES)
def test_it_matches_the_golden(parity_engine, case):
    import torch

    golden = golden_file.load(MATRIX.goldens, case.name)
    # A file that the emulator cannot load has digests, and those hold only on one kind of CPU.
    here = {"cpu": toolchain.cpu_name(), "cpu_capability": torch.backends.cpu.get_cpu_capability()}
    elsewhere = golden and golden.digests and any(golden.toolchain[key] != here[key] for key in here)
    layer = "program" if elsewhere else "outputs"
    verdict = case_check.check(parity_engine, MATRIX, case, layer=layer, golden_only=True)
    assert verdict.passed, render(verdict)
