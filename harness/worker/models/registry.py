"""ExecuTorch's LLM example, as far as it outlives llama.py: the registry and the model definitions."""

import functools
import importlib
import json
from types import ModuleType
from typing import Any

from harness.formats.fixture import Fixture
from lowering import placeholders


def example(name: str = "") -> ModuleType:
    placeholders.install()
    return importlib.import_module(f"executorch.examples.qualcomm.oss_scripts.llama.{name}".rstrip("."))


def encoder_config(entry: object) -> Any:
    return getattr(entry, "vision_encoder", None) or getattr(entry, "audio_encoder", None)


def localize_encoders(entry: Any, fixture: Fixture) -> list[str]:
    """Give the registry's encoders the fixture's sizes and, if they load their own weights, its folder."""
    done = []
    for config in entry.modality_encoders.values():
        for name, value in fixture.encoder.items():
            if hasattr(config, name):
                setattr(config, name, value)
                done.append(f"the encoder's {name} is {value}")
        config.repo_id = str(fixture.pretrained)
    if encoder_config(entry).loads_own_weights:
        vars(importlib.import_module("huggingface_hub"))["snapshot_download"] = lambda folder, **_: folder
        for key, token in json.loads((fixture.pretrained / "config.json").read_bytes()).items():
            if key.endswith("_token_id"):
                setattr(entry, key, token)
                done.append(f"the registry entry's {key} is {token}")
    return done


def read_long_rope() -> None:
    """The decoder's class takes Phi's LongRoPE factors in its config, and makes its tables without them."""
    models = example("model.static_llama")
    build, tables = models.LlamaModel.__init__, models.hf_precompute_freqs_cis

    def with_factors(self: object, config: Any, *args: object, **kwargs: object) -> None:
        vars(models)["hf_precompute_freqs_cis"] = functools.partial(
            tables,
            short_factor=config.rope_scaling_short_factor,
            long_factor=config.rope_scaling_long_factor,
            original_max_pos=config.original_max_position_embeddings,
            max_position_embeddings=config.max_position_embeddings,
            attention_factor=config.rope_scaling_attention_factor,
        )
        build(self, config, *args, **kwargs)

    models.LlamaModel.__init__ = with_factors


def fit_speech_encoder() -> None:
    """The encoder's definition was written for transformers 4, whose keys and results had another form."""
    wrapper = example("model.audio_encoder").GraniteSpeechCTCEncoderWrapper
    load = wrapper.load_state_dict
    wrapper.load_state_dict = lambda self, weights, **options: load(
        self, {key.removeprefix("model."): value for key, value in weights.items()}, **options
    )
    wrapper.forward = lambda self, hidden_states: self.projector(
        self.encoder(hidden_states).last_hidden_state
    )


def placeholders_in_use() -> list[str]:
    return placeholders.installed()
