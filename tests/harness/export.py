"""An ordinary export script: `export.py [WORD ...] FILE.pte`. Each word changes the export."""

import sys

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from executorch.exir import ExecutorchBackendConfig
from torch import nn


class Network(nn.Module):
    def __init__(self, words):
        super().__init__()
        torch.manual_seed(7 if "reseeded" in words else 0)
        self.first, self.last = nn.Linear(8, 16), nn.Linear(16, 4)
        self.top = 2.0 if "clipped" in words else 1000.0
        self.dead = "dead" in words
        self.table = nn.Embedding(100, 4) if "tokens" in words else None
        if "other-rows" in words:
            self.table.weight.data[2:] *= -1
        self.offset = nn.Parameter(torch.randn(2, 4)) if "external" in words else None

    def forward(self, x, ids=None):
        y = self.last(nn.functional.hardtanh(self.first(x), 0.0, self.top))
        y = y if self.offset is None else y + self.offset
        y = y if self.table is None else y + self.table(ids)
        return (y, torch.relu(-y * y - 1)) if self.dead else y


def lower(*words):
    """On the example inputs, `clipped` never clips."""
    soc, htp = QcomChipset.SM8650, utils.generate_htp_compiler_spec(True)
    if "socs" in words:
        soc, htp = [soc, QcomChipset.SM8750], [htp, utils.generate_htp_compiler_spec(True)]
    specs = utils.generate_qnn_executorch_compiler_spec(soc, htp, shared_buffer="shared" in words)
    on_cpu = (
        {"aten.hardtanh.default"}
        if {"split", "cpu"} & {*words}
        else {"aten.add.Tensor"}
        if "external" in words
        else set()
    )
    model = nn.Hardtanh() if "cpu" in words else Network(words)
    example = (torch.linspace(-1, 1, 16).reshape(2, 8),)
    example += (torch.zeros(2, dtype=torch.int32),) if "tokens" in words else ()
    lowered = utils.to_edge_transform_and_lower_to_qnn(
        model.eval(),
        example,
        specs,
        skip_node_op_set=on_cpu,
        constant_methods={"get_eos_id": 9} if "eos" in words else None,
    )
    return lowered.to_executorch(ExecutorchBackendConfig(external_constants="external" in words))


if __name__ == "__main__":
    program = lower(*sys.argv[1:-1])
    program.save(sys.argv[-1])
    program.write_tensor_data_to_file(".")
