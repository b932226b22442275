"""What the child processes that run files on the emulator are asked to do."""

from pathlib import Path
from typing import Any

from harness.pte import program
from harness.runners.decoder import Decoder
from harness.runners.emulator import Emulator
from harness.runners.probe import probe_files
from harness.runners.text import complete


def outputs(**request: Any) -> None:
    probe_files(Emulator(), **request)


def generate(file: str, steps: int, **request: Any) -> dict[str, Any]:
    decoder = Decoder(Emulator(), program.read(Path(file)))
    return complete(lambda prompt: decoder.generate(prompt, steps), **request)
