"""ExecuTorch's model definitions in plain float, with none of either flow's transformations."""

import importlib
import json
from typing import Any

import torch

from harness.formats.fixture import Fixture
from harness.worker.models.registry import encoder_config, example, fit_speech_encoder, localize_encoders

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
    io = {"embedding_input": bool(entry(name).modality_encoders), "output_hidden": entry(name).output_hidden}
    return kind(arguments(name, fixture, context), ar_len=context, **io).eval()


def checkpoint(fixture: Fixture) -> dict[str, torch.Tensor]:
    saved = torch.load(fixture.checkpoint, map_location="cpu", weights_only=True)
    return {key.removeprefix("_orig_mod."): value.float() for key, value in saved.get("model", saved).items()}


def pretrained_class(name: str) -> Any:
    import transformers

    speech = hasattr(entry(name), "audio_encoder")
    return transformers.AutoModelForSpeechSeq2Seq if speech else transformers.AutoModel


def encoders(name: str, fixture: Fixture) -> tuple[dict[str, Any], Any]:
    """Each encoder by its component, with its weights, and the token embedding if transformers has that."""
    localize_encoders(type(entry(name)), fixture)
    configs = dict(sorted(entry(name).modality_encoders.items(), reverse=True))
    if encoder_config(entry(name)).loads_own_weights:
        return {
            component: config().create_encoder(None).eval() for component, config in configs.items()
        }, None
    whole = pretrained_class(name).from_pretrained(fixture.pretrained, attn_implementation="eager").float()
    fit_speech_encoder()
    made = {component: config().create_encoder(whole.config).eval() for component, config in configs.items()}
    for encoder in made.values():
        encoder.load_state_dict(whole.state_dict(), strict=False)
    return made, whole.get_input_embeddings()


def regroup_rotary(weight: torch.Tensor, heads: int, rotary: int, *, interleave: bool) -> torch.Tensor:
    """Reorder each head's rows between rotary pairs side by side (Meta) and in two halves (Hugging Face)."""
    pair = (2, rotary // 2) if interleave else (rotary // 2, 2)
    rows = torch.arange(len(weight)).view(heads, -1, *pair).transpose(2, 3).flatten()
    return weight[rows]
