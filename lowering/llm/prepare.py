"""From a model's files to its components."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from torch import nn

from lowering import process, progress, sdk
from lowering.bundles import SINK_EVICTOR, TEXT_DECODER, TOKEN_EMBEDDING, Bundle, Component, is_deployed
from lowering.errors import LoweringError
from lowering.llm import batches, corpora, families, loading, quantizing, rotary, training
from lowering.llm.conversations import Conversation, read_conversations
from lowering.llm.evictor import evictor_bundle
from lowering.llm.loading import Model
from lowering.llm.options import EmbeddingQuantization, Quantization, Shapes, Source
from lowering.llm.tokenizer import Tokenizer
from lowering.specs import Target
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.static_llm_quant_recipe import StaticLLMQuantRecipe

_log = logging.getLogger(__name__)
_FLOAT_BITS = 32
"""What ExecuTorch's readers of `get_kv_io_bit_width` take to mean that the logits have no scale."""

Graphs = dict[str, dict[str, Bundle]]
"""Bundles by component, then by method."""


def prepare_llm(
    source: Source,
    shapes: Shapes,
    quantization: Quantization | None,
    *,
    embedding: EmbeddingQuantization | None = None,
    soc: str = Target.soc,
    keep_calibrated: bool = False,
) -> dict[str, Component]:
    """Load, calibrate and quantize a model. Without `quantization`, every component stays in float.

    `soc` only decides which quantized operators are refused: the components suit any target that has them.
    `keep_calibrated` adds the quantized graph that takes a whole context, as `calibration_forward`.
    """
    chipset = Target(soc=soc).chipset
    conversations = read_conversations(quantization.files) if quantization else []
    sdk.activate()
    _check_request(source, shapes, embedding)
    if quantization:
        _check_quantization(source.name, quantization)
    loading.check_source(source, shapes.context)
    tokenizer = loading.tokenizer_of(source) if quantization else None
    recipe = _recipe(source.name, quantization)
    bits = recipe.get_kv_io_bit_width() if recipe else _FLOAT_BITS
    r3_matmul = families.registry_entry(source.name).r3 and rotary.needs_matmul(shapes, bits)
    # NNPACK would change the arithmetic of calibration from one batch size to another.
    with process.tracing(), torch.no_grad(), torch.backends.nnpack.flags(enabled=False):
        model = loading.load(source, shapes, cache_bits=bits, int64_tokens=embedding is not None)
        graphs = _float_graphs(model)
        if quantization and tokenizer:
            rows = _rows(model, quantization, conversations, tokenizer)
            vectors = _calibrate_encoders(model, quantization, rows, chipset, graphs)
            if recipe:
                if embedding:
                    _quantize_tables(model.embedding or model.decoder, embedding)
                calibration = quantizing.Calibration(
                    *(recipe, chipset, rows, model.token_type),
                    search_steps=families.registry_entry(source.name).seq_mse_candidates,
                    r3_matmul=r3_matmul,
                    course=_course(model, quantization, tokenizer),
                    media=_media(model, quantization, vectors, chipset),
                    changes=quantization.changes,
                    examine=quantization.examine,
                )
                graphs |= _quantized_graphs(model, calibration, quantization.batch, keep_calibrated)
        if embedding and not recipe:
            _log.warning("the decoder stays in float, and so does its embedding; only its tokens are int64")
        if sink := shapes.sink:
            progress.stage("making the evictor")
            graphs[SINK_EVICTOR] = {
                name: evictor_bundle(model.plan.config, sink, bundle, chipset, r3_matmul=r3_matmul)
                for name, bundle in graphs[TEXT_DECODER].items()
                if is_deployed(name)
            }
    shards = {each.component: each.settings.num_sharding for each in model.encoders}
    shards[TEXT_DECODER] = source.shards or families.registry_entry(source.name).num_sharding
    takes_tokens = (TEXT_DECODER, TOKEN_EMBEDDING) if embedding else ()
    return {
        name: Component(bundles, source.name, shards.get(name, 1), int64_tokens=name in takes_tokens)
        for name, bundles in graphs.items()
    }


def _check_request(source: Source, shapes: Shapes, embedding: EmbeddingQuantization | None) -> None:
    name, family, encoders = source.name, families.family(source.name), families.encoder_names(source.name)
    if family.needs_cpu_embedding and not embedding:
        raise LoweringError(f"an embedding of {name} is too large for the HTP; give `embedding`")
    if shapes.sink and (encoders or family.config or family.convolutions):
        raise LoweringError(f"ExecuTorch has no attention-sink evictor for {name}; drop the sink")
    if shapes.mode == "lookahead" and family.convolutions:
        raise LoweringError(
            f"the convolutions of {name} cannot follow several guesses; use kv or hybrid mode"
        )
    if encoders and not family.convolutions and shapes.sequence not in (None, shapes.context):
        raise LoweringError(f"{name} sizes its caches by the sequence; leave that equal to the context")
    if source.encoder and not encoders:
        raise LoweringError(f"{name} has no encoder; drop the encoder settings")


