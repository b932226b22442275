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
    states: tuple[Tensor, ...] = ()
    """Each short convolution's last inputs, as [1, rows, dim]. They come after the caches, in and out."""
    hidden: bool = False
    """The last hidden state comes out after the logits."""

    @property
    def width(self) -> int:
        return self.tokens.shape[1]

    @property
    def past(self) -> int:
        return self.caches[0].shape[-1]

    @property
    def kept(self) -> list[str]:
        """A name for each output after the logits."""
        layers = [f"{kind}/{layer}" for kind in "kv" for layer in range(len(self.caches) // 2)]
        return [*["hidden"] * self.hidden, *layers, *(f"state/{n}" for n in range(len(self.states)))]


def signature(program: Program, method: str) -> Signature | None:
    """None if the method is missing, or is not a decoder's."""
    if method not in program.methods:
        return None
    inputs, outputs = program.methods[method].inputs, program.methods[method].outputs
    if not all(isinstance(value, Tensor) for value in (*inputs, *outputs)):
        return None
    hidden, count = (
        bool(program.constants.get("get_output_hidden")),
        program.constants.get("get_n_conv_layers"),
    )
    at = len(inputs) - len(outputs) + hidden
    end = len(inputs) - (count if isinstance(count, int) else 0)
    caches, states = inputs[at + 1 : end], inputs[end:]
    if at not in (2, 3) or not caches or len(caches) % 2 or len(inputs[0].shape) not in (2, 3):
        return None
    if any(len(cache.shape) != 4 for cache in caches) or any(len(state.shape) != 3 for state in states):
        return None
    return Signature(inputs[0], inputs[1:at], inputs[at], caches, states, hidden)
