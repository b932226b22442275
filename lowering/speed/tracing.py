"""From an FX module to an exported program."""

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule


def capture(graph_module: GraphModule, inputs: tuple[object, ...]) -> ExportedProgram:
    """The program that a strict export of `graph_module` would give."""
    return torch.export.export(graph_module, inputs, strict=True)
