"""Weights and inputs from seeds. They are built from integers, so that every CPU makes the same ones."""

import json
import zlib
from importlib import import_module

import numpy as np
import torch
from numpy.typing import NDArray

from harness.formats.cases.export import Model
from harness.formats.errors import UsageError
from harness.formats.fixture import Fixture
from harness.formats.miniatures import ENCODERS, MINIATURES, VOCABULARY, geometry
from harness.worker.models import network, text

# Layers that write to the residual stream are damped, as in a trained model. Otherwise quantization noise
# swamps the logits, and a comparison with the float model says little.
_RESIDUAL = (".wo.", ".w2.", "down_proj", "fc_out", "to_out", "down_conv", "post_")
_LFM3 = "executorch.examples.qualcomm.oss_scripts.lfm3"


def noise(label: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    """Uniform in [-1, 1), and decided by `label` alone."""
    words = np.random.PCG64(zlib.crc32(label.encode())).random_raw(int(np.prod(shape)))
    return np.asarray((words >> 48) / 32768 - 1, np.float32).reshape(shape)


def write(model: Model, fixture: Fixture) -> None:
    if model.name not in MINIATURES:
        raise UsageError(f"there is no miniature of {model.name!r}; choose from {', '.join(MINIATURES)}")
    params = geometry(model.name, model.layers, model.params)
    fixture.params.write_text(json.dumps(params, indent=1))
    text.write_tokenizer(model.name, fixture.folder / "tokenizer.model", fixture.pretrained)
    weights = _weights(network.decoder(model.name, fixture, context=2))
    scale = params.get("embedding_scale_factor", 1.0)
    for key in weights:
        if key == "tok_embeddings.weight":
            weights[key] /= scale
        elif "norm" in key and model.name in network.OFFSET_NORMS:
            weights[key] -= 1
    torch.save(weights, fixture.checkpoint)
    if model.name.startswith("lfm3") and model.name in ENCODERS:
        _write_lfm3_encoders(model.name, fixture, params["dim"])
    elif model.name in ENCODERS:
        _write_multimodal(model.name, fixture, params["dim"], scale)


def _weights(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {
        key: torch.from_numpy(_weight(key, tuple(like.shape))) if like.is_floating_point() else like
        for key, like in module.state_dict().items()
    }


def _weight(key: str, shape: tuple[int, ...]) -> NDArray[np.float32]:
    values = noise(key, shape).astype(np.float64)
    gain = 0.4 if any(part in key for part in _RESIDUAL) else 1.0
    if key.endswith(("bias", "running_mean")):
        values = values / 8
    elif len(shape) <= 1:
        values = (1 + values / 8) * gain
    elif "embed_tokens" not in key and "tok_embeddings" not in key:
        values = values * float(gain * (3 / np.prod(shape[1:])) ** 0.5)
    return np.asarray(values, np.float32)


def _write_multimodal(name: str, fixture: Fixture, width: int, embedding_scale: float) -> None:
    from transformers import AutoConfig

    settings, overrides = ENCODERS[name]
    (fixture.folder / "encoder.json").write_text(json.dumps(overrides))
    [slot] = text.encode(fixture.tokenizer, text.MEDIA_TOKENS[name][0])
    slot_key = "audio_token_index" if "n_bins" in overrides else "image_token_id"
    # Only the embedding of this text model is read; the decoder's weights are in the checkpoint.
    language = {
        "hidden_size": width,
        "vocab_size": VOCABULARY,
        "num_hidden_layers": 0,
        "num_attention_heads": 1,
    }
    config = AutoConfig.for_model(**settings, **{slot_key: slot}, text_config=language)
    whole = network.pretrained_class(name).from_config(config)
    whole.load_state_dict(_weights(whole))
    embedding = whole.get_input_embeddings().weight
    embedding.data = torch.from_numpy(noise("embedding", tuple(embedding.shape)) / embedding_scale)
    whole.save_pretrained(fixture.pretrained)


def _write_lfm3_encoders(name: str, fixture: Fixture, width: int) -> None:
    """transformers has no class for LFM3-Omni, so ExecuTorch's modules give the weights' names and shapes."""
    from safetensors.torch import save_file

    settings, overrides = ENCODERS[name]
    (fixture.folder / "encoder.json").write_text(json.dumps(overrides))
    marks = zip(("image_token_id", "audio_token_id"), text.MEDIA_TOKENS[name], strict=False)
    slots = {key: text.encode(fixture.tokenizer, mark)[0] for key, mark in marks}
    config = settings | slots | {"text_config": {"hidden_size": width}}
    vision, audio = (import_module(f"{_LFM3}.{kind}") for kind in ("vision", "audio"))
    unused = torch.zeros(4, 1)
    sizes = width, settings["projector_hidden_size"], settings["downsample_factor"]
    tower = vision.StaticVisionEncoder(settings["vision_config"], *sizes, unused, unused, 2, 2)
    weights = _published(tower, "vision_tower.", "multi_modal_projector.")
    if listener := settings.get("audio_encoder_config"):
        module = audio.StaticAudioEncoder(listener, width, 8, listener["hidden_size"])
        for key, weight in _published(module, "audio_encoder.lfm.", "audio_projector.").items():
            key = key.replace("lfm.downsample", "downsample")
            is_kernel = key.endswith("conv_weight")
            weights[key.replace("conv_weight", "conv.weight")] = (
                weight.T[:, None].contiguous() if is_kernel else weight
            )
    (fixture.pretrained / "config.json").write_text(json.dumps(config, indent=1))
    save_file(weights, fixture.pretrained / "model.safetensors")


def _published(module: torch.nn.Module, body: str, projector: str) -> dict[str, torch.Tensor]:
    return {
        f"model.{projector}{key[5:]}" if key.startswith("proj_") else f"model.{body}{key}": weight
        for key, weight in _weights(module).items()
    }
