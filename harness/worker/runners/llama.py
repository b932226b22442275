"""Generates with qnn_llama_runner, ExecuTorch's own decoding loop.

That runner writes text and never token ids. So it is given a tokenizer that spells each token as its id,
and the user's tokenizer stays on the host, where it does what it does for the emulator.
"""

import math
import re
import struct
from pathlib import Path

from harness.engine.devices import needs
from harness.engine.devices.workspace import Workspace
from harness.formats.jobs import Generated
from harness.formats.pte.decoders import DECODE, signature
from harness.formats.pte.lookahead import Tree
from harness.formats.pte.program import Program
from harness.worker.runners.decoder import require_prompt

_NAME = Path(needs.LLAMA_RUNNER).name


def spelling_tokenizer(vocabulary: int) -> bytes:
    """A tokenizer in llama2.c's format whose piece for token 7 is `[7]`.

    One more token, which the model cannot give, begins and ends a sequence, so no stop comes early. It is
    the space that starts all encoded text, and so also what the runner finds for a model's own stop words.
    """
    pieces = [*(b"[%d]" % token for token in range(vocabulary)), b" "]
    header = struct.pack("<4i", len(pieces), vocabulary, vocabulary, max(map(len, pieces)))
    return header + b"".join(struct.pack("<fi", 0, len(piece)) + piece for piece in pieces)


def generate(
    workspace: Workspace,
    program: Program,
    model: str,
    scratch: Path,
    prompt: list[int],
    steps: int,
    tree: Tree | None = None,
) -> Generated:
    decode, vocabulary = signature(program, DECODE), program.methods[DECODE].outputs[0].shape[-1]
    assert decode is not None
    require_prompt(prompt, steps, vocabulary, decode.past + 1)
    needs.require_llama_prompt(program, len(prompt))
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
        *needs.llama_flags(program, tree),
    ]
    said = workspace.execute(_NAME, words, "outputs", scratch)
    tokens = [int(token) for token in re.findall(r"\[([0-9]{1,9})\]", _text(scratch / "outputs/text.txt"))]
    # Lookahead's last step may accept more tokens than were asked for.
    tokens = tokens[:steps] if decode.width > 1 else tokens
    # The runner drops the error of a failed generation, and exits 0.
    if len(tokens) != steps:
        raise workspace.adb.failure(
            f"ran {_NAME}, which exited 0 and wrote {len(tokens)} of {steps} tokens", said
        )
    try:
        speed = float(_text(scratch / "outputs/speed.txt"))
    except ValueError:
        raise workspace.adb.failure(f"ran {_NAME}, which exited 0 and wrote no speed", said) from None
    # The figure includes the prompt, and is infinite if the clock did not advance.
    return Generated(tokens=tokens, tokens_per_second=speed if math.isfinite(speed) else None)


def _text(file: Path) -> str:
    return file.read_text(errors="replace") if file.is_file() else ""
