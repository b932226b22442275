"""How llama.py lays out a decoder's methods."""

from dataclasses import dataclass

from harness.formats.pte.program import Program, Tensor

DECODE, PREFILL = "kv_forward", "prefill_forward"
Encoding = tuple[float | None, int]


@dataclass(frozen=True)
class Signature:
    tokens: Tensor
    """Token ids or, in a multimodal decoder, embeddings."""
    masks: tuple[Tensor, ...]
    positions: Tensor
    caches: tuple[Tensor, ...]
    """Each layer's K as [1, heads, dim, past], and then each layer's V as [1, heads, past, dim]."""

    @property
    def width(self) -> int:
        return self.tokens.shape[1]

    @property
    def past(self) -> int:
        return self.caches[0].shape[-1]


def signature(program: Program, method: str) -> Signature | None:
    """None if the method is missing, or is not a decoder's."""
    if method not in program.methods:
        return None
    inputs, outputs = program.methods[method].inputs, program.methods[method].outputs
    if not all(isinstance(value, Tensor) for value in (*inputs, *outputs)):
        return None
    at = len(inputs) - len(outputs)
    caches = inputs[at + 1 :]
    if at not in (2, 3) or not caches or len(caches) % 2 or any(len(cache.shape) != 4 for cache in caches):
        return None
    return Signature(inputs[0], inputs[1:at], inputs[at], caches) if len(inputs[0].shape) in (2, 3) else None
