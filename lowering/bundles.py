"""The result of `prepare_llm` and the input of `lower_components`: components, and the graphs of each.

Apart from a bundle's module and inputs, everything here is plain data. Policy reads only that.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import torch

from lowering.errors import LoweringError

TEXT_DECODER = "text_decoder"
TOKEN_EMBEDDING = "tok_embedding"
VISION_ENCODER = "vision_encoder"
AUDIO_ENCODER = "audio_encoder"
TEXT_ENCODER = "text_encoder"
SINK_EVICTOR = "attention_sink_evictor"


class GraphRole(Enum):
    DECODE = "decode"
    PREFILL = "prefill"
    CALIBRATION = "calibration"
    """Takes a whole context at once. Calibrating it gives the encodings that the other graphs share."""
    SHARED = "shared"
    """An encoder's only graph, which is both calibrated and deployed."""


# The names of deployed graphs are the method names that ExecuTorch's runners look for.
GRAPH_ROLES = {
    "kv_forward": GraphRole.DECODE,
    "prefill_forward": GraphRole.PREFILL,
    "calibration_forward": GraphRole.CALIBRATION,
    "tok_embedding_kv_forward": GraphRole.DECODE,
    "tok_embedding_prefill_forward": GraphRole.PREFILL,
    "tok_embedding_calibration_forward": GraphRole.CALIBRATION,
    "forward": GraphRole.SHARED,
}


def graph_role(name: str) -> GraphRole:
    if name not in GRAPH_ROLES:
        raise LoweringError(f"graph {name!r} has no role; name it one of {', '.join(GRAPH_ROLES)}")
    return GRAPH_ROLES[name]


def is_deployed(name: str) -> bool:
    return graph_role(name) is not GraphRole.CALIBRATION


@dataclass(frozen=True)
class IoTypes:
    """The integer types in which quantized tensors enter and leave a graph."""

    activations: torch.dtype | None = None
    caches: torch.dtype | None = None


@dataclass(frozen=True)
class Bundle:
    """One graph, ready to be lowered."""

    module: torch.nn.Module
    inputs: tuple[object, ...]
    """Example arguments, in the form that the module was exported with."""
    meta: Mapping[str, Any] = field(default_factory=dict)
    """The model's own description of this graph, keyed by constant-method name."""
    quantized: bool = False
    io_types: IoTypes | None = None
    """None leaves inputs and outputs in float, unless the component takes its types from the decoder."""
    cache_shapes: tuple[tuple[int, ...], ...] = ()
    """For a graph that maps whole K/V caches to whole caches: their shapes."""

    def __post_init__(self) -> None:
        if self.io_types is not None and not self.quantized:
            raise LoweringError("an unquantized bundle has no IO types; set quantized, or drop io_types")


@dataclass(frozen=True)
class Component:
    """The graphs that become one .pte file, keyed by method name."""

    graphs: Mapping[str, Bundle]
    model: str = ""
    """Selects the layout."""
    shards: int = 1
    int64_tokens: bool = False
    """The embedding runs on the CPU, whose kernels take int64 tokens."""

    def graph(self, role: GraphRole) -> Bundle | None:
        return next((bundle for name, bundle in self.graphs.items() if graph_role(name) is role), None)
