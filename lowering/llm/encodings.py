"""The scales and zero points of a quantized decoder's inputs and outputs."""

from collections.abc import Mapping, Sequence
from typing import cast

import torch
from torch.fx import GraphModule, Node

_QUANTIZE = torch.ops.quantized_decomposed.quantize_per_tensor.default
_DEQUANTIZE = torch.ops.quantized_decomposed.dequantize_per_tensor.default

Meta = Mapping[str, object]
CacheEncoding = tuple[float, int, int, int, str]
"""Scale, zero point, quant_min, quant_max and the name of the dtype."""


def share_cache_encodings(decoder: GraphModule, meta: Meta) -> None:
    """Give each cache input the encoding of its output.

    A runner appends output bytes to the cache without converting them. Calibration cannot find the
    inputs' encodings in any case, since it runs on empty caches.
    """
    outputs = _caches(_outputs(decoder), meta)
    inputs = decoder.graph.find_nodes(op="placeholder")[-len(outputs) - _states(meta) :][: len(outputs)]
    for cache, output in zip(inputs, outputs, strict=True):
        _copy_encodings(output.all_input_nodes[0].all_input_nodes[0], cache)
    decoder.recompile()


def _copy_encodings(source: Node, target: Node) -> None:
    """Copy the arguments of the Q/DQ chain after `source` to the chain after `target`."""
    for theirs, ours in zip(list(source.users), list(target.users), strict=False):
        if theirs.target == ours.target and ours.target in (_QUANTIZE, _DEQUANTIZE):
            ours.args = (ours.args[0], *theirs.args[1:])
            _copy_encodings(theirs, ours)


def output_encodings(decoder: GraphModule, meta: Meta) -> dict[str, object]:
    """The constant methods that tell a runner how to read logits, hidden states and caches."""
    outputs = _outputs(decoder)
    constants: dict[str, object] = {}
    for name, node in zip(("logits", "hidden"), outputs[: _first_cache(meta)], strict=False):
        if node.target == _DEQUANTIZE:
            constants |= {f"get_{name}_scale": node.args[1], f"get_{name}_zero_point": node.args[2]}
    # Numbered in the order of computation (V0, K0, V1...), as in the files that llama.py writes.
    for index, node in enumerate(sorted(_caches(outputs, meta))):
        constants[f"get_kv_output_{index}_quant_attr"] = list(_encoding(node))
    return constants


def cache_encodings(decoder: GraphModule, meta: Meta) -> list[CacheEncoding]:
    """In output order: every K, then every V. The constant methods are numbered differently."""
    return [_encoding(node) for node in _caches(_outputs(decoder), meta)]


def _caches(outputs: Sequence[Node], meta: Meta) -> Sequence[Node]:
    """Before them come the logits and perhaps the hidden state, and after them any convolution states."""
    return outputs[_first_cache(meta) : len(outputs) - _states(meta)]


def _first_cache(meta: Meta) -> int:
    return 2 if meta.get("get_output_hidden") else 1


def _states(meta: Meta) -> int:
    return cast(int, meta.get("get_n_conv_layers", 0))


def _encoding(dequantize: Node) -> CacheEncoding:
    return cast(CacheEncoding, (*dequantize.args[1:5], str(dequantize.args[5])))


def _outputs(decoder: GraphModule) -> Sequence[Node]:
    return cast(Sequence[Node], decoder.graph.output_node().args[0])
