"""ExecuTorch's model registry, and the facts about its models that it does not hold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lowering.bundles import AUDIO_ENCODER, VISION_ENCODER
from lowering.errors import LoweringError
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama import LlamaModel, LLMModelConfig

LLAMA = "qualcomm.oss_scripts.llama"


@dataclass(frozen=True)
class MediaPrompt:
    """The tokens that stand for an image or an audio clip in a prompt."""

    token: str
    """The placeholder in a conversation. It is repeated to the encoder's output length."""
    before: str = ""
    after: str = ""
    mark: tuple[str, str] | None = None
    """What goes round the token in a prompt whose chat template takes text alone. None: it takes a list."""


@dataclass(frozen=True, kw_only=True)
class Family:
    decoder: str | None = None
    """The decoder's class, where the registry does not name it."""
    config: str | None = None
    """The class that reads the params file, where it is not ModelArgs."""
    params: Mapping[str, object] = field(default_factory=dict)
    """Overrides of the params file."""
    offset_norms: bool = False
    """The checkpoint stores each norm's weight minus one."""
    needs_cpu_embedding: bool = False
    """An embedding table is larger than the HTP accepts."""
    template_repeats: str = ""
    """Text that both the chat template and the tokenizer would add."""
    turn: tuple[str, str] | None = None
    """What goes round each turn of a prompt, for a chat model that the registry gives no template."""
    media: Mapping[str, MediaPrompt] = field(default_factory=dict)
    """By encoder."""
    end_ids: tuple[int, int] | None = None
    """The tokens that begin and end a text, where the tokenizer's own are not those."""
    end_token: str | None = None
    """What a runner must take for both of those."""
    convolutions: bool = False
    """Some layers keep a state beside the K/V caches, which neither lookahead nor an evictor can rewind."""
    added_modules: tuple[str, ...] = ()
    """Modules that ExecuTorch adds to the encoder, and that therefore have no pretrained weights."""
    record_outputs: tuple[str, ...] = ()
    """Modules of the encoder that return a ModelOutput in transformers 5. ExecuTorch expects a tensor."""


_GEMMA = Family(offset_norms=True, params={"norm_type": "rmsnorm"}, template_repeats="<bos>")
_LLAMA3 = Family(turn=("<|start_header_id|>{role}<|end_header_id|>\n\n", "<|eot_id|>"))
_LFM3_MARK = ("<|vision_start|>", "<|vision_end|>")

FAMILIES = {
    "codegen2_1b": Family(end_ids=(1, 2)),
    "glm-1_5b": Family(end_token="<|user|>"),
    "llama3_2-1b_instruct": _LLAMA3,
    "llama3_2-3b_instruct": _LLAMA3,
    "gemma-2b": _GEMMA,
    "gemma2-2b": Family(offset_norms=True),
    "gemma3-1b": _GEMMA,
    "gemma4-e2b": Family(
        decoder="qualcomm.oss_scripts.gemma4.model_wrapper:Gemma4TextModelWrapper",
        config="models.gemma4.text_decoder.gemma4_config:Gemma4Config",
        needs_cpu_embedding=True,
        end_ids=(2, 1),
    ),
    "smolvlm_500m_instruct": Family(
        media={
            VISION_ENCODER: MediaPrompt(
                "<image>", "<fake_token_around_image><global-img>", "<fake_token_around_image>"
            )
        }
    ),
    "internvl3_1b": Family(media={VISION_ENCODER: MediaPrompt("<IMG_CONTEXT>", "<img>", "</img>")}),
    "granite_speech_3_3-2b": Family(
        media={AUDIO_ENCODER: MediaPrompt("<|audio|>", mark=("", ""))},
        added_modules=("identity",),
        record_outputs=("encoder",),
    ),
    "lfm3-1_7b": Family(convolutions=True),
    "lfm3-1_7b_base": Family(convolutions=True),
    "lfm3-2b_vl": Family(convolutions=True, media={VISION_ENCODER: MediaPrompt("<|image|>")}),
    "lfm3-2b_omni": Family(
        convolutions=True,
        media={
            VISION_ENCODER: MediaPrompt("<|image|>", mark=_LFM3_MARK),
            AUDIO_ENCODER: MediaPrompt("<|audio|>", mark=_LFM3_MARK),
        },
    ),
}


@dataclass(frozen=True)
class Modality:
    """The transformers class that loads one kind of encoder, and the names of its config attributes."""

    loader: str
    loader_options: Mapping[str, str]
    config_token: str
    meta_token: str
    files_key: str
    """Its key, where a conversation's "files" is an object."""


# In the order in which llama.py compiles them.
MODALITIES = {
    VISION_ENCODER: Modality(
        "AutoModel", {"attn_implementation": "eager"}, "image_token_id", "image_token_id", "image"
    ),
    AUDIO_ENCODER: Modality("AutoModelForSpeechSeq2Seq", {}, "audio_token_index", "audio_token_id", "audio"),
}


def family(name: str) -> Family:
    return FAMILIES.get(name, Family())


def registry_entry(name: str) -> "LLMModelConfig":
    entries = example(f"{LLAMA}:SUPPORTED_LLM_MODELS")
    if name not in entries:
        raise LoweringError(
            f"model {name!r} is not in ExecuTorch's registry; use one of {', '.join(entries)}"
        )
    return entries[name]


def decoder_class(name: str) -> "Callable[..., LlamaModel]":
    path = family(name).decoder
    variants = {} if path else example(f"{LLAMA}:LLM_VARIANT_ARCHS")
    found: Callable[..., LlamaModel] = variants.get(name) or example(path or f"{LLAMA}:LlamaModel")
    return found


def encoder_names(name: str) -> list[str]:
    """The components that a multimodal model's encoders become."""
    return [each for each in MODALITIES if each in registry_entry(name).modality_encoders]
