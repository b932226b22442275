"""Quantization of a decoder, its token embedding and its encoder."""

import copy
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm._passes import SeqMSE
from executorch.backends.qualcomm.quantizer.quant_recipe import QuantRecipe
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from torch import nn
from torch.fx import GraphModule
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e, prepare_qat_pt2e

from lowering import progress
from lowering.bundles import Bundle, IoTypes
from lowering.errors import LoweringError
from lowering.llm import batches, encodings, resizing, rotary, training
from lowering.llm.decoder import Signature
from lowering.llm.encoder import Encoder
from lowering.tuned import biases
from lowering.tuned.recipe import Recipe

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.static_llm_quant_recipe import StaticLLMQuantRecipe

Inputs = tuple[torch.Tensor, ...]
_UNSIGNED = {8: torch.uint8, 16: torch.uint16}


@dataclass(frozen=True)
class MediaCalibration:
    """Turns tokens into a multimodal decoder's input embeddings during calibration."""

    embedding: GraphModule
    vectors: Mapping[int, Sequence[Sequence[torch.Tensor]]]
    """By placeholder token: an encoder's outputs, for each row."""
    sequences: Sequence[torch.Tensor] = ()
    """Embeddings that no text or encoder gives."""

    def embed(self, tokens: torch.Tensor, rows: range) -> torch.Tensor:
        embedded: torch.Tensor = self.embedding(tokens)
        for token, found in self.vectors.items():
            if vectors := [vector.flatten(end_dim=-2) for row in rows for vector in found[row]]:
                embedded = embedded.index_put((tokens == token,), torch.cat(vectors))
        return embedded


@dataclass(frozen=True)
class Quantized:
    """A decoder's graph that takes a whole context, for a search for a better recipe."""

    observed: GraphModule
    """In float, with its observers."""
    graph: GraphModule
    batches: Sequence[Inputs]
    """The first two."""
    lengths: Sequence[int]
    """How many tokens of each one's first row are no padding."""
    again: Callable[[Recipe], GraphModule]
    changes: Sequence[Recipe]
    """Those that it has already."""


@dataclass(frozen=True)
class Calibration:
    """What a decoder is quantized with."""

    recipe: "StaticLLMQuantRecipe"
    soc: QcomChipset
    rows: Sequence[batches.Row]
    token_type: torch.dtype
    search_steps: int = 0
    r3_matmul: bool = False
    media: MediaCalibration | None = None
    course: training.Course | None = None
    changes: Sequence[Recipe] = ()
    examine: Callable[[Quantized], None] | None = None

    def batches(self, whole: Signature) -> Iterator[Inputs]:
        size, context = whole.inputs[0].shape[:2]
        for indices in batches.full_batches(self.rows, size):
            rows = self.rows[indices.start : indices.stop]
            tokens = batches.padded_tokens(rows, context, self.token_type)
            yield (
                self.media.embed(tokens, indices) if self.media else tokens,
                *batches.other_inputs(rows, whole),
            )


def exported(module: nn.Module, inputs: tuple[object, ...], *, strict: bool = True) -> GraphModule:
    return torch.export.export(module, inputs, strict=strict).module(check_guards=False)


def uniform_quantizer(dtype: QuantDtype, soc: QcomChipset, *, symmetric: bool = False) -> QnnQuantizer:
    """For the small graphs that have no recipe."""
    quantizer = biases.keeping_signs(QnnQuantizer(soc_model=soc))
    quantizer.set_default_quant_config(
        dtype,
        is_conv_per_channel=True,
        is_linear_per_channel=True,
        act_observer=MinMaxObserver,
        act_symmetric=symmetric,
    )
    return quantizer


