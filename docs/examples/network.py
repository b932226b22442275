"""A small model, quantized to 8 bits, for the example scripts."""

import torch
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
from torch import nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


class Network(nn.Module):
    def __init__(self, relu6):
        super().__init__()
        self.first, self.second = nn.Conv2d(3, 8, 3), nn.Conv2d(8, 4, 3)
        self.activation = nn.ReLU6() if relu6 else nn.ReLU()

    def forward(self, image):
        return self.second(self.activation(self.first(image)))


def quantized(relu6=False):
    torch.manual_seed(0)
    inputs = (8 * torch.randn(1, 3, 16, 16),)
    observed = prepare_pt2e(torch.export.export(Network(relu6).eval(), inputs).module(), QnnQuantizer())
    observed(*inputs)
    return convert_pt2e(observed), inputs
