"""Generates with qnn_llama_runner, ExecuTorch's own decoding loop.

That runner writes text and never token ids. So it is given a tokenizer that spells each token as its id,
and the user's tokenizer stays on the host, where it does what it does for the emulator.
"""

import math
import re
import struct
from dataclasses import dataclass
from pathlib import Path

from harness.devices import needs
from harness.devices.workspace import Workspace
from harness.errors import UsageError
from harness.pte.program import Program
from harness.runners.decoder import DECODE, PREFILL, require_prompt, signature

_NAME = Path(needs.LLAMA_RUNNER).name


@dataclass(frozen=True)
class Generation:
    tokens: list[int]
    tokens_per_second: float | None
    """The runner's own figure, whose time includes the prompt. None if its clock did not advance."""


def spelling_tokenizer(vocabulary: int) -> bytes:
    """A tokenizer in llama2.c's format whose piece for token 7 is `[7]`.

    One more token, which the model cannot give, begins and ends a sequence, so no stop comes early. It is
    the space that starts all encoded text, and so also what the runner finds for a model's own stop words.
    """
    pieces = [*(b"[%d]" % token for token in range(vocabulary)), b" "]
    header = struct.pack("<4i", len(pieces), vocabulary, vocabulary, max(map(len, pieces)))
    return header + b"".join(struct.pack("<fi", 0, len(piece)) + piece for piece in pieces)


def flags(program: Program) -> list[str]:
    """How the runner must drive this decoder."""
    decode = signature(program, DECODE)
    assert decode is not None
    if len(decode.tokens.shape) == 3 or decode.width != 1:
        kind = "part of a multimodal model" if len(decode.tokens.shape) == 3 else "for lookahead decoding"
        raise UsageError(f"{program.path.name} is {kind}, which `run --device` does not drive; use `diff`")
    return [
        *("--eval_mode", "1" if signature(program, PREFILL) else "0"),
        # With a tokenized prompt, the version decides only whether there is a sliding window's mask.
        *("--decoder_model_version", "gemma3" if len(decode.masks) == 2 else "llama2"),
        *("--temperature", "0"),
        *needs.buffer_flags(program),
    ]


def generate(
    workspace: Workspace, program: Program, model: str, scratch: Path, prompt: list[int], steps: int
) -> Generation:
    declared = program.methods[DECODE]
    vocabulary, context = declared.outputs[0].shape[-1], declared.inputs[1].shape[-1]
    require_prompt(prompt, steps, vocabulary, context)
    inputs = scratch / "inputs"
    inputs.mkdir()
    (inputs / "prompt.raw").write_bytes(struct.pack(f"<{len(prompt)}Q", *prompt))
    (inputs / "tokenizer.bin").write_bytes(spelling_tokenizer(vocabulary))
    workspace.adb.push(inputs, workspace.folder)
    words = [
        *("--model_path", model),
        *("--tokenizer_path", "inputs/tokenizer.bin"),
        *("--tokenized_prompt", "inputs/prompt.raw"),
        *("--seq_len", str(len(prompt) + steps)),
        *("--output_path", "outputs/text.txt"),
        *("--performance_output_path", "outputs/speed.txt"),
        *flags(program),
    ]
    said = workspace.execute(_NAME, words, "outputs", scratch)
    tokens = [int(token) for token in re.findall(r"\[([0-9]{1,9})\]", _text(scratch / "outputs/text.txt"))]
    # The runner drops the error of a failed generation, and exits 0.
    if len(tokens) != steps:
        raise workspace.adb.failure(
            f"ran {_NAME}, which exited 0 and wrote {len(tokens)} of {steps} tokens", said
        )
    try:
        speed = float(_text(scratch / "outputs/speed.txt"))
    except ValueError:
        raise workspace.adb.failure(f"ran {_NAME}, which exited 0 and wrote no speed", said) from None
    return Generation(tokens, speed if math.isfinite(speed) else None)


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""
