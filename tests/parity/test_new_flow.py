"""The new flow against the golden of every case. The legacy flow, which is far slower, does not run."""

import pytest

from harness.engine import toolchain
from harness.formats import golden_file
from harness.formats.cases import project
from harness.gate import scheduling
from harness.interfaces.render.terminal import render
from harness.verify import case_check

MATRIX = project.built_in()
CASES = scheduling.longest_first(MATRIX.select(tier="full"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_it_matches_the_golden(parity_engine, case):
    golden = golden_file.load(MATRIX.goldens, case.name)
    # A file that the emulator cannot load has digests, and those hold only on one kind of CPU.
    elsewhere = golden and golden.digests and golden.toolchain["cpu"] != toolchain.cpu_name()
    layer = "program" if elsewhere else "outputs"
    verdict = case_check.check(parity_engine, MATRIX, case, layer=layer, golden_only=True)
    assert verdict.passed, render(verdict)
