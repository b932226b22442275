"""The scales and zero points of a quantized decoder's inputs and outputs."""

from collections.abc import Sequence
from typing import cast

import torch
from torch.fx import GraphModule, Node

_QUANTIZE = torch.ops.quantized_decomposed.quantize_per_tensor.default
_DEQUANTIZE = torch.ops.quantized_decomposed.dequantize_per_tensor.default

CacheEncoding = tuple[float, int, int, int, str]
"""Scale, zero point, quant_min, quant_max and the name of the dtype."""


def share_cache_encodings(decoder: GraphModule) -> None:
    """Give each cache input the encoding of its output.

    A runner appends output bytes to the cache without converting them. Calibration cannot find the
    inputs' encodings in any case, since it runs on empty caches.
    """
    _, *outputs = _outputs(decoder)
    inputs = decoder.graph.find_nodes(op="placeholder")[-len(outputs) :]
    for cache, output in zip(inputs, outputs, strict=True):
        _copy_encodings(output.all_input_nodes[0].all_input_nodes[0], cache)
    decoder.recompile()


def _copy_encodings(source: Node, target: Node) -> None:
    """Copy the arguments of the Q/DQ chain after `source` to the chain after `target`."""
    for theirs, ours in zip(list(source.users), list(target.users), strict=False):
        if theirs.target == ours.target and ours.target in (_QUANTIZE, _DEQUANTIZE):
            ours.args = (ours.args[0], *theirs.args[1:])
            _copy_encodings(theirs, ours)


def output_encodings(decoder: GraphModule) -> dict[str, object]:
    """The constant methods that tell a runner how to read logits and caches."""
    logits, *caches = _outputs(decoder)
    meta: dict[str, object] = {}
    if logits.target == _DEQUANTIZE:
        meta.update(get_logits_scale=logits.args[1], get_logits_zero_point=logits.args[2])
    # Numbered in the order of computation (V0, K0, V1...), as in the files that llama.py writes.
    for index, node in enumerate(sorted(caches)):
        meta[f"get_kv_output_{index}_quant_attr"] = list(_encoding(node))
    return meta


def cache_encodings(decoder: GraphModule) -> list[CacheEncoding]:
    """In output order: every K, then every V. The constant methods are numbered differently."""
    return [_encoding(node) for node in _outputs(decoder)[1:]]


def _encoding(dequantize: Node) -> CacheEncoding:
    return cast(CacheEncoding, (*dequantize.args[1:5], str(dequantize.args[5])))


def _outputs(decoder: GraphModule) -> Sequence[Node]:
    return cast(Sequence[Node], decoder.graph.output_node().args[0])
