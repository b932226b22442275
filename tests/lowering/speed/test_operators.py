"""ExecuTorch's own operator models give the same bytes, or the same error, with the speed-ups and without."""

import pytest
from support import operators

pytestmark = pytest.mark.native


def assert_alike(names):
    found = operators.compared(names)
    assert [each["name"] for each in found] == names
    assert [each for each in found if each["stock"] != each["fast"]] == []
    assert any(each["stock"].get("files") for each in found)


def test_a_seeded_sample():
    assert_alike(operators.sample(3))


@pytest.mark.slow
@pytest.mark.parametrize("part", range(16))
def test_all_of_them(part):
    assert_alike(operators.names()[part::16])
