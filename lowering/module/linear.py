"""Linear layers as 1x1 convolutions, which the HTP often runs faster."""

import copy
import math

import torch
from torch import nn

from lowering.errors import LoweringError


class PointwiseLinear(nn.Module):
    """Computes what `linear` does, on inputs of any rank, with rows laid along the width of an image."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.in_features, self.out_features = linear.in_features, linear.out_features
        # On the meta device, so that no time and no random numbers go into weights that are replaced.
        self.conv = nn.Conv2d(self.in_features, self.out_features, kernel_size=1, bias=False, device="meta")
        self.conv.weight = nn.Parameter(linear.weight.detach()[..., None, None], linear.weight.requires_grad)
        self.conv.bias = linear.bias
        self.train(linear.training)

    # Some parents, such as nn.TransformerEncoderLayer, read their linear layers' parameters directly.
    @property
    def weight(self) -> torch.Tensor:
        return self.conv.weight.flatten(1)

    @property
    def bias(self) -> torch.Tensor | None:
        return self.conv.bias

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        leading = x.shape[:-1]
        batched = len(leading) == 2
        batch, rows = leading if batched else (1, math.prod(leading))
        image = x.reshape(batch, rows, 1, self.in_features).transpose(1, 3)
        result: torch.Tensor = self.conv(image).permute(0, 3, 1, 2)
        return result.squeeze(-1) if batched else result.reshape(*leading, self.out_features)


def linear_to_conv2d(module: nn.Module) -> nn.Module:
    """A copy of `module` with every `nn.Linear` replaced. Subclasses, which may compute otherwise, stay."""
    linears = [layer for layer in module.modules() if type(layer) is nn.Linear]
    if not linears:
        raise LoweringError(f"{type(module).__name__} holds no nn.Linear. Lower it as it is.")
    # deepcopy takes what its memo holds in place of copying, wherever and however often a layer appears.
    memo: dict[int, object] = {}
    copies = copy.deepcopy(linears, memo)
    memo.update({id(layer): PointwiseLinear(twin) for layer, twin in zip(linears, copies, strict=True)})
    return copy.deepcopy(module, memo)
