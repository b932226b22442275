"""ExecuTorch's model definitions in plain float, with none of either flow's transformations."""

import importlib
import json
from typing import Any

import torch

from harness.formats.fixture import Fixture
from harness.worker.models.registry import encoder_config, example

# Checkpoints of these models hold each norm's weight less one.
OFFSET_NORMS = ("gemma-2b", "gemma2-2b", "gemma3-1b")


def entry(name: str) -> Any:
    return example().SUPPORTED_LLM_MODELS[name]


def arguments(name: str, fixture: Fixture, context: int) -> Any:
    if name.startswith("gemma4"):
        configs = importlib.import_module("executorch.examples.models.gemma4.text_decoder.gemma4_config")
        config = configs.Gemma4Config.from_json(str(fixture.params))
    else:
        config = example("model.static_llama").ModelArgs(**json.loads(fixture.params.read_bytes()))
    vars(config).update(max_seq_len=context, max_context_len=context, max_batch_size=1, use_kv_cache=True)
    config.enable_r3 = entry(name).r3
    return config


def decoder(name: str, fixture: Fixture, context: int) -> Any:
    """A decoder that takes `context` tokens in one call. Its weights are not loaded."""
    kind = example().LLM_VARIANT_ARCHS.get(name, example("model.static_llama").LlamaModel)
    if name.startswith("gemma4"):
        wrapper = importlib.import_module("executorch.examples.qualcomm.oss_scripts.gemma4.model_wrapper")
        kind = wrapper.Gemma4TextModelWrapper
    return kind(arguments(name, fixture, context), ar_len=context).eval()


def checkpoint(fixture: Fixture) -> dict[str, torch.Tensor]:
    saved = torch.load(fixture.checkpoint, map_location="cpu", weights_only=True)
    return {key.removeprefix("_orig_mod."): value.float() for key, value in saved.get("model", saved).items()}


def pretrained_class(name: str) -> Any:
    import transformers

    speech = hasattr(entry(name), "audio_encoder")
    return transformers.AutoModelForSpeechSeq2Seq if speech else transformers.AutoModel


def encoder(name: str, fixture: Fixture, config: object) -> Any:
    """The image or audio encoder for a Hugging Face `config`. Its weights are not loaded."""
    registered = encoder_config(entry(name))
    return type("Resized", (registered,), fixture.encoder)().create_encoder(config).eval()


def regroup_rotary(weight: torch.Tensor, heads: int, rotary: int, *, interleave: bool) -> torch.Tensor:
    """Reorder each head's rows between rotary pairs side by side (Meta) and in two halves (Hugging Face)."""
    pair = (2, rotary // 2) if interleave else (rotary // 2, 2)
    rows = torch.arange(len(weight)).view(heads, -1, *pair).transpose(2, 3).flatten()
    return weight[rows]
