"""Rows of text from lm-eval's tasks and from chat data sets, and sequences of embeddings from a file."""

import logging
from types import SimpleNamespace

import torch

from lowering.errors import LoweringError
from lowering.llm import tasks
from lowering.llm.batches import Row
from lowering.llm.families import LLAMA
from lowering.llm.files import existing, first_line
from lowering.llm.options import ChatData, Location, Tasks
from lowering.llm.tokenizer import Tokenizer
from lowering.upstream import example

_log = logging.getLogger(__name__)


def text_rows(
    named: Tasks | None, data: ChatData | None, tokenizer: Tokenizer, *, context: int, vocabulary: int
) -> list[Row]:
    found = tasks.windows(named, tokenizer, context=context, vocabulary=vocabulary) if named else []
    return [*map(Row, found), *(_chat_rows(data, tokenizer, context) if data else ())]


def _chat_rows(data: ChatData, tokenizer: Tokenizer, context: int) -> list[Row]:
    tasks.require("datasets")
    if tokenizer.template is None:
        raise LoweringError(f"data set {data.name} needs a chat template, and this model is used with none")
    load = example(f"{LLAMA}.dataset.loaders:load_hf_chat_dataset")
    try:
        texts, answers = load(
            str(data.name), SimpleNamespace(chat_template=tokenizer.template), context, data.limit
        )
    except Exception as error:
        raise LoweringError(f"data set {data.name} cannot be loaded: {first_line(error)}") from error
    if not texts:
        raise LoweringError(
            f'none of the first {data.limit} rows of data set {data.name} has "messages" that fit in '
            f"{context} tokens; raise the limit or the context"
        )
    if len(texts) < data.limit:
        _log.warning("data set %s gave %d of %d conversations that fit", data.name, len(texts), data.limit)
    return [Row(tokens, answer=answer) for tokens, answer in zip(texts, answers, strict=True)]


def read_embeddings(location: Location, width: int) -> list[torch.Tensor]:
    path = existing("embeddings", location)
    try:
        content = torch.load(path, weights_only=True, map_location="cpu")
    except Exception as error:
        raise LoweringError(
            f"embeddings {path} were not written by torch.save: {first_line(error)}"
        ) from error
    if not isinstance(content, list | tuple) or not content:
        raise LoweringError(f"embeddings {path} are not a list of tensors; save [tensor, ...]")
    for index, each in enumerate(content):
        if not isinstance(each, torch.Tensor) or each.dim() != 3 or each.shape[::2] != (1, width):
            raise LoweringError(f"item {index} of embeddings {path} is not a tensor of shape [1, n, {width}]")
        if not each.isfinite().all():
            raise LoweringError(f"item {index} of embeddings {path} is not finite")
    return list(content)
