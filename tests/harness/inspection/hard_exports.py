"""A user's script with models whose faults one SQNR on one call would miss. It exports the named ones."""

import sys
from unittest.mock import patch

import torch
from executorch import exir
from executorch.backends.qualcomm._passes import ConstantFolding
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.builders.node_visitor import NodeVisitor
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from torch import nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class Function(nn.Module):
    def __init__(self, function, **parts):
        super().__init__()
        self.function = function
        for name, part in parts.items():
            self.register_buffer(name, part) if torch.is_tensor(part) else self.add_module(name, part)

    def forward(self, x):
        return self.function(self, x)


class Notebook(nn.Module):
    """Writes one row in each call. `gain` weighs the last row, which only the sixth call reaches."""

    def __init__(self, gain=1.0):
        super().__init__()
        self.register_buffer("rows", torch.zeros(1, 6, 4))
        self.register_buffer("weights", torch.tensor([[1, 1, 1, 1, 1, gain]]))

    def forward(self, x, position):
        self.rows[:, position] = x
        return self.weights @ self.rows


class Padded(nn.Module):
    def forward(self, x, mask):
        return {"weights": torch.softmax(x + (1 - mask) * -1e4, -1), "nothing": None}


def total(self, x):
    self.sum.add_(x)
    return self.sum * 2


def detect(self, x):
    return torch.cat([self.boxes(x).sigmoid() * 640, self.scores(x).sigmoid()], 2)


def attend(self, x):
    maps = [torch.softmax(each @ x.transpose(1, 2) / 4 + self.mask, -1) for each in (x, self.query(x))]
    return maps[0] * maps[1].sqrt()


def specs(half):
    options = utils.generate_htp_compiler_spec(use_fp16=half)
    return utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)


def lowered(model, *inputs, bits=None, shapes=None):
    if bits:
        quantizer = QnnQuantizer()
        quantizer.set_default_quant_config(QuantDtype[f"use_{bits}"])
        model = prepare_pt2e(torch.export.export(model, inputs, dynamic_shapes=shapes).module(), quantizer)
        model(*inputs)
        model = convert_pt2e(model)
    return utils.to_edge_transform_and_lower_to_qnn(
        model, inputs, specs(bits in (None, "fp16a8w")), dynamic_shapes=shapes
    )


def with_an_outlier_weight():
    """Only the weights are quantized. The outlier meets an input that is zero."""
    model, image = nn.Sequential(nn.Conv2d(8, 4, 1)), torch.randn(1, 8, 3, 3)
    model[0].weight.data[:, 0], image[:, 0] = 200, 0
    return lowered(model, image, bits="fp16a8w")


def convolutions():
    return nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.Conv2d(4, 2, 1))


def without_passes():
    program = torch.export.export(convolutions(), (torch.randn(1, 3, 6, 8),))
    return exir.to_edge_transform_and_lower(program, partitioner=[QnnPartitioner(specs(True))])


def with_a_constant_in_the_wrong_layout():
    real = NodeVisitor.get_tensor

    def get_tensor(visitor, node, *others):
        return node.meta["val"] if "aten.full.default" in visitor.target else real(visitor, node, *others)

    def padded(self, x):
        return self.head(torch.cat([torch.full((1, 2, 3, 6), 0.5), self.stem(x)], 1))

    passes = QnnPassManager.get_capture_program_passes()
    passes[ConstantFolding]["activate"] = False
    model, inputs = (
        Function(padded, stem=nn.Conv2d(3, 2, 1), head=nn.Conv2d(4, 2, 1)),
        (torch.randn(1, 3, 3, 6),),
    )
    with patch.object(NodeVisitor, "get_tensor", get_tensor):
        return utils.to_edge_transform_and_lower_to_qnn(
            model, inputs, specs(True), passes_job=passes
        ).to_executorch()


def dynamic(traced):
    """QNN takes only the length that was traced."""
    shapes = ({3: torch.export.Dim("length", min=2, max=16)},)
    return lowered(Function(lambda _, x: x + x), torch.randn(1, 2, 4, traced), bits="16a8w", shapes=shapes)


FIRST_ROW = torch.zeros(1, dtype=torch.int64)
MODELS = {
    "notebook": lambda: lowered(Notebook(), torch.randn(1, 1, 4), FIRST_ROW),
    "late": lambda: lowered(Notebook(2.0), torch.randn(1, 1, 4), FIRST_ROW),
    "total": lambda: lowered(Function(total, sum=torch.full((2, 8), 3.0)), torch.randn(2, 8)),
    "whole": lambda: lowered(
        Function(lambda _, x: (x.float() * 3).int()), torch.randint(700, 9000, (1, 64), dtype=torch.int32)
    ),
    "classes": lambda: lowered(
        Function(lambda m, x: m.head(x).argmax(-1), head=nn.Linear(8, 20)), torch.randn(200, 8), bits="8a8w"
    ),
    "detector": lambda: lowered(
        Function(detect, boxes=nn.Linear(8, 4), scores=nn.Linear(8, 3)), torch.randn(1, 40, 8), bits="8a8w"
    ),
    "masked": lambda: lowered(
        Function(attend, mask=torch.full((8, 8), -3e5).triu(1), query=nn.Linear(8, 8)),
        torch.randn(1, 8, 8),
        bits="16a8w",
    ),
    "zeros": lambda: lowered(
        nn.Sequential(nn.Embedding(50, 8), nn.Linear(8, 2)),
        torch.zeros(1, 16, dtype=torch.int32),
        bits="16a8w",
    ),
    "overflow": lambda: lowered(Function(lambda _, x: (x * x).sum(-1).sqrt()), 400 * torch.randn(4, 8)),
    "permuted": lambda: lowered(
        convolutions(), torch.randn(1, 3, 6, 8).to(memory_format=torch.channels_last)
    ),
    "contiguous": lambda: lowered(convolutions(), torch.randn(1, 3, 6, 8)),
    "weights": with_an_outlier_weight,
    "unpadded": lambda: lowered(Padded(), torch.randn(2, 8), torch.ones(2, 8), bits="16a8w"),
    "generic": without_passes,
    "broken": with_a_constant_in_the_wrong_layout,
    "deaf": lambda: lowered(Function(lambda _, x: (x.tanh() - 2).relu() + 1), torch.randn(2, 8)),
    "dynamic": lambda: dynamic(8),
    "longest": lambda: dynamic(16),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or MODELS:
        torch.manual_seed(0)
        made = MODELS[name]()
        getattr(made, "to_executorch", lambda made=made: made)().save(f"{name}.pte")
