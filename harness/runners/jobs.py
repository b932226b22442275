"""What the child processes that run files are asked to do."""

import importlib
from pathlib import Path
from typing import Any

import numpy as np

from harness.errors import UsageError
from harness.pte import program
from harness.runners.decoder import Decoder
from harness.runners.emulator import Emulator
from harness.runners.probe import probe


def outputs(files: dict[str, str], inputs: str | None, out: str, plant: str | None) -> None:
    if plant:
        importlib.import_module("harness.faults.plants").plant(plant, Path(out))
    programs = {name: program.read(Path(file)) for name, file in files.items()}
    probe(Emulator(), programs, dict(np.load(inputs)) if inputs else {}).save(Path(out))


def generate(
    file: str, tokens: list[int] | None, prompt: str | None, tokenizer: str | None, steps: int
) -> dict[str, Any]:
    decoder = Decoder(Emulator(), program.read(Path(file)))
    if tokenizer is None:
        return {"tokens": decoder.generate(tokens or [], steps)}
    encode, decode = _tokenizer(tokenizer)
    if not (tokens := tokens or encode(prompt)):
        raise UsageError("the prompt has no tokens")
    generated = decoder.generate(tokens, steps)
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
