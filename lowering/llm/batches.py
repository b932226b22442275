"""Calibration batches: conversations cut and padded to the length of the context."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from lowering.errors import LoweringError
from lowering.llm.conversations import Conversation, Tokenizer, read_media, tokenize
from lowering.llm.decoder import Signature
from lowering.llm.encoder import Encoder
from lowering.llm.families import MODALITIES

_MASKED = -255.0
"""The attention mask's value at a masked position."""


@dataclass(frozen=True)
class Row:
    """At most one context of tokens, and the encoder inputs for its media placeholder tokens."""

    tokens: Sequence[int]
    media: tuple[torch.Tensor, ...] = ()


def make_rows(
    conversations: Sequence[Conversation],
    tokenizer: Tokenizer,
    encoder: Encoder | None,
    *,
    model: str,
    context: int,
    vocabulary: int,
) -> list[Row]:
    rows = []
    for conversation in conversations:
        tokens = tokenize(conversation, tokenizer, model, encoder.length if encoder else 0)
        if max(tokens, default=0) >= vocabulary:
            raise LoweringError(
                f"{conversation.origin} has token {max(tokens)}, but the vocabulary holds {vocabulary}; "
                "use the model's own tokenizer"
            )
        if encoder:
            rows.append(_media_row(conversation, tokens, encoder, context))
        else:
            rows += [Row(tokens[start : start + context]) for start in range(0, len(tokens), context)]
    if encoder and not any(row.media for row in rows):
        raise LoweringError(
            "no conversation of the calibration has a file for the encoder; give at least one"
        )
    return rows


def _media_row(conversation: Conversation, tokens: list[int], encoder: Encoder, context: int) -> Row:
    marks, files = tokens.count(encoder.token) // encoder.length, len(conversation.files)
    if marks != files:
        raise LoweringError(
            f"{conversation.origin} has {files} file(s) and marks {marks} place(s) for them; "
            "give one mark for each file"
        )
    kind = MODALITIES[encoder.component].files_key
    if wrong := conversation.kinds - {kind}:
        raise LoweringError(f"{conversation.origin} has {min(wrong)!r} files; this model takes {kind!r}")
    if len(tokens) > context:
        raise LoweringError(f"{conversation.origin} takes {len(tokens)} tokens; raise context={context}")
    shape = encoder.module.get_example_inputs()[0].shape
    return Row(tokens, tuple(read_media(file, shape) for file in conversation.files))


def full_batches(rows: Sequence[Row], size: int) -> list[range]:
    """The indices of each batch's rows. The graph's batch size is fixed, so a short batch is dropped."""
    if len(rows) < size:
        raise LoweringError(f"calibration fills {len(rows)} context(s), fewer than batch={size}; add text")
    return [range(start, start + size) for start in range(0, len(rows) - size + 1, size)]


def padded_tokens(rows: Sequence[Row], context: int, dtype: torch.dtype) -> torch.Tensor:
    return torch.tensor([[*row.tokens, *[0] * (context - len(row.tokens))] for row in rows], dtype=dtype)


def other_inputs(rows: Sequence[Row], signature: Signature) -> tuple[torch.Tensor, ...]:
    """Masks, positions and empty caches, for a graph that takes a whole context."""
    rest = signature.inputs[1:]
    count = next(index for index, tensor in enumerate(rest) if not tensor.is_floating_point())
    masks, positions, caches = rest[:count], rest[count], rest[count + 1 :]
    places = torch.arange(positions.shape[1], dtype=positions.dtype)
    padding = places >= torch.tensor([[len(row.tokens)] for row in rows])
    return (
        *(mask.masked_fill(padding[:, None, :, None], _MASKED) for mask in masks),
        places.repeat(len(rows), 1),
        *caches,
    )
