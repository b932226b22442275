"""Post-training quantization of a decoder, its token embedding and its encoder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm._passes import SeqMSE
from executorch.backends.qualcomm.quantizer.quant_recipe import QuantRecipe
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from torch import nn
from torch.fx import GraphModule
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from lowering.bundles import Bundle, IoTypes
from lowering.errors import LoweringError
from lowering.llm import batches, encodings, resizing
from lowering.llm.decoder import Signature
from lowering.llm.encoder import Encoder

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.static_llm_quant_recipe import StaticLLMQuantRecipe

_UNSIGNED = {8: torch.uint8, 16: torch.uint16}


@dataclass(frozen=True)
class MediaCalibration:
    """Turns tokens into a multimodal decoder's input embeddings during calibration."""

    embedding: GraphModule
    token: int
    vectors: Sequence[Sequence[torch.Tensor]]
    """The encoder's outputs, for each row."""

    def embed(self, tokens: torch.Tensor, rows: range) -> torch.Tensor:
        embedded: torch.Tensor = self.embedding(tokens)
        vectors = [vector.flatten(end_dim=-2) for row in rows for vector in self.vectors[row]]
        return embedded.index_put((tokens == self.token,), torch.cat(vectors)) if vectors else embedded


def exported(module: nn.Module, inputs: tuple[object, ...], *, strict: bool = True) -> GraphModule:
    return torch.export.export(module, inputs, strict=strict).module(check_guards=False)


def uniform_quantizer(dtype: QuantDtype, soc: QcomChipset, *, symmetric: bool = False) -> QnnQuantizer:
    """For the small graphs that have no recipe."""
    quantizer = QnnQuantizer(soc_model=soc)
    quantizer.set_default_quant_config(
        dtype,
        is_conv_per_channel=True,
        is_linear_per_channel=True,
        act_observer=MinMaxObserver,
        act_symmetric=symmetric,
    )
    return quantizer


def _observed(graph: GraphModule, recipe: QuantRecipe, soc: QcomChipset) -> GraphModule:
    quantizer = QnnQuantizer(soc_model=soc)
    quantizer.set_recipe(recipe)
    prepared: GraphModule = prepare_pt2e(graph, quantizer)
    return prepared


def io_types(recipe: "StaticLLMQuantRecipe") -> IoTypes:
    caches, logits = recipe.get_kv_io_bit_width(), recipe.get_logits_output_bit_width()
    if caches not in _UNSIGNED or logits != 16:
        raise LoweringError(
            f"{type(recipe).__name__} asks for {caches}-bit caches and {logits}-bit logits; "
            "runners read 8- or 16-bit caches and 16-bit logits"
        )
    return IoTypes(activations=_UNSIGNED[logits], caches=_UNSIGNED[caches])


def calibrate_encoder(
    encoder: Encoder, rows: Sequence[batches.Row], soc: QcomChipset, *, quantize: bool
) -> tuple[Bundle, list[list[torch.Tensor]]]:
    """The encoder's bundle, and its float outputs for each row, on which the decoder is then calibrated."""
    inputs, meta = encoder.module.get_example_inputs(), encoder.module.get_metadata()
    # Dynamo cannot trace all of transformers.
    graph = exported(encoder.module, inputs, strict=False)
    if quantize:
        graph = _observed(graph, encoder.settings.quant_recipe().recipe, soc)
    vectors = [[graph(media) for media in row.media] for row in rows]
    if wrong := [v.shape[-2] for row in vectors for v in row if v.shape[-2] != encoder.length]:
        raise LoweringError(
            f"the encoder gives {wrong[0]} vectors but its settings say {encoder.length}; override them"
        )
    if not quantize:
        return Bundle(graph, inputs, meta), vectors
    types = IoTypes(activations=torch.uint16)
    return Bundle(convert_pt2e(graph), inputs, meta, quantized=True, io_types=types), vectors


def observe_embedding(embedding: nn.Module, tokens: torch.Tensor, soc: QcomChipset) -> GraphModule:
    quantizer = uniform_quantizer(QuantDtype.use_16a8w, soc)
    prepared: GraphModule = prepare_pt2e(exported(embedding, (tokens,)), quantizer)
    return prepared


def embedding_bundles(observed: GraphModule, tokens: Mapping[str, torch.Tensor]) -> dict[str, Bundle]:
    converted = convert_pt2e(observed)
    # An embedding graph has no view, reshape or expand, so there are no sizes to change.
    no_sizes = resizing.Trace([], [])
    return {
        name: Bundle(resizing.resize(converted, no_sizes, no_sizes), (example,), quantized=True)
        for name, example in tokens.items()
    }


def quantize_decoder(
    decoder: nn.Module,
    whole: Signature,
    deployed: Mapping[str, Signature],
    *,
    recipe: "StaticLLMQuantRecipe",
    soc: QcomChipset,
    rows: Sequence[batches.Row],
    token_type: torch.dtype,
    search_steps: int,
    media: MediaCalibration | None,
) -> dict[str, Bundle]:
    """Calibrate the graph that takes a `whole` context, and derive each `deployed` graph from it."""
    types = io_types(recipe)
    graph = exported(decoder, whole.inputs)
    marked = resizing.trace(decoder, whole.inputs)
    resizing.mark_sizes(graph, marked)
    graph = _observed(graph, recipe.recipe, soc)
    size, context = whole.inputs[0].shape[:2]
    for indices in batches.full_batches(rows, size):
        batch = rows[indices.start : indices.stop]
        tokens = batches.padded_tokens(batch, context, token_type)
        inputs = (media.embed(tokens, indices) if media else tokens, *batches.other_inputs(batch, whole))
        graph(*inputs)
        if search_steps and indices.start == 0:
            # Searches for the weight scales that best keep each convolution's output.
            with SeqMSE(graph, search_steps):
                graph(*inputs)
    graph = convert_pt2e(graph)
    encodings.share_cache_encodings(graph)
    constants = encodings.output_encodings(graph)
    return {
        name: Bundle(
            resizing.resize(graph, marked, resizing.trace(decoder, signature.inputs)),
            signature.inputs,
            {**signature.meta, **constants},
            quantized=True,
            io_types=types,
        )
        for name, signature in deployed.items()
    }