def _observed(
    graph: GraphModule,
    recipe: QuantRecipe,
    soc: QcomChipset,
    changes: Sequence[Recipe] = (),
    *,
    qat: bool = False,
) -> GraphModule:
    quantizer = biases.keeping_signs(QnnQuantizer(soc_model=soc))
    quantizer.set_recipe(recipe)
    for each in changes:
        each.apply(quantizer)
    prepared: GraphModule = (prepare_qat_pt2e if qat else prepare_pt2e)(graph, quantizer)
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
    inputs, meta = encoder.inputs, encoder.module.get_metadata()
    # Dynamo cannot trace all of transformers.
    graph = exported(encoder.module, inputs, strict=False)
    if quantize:
        graph = _observed(graph, encoder.settings.quant_recipe().recipe, soc)

    def encode(given: torch.Tensor) -> torch.Tensor:
        found: torch.Tensor = graph(given)
        if found.shape[-2] != encoder.capacity:
            raise LoweringError(
                f"the encoder gives {found.shape[-2]} vectors but its settings say {encoder.capacity}; "
                "override them"
            )
        return found[..., : encoder.length(given), :]

    vectors = [[encode(given) for given in row.media.get(encoder.component, ())] for row in rows]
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
    decoder: nn.Module, whole: Signature, wanted: Mapping[str, Signature], calibration: Calibration
) -> dict[str, Bundle]:
    """Calibrate the graph that takes a `whole` context, and derive each `wanted` graph from it."""
    types, course = io_types(calibration.recipe), calibration.course
    progress.stage("tracing the decoder")
    graph = floating = exported(decoder, whole.inputs)
    marked = resizing.trace(decoder, whole.inputs)
    resizing.mark_sizes(graph, marked)
    if course or calibration.examine:
        graph = training.student_of(floating)
    graph = _calibrated(graph, whole, calibration)
    if course:
        training.set_observing(graph, False)
        _train(graph, floating, whole, course, calibration)
    progress.stage("quantizing")
    observed = calibration.examine and GraphModule(graph, copy.deepcopy(graph.graph))
    graph = convert_pt2e(graph)
    if calibration.examine and observed:

        def again(recipe: Recipe) -> GraphModule:
            changed = replace(calibration, changes=[*calibration.changes, recipe])
            converted: GraphModule = convert_pt2e(_calibrated(training.student_of(floating), whole, changed))
            return converted

        lengths = [len(row.tokens) for row in calibration.rows[:: len(whole.inputs[0])]]
        calibration.examine(
            Quantized(
                observed, graph, [*islice(calibration.batches(whole), 2)], lengths, again, calibration.changes
            )
        )
    encodings.share_cache_encodings(graph, whole.meta)
    constants = encodings.output_encodings(graph, whole.meta)
    return {
        name: Bundle(
            resizing.resize(graph, marked, marked if each is whole else resizing.trace(decoder, each.inputs)),
            each.inputs,
            {**each.meta, **constants},
            quantized=True,
            io_types=types,
        )
        for name, each in wanted.items()
    }


def _calibrated(graph: GraphModule, whole: Signature, calibration: Calibration) -> GraphModule:
    trains = calibration.course is not None
    with rotary.as_matmul(calibration.r3_matmul):
        graph = _observed(graph, calibration.recipe.recipe, calibration.soc, calibration.changes, qat=trains)
    if trains:
        training.set_observing(graph, True)
    _calibrate(graph, whole, calibration)
    return graph


def _calibrate(graph: GraphModule, whole: Signature, calibration: Calibration) -> None:
    size, context = whole.inputs[0].shape[:2]
    progress.stage(f"calibrating on {len(calibration.rows) // size * size} context(s)")
    for index, inputs in enumerate(calibration.batches(whole)):
        graph(*inputs)
        if calibration.search_steps and index == 0:
            # Searches for the weight scales that best keep each convolution's output.
            with SeqMSE(graph, calibration.search_steps):
                graph(*inputs)
    if not (media := calibration.media):
        return
    unpadded = [batches.Row([0] * context)] * size
    for sequence in media.sequences:
        padded = torch.zeros_like(
            media.embedding(batches.padded_tokens(unpadded, context, calibration.token_type))
        )
        padded[:, : sequence.shape[1]] = sequence[:, :context]
        graph(padded, *batches.other_inputs(unpadded, whole))


def _train(
    student: GraphModule,
    teacher: GraphModule,
    whole: Signature,
    course: training.Course,
    calibration: Calibration,
) -> None:
    size, context = whole.inputs[0].shape[:2]

    def inputs_of(rows: Sequence[batches.Row]) -> Inputs:
        return batches.padded_tokens(rows, context, calibration.token_type), *batches.other_inputs(
            rows, whole
        )

    progress.stage(f"training on {len(course.rows)} context(s)")
    frozen = getattr(calibration.recipe, "frozen_param_patterns", ())
    training.train(student, teacher, course, inputs_of=inputs_of, size=size, context=context, frozen=frozen)
