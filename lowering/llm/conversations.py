"""Calibration conversations: from JSON files to token ids and encoder inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from lowering.errors import LoweringError
from lowering.llm import families
from lowering.llm.files import existing, first_line, read_json
from lowering.llm.options import Location


@dataclass(frozen=True)
class Conversation:
    origin: str
    """Names the file and the place in it, for messages."""
    messages: list[dict[str, Any]]
    files: tuple[Path, ...]
    kinds: frozenset[str] = frozenset()
    """The keys that the files were listed under, such as "image"."""


@dataclass(frozen=True)
class Tokenizer:
    encode: Callable[[str], list[int]]
    template: Callable[..., str] | None = None


def read_conversations(files: Sequence[Path]) -> list[Conversation]:
    conversations = []
    for file in files:
        samples = read_json("calibration", file)
        if not isinstance(samples, list):
            raise LoweringError(f'calibration {file} is not a list; write [{{"messages": [...]}}]')
        conversations += [_conversation(file, index, sample) for index, sample in enumerate(samples)]
    if not conversations:
        raise LoweringError("calibration holds no conversation; give at least one")
    return conversations


def _conversation(file: Path, index: int, sample: object) -> Conversation:
    origin = f"conversation {index} of {file}"
    if not isinstance(sample, dict) or not sample.keys() <= {"messages", "files"}:
        raise LoweringError(f'{origin} is not an object with only "messages" and "files"')
    messages, media = sample.get("messages"), sample.get("files", [])
    if not isinstance(messages, list) or not messages:
        raise LoweringError(f'{origin} has no list of "messages"; give at least one')
    for message in messages:
        if not (
            isinstance(message, dict) and "role" in message and isinstance(message.get("content"), str | list)
        ):
            raise LoweringError(f'{origin} has a message without "role", or without text as its "content"')
    lists = list(media.values()) if isinstance(media, dict) else [media]
    if not all(isinstance(names, list) and all(isinstance(name, str) for name in names) for names in lists):
        raise LoweringError(f'{origin} has "files" that are not a list of paths')
    files = tuple(file.parent / name for names in lists for name in names)
    return Conversation(origin, messages, files, frozenset(media if isinstance(media, dict) else ()))


def load_tokenizer(location: Location, *, chat: bool) -> Tokenizer:
    """A sentencepiece or tiktoken file, or a Hugging Face folder or repo. Only the last has a template."""
    try:
        if Path(location).is_file():
            return _from_file(str(location))
        from transformers import AutoTokenizer

        loaded = AutoTokenizer.from_pretrained(location)
    except Exception as error:
        raise LoweringError(f"tokenizer {location} cannot be loaded: {first_line(error)}") from error
    return Tokenizer(
        lambda text: list(loaded.backend_tokenizer.encode(text).ids),
        loaded.apply_chat_template if chat else None,
    )


def _from_file(path: str) -> Tokenizer:
    from pytorch_tokenizers import get_tokenizer

    loaded = get_tokenizer(path)
    return Tokenizer(lambda text: list(loaded.encode(text, bos=True, eos=False)))


def tokenize(
    conversation: Conversation, tokenizer: Tokenizer, model: str, media_length: int = 0
) -> list[int]:
    """The conversation's ids, with `media_length` placeholder tokens for each image or audio clip."""
    family = families.family(model)
    try:
        if tokenizer.template:
            text = tokenizer.template(conversation.messages, tokenize=False, add_generation_prompt=False)
            text = text.replace(family.template_repeats, "")
        else:
            text = "".join(message["content"] for message in conversation.messages)
    except Exception as error:
        raise LoweringError(f"{conversation.origin} cannot be made a prompt: {first_line(error)}") from error
    if not text:
        raise LoweringError(f"{conversation.origin} has no text; give it some")
    if media := family.media:
        text = text.replace(media.token, media.before + media.token * media_length + media.after)
    return tokenizer.encode(text)


def read_media(path: Path, shape: Sequence[int]) -> torch.Tensor:
    """One preprocessed input of an encoder."""
    existing("encoder input", path)
    try:
        array = np.asarray(np.load(path, allow_pickle=False), dtype=np.float32)
    except (EOFError, OSError, TypeError, ValueError) as error:
        raise LoweringError(f"encoder input {path} is not a .npy array; preprocess it first") from error
    if array.shape != tuple(shape):
        raise LoweringError(f"encoder input {path} has shape {array.shape}; the encoder takes {tuple(shape)}")
    return torch.from_numpy(array)
