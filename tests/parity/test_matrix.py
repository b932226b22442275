"""Every case: legacy against new, and both against the golden."""

import pytest

pytestmark = pytest.mark.parity


def test_parity(parity, parity_case):
    assert parity.check(parity_case).passed


def test_golden(parity, parity_case):
    """A case that expects a refusal has no golden, so its refusal is asserted."""
    parity.golden(parity_case)
