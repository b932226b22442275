"""From a module to an exported program."""

from typing import cast

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule

from lowering.speed import scope, table


def capture(graph_module: GraphModule, inputs: tuple[object, ...]) -> ExportedProgram:
    """A program that lowers as a strict export of `graph_module` would.

    Shapes are inferred from `inputs`; those recorded in the module's nodes are ignored.
    """
    return cast(ExportedProgram, scope.replacement(table.EXPORT)(graph_module, inputs, strict=True))


def export_decoder(decoder: torch.nn.Module, inputs: tuple[object, ...]) -> ExportedProgram:
    """Two thirds of a strict export is Dynamo, and llama.py's own decoders lower alike without it."""
    proven = type(decoder).__module__ == table.DECODERS and scope.applies(table.NON_STRICT)
    return torch.export.export(decoder, inputs, strict=not proven)
