"""Where a model keeps its layers, and which tensors other than the hidden state pass between shards."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lowering.errors import LoweringError


@dataclass(frozen=True, kw_only=True)
class ModelLayout:
    decoder_layers: tuple[str, ...] = ("layers",)
    """Module paths of the lists that hold the decoder's layers."""
    encoder_layers: tuple[str, ...] = (
        "encoder.layers",
        "vision_tower.encoder.layer",
        "vision_model.encoder.layers",
    )
    layer_offsets: Mapping[str, int | str] = field(default_factory=dict)
    """With several lists: the index of each one's first layer, or the meta key that holds it."""
    head_dims: tuple[str, ...] = ("get_head_dim",)
    """The meta keys of every attention head size in the model."""
    shared_code: tuple[str, ...] = ()
    """Tensors that several shards read, by a piece of the source line that makes them."""
    shared_variables: tuple[str, ...] = ()
    """The same, by the start of the name of the variable that they are assigned to."""
    distance_table: str | None = None
    """The meta key for the side of a square table of attention distances that all encoder layers read."""

    def __post_init__(self) -> None:
        for name in ("decoder_layers", "encoder_layers", "head_dims", "shared_code", "shared_variables"):
            if isinstance(value := getattr(self, name), str):
                raise LoweringError(f"{name}={value!r} is a string; pass a tuple of them")


LAYOUTS = {
    "gemma4-e2b": ModelLayout(
        decoder_layers=("model.cross_decoder.layers", "model.self_decoder.layers"),
        layer_offsets={"model.self_decoder.layers": 0, "model.cross_decoder.layers": "get_n_self_layers"},
        head_dims=("get_head_dim", "get_global_head_dim"),
        shared_code=("per_layer_inputs[n_self:]", "per_layer_inputs[i]"),
        shared_variables=("full_k", "full_v"),
    ),
    "granite_speech_3_3-2b": ModelLayout(distance_table="get_context_size"),
}


def model_layout(model: str) -> ModelLayout:
    return LAYOUTS.get(model, ModelLayout())


def register_layout(model: str, layout: ModelLayout, *, replace: bool = False) -> None:
    """Give `model` a layout. Only a model that departs from the default needs one."""
    if not replace and LAYOUTS.get(model, layout) != layout:
        raise LoweringError(f"model {model!r} already has another layout; pass replace=True to change it")
    LAYOUTS[model] = layout


def layer_pattern(paths: Sequence[str]) -> str:
    """A regular expression whose one group is the index of a layer in any of these lists."""
    return rf"^(?:{'|'.join(map(re.escape, paths))})\.(\d+)"
