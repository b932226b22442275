"""Calls a lookahead decoder with every row in use, under the tree mask that qnn_llama_runner gives it."""

import numpy as np

from harness.formats.pte.decoders import DECODE
from harness.formats.pte.lookahead import Tree
from harness.formats.tensors import Array, Step
from harness.worker.runners.decoder import Decoder

# A real model's logits take 40 MB for each call.
_CALLS = 4


def drive(decoder: Decoder, tree: Tree, start: int, tokens: Array) -> list[Array]:
    """Each output as [call, row, ...]. The cache is rewritten from position `start` on.

    In the first call every row guesses right, so that it must give what a step at its position gives. In
    the others one candidate is right, each in turn. Its K/V are kept, and the next call follows it.
    """
    offsets, rows = np.array(tree.offsets), np.arange(tree.width)
    sees = np.array([np.isin(rows, lineage) for lineage in tree.lineages])
    decoder.forget(start)
    calls = []
    for call, at in enumerate(range(start, len(tokens), tree.ngram)[:_CALLS]):
        accepted = tree.accepted(call)
        astray = np.where(np.isin(rows, accepted), 0, call * rows)
        ids = tokens[(at + offsets + astray) % len(tokens)]
        inputs = decoder.laid_out(Step(DECODE, at, at + 1), ids, at + offsets, offsets, sees)
        [[logits, *kept]] = decoder.runner.run(decoder.program, DECODE, [inputs])
        found = [logits[0], *(decoder.rows(n, each) for n, each in enumerate(kept))]
        for cache, new in zip(decoder.cache, found[1:], strict=True):
            cache[at : at + tree.ngram] = new[accepted]
        calls.append(found)
    return [decoder.dequantize(n, np.stack(column)) for n, column in enumerate(zip(*calls, strict=True))]
