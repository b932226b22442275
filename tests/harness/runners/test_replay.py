"""Batched steps give what single steps give, however wrong the draft is."""

from pathlib import Path

import numpy as np
import pytest

from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.pte.program import Method, Program, Tensor
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.probe import one_by_one
from harness.worker.runners.replay import replay

CONTEXT = 64


def method(width, layers):
    def caches(length):
        return [
            Tensor("int64", shape) for shape in ((1, 1, 1, length), (1, 1, length, 1)) for _ in range(layers)
        ]

    row, mask = Tensor("int64", (1, width)), Tensor("uint8", (1, 1, width, CONTEXT))
    outputs = Tensor("int64", (1, width, 1)), *caches(width)
    return Method((row, mask, row, *caches(CONTEXT - width)), outputs, (), (), (), "")


class Hashing:
    """Each layer hashes all that it attends to. Prefill is off by one from position `strays` on."""

    def __init__(self, layers, strays):
        self.layers, self.strays, self.starts = layers, strays, 0

    def run(self, _program, name, batch):
        self.starts += 1
        return [self.call(name, *inputs) for inputs in batch]

    def call(self, name, tokens, mask, positions, *caches):
        state, kept = tokens[0] + (name == PREFILL) * (positions[0] >= self.strays), []
        for cache in caches[: self.layers]:
            kept.append(state)
            state = (31 * state + (mask[0, 0] > 0) @ np.concatenate([cache.ravel(), state])) % 65521
        keys = [each.reshape(1, 1, 1, -1) for each in kept]
        return [state.reshape(1, -1, 1), *keys, *(each.swapaxes(2, 3) for each in keys)]


@pytest.mark.parametrize(
    ("layers", "strays", "starts"),
    [(3, None, 4), (12, None, 40), (3, 99, 5 + 1), (3, 20, 5 + 4), (12, 38, 5 + 2)],
    ids=["kv", "deep-kv", "exact-draft", "wrong-draft", "deep-and-wrong-at-the-end"],
)
def test_results_are_those_of_one_call_a_step(layers, strays, starts):
    methods = {DECODE: method(1, layers)} | ({PREFILL: method(8, layers)} if strays else {})
    program = Program(Path("a.pte"), 0, methods, {}, external_weights=False)
    steps, tokens = list(schedule(program, 8, 40)), np.arange(100, 140)
    batched, plain = (Decoder(Hashing(layers, strays or 0), program) for _ in range(2))
    found, expected = replay(batched, steps, tokens), one_by_one(plain, steps, tokens)
    np.testing.assert_equal([found, batched.cache], [expected, plain.cache])
    assert batched.runner.starts == starts
