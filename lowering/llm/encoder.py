"""Loads a multimodal model's encoders and, where transformers defines the model, its token embedding."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, cast

import torch
from torch import nn

from lowering.bundles import VISION_ENCODER
from lowering.errors import LoweringError
from lowering.llm import families, huggingface, lfm3_encoders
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
    pretrained: Location
    embedding: nn.Module | None
    """The model's token embedding, unless that is the decoder's own."""
    token: int
    """The id of the placeholder token that the encoder's outputs replace."""

    @property
    def inputs(self) -> tuple[torch.Tensor, ...]:
        return tuple(self.module.get_example_inputs())

    @property
    def capacity(self) -> int:
        """How many vectors the encoder gives."""
        return int(getattr(self.settings, "img_seq_len", 0) or self.settings.audio_seq_len)

    def length(self, given: torch.Tensor) -> int:
        """How many of those stand for this input. The rest are padding."""
        return self.capacity if self.component == VISION_ENCODER else self.settings.output_token_count(given)


def load_encoders(name: str, pretrained: Location, overrides: Mapping[str, int]) -> list[Encoder]:
    registered = {
        each: families.registry_entry(name).modality_encoders[each] for each in families.encoder_names(name)
    }
    settings = _settings(registered, overrides)
    return [
        (_static if each.loads_own_weights else _from_transformers)(name, component, pretrained, each)
        for component, each in settings.items()
    ]


def _static(name: str, component: str, pretrained: Location, settings: "MultiModalityConfig") -> Encoder:
    config, tensors = huggingface.read_config(pretrained), huggingface.read_tensors(pretrained)
    make = lfm3_encoders.vision if component == VISION_ENCODER else lfm3_encoders.audio
    try:
        with Skipping(RANDOM_FILLS):
            module = make(config, tensors, settings).eval()
    except (LookupError, RuntimeError, TypeError, ValueError) as error:
        raise _not_held(pretrained, name, " ".join(repr(error).split())[:200]) from error
    key = families.MODALITIES[component].meta_token
    token = config.get(key) or getattr(families.registry_entry(name), key)
    return Encoder(component, module, settings, pretrained, None, cast(int, token))


def _not_held(pretrained: Location, name: str, cause: object) -> LoweringError:
    return LoweringError(f"pretrained {pretrained} does not hold the encoder of {name}: {cause}")


def _from_transformers(
    name: str, component: str, pretrained: Location, settings: "MultiModalityConfig"
) -> Encoder:
    import transformers

    family, modality = families.family(name), families.MODALITIES[component]
    try:
        whole = getattr(transformers, modality.loader).from_pretrained(pretrained, **modality.loader_options)
    except (OSError, ValueError) as error:
        raise LoweringError(f"pretrained {pretrained} cannot be loaded: {first_line(error)}") from error
    try:
        with Skipping(RANDOM_FILLS):
            module = settings.create_encoder(whole.config).eval()
    except AttributeError as error:
        raise _not_held(pretrained, name, error) from error
    # Parts of it take the type that the config names, which is bfloat16 in published models.
    module.float()
    _fill(module, whole, added=family.added_modules, origin=pretrained)
    for path in family.record_outputs:
        module.get_submodule(path).register_forward_hook(_last_hidden_state)
    embedding = whole.get_input_embeddings().to(torch.float32)
    token = getattr(whole.config, modality.config_token)
    return Encoder(component, module, settings, pretrained, embedding, token)


def _last_hidden_state(_module: nn.Module, _inputs: object, output: object) -> object:
    return getattr(output, "last_hidden_state", output)


def _settings(
    registered: Mapping[str, type], overrides: Mapping[str, int]
) -> dict[str, "MultiModalityConfig"]:
    known = sorted(
        {key for each in registered.values() for key in dir(each) if type(getattr(each, key)) is int}
    )
    for key, value in overrides.items():
        if key not in known or key.startswith("_"):
            public = ", ".join(each for each in known if not each.startswith("_"))
            raise LoweringError(f"the encoder has no setting {key!r}; use one of {public}")
        if type(value) is not int or value < 1:
            raise LoweringError(f"the encoder's {key} is {value!r}; give a whole number from 1 up")
    return {
        component: type(each.__name__, (each,), {k: v for k, v in overrides.items() if hasattr(each, k)})()
        for component, each in registered.items()
    }


def _fill(module: nn.Module, whole: nn.Module, *, added: tuple[str, ...], origin: Location) -> None:
    # Whether the encoder sits in the model itself or in its base model depends on the class.
    state = {**getattr(whole, "base_model", whole).state_dict(), **whole.state_dict()}
    missing = module.load_state_dict(state, strict=False).missing_keys
    if missing := [key for key in missing if not set(added) & set(key.split("."))]:
        raise LoweringError(f"pretrained {origin} lacks the encoder's {some(missing)}; check the model name")
