"""From an FX module to an exported program."""

from contextlib import suppress

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule

from lowering.speed.scope import enabled


def capture(graph_module: GraphModule, inputs: tuple[object, ...]) -> ExportedProgram:
    """A program that lowers as a strict export of `graph_module` would.

    Shapes are inferred from `inputs`; those recorded in the module's nodes are ignored.
    """
    if enabled():
        # These import private names, which other versions may lack.
        from lowering.speed.calls import Unsupported
        from lowering.speed.lifting import lift

        with suppress(Unsupported):
            return lift(graph_module, inputs)
    return torch.export.export(graph_module, inputs, strict=True)
