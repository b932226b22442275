"""Patches hold inside `accelerated` and nowhere else."""

import copy
import gc
import inspect
import pickle
from importlib import import_module

import pytest
import torch
from torch.fx import GraphModule, symbolic_trace
from torch.fx._lazy_graph_module import _LazyGraphModule

from lowering.speed import accelerated, capture, scope

X = torch.tensor([-1.0, 2.0])
PLACES = [
    (owner, name)
    for patcher in scope._PATCHERS
    for owner, name, _ in import_module(f"lowering.speed.{patcher}").patches()
]


def state() -> list[object]:
    return [*(vars(owner).get(name) for owner, name in PLACES), gc.get_threshold(), gc.get_freeze_count()]


def negating() -> GraphModule:
    """Traced as relu, then edited."""
    module = symbolic_trace(lambda x: torch.relu(x))
    module.graph.find_nodes(op="call_function", target=torch.relu)[0].target = torch.neg
    module.recompile()
    return module


def test_every_patch_holds_inside_and_is_undone() -> None:
    before = state()
    with accelerated():
        assert all(old != new for old, new in zip(before, state(), strict=True))
    assert state() == before


def test_an_error_undoes_the_patches() -> None:
    before = state()
    with pytest.raises(ZeroDivisionError), accelerated():
        raise ZeroDivisionError
    assert state() == before


def test_an_inner_block_leaves_the_patches_to_the_outer() -> None:
    with accelerated():
        outer = state()[: len(PLACES)]
        with accelerated():
            assert state()[: len(PLACES)] == outer
        assert state()[: len(PLACES)] == outer


def test_objects_frozen_by_the_caller_stay_frozen() -> None:
    gc.freeze()
    try:
        with accelerated():
            pass
        assert gc.get_freeze_count() > 0
    finally:
        gc.unfreeze()


@pytest.mark.parametrize("package", scope.PROVEN_ON)
def test_other_versions_are_left_alone(package: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(scope.PROVEN_ON, package, "0.0.1")
    before = state()
    with accelerated():
        assert state() == before


def test_other_versions_are_captured_by_torch(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(scope.PROVEN_ON, "torch", "0.0.1")
    program = capture(torch.export.export(torch.nn.ReLU(), (X,)).module(), (X,))
    # Only a real trace records which torch function a node came from, and under which grad sequence.
    assert "seq_nr" in next(node for node in program.graph.nodes if node.op == "call_function").meta


def test_source_is_generated_only_when_it_is_wanted() -> None:
    with accelerated():
        module = negating()
        assert "_code" not in vars(module)
        assert module(X).tolist() == [1, -2]
        assert "torch.neg" in vars(module)["_code"]


def test_a_module_that_has_run_follows_later_edits() -> None:
    with accelerated():
        module = negating()
        module(X)
        module.graph.find_nodes(op="call_function", target=torch.neg)[0].target = torch.abs
        module.recompile()
        assert "torch.abs" in module.code
        assert module(X).tolist() == [1, 2]


def test_modules_made_inside_work_outside() -> None:
    with accelerated():
        called, printed, copied, inspected, pickled = (negating() for _ in range(5))
        unpickled = pickle.loads(pickle.dumps(pickled))
        lazy = _LazyGraphModule.from_graphmodule(negating())
        assert lazy(X).tolist() == [1, -2]
    for module in (called, copy.deepcopy(copied), unpickled):
        assert module(X).tolist() == [1, -2]
    assert "torch.neg" in printed.code
    assert list(inspect.signature(type(inspected).forward).parameters) == ["self", "x"]
