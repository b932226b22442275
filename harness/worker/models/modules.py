"""Small models for the module cases. Numbers come from numpy seeds, which give the same on every CPU."""

import math
import zlib
from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from harness.formats.cases.module import Module

Inputs = tuple[torch.Tensor, ...]

BLOCK_SIZE = 16
"""Input channels to a block, under `16a4w_block`."""
_CALIBRATION_SAMPLES = 8


class ConvNet(nn.Module):
    """A stem, one residual block and a classifier."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv2d(3, 16, kernel_size=3, padding=1)
        self.block = nn.Conv2d(16, 16, kernel_size=3, padding=1)
        self.classifier = nn.Linear(16 * 4 * 4, 10)

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        features = torch.relu(self.stem(image))
        features = features + torch.relu(self.block(features))
        scores: torch.Tensor = self.classifier(nn.functional.avg_pool2d(features, 4).flatten(1))
        return scores


class Mlp(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.up = nn.Linear(64, 128)
        self.down = nn.Linear(128, 32, bias=False)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        projected: torch.Tensor = self.down(torch.relu(self.up(rows)))
        return projected


# For each model: its class, and the input shape of each method.
_MODELS: dict[str, tuple[Callable[[], nn.Module], dict[str, tuple[int, ...]]]] = {
    "convnet": (ConvNet, {"forward": (1, 3, 16, 16)}),
    "mlp": (Mlp, {"forward": (1, 8, 64)}),
    "two-graphs": (Mlp, {"step": (1, 1, 64), "chunk": (1, 8, 64)}),
}


def graphs(module: Module) -> dict[str, tuple[nn.Module, Inputs]]:
    """Each method's float model and example inputs. Methods have equal weights, in separate objects."""
    build, _ = _MODELS[module.model]
    return {method: (_seeded(build()), inputs) for method, inputs in _inputs(module, "example").items()}


def calibration(module: Module) -> dict[str, list[Inputs]]:
    rounds = [_inputs(module, f"calibration {index}") for index in range(_CALIBRATION_SAMPLES)]
    return {method: [inputs[method] for inputs in rounds] for method in rounds[0]}


def probe(module: Module) -> dict[str, Inputs]:
    """Inputs that neither flow has seen."""
    return _inputs(module, "probe")


def _inputs(module: Module, purpose: str) -> dict[str, Inputs]:
    _, shapes = _MODELS[module.model]
    return {method: (_uniform(f"{purpose} {method}", shape, 1.0),) for method, shape in shapes.items()}


def _seeded(model: nn.Module) -> nn.Module:
    with torch.no_grad():
        for name, parameter in model.named_parameters():
            bound = math.sqrt(6 / parameter[0].numel()) if parameter.dim() > 1 else 0.1
            parameter.copy_(_uniform(name, tuple(parameter.shape), bound))
    return model.eval()


def _uniform(seed: str, shape: tuple[int, ...], bound: float) -> torch.Tensor:
    generator = np.random.default_rng(zlib.crc32(seed.encode()))
    return torch.from_numpy(generator.uniform(-bound, bound, shape).astype(np.float32))
