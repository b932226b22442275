"""Small exports that each give the recorder something to explain. `test_explaining.py` records them once."""

import copy
import logging
import warnings

import torch
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.quantizer.observers.per_block_param_observer import PerBlockParamObserver
from executorch.backends.qualcomm.quantizer.quantizer import (
    ModuleQConfig,
    QnnQuantizer,
    QuantDtype,
    get_submodule_name_predicate,
)
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from executorch.exir import to_edge
from torch import nn
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class Normed(nn.Module):
    def __init__(self):
        super().__init__()
        self.mix, self.norm = nn.Linear(8, 8), nn.LayerNorm(8)

    def forward(self, x):
        return self.norm(self.mix(x))


class Blocks(nn.Module):
    def __init__(self):
        super().__init__()
        self.pruned, self.spoiled = nn.Conv2d(64, 64, 1, bias=False), nn.Conv2d(64, 32, 1, bias=False)
        self.dead = nn.Conv2d(32, 4, 1)
        self.pruned.weight.data[:, :32] = 0
        self.dead.weight.data[0] = 0

    def forward(self, x):
        return self.dead(self.spoiled(self.pruned(x)))


class Floats(nn.Module):
    def __init__(self):
        super().__init__()
        self.stem, self.norm, self.mix = nn.Conv1d(4, 4, 1), nn.BatchNorm1d(4), nn.Linear(8, 8)
        self.gain = nn.Parameter(torch.rand(8))

    def forward(self, x):
        mixed = self.mix(self.norm(self.stem(x))) * self.gain.exp()
        return torch.erfinv(mixed.tanh())


def specs(*, fp16=False, soc=QcomChipset.SM8650):
    return utils.generate_qnn_executorch_compiler_spec(soc, utils.generate_htp_compiler_spec(fp16))


def calibrated(model, inputs, quantizer, calls=1):
    prepared = prepare_pt2e(torch.export.export(model.eval(), inputs).module(), quantizer)
    for _ in range(calls):
        prepared(*inputs)
    return prepared


def leave_alone(graph):
    pass


def normed():
    inputs, quantizer = (torch.randn(1, 4, 8),), QnnQuantizer()
    quantizer.set_default_quant_config(QuantDtype.use_16a8w, act_observer=MinMaxObserver)
    quantizer.set_convert_linear_to_conv2d(True)
    quantizer.set_submodule_qconfig_list([(get_submodule_name_predicate("absent"), ModuleQConfig())])
    quantizer.add_custom_quant_annotations([leave_alone])
    quantizer.add_discard_ops([torch.ops.aten.relu.default])
    prepared = calibrated(Normed(), inputs, quantizer, calls=3)
    return copy.deepcopy(convert_pt2e(prepared)), inputs


def blocks():
    inputs, quantizer = (torch.randn(1, 64, 1, 4),), QnnQuantizer()
    quantizer.set_default_quant_config(QuantDtype.use_16a4w_block, is_conv_per_channel=True)
    quantizer.set_block_size_map(dict.fromkeys(["conv2d", "conv2d_1"], (1, 32, 1, 1)))
    real = PerBlockParamObserver.calculate_qparams

    def first_block_on_zero(self):
        """That is harmless in `pruned`, whose first block is all zeros."""
        scales, zeros = real(self)
        scales[:, 0] = 0
        return scales, zeros

    PerBlockParamObserver.calculate_qparams = first_block_on_zero
    return convert_pt2e(calibrated(Blocks(), inputs, quantizer)), inputs


def save(name, *arguments, **options):
    utils.to_edge_transform_and_lower_to_qnn(*arguments, **options).to_executorch().save(f"{name}.pte")


torch.manual_seed(0)
# Both are converted before either is lowered.
first, second = normed(), blocks()
save("old_soc", *first, specs(soc=QcomChipset.SA8295))
save("blocks", *second, specs())

example = (torch.randn(1, 4, 8),)
captured = torch.export.export(Floats().eval(), example)
save(
    "floats",
    captured,
    example,
    specs(fp16=True),
    convert_linear_to_conv2d=True,
    skip_node_op_set={"aten.tanh.default"},
)

plain = torch.export.export(nn.Sequential(nn.Conv2d(3, 8, 3), nn.ReLU()).eval(), (torch.randn(1, 3, 6, 10),))
to_edge(plain).to_backend(QnnPartitioner(specs(fp16=True))).to_executorch().save("generic.pte")

length = torch.export.Dim("length", min=2, max=32)
save("dynamic", nn.ReLU(), (torch.randn(1, 2, 4, 8),), specs(fp16=True), dynamic_shapes=({3: length},))

warnings.warn("the script's own warning", stacklevel=1)
logging.warning("the script's own log line")
