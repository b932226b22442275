"""Feeds a decoder its steps in few round trips, with the results that one call for each step would give.

A decode step needs the K/V of the steps before it. The tokens are forced, so those can be drafted first,
and the steps then go as one batch. A step counts once all that was drafted for it has proved exact.
"""

import copy

from harness.formats.pte.decoders import DECODE, PREFILL
from harness.formats.tensors import Array, Step
from harness.worker.runners.decoder import Decoder, schedule
from harness.worker.runners.probe import one_by_one

# A round sends every step that is left, so it must save this many round trips to pay.
_STEPS_A_ROUND = 4


def replay(decoder: Decoder, steps: list[Step], tokens: Array) -> list[Array]:
    """Each step's logits. The cache is left with the K/V that each step's own graph gave."""
    logits = one_by_one(decoder, [step for step in steps if step.method == PREFILL], tokens)
    if not (left := [step for step in steps if step.method == DECODE]):
        return logits
    drafter = copy.copy(decoder)
    drafter.cache = [rows.copy() for rows in decoder.cache]
    # No step reads the last position.
    last = left[-1].start
    ahead = [step for step in schedule(decoder.program, last, last, left[0].start) if step.method == PREFILL]
    one_by_one(drafter, ahead, tokens)
    draft, hopeful = drafter.cache, bool(ahead)
    # A layer's K/V depend on the caches of the layers below it alone, so each round settles one more.
    for unsettled in range(_depth(decoder), -1, -1):
        if not left or (not hopeful and len(left) <= _STEPS_A_ROUND * unsettled):
            break
        found = _batch(decoder, left, tokens, draft)
        settled = next((n + 1 for n, step in enumerate(left) if _misdrafted(step, decoder, draft)), len(left))
        logits, left = logits + found[:settled], left[settled:]
        draft, hopeful = [rows.copy() for rows in decoder.cache], False
    if left:
        decoder.forget(left[0].start)
    return logits + one_by_one(decoder, left, tokens)


def _depth(decoder: Decoder) -> int:
    return sum(name.startswith(("k/", "state/")) for name in decoder.names)


def _misdrafted(step: Step, decoder: Decoder, draft: list[Array]) -> bool:
    pairs = zip(decoder.cache, draft, strict=True)
    return any(rows[step.start].tobytes() != drafted[step.start].tobytes() for rows, drafted in pairs)


def _batch(decoder: Decoder, steps: list[Step], tokens: Array, draft: list[Array]) -> list[Array]:
    decoder.forget(steps[0].start)
    batch = []
    for step in steps:
        batch.append(decoder.inputs(step, tokens))
        for rows, drafted in zip(decoder.cache, draft, strict=True):
            rows[step.start : step.stop] = drafted[step.start : step.stop]
    outputs = decoder.runner.run(decoder.program, DECODE, batch)
    return [decoder.absorb(step, each) for step, each in zip(steps, outputs, strict=True)]
