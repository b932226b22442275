"""Stands in for qnn_executor_runner and qnn_llama_runner, by the name that it is run under.

It takes their flags and looks for their libraries. The work is left in a spool folder for `emulated.py`,
which is forked from one warm process, since importing the emulator takes seconds.
"""

import argparse
import json
import os
import signal
import sys
import time
import uuid
from pathlib import Path

# The C++ defaults.
FLAGS = {
    "qnn_executor_runner": {
        "model_path": "model.pte",
        "input_list_path": "input_list.txt",
        "output_folder_path": "outputs",
        "method_index": 0,
    },
    "qnn_llama_runner": {
        "model_path": "kv_llama_qnn.pte",
        "tokenizer_path": "tokenizer.bin",
        "tokenized_prompt": "",
        "decoder_model_version": "llama2",
        "eval_mode": 1,
        "seq_len": 128,
        "temperature": 0.0,
        "ngram": 0,
        "window": 0,
        "gcap": 0,
        "output_path": "outputs.txt",
        "performance_output_path": "inference_speed.txt",
    },
}
LIBRARIES = {
    "LD_LIBRARY_PATH": (
        "libqnn_executorch_backend.so",
        "libQnnHtp.so",
        "libQnnSystem.so",
        "libQnnHtpV{}Stub.so",
    ),
    "ADSP_LIBRARY_PATH": ("libQnnHtpV{}Skel.so",),
}

name, device = Path(sys.argv[0]).name, Path(os.environ["STAND_IN_DEVICE"])
parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("--shared_buffer", action="store_true")
for flag, default in FLAGS[name].items():
    parser.add_argument(f"--{flag}", type=type(default), default=default)
flags = vars(parser.parse_args())
arch = 79 if "SM8750" in (device / "properties/ro.soc.model").read_text() else 75
for variable, libraries in LIBRARIES.items():
    for library in (each.format(arch) for each in libraries):
        if not Path(os.environ.get(variable, "/system/lib64"), library).is_file():
            sys.exit(f'CANNOT LINK EXECUTABLE "{name}": library "{library}" not found')

fault = json.loads((device / "settings.json").read_text()).get("runner")
if fault == "silent":
    sys.exit(0)
if fault == "failing":
    sys.exit("\x1b[2JF executorch: Loading of method forward failed with status 0x1")
if fault == "unlinked":
    sys.exit(f'CANNOT LINK EXECUTABLE "./{name}": library "libc++_shared.so" not found')
if fault == "hanging":
    (device / f"{os.getpid()}.pid").touch()
    time.sleep(600)
if fault == "short":
    Path(flags["output_folder_path"], "output_0_0.raw").write_bytes(b"\0")
    sys.exit(0)

job = device.parent.parent / "spool" / uuid.uuid4().hex
job.write_text(json.dumps({"runner": name, "arguments": {"folder": str(Path.cwd()), **flags}}))
job.rename(job.with_suffix(".request"))
while not job.with_suffix(".ending").exists():
    time.sleep(0.02)
if ending := job.with_suffix(".ending").read_text():
    # The real ones tear QNN down between the cause and the abort.
    *causes, last = ending.splitlines()
    lines = [f"E 00:00:00.151267 executorch] {cause}" for cause in causes]
    print(
        *lines, *["[INFO] [Qnn ExecuTorch]: closing"] * 4, f"F 00:00:00.156874 executorch] {last}", sep="\n"
    )
    sys.exit(128 + signal.SIGABRT)
