"""Which inputs and outputs of a delegate stay quantized. An untagged one is converted to float.

Each function makes the callback of ExecuTorch's TagQuantIO pass, which sees every node of an edge graph.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

import executorch.extension.llm.custom_ops.op_fallback  # noqa: F401  # Defines the shard marker.
import torch
from executorch.backends.qualcomm.builders.utils import is_graph_output
from executorch.exir.dialects._ops import ops
from torch.fx import Node
from torch.fx.traceback import NodeSource

from lowering.bundles import Bundle, IoTypes
from lowering.policy.layouts import ModelLayout

Tagger = Callable[[Node], torch.dtype | None]

ROTARY_OPS = (ops.edge.aten.select.int, ops.edge.aten.select_copy.int)
"""These pick the rotary table's rows for the current positions, once, for all shards."""

_CACHE_ARGUMENT = "args_"
"""Decoders take their caches as `*args`."""


def decoder_tagger(bundle: Bundle, types: IoTypes, layout: ModelLayout) -> Tagger:
    """Caches, states, masks, logits, and whatever passes from one shard to another."""
    meta = bundle.meta
    batch, length, context = meta["get_max_batch_size"], meta["get_ar_len"], meta["get_max_context_len"]
    head_dims = [meta[key] for key in layout.head_dims]
    logits = (batch, length, meta["get_vocab_size"])
    mask = (batch, 1, length, context)
    rotary = {(length, dim // 2) for dim in head_dims}
    caches = {ends for dim in head_dims for n in (length, context) for ends in ((dim, n), (n, dim))}
    has_states = bool(meta.get("get_n_conv_layers"))

    def tag(node: Node) -> torch.dtype | None:
        is_state = node.op == "placeholder" and _CACHE_ARGUMENT in node.name
        # Beside the logits, only a hidden state and the convolutions' states have three axes.
        if has_states and len(_shape(node)) == 3 and (is_state or is_graph_output(node)):
            return types.activations
        if _at_shard_edge(node) or _shared_by_layout(node, layout):
            return types.activations
        if node.target in ROTARY_OPS and _shape(node) in rotary:
            return types.activations
        if is_graph_output(node):
            if _shape(node)[-2:] in caches:
                return types.caches
            if _shape(node) == logits:
                return types.activations
        if node.op != "placeholder":
            return None
        # Recognise a cache input by its user, which appends the new entries and so has the context's length.
        reader = next(iter(node.users), None)
        if reader and _CACHE_ARGUMENT in node.name and _shape(reader)[-2:] in caches:
            return types.caches
        return types.activations if _shape(node) in (logits, mask) else None

    return tag


def embedding_tagger(bundle: Bundle, types: IoTypes, layout: ModelLayout) -> Tagger:
    """By the decoder's rules. Its output is no state, and stays in float."""
    return decoder_tagger(replace(bundle, meta={**bundle.meta, "get_n_conv_layers": 0}), types, layout)


def encoder_tagger(bundle: Bundle, types: IoTypes, layout: ModelLayout) -> Tagger:
    """Only what passes between shards: an encoder's own input and output stay in float."""
    side = bundle.meta.get(layout.distance_table) if layout.distance_table else None

    def tag(node: Node) -> torch.dtype | None:
        if node.target == ops.edge.aten._to_copy.default and _shape(node) == (side, side):
            return torch.int32
        return types.activations if _at_shard_edge(node) else None

    return tag


def cache_tagger(bundle: Bundle, types: IoTypes, layout: ModelLayout) -> Tagger:
    """The evictor's inputs and outputs, which are whole K/V caches."""

    def tag(node: Node) -> torch.dtype | None:
        at_edge = node.op == "placeholder" or is_graph_output(node)
        return types.caches if at_edge and _shape(node) in bundle.cache_shapes else None

    return tag


def _shape(node: Node) -> tuple[int, ...]:
    return tuple(getattr(node.meta.get("val"), "shape", ()))


def _at_shard_edge(node: Node) -> bool:
    marker = ops.edge.llama.fallback.default
    return any(each.target == marker for each in (node, *node.users))


def _shared_by_layout(node: Node, layout: ModelLayout) -> bool:
    trace = node.meta.get("stack_trace") or ""
    return any(code in trace for code in layout.shared_code) or (
        bool(layout.shared_variables) and _descends(node.meta.get("from_node") or (), layout.shared_variables)
    )


def _descends(sources: Iterable[NodeSource], names: tuple[str, ...]) -> bool:
    return any(source.name.startswith(names) or _descends(source.from_node, names) for source in sources)
