"""Every case: legacy against new, and both against the golden."""

import pytest

pytestmark = pytest.mark.parity


def test_parity(parity, parity_case):
    assert parity.check(parity_case).passed


def test_golden(parity, parity_case):
    """It skips a case that expects a refusal, which has no golden."""
    parity.golden(parity_case)
