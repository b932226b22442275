"""LFM3's encoders from any folder. ExecuTorch's own wrappers read one unsharded file from the hub."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from lowering.llm.weights import Weights
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.encoder.encoder_config import MultiModalityConfig

_LFM3 = "qualcomm.oss_scripts.lfm3"


class _Static(nn.Module):
    def __init__(self, encoder: nn.Module, weights: Weights, shape: tuple[int, ...]) -> None:
        super().__init__()
        self.encoder, self._shape = encoder, shape
        encoder.load_state_dict(weights)

    def get_example_inputs(self) -> tuple[torch.Tensor]:
        return (torch.zeros(self._shape),)

    def get_metadata(self) -> dict[str, int]:
        return {"get_n_layers": len(self.encoder.layers)}  # type: ignore[arg-type]


class _Audio(_Static):
    def forward(self, features: torch.Tensor) -> torch.Tensor:
        vectors: torch.Tensor = self.encoder(features)
        return vectors


class _Vision(_Static):
    def forward(self, pixel_values: torch.Tensor) -> torch.Tensor:
        # A runner gives an image four axes, and takes its vectors with three.
        vectors: torch.Tensor = self.encoder(pixel_values[0, 0])
        return vectors.unsqueeze(0)


def vision(config: Mapping[str, Any], tensors: Weights, settings: "MultiModalityConfig") -> nn.Module:
    tower, side = config["vision_config"], settings.img_resized_h
    if side != settings.img_resized_w:
        raise ValueError("its images are square")
    head, patches = tower["hidden_size"] // tower["num_attention_heads"], side // tower["patch_size"]
    encoder = example(f"{_LFM3}.vision:StaticVisionEncoder")(
        tower,
        config["text_config"]["hidden_size"],
        config["projector_hidden_size"],
        config.get("downsample_factor", tower["spatial_merge_size"]),
        *example(f"{_LFM3}.preprocess:vision_rope")(side, head, tower["rope_parameters"]["rope_theta"]),
        patches,
        patches,
    )
    weights = example(f"{_LFM3}.vision:vision_state_dict")(tensors)
    return _Vision(encoder, weights, (1, 1, patches**2, encoder.patchifier.in_features))


def audio(config: Mapping[str, Any], tensors: Weights, settings: "MultiModalityConfig") -> nn.Module:
    tower, weights = config["audio_encoder_config"], example(f"{_LFM3}.audio:audio_state_dict")(tensors)
    inner = len(weights["layers.0.feed_forward.w1.weight"])
    encoder = example(f"{_LFM3}.audio:StaticAudioEncoder")(
        tower, config["text_config"]["hidden_size"], settings.max_frames, inner
    )
    # The last row marks the frames that hold sound.
    return _Audio(encoder, weights, (1, tower["num_mel_bins"] + 1, settings.max_frames))
