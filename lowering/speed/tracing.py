"""From an FX module to an exported program."""

from typing import cast

from torch.export import ExportedProgram
from torch.fx import GraphModule

from lowering.speed import scope, table


def capture(graph_module: GraphModule, inputs: tuple[object, ...]) -> ExportedProgram:
    """A program that lowers as a strict export of `graph_module` would.

    Shapes are inferred from `inputs`; those recorded in the module's nodes are ignored.
    """
    return cast(ExportedProgram, scope.replacement(table.EXPORT)(graph_module, inputs, strict=True))
