"""Feeds a decoder its steps in few round trips.

A decode step needs the K/V of the steps before it. The tokens are forced, so those can be drafted first,
and the steps then go as one batch. The draft comes from the same file on the same device: every file is
treated alike whether or not the emulator loads it, and wrong K/V reach the logits as they do in use.
"""

import copy

from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.tensors import Array, Step
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.probe import one_by_one


def replay(decoder: Decoder, steps: list[Step], tokens: Array) -> list[Array]:
    """Each step's logits. The cache is left with the K/V that each step's own graph gave."""
    chunks, singles = _split(steps)
    logits = one_by_one(decoder, chunks, tokens)
    if not singles:
        return logits
    drafter = copy.copy(decoder)
    drafter.cache = [rows.copy() for rows in decoder.cache]
    # No step reads the last position.
    last = singles[-1].start
    ahead, uncovered = _split(list(schedule(decoder.program, last, last, singles[0].start)))
    if not ahead and _few(uncovered, decoder):
        return logits + one_by_one(decoder, singles, tokens)
    one_by_one(drafter, ahead, tokens)
    if _few(uncovered, decoder):
        one_by_one(drafter, uncovered, tokens)
    else:
        # A layer's K/V depend on the caches of the layers below it alone, so each round settles one more.
        for _ in range(_depth(decoder)):
            _batch(drafter, uncovered, tokens, [rows.copy() for rows in drafter.cache])
    return logits + _batch(decoder, singles, tokens, drafter.cache)


def _depth(decoder: Decoder) -> int:
    return sum(name.startswith(("k/", "state/")) for name in decoder.names)


def _split(steps: list[Step]) -> tuple[list[Step], list[Step]]:
    return [s for s in steps if s.method == PREFILL], [s for s in steps if s.method == DECODE]


def _few(steps: list[Step], decoder: Decoder) -> bool:
    """Whether a round for each layer would save too few trips to pay for sending every step each time."""
    return len(steps) <= 4 * _depth(decoder)


def _batch(decoder: Decoder, steps: list[Step], tokens: Array, draft: list[Array]) -> list[Array]:
    for n, rows in enumerate(decoder.cache):
        rows[steps[0].start :] = decoder.encoding(n + 1)[1]
    batch = []
    for step in steps:
        batch.append(decoder.inputs(step, tokens))
        for rows, drafted in zip(decoder.cache, draft, strict=True):
            rows[step.start : step.stop] = drafted[step.start : step.stop]
    outputs = decoder.runner.run(decoder.program, DECODE, batch)
    return [decoder.absorb(step, each) for step, each in zip(steps, outputs, strict=True)]
