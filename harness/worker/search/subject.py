"""A graph of the user's, with all that is needed to quantize and lower it again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from torch.fx import GraphModule

from ..recorder.accuracy import graphs
from ..recorder.accuracy.graphs import Copy, Inputs
from .building import Settings

if TYPE_CHECKING:
    from lowering.tuned.recipe import Recipe


@dataclass(frozen=True)
class Subject:
    graph: Copy
    """As it is lowered."""
    calls: Sequence[Inputs]
    settings: Settings
    floating: Copy | None = None
    """Before it was quantized, with the same names for its nodes."""
    requantize: "Callable[[Recipe], GraphModule] | None" = None
    """Call it only in a fork."""
    applied: "Recipe | None" = None
    """What the quantizer follows already."""
    method: str = "forward"

    @property
    def is_quantized(self) -> bool:
        return any(graphs.is_call(node, "dequantize") for node in self.graph.module.graph.nodes)

    def following(self, recipe: "Recipe") -> "Subject":
        assert self.requantize
        return replace(self, graph=graphs.snapshot(self.requantize(recipe), self.graph.state))
