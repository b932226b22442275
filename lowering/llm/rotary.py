"""Rotary tables that ExecuTorch's decoder and evictor leave out, and how the R3 rotation is compiled."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm._passes import RecomposeHadamard
from executorch.backends.qualcomm.utils.check_qnn_version import is_qnn_sdk_version_less_than
from executorch.exir.pass_base import PassResult

from lowering.llm.options import Shapes
from lowering.speed.patch import Patches
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.models.llama.model_args import ModelArgs

# QNN 2.50 and 2.51 cannot compile attention over more tokens than this behind a HadamardTransform. 2.47 can.
_WIDEST_HADAMARD, _NARROW_SINCE = 9, "2.48"


def long_rope(config: "ModelArgs") -> tuple[torch.Tensor, torch.Tensor] | None:
    """Cosines and sines with Phi's LongRoPE factors, which the decoder's class does not read."""
    if not getattr(config, "rope_scaling_short_factor", None):
        return None
    cos, sin = example("models.llama.rope:hf_precompute_freqs_cis")(
        *(config.head_dim, config.max_context_len, config.rope_freq_base, config.partial_rotary_factor),
        short_factor=config.rope_scaling_short_factor,
        long_factor=config.rope_scaling_long_factor,
        original_max_pos=config.original_max_position_embeddings,
        max_position_embeddings=config.max_position_embeddings,
        attention_factor=config.rope_scaling_attention_factor,
    )
    return cos.chunk(2, -1)[0], sin.chunk(2, -1)[0]


def needs_matmul(shapes: Shapes, cache_bits: int) -> bool:
    """Whether QNN's own operator cannot do this export's R3 rotation. It has no 8-bit form either."""
    wide = max(shapes.lengths.values()) > _WIDEST_HADAMARD and not is_qnn_sdk_version_less_than(_NARROW_SINCE)
    return wide or (shapes.sink is not None and cache_bits == 8)


def as_matmul(wanted: bool) -> AbstractContextManager[None]:
    """While a graph is annotated: keep R3 a matmul, as ExecuTorch does before QNN 2.47."""
    return _NO_HADAMARD.applied() if wanted else nullcontext()


# The pass has no switch.
_NO_HADAMARD = Patches(lambda: [(RecomposeHadamard, "call", lambda _, graph: PassResult(graph, False))])
