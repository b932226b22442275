"""`exports.py WORD ...` writes model.pte. `padded` adds zero weights, which change no output."""

import sys
from pathlib import Path

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from executorch.runtime import Runtime
from torch import nn

WORDS = sys.argv[1:]


def network(width=512, padding=0):
    torch.manual_seed(0)
    first, last = nn.Linear(256, width, bias=False), nn.Linear(width, 256, bias=False)
    first.weight.data = nn.functional.pad(first.weight.data, (0, 0, 0, padding))
    last.weight.data = nn.functional.pad(last.weight.data, (0, padding))
    return nn.Sequential(first, nn.Hardtanh(), last).eval()


def specs():
    socs = [QcomChipset.SM8650, QcomChipset.SM8750][: 2 if "socs" in WORDS else 1]
    htp = [utils.generate_htp_compiler_spec(True, use_weight_sharing="shared" in WORDS) for _ in socs]
    return utils.generate_qnn_executorch_compiler_spec(socs, htp, online_prepare="online" in WORDS)


def lower():
    example = (torch.linspace(-1, 1, 256).reshape(1, 256),)
    on_cpu = {"aten.hardtanh.default"} if "split" in WORDS else set()
    models = {"forward": network(padding=1024 if "padded" in WORDS else 0)}
    if "two" in WORDS:
        models = {"wide": network(2048), "narrow": network()}
    inputs, each = dict.fromkeys(models, example), {name: specs() for name in models}
    return utils.to_edge_transform_and_lower_to_qnn(models, inputs, each, skip_node_op_set=on_cpu)


with Path("runs.txt").open("a") as runs:
    print(*WORDS, file=runs)
lower().to_executorch().save("model.pte")
if "held" in WORDS:
    method = Runtime.get().load_program("model.pte").load_method("forward")
    method.execute([torch.zeros(1, 256)])
    WORDS.append("padded")
    lower().to_executorch().save("held.pte")
    del method
    WORDS.append("split")
    lower().to_executorch().save("released.pte")
