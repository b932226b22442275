"""A prompt as text, and its continuation. Only for child processes."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness.errors import UsageError


def complete(
    continuation: Callable[[list[int]], list[int]],
    tokens: list[int] | None,
    prompt: str | None,
    tokenizer: str | None,
) -> dict[str, Any]:
    """The generated `tokens`, and `text` if there is a tokenizer."""
    if tokenizer is None:
        return {"tokens": continuation(tokens or [])}
    encode, decode = _tokenizer(tokenizer)
    if not (tokens := tokens or encode(prompt)):
        raise UsageError("the prompt has no tokens")
    generated = continuation(tokens)
    # Decoded alone, the first piece would lose its leading space.
    return {"tokens": generated, "text": decode(tokens + generated).removeprefix(decode(tokens))}


def _tokenizer(name: str) -> tuple[Any, Any]:
    try:
        if Path(name).is_file():
            file = importlib.import_module("pytorch_tokenizers").get_tokenizer(name)
            return lambda text: file.encode(text, bos=True, eos=False), file.decode
        hub = importlib.import_module("transformers").AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise UsageError(f"the tokenizer {name!r} cannot be loaded: {str(error).splitlines()[0]}") from error
    return hub.encode, hub.decode
