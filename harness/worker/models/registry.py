"""ExecuTorch's LLM example, as far as it outlives llama.py: the registry and the model definitions."""

import importlib
from types import ModuleType
from typing import Any

from lowering import placeholders


def example(name: str = "") -> ModuleType:
    placeholders.install()
    return importlib.import_module(f"executorch.examples.qualcomm.oss_scripts.llama.{name}".rstrip("."))


def encoder_config(entry: object) -> Any:
    return getattr(entry, "vision_encoder", None) or getattr(entry, "audio_encoder", None)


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