def _check_quantization(name: str, quantization: Quantization) -> None:
    encoders, floating = families.encoder_names(name), TEXT_DECODER in quantization.skip
    for skipped in quantization.skip:
        if skipped not in (skippable := [TEXT_DECODER, *encoders]):
            raise LoweringError(f"{name} has no {skipped!r} to skip; choose from {', '.join(skippable)}")
    for option in ("training", "changes", "embeddings"):
        if floating and getattr(quantization, option):
            raise LoweringError(f"the decoder stays in float, so there is no use for {option}; drop one")
    if quantization.training:
        if quantization.changes or quantization.examine:
            raise LoweringError("a tuned recipe is for calibration alone; drop it, or the training")
        if encoders:
            raise LoweringError(f"{name} is multimodal, and only a text model can be trained; drop training")
        training.read_arguments(quantization.training)
    if quantization.embeddings and not encoders:
        raise LoweringError(f"{name} takes tokens, and cannot be calibrated on embeddings; drop them")
    if families.registry_entry(name).output_hidden and not floating and not quantization.embeddings:
        raise LoweringError(f"{name} is fed its own speech, which no text covers; give `embeddings` of it")


def _recipe(name: str, quantization: Quantization | None) -> "StaticLLMQuantRecipe | None":
    """None if the decoder stays in float."""
    if quantization is None or TEXT_DECODER in quantization.skip:
        return None
    entry = families.registry_entry(name)
    return (quantization.recipe or (quantization.training and entry.qat_recipe) or entry.quant_recipe)()


def _float_graphs(model: Model) -> Graphs:
    graphs: Graphs = {
        each.component: {"forward": Bundle(each.module, each.inputs, each.module.get_metadata())}
        for each in model.encoders
    }
    if model.embedding:
        inputs = model.embedding_inputs()
        graphs[TOKEN_EMBEDDING] = {name: Bundle(model.embedding, (inputs[name],)) for name in inputs}
    graphs[TEXT_DECODER] = {
        name: Bundle(model.decoder, signature.inputs, signature.meta)
        for name, signature in model.deployed.items()
    }
    return graphs


def _rows(
    model: Model, quantization: Quantization, conversations: Sequence[Conversation], tokenizer: Tokenizer
) -> list[batches.Row]:
    progress.stage("reading the calibration data")
    context, vocabulary = model.shapes.context, model.plan.config.vocab_size
    rows = batches.make_rows(
        conversations, tokenizer, model.encoders, model=model.source.name, context=context
    )
    rows += corpora.text_rows(
        quantization.tasks, quantization.dataset, tokenizer, context=context, vocabulary=vocabulary
    )
    batches.require_known(rows, vocabulary)
    used = rows[: batches.full_batches(rows, quantization.batch)[-1].stop]
    if model.encoders and not any(given for row in used for given in row.media.values()):
        raise LoweringError("no conversation of the calibration has a file for an encoder; give at least one")
    return rows


def _calibrate_encoders(
    model: Model, quantization: Quantization, rows: Sequence[batches.Row], soc: QcomChipset, graphs: Graphs
) -> dict[int, list[list[torch.Tensor]]]:
    """Puts each encoder into `graphs`, and returns its outputs by its placeholder token."""
    vectors = {}
    for each in model.encoders:
        progress.stage(f"calibrating {each.component}")
        quantize = each.component not in quantization.skip and not each.settings.use_fp16
        bundle, vectors[each.token] = quantizing.calibrate_encoder(each, rows, soc, quantize=quantize)
        graphs[each.component] = {"forward": bundle}
    return vectors


def _media(
    model: Model, quantization: Quantization, vectors: dict[int, list[list[torch.Tensor]]], soc: QcomChipset
) -> quantizing.MediaCalibration | None:
    if not model.embedding:
        return None
    file, width = quantization.embeddings, model.plan.config.dim
    tokens = model.tokens(model.shapes.context, quantization.batch)
    observed = quantizing.observe_embedding(model.embedding, tokens, soc)
    return quantizing.MediaCalibration(
        observed, vectors, corpora.read_embeddings(file, width) if file else ()
    )


def _course(model: Model, quantization: Quantization, tokenizer: Tokenizer) -> training.Course | None:
    if not (options := quantization.training):
        return None
    progress.stage("reading the training data")
    vocabulary = model.plan.config.vocab_size
    rows = corpora.text_rows(
        options.tasks, options.dataset, tokenizer, context=model.shapes.context, vocabulary=vocabulary
    )
    batches.require_known(rows, vocabulary)
    course = training.Course(options, training.read_arguments(options), rows)
    training.split(course, quantization.batch)
    return course


def _quantized_graphs(
    model: Model, calibration: quantizing.Calibration, batch: int, keep_calibrated: bool
) -> Graphs:
    whole = model.plan.signature(model.shapes.context, batch)
    wanted = {**model.deployed, **({"calibration_forward": whole} if keep_calibrated else {})}
    graphs = {TEXT_DECODER: quantizing.quantize_decoder(model.decoder, whole, wanted, calibration)}
    if media := calibration.media:
        graphs[TOKEN_EMBEDDING] = quantizing.embedding_bundles(media.embedding, model.embedding_inputs())
    return graphs


def _quantize_tables(module: nn.Module, embedding: EmbeddingQuantization) -> None:
    """Replace each embedding table in `module`, in place."""
    step = embedding.group or 8 // embedding.bits
    for table in module.modules():
        if isinstance(table, nn.Embedding) and table.embedding_dim % step:
            raise LoweringError(
                f"an embedding of width {table.embedding_dim} does not divide by {step}; choose another group"
            )
    transform = example("models.llama.source_transformation.quantize:get_quant_embedding_transform")
    transform(f"{embedding.bits},{embedding.group}")(module)
