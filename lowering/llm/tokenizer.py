"""A model's tokenizer: a sentencepiece or tiktoken file, or a Hugging Face folder or repo."""

import json
import logging
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lowering.errors import LoweringError
from lowering.llm import families
from lowering.llm.files import first_line
from lowering.llm.options import Location

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tokenizer:
    encode: Callable[[str], list[int]]
    """With the token that begins a text, if the model has one."""
    encode_part: Callable[[str], list[int]]
    """As ExecuTorch encodes the texts of lm-eval."""
    encode_prompt: Callable[[str], list[int]]
    """The names of special tokens are those tokens, and the one that begins a text comes once."""
    decode: Callable[[list[int]], str]
    begin: int | None
    end: int | None
    stops: frozenset[int]
    """Tokens that end an answer."""
    template: Callable[..., str] | None = None
    save: Callable[[Path], list[Path]] = lambda _folder: []
    """Writes the files that a runner reads. It reads a sentencepiece or tiktoken file as it is."""


def load_tokenizer(location: Location, model: str) -> Tokenizer:
    try:
        return _from_file(str(location), model) if Path(location).is_file() else _from_folder(location, model)
    except Exception as error:
        raise LoweringError(f"tokenizer {location} cannot be loaded: {first_line(error)}") from error


def _from_file(path: str, model: str) -> Tokenizer:
    from pytorch_tokenizers import get_tokenizer

    loaded = get_tokenizer(path)
    if families.registry_entry(model).instruct_model:
        _log.warning("%s has no chat template, so none is used; give the tokenizer's folder instead", path)
    named = getattr(loaded, "special_tokens", {})
    special = {"allowed_special": "all"} if named else {}
    return Tokenizer(
        lambda text: list(loaded.encode(text, bos=True, eos=False)),
        lambda text: list(loaded.encode(text, bos=False, eos=False)),
        lambda text: list(loaded.encode(text, bos=True, eos=False, **special)),
        loaded.decode,
        loaded.bos_id,
        loaded.eos_id,
        frozenset({loaded.bos_id, loaded.eos_id, *named.values()} - {None}),
    )


def _from_folder(location: Location, model: str) -> Tokenizer:
    from transformers import AutoTokenizer

    loaded, family = AutoTokenizer.from_pretrained(location), families.family(model)
    # Given a folder with a config and no tokenizer, transformers makes one that knows no word.
    if len(loaded) <= len(loaded.added_tokens_decoder) + 2:
        raise ValueError("it has no tokenizer files")
    begin, end = family.end_ids or (loaded.bos_token_id, loaded.eos_token_id)
    if family.end_token:
        begin = end = loaded.backend_tokenizer.token_to_id(family.end_token) or loaded.eos_token_id

    def encode(text: str) -> list[int]:
        return list(loaded.backend_tokenizer.encode(text).ids)

    def encode_prompt(text: str) -> list[int]:
        tokens, start = encode(text), encode("")
        return tokens[1:] if start and tokens[:2] == start[:1] * 2 else tokens

    def save(folder: Path) -> list[Path]:
        files = [Path(file) for file in loaded.save_pretrained(folder) if Path(file).is_file()]
        if family.end_token:
            settings = json.loads(files[0].read_bytes())
            files[0].write_text(
                json.dumps(settings | dict.fromkeys(("bos_token", "eos_token"), family.end_token), indent=4)
            )
        return files

    special = {index for index, token in loaded.added_tokens_decoder.items() if token.special}
    chats = families.registry_entry(model).instruct_model and loaded.chat_template
    template = loaded.apply_chat_template if chats else None
    return Tokenizer(
        encode, encode, encode_prompt, loaded.decode, begin, end, frozenset(special), template, save
    )
