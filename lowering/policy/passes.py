"""The edge passes of each kind of component: sharding, token type and quantized IO."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from executorch.backends.qualcomm._passes import FoldQDQ, I64toI32, TagQuantIO
from executorch.extension.llm.custom_ops.model_sharding import SplitGraph

from lowering import bundles
from lowering.bundles import Bundle, Component, IoTypes
from lowering.errors import LoweringError
from lowering.passes import PassConfig, PassSetting
from lowering.policy import tagging
from lowering.policy.layouts import ModelLayout, layer_pattern, model_layout

_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class PassPolicy:
    tagger: Callable[[Bundle, IoTypes, ModelLayout], tagging.Tagger]
    layers: Literal["decoder_layers", "encoder_layers"] | None = None
    """The layout's field that names the layers to cut between. None: the component is never sharded."""
    tags_unsharded: bool = True
    decoder_boundary: bool = False
    """The component has no recipe, and is tagged with the types and shapes of the decoder's graphs."""
    settings: Mapping[type, PassSetting] = field(default_factory=dict)
    """Changes to ExecuTorch's default passes that always apply."""


_ENCODER = PassPolicy(tagger=tagging.encoder_tagger, layers="encoder_layers", tags_unsharded=False)

PASS_POLICIES = {
    bundles.TEXT_DECODER: PassPolicy(tagger=tagging.decoder_tagger, layers="decoder_layers"),
    bundles.TOKEN_EMBEDDING: PassPolicy(tagger=tagging.embedding_tagger, decoder_boundary=True),
    bundles.VISION_ENCODER: _ENCODER,
    bundles.AUDIO_ENCODER: _ENCODER,
    bundles.TEXT_ENCODER: _ENCODER,
    bundles.SINK_EVICTOR: PassPolicy(tagger=tagging.cache_tagger),
}

SHARD_EDGES: dict[type, tuple[type, ...]] = {SplitGraph: (FoldQDQ,), TagQuantIO: (SplitGraph,)}
"""These replace the default dependencies, as they do in llama.py and genai_pipeline."""

INT64_INPUTS = ("tokens",)


def resolve_shards(name: str, component: Component) -> int:
    """The shard count, clamped to the layer count. The compile specs and the passes both use it."""
    requested = component.shards
    if not isinstance(requested, int) or requested < 1:
        raise LoweringError(f"{name} asks for {requested!r} shards; ask for a whole number from 1 up")
    if requested == 1:
        return 1
    if PASS_POLICIES[name].layers is None:
        raise LoweringError(f"{name} has no layers to cut between; leave its shards at 1")
    layers = min(_meta(name, bundle, "get_n_layers") for bundle in component.graphs.values())
    if requested > layers:
        _log.warning("%s has %d layers, so it gets %d shards and not %d", name, layers, layers, requested)
    return min(requested, layers)


def pass_config(name: str, component: Component, boundary: Bundle, *, shards: int) -> PassConfig:
    """The passes for one graph of `component`. `boundary` gives that graph's meta and IO types."""
    policy, layout = PASS_POLICIES[name], model_layout(component.model)
    settings = dict(policy.settings)
    if component.int64_tokens:
        settings[I64toI32] = PassSetting(arguments={"skip_node": set(INT64_INPUTS)})
    if boundary.io_types and (policy.tags_unsharded or shards > 1):
        try:
            tagger = policy.tagger(boundary, boundary.io_types, layout)
        except KeyError as error:
            raise _missing(name, error.args[0]) from None
        settings[TagQuantIO] = PassSetting(arguments={"get_quant_io_dtype_fn": tagger})
    if policy.layers and shards > 1:
        split = _split_arguments(name, boundary, layout, getattr(layout, policy.layers), shards)
        settings[SplitGraph] = PassSetting(arguments=split)
        for pass_, earlier in SHARD_EDGES.items():
            setting = settings.get(pass_, PassSetting(active=False))
            settings[pass_] = replace(setting, after=setting.after + earlier, only_after=True)
    return PassConfig(settings)


def _split_arguments(
    name: str, bundle: Bundle, layout: ModelLayout, paths: tuple[str, ...], shards: int
) -> dict[str, object]:
    layers = _meta(name, bundle, "get_n_layers")
    arguments: dict[str, object] = {
        # ExecuTorch's get_split_graph_pass rounds its step down, which gives too many pieces.
        "shard_layers": [index * layers // shards for index in range(shards)],
        "pattern": layer_pattern(paths),
    }
    offsets = {
        path: _meta(name, bundle, offset) if isinstance(offset, str) else offset
        for path, offset in layout.layer_offsets.items()
        if path in paths
    }
    if offsets:
        arguments["layer_prefix_offsets"] = offsets
    return arguments


def _meta(name: str, bundle: Bundle, key: str) -> int:
    if key not in bundle.meta:
        raise _missing(name, key)
    return int(bundle.meta[key])


def _missing(name: str, key: str) -> LoweringError:
    return LoweringError(f"the meta of {name} has no {key!r}; add it to each of its bundles")
