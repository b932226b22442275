"""Patches hold inside `accelerated` and nowhere else."""

from __future__ import annotations

import copy
import gc
import inspect
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache

import pytest
from support import lazy_module

from lowering import LoweringError

torch = lazy_module("torch")
fx = lazy_module("torch.fx")
lazy_fx = lazy_module("torch.fx._lazy_graph_module")
speed = lazy_module("lowering.speed")
process = lazy_module("lowering.process")
scope = lazy_module("lowering.speed.scope")


@cache
def places() -> list[tuple[object, str]]:
    return [(owner, name) for owner, name, _ in scope._swaps()]


def sample() -> torch.Tensor:
    return torch.tensor([-1.0, 2.0])


def state() -> list[object]:
    return [*(vars(owner).get(name) for owner, name in places()), gc.get_threshold(), gc.get_freeze_count()]


def negating() -> fx.GraphModule:
    """Traced as relu, then edited."""
    module = fx.symbolic_trace(lambda x: torch.relu(x))
    module.graph.find_nodes(op="call_function", target=torch.relu)[0].target = torch.neg
    module.recompile()
    return module


def test_every_patch_holds_inside_and_is_undone() -> None:
    before = state()
    with speed.accelerated():
        assert all(old != new for old, new in zip(before, state(), strict=True))
    assert state() == before


def test_an_error_undoes_the_patches() -> None:
    before = state()
    with pytest.raises(ZeroDivisionError), speed.accelerated():
        raise ZeroDivisionError
    assert state() == before


def test_an_inner_block_leaves_the_patches_to_the_outer() -> None:
    count = len(places())
    with speed.accelerated():
        outer = state()[:count]
        with speed.accelerated():
            assert state()[:count] == outer
        assert state()[:count] == outer


def is_patched() -> bool:
    return "_code" not in vars(negating())


def test_threads_may_leave_in_any_order() -> None:
    before = state()
    with ThreadPoolExecutor(1) as other, ExitStack() as mine:
        theirs = ExitStack()
        mine.enter_context(speed.accelerated())
        assert is_patched() and not other.submit(is_patched).result()
        other.submit(lambda: theirs.enter_context(speed.accelerated())).result()
        mine.close()
        assert other.submit(is_patched).result() and not is_patched()
        other.submit(theirs.close).result()
    assert state() == before


@pytest.mark.native
def test_lowering_calls_take_turns_and_restore_the_process() -> None:
    before, inside = (state(), sys.getrecursionlimit()), threading.Event()

    def fail() -> None:
        with process.compiling():
            inside.set()
            raise ZeroDivisionError

    with ThreadPoolExecutor(1) as other:
        with process.compiling():
            assert not other.submit(process.LOCK.acquire, blocking=False).result()
            failing = other.submit(fail)
            assert not inside.is_set()
        assert isinstance(failing.exception(), ZeroDivisionError)
    assert (state(), sys.getrecursionlimit()) == before


def test_a_patch_that_cannot_be_installed_undoes_the_others(monkeypatch: pytest.MonkeyPatch) -> None:
    before = state()
    monkeypatch.setattr(scope._PATCHES, "_make", lambda: [*scope._swaps(), (fx.Graph, "missing", print)])
    with pytest.raises(AttributeError, match="missing"), speed.accelerated():
        pass
    assert state() == before


def test_the_variable_turns_the_patches_off(monkeypatch: pytest.MonkeyPatch) -> None:
    before = state()
    monkeypatch.setenv("QNN_PARITY_SPEED_PATCHES", "0")
    with speed.accelerated():
        assert state() == before
    monkeypatch.setenv("QNN_PARITY_SPEED_PATCHES", "off")
    with pytest.raises(LoweringError, match="'off' is not known"):
        speed.accelerated()


def test_disabled_wins_inside_and_outside_of_accelerated() -> None:
    with speed.accelerated():
        with speed.disabled():
            assert not is_patched()
            with speed.accelerated():
                assert not is_patched()
        assert is_patched()


def test_objects_frozen_by_the_caller_stay_frozen() -> None:
    gc.freeze()
    try:
        with speed.accelerated():
            pass
        assert gc.get_freeze_count() > 0
    finally:
        gc.unfreeze()


def test_source_is_generated_only_when_it_is_wanted() -> None:
    with speed.accelerated():
        module = negating()
        assert "_code" not in vars(module)
        assert module(sample()).tolist() == [1, -2]
        assert "torch.neg" in vars(module)["_code"]


def test_a_module_that_has_run_follows_later_edits() -> None:
    with speed.accelerated():
        module = negating()
        module(sample())
        module.graph.find_nodes(op="call_function", target=torch.neg)[0].target = torch.abs
        module.recompile()
        assert "torch.abs" in module.code
        assert module(sample()).tolist() == [1, 2]


def test_modules_made_inside_work_outside() -> None:
    with speed.accelerated():
        called, printed, copied, inspected, pickled = (negating() for _ in range(5))
        unpickled = pickle.loads(pickle.dumps(pickled))
        lazy = lazy_fx._LazyGraphModule.from_graphmodule(negating())
        assert lazy(sample()).tolist() == [1, -2]
    for module in (called, copy.deepcopy(copied), unpickled):
        assert module(sample()).tolist() == [1, -2]
    assert "torch.neg" in printed.code
    assert list(inspect.signature(type(inspected).forward).parameters) == ["self", "x"]
