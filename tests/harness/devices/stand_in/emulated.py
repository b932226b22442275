"""What ExecuTorch's two C++ runners do with their files, done on the emulator."""

import contextlib
import os
import time
from pathlib import Path

import numpy as np
from executorch.exir._serialize._program import deserialize_pte_binary
from pytorch_tokenizers import CppLlama2cTokenizer

from harness.formats.pte import program
from harness.formats.pte.decoders import PREFILL
from harness.worker.runners.decoder import Decoder
from harness.worker.runners.emulator import Emulator


def run(job):
    globals()[job.runner](**job.arguments)


def qnn_executor_runner(folder, model_path, input_list_path, output_folder_path, method_index, shared_buffer):
    os.chdir(folder)
    assert not shared_buffer, "the emulator has no shared buffers"
    # ExecuTorch's own reader, so that the harness's numbering of methods is tested and not assumed.
    method = deserialize_pte_binary(Path(model_path).read_bytes()).program.execution_plan[method_index].name
    if not Path(input_list_path).exists():
        return
    file = program.read(Path(model_path))
    batch = [
        [
            np.fromfile(name, kind.dtype).reshape(kind.shape)
            for name, kind in zip(line.split(" "), file.methods[method].inputs, strict=True)
        ]
        for line in Path(input_list_path).read_text().splitlines()
    ]
    for line, outputs in enumerate(Emulator().run(file, method, batch)):
        for index, output in enumerate(outputs):
            with contextlib.suppress(OSError):
                output.tofile(f"{output_folder_path}/output_{line}_{index}.raw")


def qnn_llama_runner(
    folder,
    model_path,
    tokenizer_path,
    tokenized_prompt,
    decoder_model_version,
    eval_mode,
    seq_len,
    temperature,
    output_path,
    performance_output_path,
    shared_buffer,
):
    os.chdir(folder)
    file, tokenizer = program.read(Path(model_path)), CppLlama2cTokenizer()
    assert (decoder_model_version, temperature, shared_buffer) == ("llama2", 0, False)
    assert eval_mode == (PREFILL in file.methods)
    tokenizer.load(tokenizer_path)
    prompt = np.fromfile(tokenized_prompt, np.uint64).tolist()
    started = time.monotonic()
    tokens = Decoder(Emulator(), file).generate(prompt, seq_len - len(prompt))
    if tokenizer.eos_tok() in tokens[1:]:
        tokens = tokens[: tokens.index(tokenizer.eos_tok(), 1) + 1]
    # It echoes the prompt, which here is a file's name.
    Path(output_path).write_text(tokenized_prompt + "".join(map(tokenizer.decode, tokens)))
    Path(performance_output_path).write_text(f"{(len(tokens) - 1) / (time.monotonic() - started):g}")
