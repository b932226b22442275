"""One dense layer, and its input."""

import torch
from torch import nn

from lowering import Graph

X = torch.linspace(-1, 1, 32).reshape(1, 32)
GRAPH = Graph(nn.Sequential(nn.Linear(32, 4), nn.ReLU()).eval(), (X,))
