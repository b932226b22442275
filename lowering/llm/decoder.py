"""Builds ExecuTorch's static decoder. One module, with one set of weights, serves graphs of every length."""

import copy
import dataclasses
import json
import math
import tempfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from executorch.backends.qualcomm.utils.check_qnn_version import is_qnn_sdk_version_less_than
from executorch.backends.qualcomm.utils.utils import convert_linear_to_conv2d

from lowering.errors import LoweringError
from lowering.llm import families, rotary, weights
from lowering.llm.files import first_line, some
from lowering.llm.options import Location, Shapes
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.models.llama.model_args import ModelArgs
    from executorch.examples.qualcomm.oss_scripts.llama import LlamaModel

_MASKED_SOFTMAX_SINCE = "2.35"


@dataclass(frozen=True)
class Signature:
    """The example inputs of one decoder graph, and its `get_metadata()`."""

    inputs: tuple[torch.Tensor, ...]
    meta: Mapping[str, object]


@dataclass(frozen=True)
class Blueprint:
    """Everything about a decoder but its weights."""

    name: str
    config: "ModelArgs"
    options: Mapping[str, object]
    """Keyword arguments of the decoder's class."""

    def build(self, length: int, batch: int = 1) -> "LlamaModel":
        """The module, with uninitialised weights."""
        config = copy.copy(self.config)
        config.max_batch_size = batch
        try:
            with weights.Skipping(weights.RANDOM_FILLS):
                return families.decoder_class(self.name)(config, ar_len=length, **self.options)
        except (ArithmeticError, AssertionError, LookupError, RuntimeError, TypeError, ValueError) as error:
            raise _unfit(self.name, error) from error

    def signature(self, length: int, batch: int = 1) -> Signature:
        decoder = self.build(length, batch)
        return Signature(flatten_inputs(decoder.get_example_inputs()), decoder.get_metadata())


def flatten_inputs(nested: Iterable[torch.Tensor | Iterable[torch.Tensor]]) -> tuple[torch.Tensor, ...]:
    """(tokens, masks, positions, K caches, V caches) as the flat arguments that the decoder takes."""
    return tuple(tensor for item in nested for tensor in ([item] if torch.is_tensor(item) else item))


def blueprint(name: str, params: Mapping[str, object], shapes: Shapes, **options: object) -> Blueprint:
    """`options` go to the decoder's class, and include `kv_io_bit_width`."""
    entry = families.registry_entry(name)
    config = _config(name, params)
    config.max_context_len = shapes.context
    config.max_seq_len = shapes.sequence or shapes.context
    config.use_kv_cache = True
    config.enable_r3 = entry.r3
    config.kv_io_bit_width = options["kv_io_bit_width"]
    if entry.masked_softmax:
        config.enable_masked_softmax = not is_qnn_sdk_version_less_than(_MASKED_SOFTMAX_SINCE)
    return Blueprint(name, config, options)


def load_decoder(
    plan: Blueprint, state: weights.Weights, origin: Location, *, converted: bool
) -> "LlamaModel":
    """The float decoder. `converted` weights are in the form that ExecuTorch's converters write."""
    decoder = plan.build(1)
    weights.check_fit(state, decoder, origin)
    state = _adapt(plan, state, converted=converted)
    if tables := rotary.long_rope(plan.config):
        decoder.freqs_cos, decoder.freqs_sin = tables
    # The HTP runs a 1x1 convolution faster than a linear layer.
    with weights.Skipping({*weights.RANDOM_FILLS, "copy_"}):
        for layer in decoder.layers:
            if hasattr(layer, "attention"):
                layer.attention.prepare_attention_conv()
            layer.feed_forward.prepare_feedforward_conv()
        decoder = convert_linear_to_conv2d(decoder)
    weights.assign(decoder, state)
    return decoder.eval()


def _adapt(plan: Blueprint, state: weights.Weights, *, converted: bool) -> weights.Weights:
    config = plan.config
    if families.family(plan.name).offset_norms:
        state = weights.offset_norms(state)
    state = weights.scale_embedding(state, getattr(config, "embedding_scale_factor", 1))
    if converted and families.registry_entry(plan.name).transform_weight:
        state = weights.split_rotary_pairs(state, head=config.head_dim, share=config.partial_rotary_factor)
    return state


def _config(name: str, params: Mapping[str, object]) -> "ModelArgs":
    family = families.family(name)
    params = {**params, **family.params}
    kind = example(family.config or "models.llama.model_args:ModelArgs")
    if not family.config:
        _check_params(params, {field.name: field.type for field in dataclasses.fields(kind)})
    if isinstance(kinds := params.get("layer_types"), list) and ("conv" in kinds) != family.convolutions:
        raise LoweringError(f'params do not describe a {name} decoder: only LFM3 has "conv" in layer_types')
    try:
        return _from_json(kind.from_json, params) if family.config else kind(**params)
    except (ArithmeticError, AssertionError, TypeError, ValueError) as error:
        raise _unfit(name, error) from error


def _check_params(params: Mapping[str, Any], fields: Mapping[str, object]) -> None:
    if unknown := [key for key in params if key not in fields]:
        raise LoweringError(f"params has unknown keys {some(unknown)}; use those of ExecuTorch's ModelArgs")
    # ModelArgs has defaults for these, but they describe no model that a checkpoint would match.
    for key in ("dim", "n_layers", "n_heads", "vocab_size"):
        if type(value := params.get(key)) is not int or value < 1:
            raise LoweringError(f"params gives {key} as {value!r}; give a whole number from 1 up")
    for key, value in params.items():
        # ModelArgs checks no type, so it would take "false" for true and NaN for a number.
        if fields[key] is bool and type(value) is not bool:
            raise LoweringError(f"params gives {key} as {value!r}; give true or false")
        is_number = type(value) in (int, float) and math.isfinite(value)
        if not is_number and (fields[key] is float or (fields[key] == float | None and value is not None)):
            raise LoweringError(f"params gives {key} as {value!r}; give a finite number")
    kv_heads = params.get("n_kv_heads")
    if kv_heads is not None and (type(kv_heads) is not int or kv_heads < 1 or params["n_heads"] % kv_heads):
        raise LoweringError(f"params gives n_kv_heads as {kv_heads!r}; give a divisor of n_heads")


def _from_json(read: Callable[[str], "ModelArgs"], params: Mapping[str, object]) -> "ModelArgs":
    # Gemma4Config.from_json takes only a path, and opens it in the locale's encoding.
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(params, file)
        file.flush()
        return read(file.name)


def _unfit(name: str, error: Exception) -> LoweringError:
    return LoweringError(f"params do not describe a {name} decoder: {first_line(error)}")
