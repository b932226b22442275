"""Drives a decoder: chunked prefill, decode, the K/V cache and the masks.

Every type and shape is read from the file, since they vary by recipe and by the file's age.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Protocol

import numpy as np

from harness.formats.errors import UsageError
from harness.formats.pte.decoders import DECODE, PREFILL, Encoding, signature
from harness.formats.pte.program import Program, Tensor
from harness.formats.tensors import Array, Step

# The models add this to the scores of hidden positions. A quantized mask spans it and zero.
_HIDDEN = -255.0


class Runner(Protocol):
    """The emulator, or a device."""

    def run(self, program: Program, method: str, batch: Sequence[Sequence[Array]]) -> list[list[Array]]:
        """The outputs of one call of `method` for each list of inputs in `batch`."""


def schedule(program: Program, prompt: int, total: int, start: int = 0) -> Iterator[Step]:
    """Calls that cover positions `start` to `total`: the prompt in chunks while they fit, then one by one."""
    prefill = signature(program, PREFILL)
    while start < total:
        if prefill and start < prompt and start <= prefill.past:
            step = Step(PREFILL, start, min(start + prefill.width, prompt))
        else:
            step = Step(DECODE, start, start + 1)
        yield step
        start = step.stop


class Decoder:
    def __init__(
        self,
        runner: Runner,
        program: Program,
        embed: Callable[[Step, Array], Array] | None = None,
        cache_encodings: Sequence[Encoding] = (),
    ) -> None:
        """`embed` turns a step's padded token ids into the embeddings that a multimodal decoder takes.

        `cache_encodings` are the context binary's. The constant methods have them too, but in no fixed order.
        """
        self._cache_encodings = cache_encodings
        if (decode := signature(program, DECODE)) is None:
            raise UsageError(f"{program.path.name} is not a decoder: it has no {DECODE} with a K/V cache")
        if len(decode.tokens.shape) == 3 and embed is None:
            raise UsageError(
                f"{program.path.name} takes embeddings, not tokens: it is part of a multimodal model"
            )
        self.runner, self.program, self._embed = runner, program, embed
        self.capacity, self.width = decode.past + 1, decode.width
        self.vocabulary: int = program.methods[DECODE].outputs[0].shape[-1]
        self.layers = len(decode.caches) // 2
        self.names = decode.kept
        # For each output after the logits. Rows are positions, so K and V are alike: [position, heads, dim].
        self.cache = []
        for n, each in enumerate(program.methods[DECODE].outputs[1:]):
            shape = [each.shape[axis + 1] for axis in self._axes(n)[1:]]
            self.cache.append(
                np.full((decode.past + decode.width, *shape), self.encoding(n + 1)[1], each.dtype)
            )

    def _axes(self, kept: int) -> tuple[int, ...]:
        """From an output without its batch axis, to rows."""
        return {"k": (2, 0, 1), "v": (1, 0, 2)}.get(self.names[kept].partition("/")[0], (0, 1))

    def encoding(self, output: int) -> Encoding:
        """Scale and zero point of an output, where it is quantized and the file says how."""
        constants = self.program.constants
        if self.program.methods[DECODE].outputs[output].dtype.startswith("float"):
            return None, 0
        if output == 0:
            return constants.get("get_logits_scale"), constants.get("get_logits_zero_point", 0)
        return self._cache_encodings[output - 1] if self._cache_encodings else (None, 0)

    def dequantize(self, output: int, values: Array) -> Array:
        scale, zero = self.encoding(output)
        if scale is None:
            return values.astype(np.float32) if values.dtype.kind == "f" else values
        return ((values.astype(np.float64) - zero) * scale).astype(np.float32)

    def caches(self, past: int) -> list[Array]:
        """The first `past` positions, laid out as a graph takes them."""
        kept = [n for n, name in enumerate(self.names) if name.startswith(("k/", "v/"))]
        return [self.cache[n][:past].transpose(np.argsort(self._axes(n)).tolist())[None] for n in kept]

    def _states(self, start: int, kinds: Sequence[Tensor]) -> list[Array]:
        """The rows before `start`. The graph masks those that lie before position 0."""
        kept = self.cache[len(self.cache) - len(kinds) :]
        return [
            rows[np.arange(start - kind.shape[1], start).clip(0)][None]
            for rows, kind in zip(kept, kinds, strict=True)
        ]

    def inputs(self, step: Step, tokens: Array) -> list[Array]:
        """What `step` is called with, given all of the sequence's tokens and the cache up to it."""
        shapes = signature(self.program, step.method)
        assert shapes is not None
        count = step.stop - step.start
        ids, positions = np.zeros((2, shapes.width), np.int64)
        ids[:count], positions[:count] = tokens[step.start : step.stop], range(step.start, step.stop)
        return self.laid_out(step, ids, positions, np.arange(shapes.width), np.tri(shapes.width, dtype=bool))

    def laid_out(self, step: Step, ids: Array, positions: Array, offsets: Array, sees: Array) -> list[Array]:
        """A call's inputs. Its rows lie `offsets` after the step's start, and attend to those in `sees`."""
        shapes = signature(self.program, step.method)
        assert shapes is not None
        first = self._embed(step, ids[None]) if self._embed else ids[None]
        windows = (None, self.program.constants.get("get_sliding_window"))
        masks = [
            _mask(mask, step.start, offsets, sees, shapes.past, window)
            for mask, window in zip(shapes.masks, windows, strict=False)
        ]
        return [
            first.astype(shapes.tokens.dtype),
            *masks,
            positions[None].astype(shapes.positions.dtype),
            *(cache.copy() for cache in self.caches(shapes.past)),
            *self._states(step.start, shapes.states),
        ]

    def rows(self, kept: int, output: Array) -> Array:
        """An output after the logits, with a row for each token."""
        return np.asarray(output[0]).transpose(self._axes(kept))

    def forget(self, start: int) -> None:
        """Empty the cache from this position on."""
        for n, rows in enumerate(self.cache):
            rows[start:] = self.encoding(n + 1)[1]

    def absorb(self, step: Step, outputs: list[Array]) -> Array:
        """Keep the step's K and V, and return its logits, one row for each token."""
        count = step.stop - step.start
        for n, (rows, new) in enumerate(zip(self.cache, outputs[1:], strict=True)):
            rows[step.start : step.stop] = self.rows(n, new)[:count]
        return self.dequantize(0, outputs[0][0, :count])

    def feed(self, step: Step, tokens: Array) -> Array:
        [outputs] = self.runner.run(self.program, step.method, [self.inputs(step, tokens)])
        return self.absorb(step, outputs)

    def generate(self, prompt: list[int], steps: int, stops: Collection[int] = ()) -> list[int]:
        """Greedy decoding, up to and with the first of `stops`."""
        # The last token is never fed, and so needs no position.
        require_prompt(prompt, steps, self.vocabulary, self.capacity, spare=1)
        tokens = list(prompt)
        for step in schedule(self.program, len(prompt), len(prompt) + steps - 1):
            logits = self.feed(step, np.array(tokens))
            if step.stop == len(tokens):
                tokens.append(int(logits[-1].argmax()))
                if tokens[-1] in stops:
                    break
        return tokens[len(prompt) :]


def require_prompt(prompt: list[int], steps: int, vocabulary: int, context: int, spare: int = 0) -> None:
    if outside := [token for token in prompt if not 0 <= token < vocabulary]:
        raise UsageError(f"token {outside[0]} is outside the vocabulary of {vocabulary}")
    if len(prompt) + steps > context + spare:
        raise UsageError(f"{len(prompt)} prompt tokens and {steps} steps exceed the context of {context}")


def _mask(kind: Tensor, start: int, offsets: Array, sees: Array, past: int, window: int | None) -> Array:
    """Columns are the cache's positions, and then the new tokens'."""
    rows = start + offsets[:, None]
    columns = np.concatenate([np.arange(past), rows[:, 0]])
    filled = np.broadcast_to(np.arange(past) < start, (len(rows), past))
    attends = np.hstack([filled, sees]) & (rows - columns < (window or np.inf))
    seen, hidden = (0.0, _HIDDEN) if kind.dtype.startswith("float") else (np.iinfo(kind.dtype).max, 0)
    return np.asarray(np.where(attends, seen, hidden), kind.dtype).reshape(kind.shape)
