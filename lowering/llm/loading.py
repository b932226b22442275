"""From a model's files to its float modules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import nn

from lowering import progress
from lowering.bundles import TOKEN_EMBEDDING
from lowering.errors import LoweringError
from lowering.llm import architectures, families, huggingface, renaming, weights
from lowering.llm.decoder import Blueprint, Signature, blueprint, load_decoder
from lowering.llm.encoder import Encoder, load_encoders
from lowering.llm.files import existing, read_object
from lowering.llm.options import Location, Shapes, Source
from lowering.llm.tokenizer import Tokenizer, load_tokenizer
from lowering.upstream import example


@dataclass(frozen=True)
class Model:
    source: Source
    shapes: Shapes
    plan: Blueprint
    decoder: nn.Module
    deployed: Mapping[str, Signature]
    encoders: Sequence[Encoder]
    embedding: nn.Module | None
    """A multimodal decoder takes vectors, so its token embedding is a component of its own."""
    token_type: torch.dtype

    def tokens(self, length: int, batch: int = 1) -> torch.Tensor:
        return torch.zeros(batch, length, dtype=self.token_type)

    def embedding_inputs(self) -> dict[str, torch.Tensor]:
        return {f"{TOKEN_EMBEDDING}_{name}": self.tokens(n) for name, n in self.shapes.lengths.items()}


def registry_name(pretrained: Location) -> str:
    """The registry entry for a Hugging Face folder or repo: of its architecture, the nearest in width."""
    for name, entry in example(f"{families.LLAMA}:SUPPORTED_LLM_MODELS").items():
        if (entry.repo_id or "").lower() == str(pretrained).lower() and not Path(pretrained).is_dir():
            return str(name)
    return architectures.published(pretrained).nearest_entry()


def _pretrained(source: Source, needed_for: str) -> Location:
    location: Location | None = source.pretrained or families.registry_entry(source.name).repo_id
    if location is None:
        raise LoweringError(f"{source.name} has no Hugging Face repo; give {needed_for}, or `pretrained`")
    return huggingface.folder_or_repo(location)


def check_source(source: Source, context: int) -> architectures.Published | None:
    """Check what needs no weights. Returns the Hugging Face model, if one is needed."""
    for what, file in (("params", source.params), ("checkpoint", source.checkpoint)):
        if file:
            existing(what, file)
    if source.params and source.checkpoint:
        return None
    model = architectures.published(_pretrained(source, "params and checkpoint"))
    model.require_fit(source.name, context)
    return model


def _params(source: Source, published: architectures.Published | None) -> Mapping[str, object]:
    if published and not source.params:
        return published.params
    return read_object("params", source.params or "")


def require_exported_from(source: Source, file: Path, constants: Mapping[str, object]) -> None:
    """Refuse a decoder's file whose constant methods describe a model of other sizes."""
    params = _params(source, check_source(source, 1))
    sizes = {"get_dim": "dim", "get_vocab_size": "vocab_size"}
    if not families.family(source.name).convolutions:
        sizes["get_n_layers"] = "n_layers"
    for constant, key in sizes.items():
        if key in params and constants.get(constant, params[key]) != params[key]:
            raise LoweringError(
                f"{file} holds another model: its {key} is {constants[constant]}, not {params[key]}; "
                "give the flags that it was exported with"
            )


def tokenizer_of(source: Source) -> Tokenizer:
    if source.tokenizer and not Path(source.tokenizer).is_dir():
        existing("tokenizer", source.tokenizer)
    return load_tokenizer(source.tokenizer or _pretrained(source, "a tokenizer"), source.name)


def encoders_of(source: Source) -> list[Encoder]:
    if not families.encoder_names(source.name):
        return []
    return load_encoders(source.name, _pretrained(source, "an encoder"), source.encoder)


def load(source: Source, shapes: Shapes, *, cache_bits: int, int64_tokens: bool) -> Model:
    published = check_source(source, shapes.context)
    progress.stage(f"loading {source.name}")
    params = _params(source, published)
    encoders = encoders_of(source)
    options: dict[str, object] = {"use_i64_token": int64_tokens, "kv_io_bit_width": cache_bits}
    options |= {families.MODALITIES[each.component].meta_token: each.token for each in encoders}
    if families.family(source.name).convolutions:
        hidden = families.registry_entry(source.name).output_hidden
        options |= {"embedding_input": bool(encoders), "output_hidden": hidden}
    plan = blueprint(source.name, params, shapes, **options)
    if source.checkpoint:
        state = weights.read_checkpoint(Path(source.checkpoint))
        decoder = load_decoder(plan, state, source.checkpoint, converted=True)
    else:
        assert published
        decoder = load_decoder(plan, renaming.read_weights(published), published.location, converted=False)
    if source.dtype == "fp16":
        weights.round_to_fp16(decoder)
    embedding = None
    if encoders:
        # The sizes that it is given shape only its example inputs, which go unused.
        wrapper = example(f"{families.LLAMA}.model.embedding:TokenEmbedding")
        embedding = wrapper(encoders[0].embedding or decoder.tok_embeddings, 1, 1, 1, 1, int64_tokens).eval()
    deployed = {name: plan.signature(length) for name, length in shapes.lengths.items()}
    token_type = torch.int64 if int64_tokens else torch.int32
    return Model(source, shapes, plan, decoder, deployed, encoders, embedding, token_type)
