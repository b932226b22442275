import gc

import pytest

from lowering import collector


@pytest.mark.parametrize("enabled", [True, False])
def test_a_pause_leaves_the_collector_as_it_was(enabled):
    before = gc.get_freeze_count()
    (gc.enable if enabled else gc.disable)()
    try:
        with pytest.raises(ZeroDivisionError), collector.paused():
            assert not gc.isenabled()
            raise ZeroDivisionError
        assert (gc.isenabled(), gc.get_freeze_count()) == (enabled, before)
    finally:
        gc.enable()
