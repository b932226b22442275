"""A decoder's whole-context graph, from which decode and prefill take their encodings."""

import re
from dataclasses import dataclass, field

import torch
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves

from ....formats.metrics import Array
from .graphs import Copy, Inputs

_MAX_TOKENS = 48


@dataclass
class Text:
    inputs: Inputs
    length: int
    width: int
    float_values: list[Array] = field(default_factory=list)
    after: GraphModule | None = None
    quantized_values: list[Array] = field(default_factory=list)

    def run(self, graph: Copy) -> list[Array]:
        """The outputs for the first row of the batch, with one row for each position."""
        outputs = [each[0] for each in graph.run([self.inputs])[0]]
        caches = [n for n, each in enumerate(outputs) if each.ndim == 3]
        for place, n in enumerate(caches):
            outputs[n] = outputs[n].transpose((2, 0, 1) if 2 * place < len(caches) else (1, 0, 2))
        return [each[: self.length] for each in outputs]


def width(module: GraphModule) -> int:
    """How many tokens the graph takes if it gives logits, each K and each V. Otherwise 0.

    LFM3 also gives a hidden state before the caches, and the states of its convolutions after them.
    """
    results = tree_leaves(module.graph.output_node().args)
    shapes: list[tuple[int, ...]] = [
        getattr(getattr(node, "meta", {}).get("val"), "shape", ()) for node in results
    ]
    if not re.fullmatch(r"33?(44)+3*", "".join(str(len(shape)) for shape in shapes)):
        return 0
    # An encoder's attention maps have such shapes too, but it takes no mask of three or four axes.
    others = [node.meta.get("val") for node in module.graph.find_nodes(op="placeholder")][1:]
    if not any(getattr(each, "ndim", 0) > 2 for each in others):
        return 0
    caches = [shape for shape in shapes if len(shape) == 4]
    keys, values = caches[: len(caches) // 2], caches[len(caches) // 2 :]
    positions = {*(str(each[3]) for each in keys), *(str(each[2]) for each in values)}
    return int(shapes[0][1]) if positions == {str(shapes[0][1])} else 0


def text_length(tokens: torch.Tensor) -> int:
    """How much of one row of ids or embeddings to use: not the padding, which repeats one token."""
    differs = (tokens != tokens[-1]).reshape(len(tokens), -1).any(1).nonzero()
    return min(int(differs[-1]) + 1 if len(differs) else 0, _MAX_TOKENS)
