"""The search's parts that need no compiler."""

import random

import pytest
from support import lazy_module

from harness.formats.searches import Failure

torch = lazy_module("torch")
graphs = lazy_module("harness.worker.recorder.accuracy.graphs")
pieces = lazy_module("harness.worker.search.pieces")
repro = lazy_module("harness.worker.search.repro")
shrinking = lazy_module("harness.worker.search.shrinking")

QNN = "[ERROR] [Qnn ExecuTorch]: "
COMPILE = (
    f"step: lowering\n{QNN}refused\nstep: compiling\n{QNN}graph.cc:21::ERROR:could not create op: q::Conv\n"
)
COMPILE += "AssertionError: Failed to generate Qnn context binary.\n"


@pytest.mark.parametrize(
    ("code", "log", "same"),
    [
        (1, COMPILE.replace("21", "409"), True),
        (1, COMPILE.replace("step: compiling\n", ""), True),
        (0, COMPILE, False),
        (-11, COMPILE, False),
        (1, COMPILE.replace("q::Conv", "q::Add"), False),
        (1, COMPILE + "step: executing\nRuntimeError: no", False),
    ],
)
def test_the_same_failure_has_the_same_step_signal_and_error(code, log, same):
    failure = Failure.of(1, COMPILE)
    assert str(failure) == "it does not compile: could not create op: q::Conv"
    assert failure.shows_in(code, log) is same


@pytest.fixture(scope="module")
def whole():
    class Chain(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = torch.nn.ModuleList(torch.nn.Linear(8, 8) for _ in range(6))

        def forward(self, x):
            for layer in self.layers:
                first, second = layer(x).chunk(2, -1)
                x = torch.cat([second.tanh(), first], -1).view(2, 8).t().contiguous().t() + x
            return x

    inputs = (torch.linspace(-1, 1, 16).view(2, 8),)
    return pieces.Piece(graphs.snapshot(torch.export.export(Chain(), inputs).module()), [inputs])


@pytest.mark.parametrize("seed", range(6))
def test_any_piece_computes_from_its_source_what_it_did_in_the_graph(whole, seed):
    names = [node.name for node in whole.operators]
    piece = pieces.cut(whole, random.Random(seed).sample(names, 1 + 4 * seed))
    results = [node.name for node in piece.graph.module.graph.output_node().args[0]]
    expected = whole.graph.values(whole.calls, 0, set(results))
    found = repro.module(piece)(*piece.calls[0])
    assert results and all(x.is_contiguous() for x in piece.calls[0])
    torch.testing.assert_close(found, [torch.tensor(expected[name]) for name in results])


@pytest.mark.parametrize("seed", range(4))
def test_just_the_operators_that_a_fault_needs_are_left(whole, seed):
    needed = set(random.Random(seed).sample([node.name for node in whole.operators], 1 + seed % 3))

    def first_failing(candidates):
        made = (each() for each in candidates)
        return next((each for each in made if needed <= {node.name for node in each.operators}), None)

    assert {node.name for node in shrinking.fewer_operators(whole, [], first_failing).operators} == needed


def test_operators_between_two_that_a_fault_needs_joined_are_left_out():
    class Chain(torch.nn.Module):
        def forward(self, x):
            return x.tanh().sin().cos().exp().sum(0)

    inputs = (torch.linspace(-1, 1, 16).view(2, 8),)
    piece = pieces.Piece(graphs.snapshot(torch.export.export(Chain(), inputs).module()), [inputs])

    def joined(candidate):
        try:
            nodes = {node.name: node for node in candidate().operators}
            node = nodes["exp"]
            while node is not nodes["tanh"]:
                node = node.args[0]
        except KeyError, IndexError, StopIteration:
            return False
        return True

    def first_failing(candidates):
        return next((each() for each in candidates if joined(each)), None)

    cut = shrinking.fewer_operators(piece, [], first_failing)
    assert [node.name for node in cut.operators] == ["tanh", "sin", "cos", "exp"]
    short = shrinking.shorter_chains(cut, first_failing)
    assert [node.name for node in short.operators] == ["tanh", "exp"]
    torch.testing.assert_close(repro.module(short)(*short.calls[0]), [inputs[0].tanh().exp()])


def test_seeded_values_replace_weights_and_inputs(whole):
    piece = pieces.cut(whole, ["linear_1"])
    seeded = pieces.seeded(piece, piece.data)
    assert len(piece.data) == 3 and seeded.seeded == set(piece.data)
    for name, [tensor] in piece.tensors.items():
        assert not torch.isin(seeded.tensors[name][0], tensor).any()


def test_a_single_value_is_replaced_or_still_counts_as_the_users():
    class Scaled(torch.nn.Module):
        def forward(self, token, flag):
            return token * torch.arange(1).to(torch.float32) + flag

    inputs = torch.tensor([31337]), torch.tensor([True])
    piece = pieces.Piece(graphs.snapshot(torch.export.export(Scaled(), inputs).module()), [inputs])
    seeded = pieces.seeded(pieces.cut(piece, ["mul", "add"]), ["token", "flag"])
    assert seeded.calls[0][0] != 31337 and seeded.seeded == {"token"} | (
        {"flag"} if not seeded.calls[0][1] else set()
    )


def test_an_error_is_matched_without_node_numbers_and_never_by_default():
    named = Failure.of(1, "RuntimeError: Op aten_mul_tensor_7 at 0x7fab failed")
    assert named.shows_in(1, "RuntimeError: Op aten_mul_tensor at 0x7c00 failed")
    assert not Failure.of(1, "Traceback\nStopIteration").shows_in(1, "NameError: x")
    assert not Failure.of(1, "step: comparing\nValueError: cannot reshape").is_the_exports
