"""The modules that the tests export, and inputs that fit them."""

from importlib import import_module

import torch
from torch import Tensor, nn

import_module("torch.ao.quantization.fx._decomposed")
qd = torch.ops.quantized_decomposed

IMAGE = torch.linspace(-1, 1, 4 * 6 * 6).view(1, 4, 6, 6)
ONES = torch.ones(2, 4, 8)


class Untraceable(nn.Module):
    def forward(self, *_):
        raise AssertionError("validation comes before any graph work")


class Stack(nn.Module):
    def __init__(self):
        super().__init__()
        self.blocks = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 4))

    def forward(self, x):
        return self.blocks(x)


class Ranking(nn.Module):
    def forward(self, x):
        values, indices = torch.topk(x + x, 2)
        return values, indices


class Escapes(nn.Module):
    def forward(self, x):
        return torch.relu(x), torch.erfc(x)


class Applying(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function
        self.weight = nn.Parameter(torch.arange(4.0))

    def forward(self, x):
        return self.function(x * self.weight)


class Network(nn.Module):
    """With its sigmoid on the CPU, it needs two delegates."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = nn.Conv2d(4, 4, 3, padding=1), nn.Conv2d(8, 4, 1)
        for parameter in self.parameters():
            parameter.data = torch.linspace(-1, 0.5, parameter.numel()).view(parameter.shape)

    def forward(self, x: Tensor) -> Tensor:
        y = self.first(x)
        return self.second(torch.cat([y.sigmoid(), y * 2], dim=1)).chunk(2, dim=1)[1]


class Twice(nn.Module):
    def __init__(self, delegated: nn.Module) -> None:
        super().__init__()
        self.delegated = delegated

    def forward(self, x: Tensor) -> Tensor:
        return self.delegated(x)[0] - self.delegated(x + 1)[0]


class Block(nn.Module):
    def __init__(self, scale: float) -> None:
        super().__init__()
        self.register_buffer("saved", torch.ones(8))
        self.register_buffer("transient", torch.ones(8), persistent=False)
        self.plain = torch.ones(8)
        self.gain = nn.Parameter(torch.ones(8))
        self.norm = nn.RMSNorm(8)
        self.linear = nn.Linear(8, 8)
        self.scale = scale

    def forward(self, x: Tensor) -> Tensor:
        x = self.linear(self.norm(x + self.plain) * self.transient) * self.gain - self.saved
        encoding = self.scale, int(1 / self.scale), 0, 255, torch.uint8
        x = qd.dequantize_per_tensor(qd.quantize_per_tensor(x, *encoding), *encoding)
        return (x @ x.transpose(1, 2)).softmax(-1) @ x


class Layers(nn.Module):
    """Alike calls with different encodings, and every kind of state, read out of order."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks = nn.ModuleList([Block(0.5), Block(0.25)])
        self.register_buffer("offset", torch.ones(8))
        self.last = nn.Parameter(torch.ones(8))

    def forward(self, x: Tensor) -> tuple[Tensor, list[Tensor]]:
        y = self.blocks[1](x + self.blocks[0].saved)
        return self.blocks[0](y) + self.offset, [y * self.last]


class Views(nn.Module):
    """A reshape is a view or a copy, as its operand's strides decide. Some results go unused."""

    def forward(self, x: Tensor) -> tuple[Tensor, ...]:
        first, _, third = x.split([2, 2, 4], dim=2)
        turned = x.transpose(1, 2).contiguous().transpose(1, 2)
        rows = torch.stack(x.unbind(1)[1:3]).to(torch.float32).to(torch.float16)
        return x.reshape(-1), turned.reshape(-1), first.flatten(), third * 1, third * 1.5, rows, x.max(1)[1]


class Convolutions(nn.Sequential):
    def __init__(self) -> None:
        pool = nn.MaxPool1d(2), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Dropout()
        super().__init__(nn.Conv1d(4, 4, 3), nn.BatchNorm1d(4), nn.GELU(), nn.LayerNorm(6), *pool)


class Attention(nn.Module):
    """Decomposes into many operators, with other strides than it had whole."""

    def forward(self, x: Tensor) -> Tensor:
        heads = x.view(2, 4, 2, 4).transpose(1, 2)
        mixed = nn.functional.scaled_dot_product_attention(heads, heads, heads, is_causal=True)
        return mixed.transpose(1, 2).reshape(2, 4, 8) + torch.arange(8)


class Mutates(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("total", torch.zeros(8))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.total.add_(x[0, 0])


class Residual(nn.Module):
    """Overwrites results that nothing else reads, as torchvision's networks do."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution, self.norm = nn.Conv1d(4, 4, 1), nn.BatchNorm1d(4)

    def forward(self, x: Tensor) -> Tensor:
        y = self.norm(self.convolution(x)).relu_()
        y += x
        return nn.functional.hardtanh(y.mul_(2), inplace=True).to(torch.float16).add_(x)


class Selects(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x[x > 0] * 2


class Branches(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return torch.cond(x.sum() > 0, lambda x: x.sin(), lambda x: x.cos(), (x,))


class Counts(nn.Module):
    def forward(self, x: Tensor) -> tuple[Tensor, int]:
        return x + 1, 3


class Adds(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return a + b


class Folds(nn.Module):
    """One weight meets a run-time value, one folds into a constant, and one does both."""

    def __init__(self) -> None:
        super().__init__()
        self.direct, self.scaled, self.both = (nn.Parameter(torch.randn(6, 6) + n) for n in range(3))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return nn.functional.linear(x, self.direct) @ self.scaled.tanh() @ self.both @ self.both.tanh()


class Fans(nn.Module):
    """Each result of the convolution needs its layout back, and so a permutation of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(4, 4, 1)

    def forward(self, x: Tensor) -> list[Tensor]:
        y = self.convolution(x)
        return [(y * n).flatten() for n in range(2, 8)]
