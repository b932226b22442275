"""Calibration batches: conversations cut and padded to the length of the context."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import torch

from lowering.errors import LoweringError
from lowering.llm.conversations import Conversation, tokenize
from lowering.llm.decoder import Signature
from lowering.llm.encoder import Encoder
from lowering.llm.families import MODALITIES
from lowering.llm.media import read_media
from lowering.llm.tokenizer import Tokenizer

_MASKED = -255.0
"""The attention mask's value at a masked position."""


@dataclass(frozen=True)
class Row:
    """At most one context of tokens, and the encoder inputs for its media placeholder tokens."""

    tokens: Sequence[int]
    media: Mapping[str, Sequence[torch.Tensor]] = field(default_factory=dict)
    """By encoder."""
    answer: Sequence[int] = ()
    """1 for each token of an assistant's turn, where that is known."""


def make_rows(
    conversations: Sequence[Conversation],
    tokenizer: Tokenizer,
    encoders: Sequence[Encoder],
    *,
    model: str,
    context: int,
) -> list[Row]:
    rows = []
    for conversation in conversations:
        whole = whole_row(conversation, tokenizer, encoders, model)
        tokens = whole.tokens
        if encoders and len(tokens) > context:
            raise LoweringError(f"{conversation.origin} takes {len(tokens)} tokens; raise context={context}")
        rows += [
            Row(tokens[start : start + context], whole.media) for start in range(0, len(tokens), context)
        ]
    return rows


def whole_row(
    conversation: Conversation,
    tokenizer: Tokenizer,
    encoders: Sequence[Encoder],
    model: str,
    *,
    to_answer: bool = False,
) -> Row:
    kinds = {MODALITIES[each.component].files_key: each for each in encoders}
    files = {
        next(iter(kinds)) if len(kinds) == 1 and not key else key: names
        for key, names in conversation.files.items()
    }
    if wrong := files.keys() - kinds.keys():
        has = f"{min(wrong)!r} files" if min(wrong) else "a plain list of files"
        takes = " and ".join(map(repr, kinds)) or "text alone"
        raise LoweringError(f"{conversation.origin} has {has}; this model takes {takes}")
    media = {
        each.component: [read_media(file, each) for file in files.get(key, ())] for key, each in kinds.items()
    }
    lengths = {each.component: [each.length(given) for given in media[each.component]] for each in encoders}
    tokens = tokenize(conversation, tokenizer, model, lengths, to_answer=to_answer)
    for each in encoders:
        if tokens.count(each.token) != sum(lengths[each.component]):
            raise LoweringError(
                f"the tokenizer does not give the model's token {each.token} for the mark of a file in "
                f"{conversation.origin}; use the model's own tokenizer"
            )
    return Row(tokens, media)


def require_known(rows: Sequence[Row], vocabulary: int) -> None:
    if (highest := max((max(row.tokens, default=0) for row in rows), default=0)) >= vocabulary:
        raise LoweringError(
            f"the text has token {highest}, but the vocabulary holds {vocabulary}; "
            "use the model's own tokenizer"
        )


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
