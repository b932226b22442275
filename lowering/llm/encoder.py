"""Loads the parts of a multimodal model that come from transformers: its encoder and token embedding."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

from lowering.errors import LoweringError
from lowering.llm import families
from lowering.llm.files import first_line, some
from lowering.llm.options import Location
from lowering.llm.weights import RANDOM_FILLS, Skipping

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.encoder.encoder_config import MultiModalityConfig


@dataclass(frozen=True)
class Encoder:
    component: str
    module: Any
    settings: "MultiModalityConfig"
    """The registry's encoder config: input size, recipe and shard count."""
    embedding: nn.Module
    """The model's token embedding."""
    token: int
    """The id of the placeholder token that the encoder's outputs replace."""

    @property
    def length(self) -> int:
        """The encoder's output length for one image or audio clip."""
        return int(getattr(self.settings, families.MODALITIES[self.component].length))


def load_encoder(name: str, component: str, pretrained: Location, overrides: Mapping[str, int]) -> Encoder:
    import transformers

    family, modality = families.family(name), families.MODALITIES[component]
    settings = _settings(families.registry_entry(name).modality_encoders[component], overrides)
    try:
        whole = getattr(transformers, modality.loader).from_pretrained(pretrained, **modality.loader_options)
    except (OSError, ValueError) as error:
        raise LoweringError(f"pretrained {pretrained} cannot be loaded: {first_line(error)}") from error
    try:
        with Skipping(RANDOM_FILLS):
            module = settings.create_encoder(whole.config).eval()
    except AttributeError as error:
        raise LoweringError(
            f"pretrained {pretrained} does not hold the encoder of {name}: {error}"
        ) from error
    # Parts of it take the type that the config names, which is bfloat16 in published models.
    module.float()
    _fill(module, whole, added=family.added_modules, origin=pretrained)
    for path in family.record_outputs:
        module.get_submodule(path).register_forward_hook(_last_hidden_state)
    embedding = whole.get_input_embeddings().to(torch.float32)
    return Encoder(component, module, settings, embedding, getattr(whole.config, modality.config_token))


def _last_hidden_state(_module: nn.Module, _inputs: object, output: object) -> object:
    return getattr(output, "last_hidden_state", output)


def _settings(registered: type, overrides: Mapping[str, int]) -> "MultiModalityConfig":
    known = [key for key in dir(registered) if type(getattr(registered, key)) is int and key[0] != "_"]
    for key, value in overrides.items():
        if key not in known:
            raise LoweringError(f"the encoder has no setting {key!r}; use one of {', '.join(known)}")
        if type(value) is not int or value < 1:
            raise LoweringError(f"the encoder's {key} is {value!r}; give a whole number from 1 up")
    return type(registered.__name__, (registered,), dict(overrides))()


def _fill(module: nn.Module, whole: nn.Module, *, added: tuple[str, ...], origin: Location) -> None:
    # Whether the encoder sits in the model itself or in its base model depends on the class.
    state = {**getattr(whole, "base_model", whole).state_dict(), **whole.state_dict()}
    missing = module.load_state_dict(state, strict=False).missing_keys
    if missing := [key for key in missing if not set(added) & set(key.split("."))]:
        raise LoweringError(f"pretrained {origin} lacks the encoder's {some(missing)}; check the model name")
