"""What ExecuTorch's two C++ runners do with their files, done on the emulator.

They refuse what the real ones refuse: test_runner_limits.py puts the same requests to both.
"""

import contextlib
import os
import time
from pathlib import Path

import numpy as np
from executorch.exir._serialize._program import deserialize_pte_binary
from pytorch_tokenizers import CppLlama2cTokenizer

from harness.formats.errors import UnprovenError
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, PREFILL, signature
from harness.worker.runners.decoder import Decoder
from harness.worker.runners.emulator import Emulator

# The portable and the quantized kernels.
LINKED = ("aten::", "dim_order_ops::", "et_copy::", "executorch_prim::", "quantized_decomposed::")
WINDOWED = ("gemma2", "gemma3", "gemma4")


def check(holds, message):
    if not holds:
        raise UnprovenError(message)


def load(file, method, linked):
    check(method in file.methods, f"no method named {method}")
    for name in file.methods[method].cpu_operators:
        check(name.startswith(linked), f"kernel '{name}' not found.\nMissing operator: {name}\nnot loaded")


def read_input(name, kind):
    data = Path(name).read_bytes()
    check(len(data) == np.prod(kind.shape) * np.dtype(kind.dtype).itemsize, "input size mismatch")
    stored = np.frombuffer(data, kind.dtype).reshape([kind.shape[axis] for axis in kind.dim_order])
    return stored.transpose(np.argsort(kind.dim_order).tolist())


def run(job):
    globals()[job.runner](**job.arguments)


def qnn_executor_runner(folder, model_path, input_list_path, output_folder_path, method_index, shared_buffer):
    os.chdir(folder)
    # ExecuTorch's own reader, so that the harness's numbering of methods is tested and not assumed.
    plans = deserialize_pte_binary(Path(model_path).read_bytes()).program.execution_plan
    check(method_index < len(plans), "no such method")
    file, method = program.read(Path(model_path)), plans[method_index].name
    load(file, method, LINKED)
    if not Path(input_list_path).exists():
        return
    declared, batch = file.methods[method], []
    for names in (line.split(" ") for line in Path(input_list_path).read_text().splitlines()):
        check(len(names) == len(declared.inputs), "input count mismatch")
        batch.append(list(map(read_input, names, declared.inputs, strict=False)))
    for line, outputs in enumerate(Emulator().run(file, method, batch)):
        for index, (output, kind) in enumerate(zip(outputs, declared.outputs, strict=True)):
            with contextlib.suppress(OSError):
                output.transpose(kind.dim_order).tofile(f"{output_folder_path}/output_{line}_{index}.raw")


def qnn_llama_runner(
    folder,
    model_path,
    tokenizer_path,
    tokenized_prompt,
    decoder_model_version,
    eval_mode,
    seq_len,
    temperature,
    ngram,
    window,
    gcap,
    output_path,
    performance_output_path,
    shared_buffer,
):
    os.chdir(folder)
    file, tokenizer = program.read(Path(model_path)), CppLlama2cTokenizer()
    first = PREFILL if eval_mode else DECODE
    for method in (first, DECODE):
        load(file, method, (*LINKED, "llama::fallback."))
    prefill, decode = signature(file, first), signature(file, DECODE)
    check(len(decode.masks) == 1 + (decoder_model_version in WINDOWED), "wrong number of masks")
    check(temperature == 0, "the stand-in does not sample")
    check(decode.width == ((window + gcap) * (ngram - 1) if eval_mode == 2 else 1), "wrong number of rows")
    check(eval_mode or PREFILL not in file.methods, "the stand-in leaves no graph unused")
    tokenizer.load(tokenizer_path)
    prompt, seq_len = (
        np.fromfile(tokenized_prompt, np.uint64).tolist(),
        min(seq_len, decode.past + decode.width),
    )
    check(0 < len(prompt) < seq_len, "no room after the prompt")
    check(len(prompt) <= prefill.past, "the prompt exceeds the prompt processor's limit")
    started = time.monotonic()
    # Lookahead's last step may accept a whole candidate, and it stops when the cache is full.
    total = min(seq_len + ngram - 1, decode.past + 2) if eval_mode == 2 else seq_len
    tokens = Decoder(Emulator(), file).generate(prompt, total - len(prompt))
    if tokenizer.eos_tok() in tokens[1:]:
        tokens = tokens[: tokens.index(tokenizer.eos_tok(), 1) + 1]
    # It echoes the prompt, which here is a file's name.
    Path(output_path).write_text(tokenized_prompt + "".join(map(tokenizer.decode, tokens)))
    Path(performance_output_path).write_text(f"{(len(tokens) - 1) / (time.monotonic() - started):g}")
