"""A prompt as text, and its continuation."""

import importlib
from collections.abc import Callable
from pathlib import Path

from harness.formats.errors import UsageError
from harness.formats.jobs import Generate, Generated


def complete(job: Generate, continuation: Callable[[list[int]], Generated]) -> Generated:
    """With `text`, if there is a tokenizer."""
    if job.tokenizer is None:
        return continuation(job.tokens or [])
    encode, decode = _tokenizer(job.tokenizer)
    if not (tokens := job.tokens or encode(job.prompt or "")):
        raise UsageError("the prompt has no tokens")
    found = continuation(tokens)
    # Decoded alone, the first piece would lose its leading space.
    return found.model_copy(update={"text": decode(tokens + found.tokens).removeprefix(decode(tokens))})


def _tokenizer(name: str) -> tuple[Callable[[str], list[int]], Callable[[list[int]], str]]:
    try:
        if Path(name).is_file():
            file = importlib.import_module("pytorch_tokenizers").get_tokenizer(name)
            return lambda text: file.encode(text, bos=True, eos=False), file.decode
        hub = importlib.import_module("transformers").AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as error:
        raise UsageError(f"the tokenizer {name!r} cannot be loaded: {str(error).splitlines()[0]}") from error
    return hub.encode, hub.decode
