"""A user's script, with one model for each thing that `reduce` and `tune` must handle: NAME [RECIPE]."""

import os
import signal
import sys
from unittest.mock import patch

import torch
from executorch.backends.qualcomm.builders.node_visitor import NodeVisitor
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from torch import nn
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.query, self.value = nn.Linear(16, 16), nn.Linear(16, 16)
        self.register_buffer("mask", torch.full((8, 8), -2e4).triu(1))

    def forward(self, x):
        return torch.softmax(self.query(x) @ x.transpose(1, 2) + self.mask, -1) @ self.value(x) + x


class Difference(nn.Module):
    def forward(self, small, large):
        return {"difference": 100 * small - large}


def by_keyword():
    samples = [{"large": 100 * torch.rand(4, 8), "small": torch.rand(4, 8)} for _ in range(16)]
    example = samples[0]["small"], samples[0]["large"]
    quantizer = QnnQuantizer()
    quantizer.set_default_quant_config(QuantDtype.use_8a8w, act_observer=MinMaxObserver)
    model = prepare_pt2e(torch.export.export(Difference(), example).module(), quantizer)
    for sample in samples:
        model(**sample)
    lower(convert_pt2e(model), example, half=False)


def lower(model, example, half):
    options = utils.generate_htp_compiler_spec(use_fp16=half)
    specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
    utils.to_edge_transform_and_lower_to_qnn(model, example, specs).to_executorch().save("model.pte")


def around(middle):
    return nn.Sequential(nn.Linear(16, 16), nn.ReLU(), middle, nn.Linear(16, 16), nn.Sigmoid())


def export(model, shape, dtype=None):
    samples = [(torch.randn(shape),) for _ in range(4)]
    if dtype:
        quantizer = QnnQuantizer()
        quantizer.set_default_quant_config(dtype, act_observer=MinMaxObserver)
        if sys.argv[2:]:
            from lowering import Recipe

            Recipe.load(sys.argv[2]).apply(quantizer)
        model = prepare_pt2e(torch.export.export(model.eval(), samples[0]).module(), quantizer)
        for sample in samples:
            model(*sample)
        model = convert_pt2e(model)
    lower(model, samples[0], half=not dtype)


def crashing():
    real = NodeVisitor.get_tensor

    def get_tensor(visitor, *args):
        if "aten.tanh.default" in visitor.target:
            os.kill(os.getpid(), signal.SIGSEGV)
        return real(visitor, *args)

    with patch.object(NodeVisitor, "get_tensor", get_tensor):
        export(around(nn.Tanh()), (4, 16), QuantDtype.use_8a8w)


MODELS = {
    "healthy": lambda: export(around(nn.Tanh()), (4, 16)),
    "norm": lambda: export(around(nn.RMSNorm(16)), (16, 2, 16)),
    "crash": crashing,
    "keywords": by_keyword,
    "dying": lambda: (export(around(nn.Tanh()), (4, 16), QuantDtype.use_16a8w), sys.exit("no second model")),
    "masked": lambda: export(nn.Sequential(Block(), Block()), (1, 8, 16), QuantDtype.use_8a8w),
}

if __name__ == "__main__":
    torch.manual_seed(0)
    MODELS[sys.argv[1]]()
