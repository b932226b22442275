"""From a model's files to its components."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from torch import nn

from lowering import process, sdk
from lowering.bundles import SINK_EVICTOR, TEXT_DECODER, TOKEN_EMBEDDING, Bundle, Component
from lowering.errors import LoweringError
from lowering.llm import batches, families, huggingface, quantizing, weights
from lowering.llm.conversations import Conversation, load_tokenizer, read_conversations
from lowering.llm.decoder import Blueprint, Signature, blueprint, load_decoder
from lowering.llm.encoder import Encoder, load_encoder
from lowering.llm.evictor import evictor_bundle
from lowering.llm.files import existing, read_object
from lowering.llm.options import EmbeddingQuantization, Location, Quantization, Shapes, Source
from lowering.specs import Target
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.static_llm_quant_recipe import StaticLLMQuantRecipe

_log = logging.getLogger(__name__)

Graphs = dict[str, dict[str, Bundle]]
"""Bundles by component, then by method."""


@dataclass(frozen=True)
class _Model:
    source: Source
    shapes: Shapes
    plan: Blueprint
    decoder: nn.Module
    deployed: Mapping[str, Signature]
    encoder: Encoder | None
    embedding: nn.Module | None
    """A multimodal decoder takes vectors, so its token embedding is a component of its own."""
    token_type: torch.dtype

    def tokens(self, length: int, batch: int = 1) -> torch.Tensor:
        return torch.zeros(batch, length, dtype=self.token_type)

    def embedding_inputs(self) -> dict[str, torch.Tensor]:
        return {f"{TOKEN_EMBEDDING}_{name}": self.tokens(n) for name, n in self.shapes.lengths.items()}


def prepare_llm(
    source: Source,
    shapes: Shapes,
    quantization: Quantization | None,
    *,
    embedding: EmbeddingQuantization | None = None,
    soc: str = Target.soc,
) -> dict[str, Component]:
    """Load, calibrate and quantize a model. Without `quantization`, every component stays in float.

    `soc` only decides which quantized operators are refused: the components suit any target that has them.
    """
    chipset = Target(soc=soc).chipset
    conversations = read_conversations(quantization.files) if quantization else []
    params = read_object("params", source.params) if source.params else None
    checkpoint = existing("checkpoint", source.checkpoint) if source.checkpoint else None
    if conversations and source.tokenizer and not Path(source.tokenizer).is_dir():
        existing("tokenizer", source.tokenizer)
    sdk.activate()
    entry = families.registry_entry(source.name)
    _check_request(source, shapes, quantization, embedding)
    recipe = ((quantization and quantization.recipe) or entry.quant_recipe)()
    # NNPACK would change the arithmetic of calibration from one batch size to another.
    with process.tracing(), torch.no_grad(), torch.backends.nnpack.flags(enabled=False):
        model = _load(source, shapes, params, checkpoint, recipe, int64_tokens=embedding is not None)
        graphs = _float_graphs(model)
        if quantization:
            graphs |= _quantized_graphs(model, quantization, conversations, recipe, embedding, chipset)
        if embedding and not graphs[TEXT_DECODER]["kv_forward"].quantized:
            _log.warning("the decoder stays in float, and so does its embedding; only its tokens are int64")
        if sink := shapes.sink:
            graphs[SINK_EVICTOR] = {
                name: evictor_bundle(model.plan.config, sink, bundle, chipset)
                for name, bundle in graphs[TEXT_DECODER].items()
            }
    shards = {TEXT_DECODER: source.shards or entry.num_sharding}
    if model.encoder:
        shards[model.encoder.component] = model.encoder.settings.num_sharding
    takes_tokens = (TEXT_DECODER, TOKEN_EMBEDDING) if embedding else ()
    return {
        name: Component(bundles, source.name, shards.get(name, 1), int64_tokens=name in takes_tokens)
        for name, bundles in graphs.items()
    }


def _check_request(
    source: Source, shapes: Shapes, quantization: Quantization | None, embedding: EmbeddingQuantization | None
) -> None:
    name, family, encoder = source.name, families.family(source.name), families.encoder_name(source.name)
    if family.needs_cpu_embedding and not embedding:
        raise LoweringError(f"an embedding of {name} is too large for the HTP; give `embedding`")
    if shapes.sink and (encoder or family.config):
        raise LoweringError(f"ExecuTorch has no attention-sink evictor for {name}; drop the sink")
    if encoder and shapes.sequence not in (None, shapes.context):
        raise LoweringError(f"{name} sizes its caches by the sequence; leave that equal to the context")
    if source.encoder and not encoder:
        raise LoweringError(f"{name} has no encoder; drop the encoder settings")
    skippable = [TEXT_DECODER, *([encoder] if encoder else [])]
    for skipped in quantization.skip if quantization else ():
        if skipped not in skippable:
            raise LoweringError(f"{name} has no {skipped!r} to skip; choose from {', '.join(skippable)}")


def _pretrained(source: Source, needed_for: str) -> Location:
    location: Location | None = source.pretrained or families.registry_entry(source.name).repo_id
    if location is None:
        raise LoweringError(f"{source.name} has no Hugging Face repo; give {needed_for}, or `pretrained`")
    return huggingface.folder_or_repo(location)


def _load(
    source: Source,
    shapes: Shapes,
    params: Mapping[str, object] | None,
    checkpoint: Path | None,
    recipe: "StaticLLMQuantRecipe",
    *,
    int64_tokens: bool,
) -> _Model:
    origin = checkpoint or huggingface.local_folder(_pretrained(source, "params and checkpoint"))
    if params is None:
        params = huggingface.read_params(origin)
    options = {"use_i64_token": int64_tokens, "kv_io_bit_width": recipe.get_kv_io_bit_width()}
    encoder = embedding = None
    if component := families.encoder_name(source.name):
        encoder = load_encoder(source.name, component, _pretrained(source, "an encoder"), source.encoder)
        options[families.MODALITIES[component].meta_token] = encoder.token
        # The sizes that it is given shape only its example inputs, which go unused.
        wrapper = example(f"{families.LLAMA}.model.embedding:TokenEmbedding")
        embedding = wrapper(encoder.embedding, 1, 1, 1, 1, int64_tokens).eval()
    plan = blueprint(source.name, params, shapes, **options)
    state = weights.read_checkpoint(origin) if checkpoint else huggingface.read_weights(origin)
    decoder = load_decoder(plan, state, origin, converted=checkpoint is not None)
    deployed = {name: plan.signature(length) for name, length in shapes.lengths.items()}
    token_type = torch.int64 if int64_tokens else torch.int32
    return _Model(source, shapes, plan, decoder, deployed, encoder, embedding, token_type)


def _float_graphs(model: _Model) -> Graphs:
    graphs: Graphs = {}
    if model.encoder and model.embedding:
        module = model.encoder.module
        bundle = Bundle(module, module.get_example_inputs(), module.get_metadata())
        graphs[model.encoder.component] = {"forward": bundle}
        inputs = model.embedding_inputs()
        graphs[TOKEN_EMBEDDING] = {name: Bundle(model.embedding, (inputs[name],)) for name in inputs}
    graphs[TEXT_DECODER] = {
        name: Bundle(model.decoder, signature.inputs, signature.meta)
        for name, signature in model.deployed.items()
    }
    return graphs


def _quantized_graphs(
    model: _Model,
    quantization: Quantization,
    conversations: Sequence[Conversation],
    recipe: "StaticLLMQuantRecipe",
    embedding: EmbeddingQuantization | None,
    soc: QcomChipset,
) -> Graphs:
    """The components that `quantization` changes."""
    rows = _rows(model, conversations)
    batches.full_batches(rows, quantization.batch)
    graphs: Graphs = {}
    if encoder := model.encoder:
        quantize = encoder.component not in quantization.skip
        bundle, vectors = quantizing.calibrate_encoder(encoder, rows, soc, quantize=quantize)
        graphs[encoder.component] = {"forward": bundle}
    if TEXT_DECODER in quantization.skip:
        return graphs
    if embedding:
        _quantize_tables(model.embedding or model.decoder, embedding)
    media = None
    if encoder and model.embedding:
        tokens = model.tokens(model.shapes.context, quantization.batch)
        observed = quantizing.observe_embedding(model.embedding, tokens, soc)
        media = quantizing.MediaCalibration(observed, encoder.token, vectors)
    graphs[TEXT_DECODER] = quantizing.quantize_decoder(
        model.decoder,
        model.plan.signature(model.shapes.context, quantization.batch),
        model.deployed,
        recipe=recipe,
        soc=soc,
        rows=rows,
        token_type=model.token_type,
        search_steps=families.registry_entry(model.source.name).seq_mse_candidates,
        media=media,
    )
    if media:
        graphs[TOKEN_EMBEDDING] = quantizing.embedding_bundles(media.embedding, model.embedding_inputs())
    return graphs


def _rows(model: _Model, conversations: Sequence[Conversation]) -> list[batches.Row]:
    source = model.source
    tokenizer = load_tokenizer(
        source.tokenizer or _pretrained(source, "a tokenizer"),
        chat=families.registry_entry(source.name).instruct_model,
    )
    return batches.make_rows(
        conversations,
        tokenizer,
        model.encoder,
        model=source.name,
        context=model.shapes.context,
        vocabulary=model.plan.config.vocab_size,
    )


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
