"""Which Hugging Face architectures the registry has, and each one's config as ExecuTorch's params.

A setting that ExecuTorch's decoder cannot compute is refused, since ignoring it would give another model.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lowering.errors import LoweringError
from lowering.llm import huggingface
from lowering.llm.options import Location

if TYPE_CHECKING:
    from transformers import PreTrainedConfig

Params = dict[str, object]

_ACTIVATIONS = {"silu": "silu", "swish": "silu", "gelu": "gelu", "gelu_pytorch_tanh": "gelu_approx"}
_ACTIVATIONS["gelu_new"] = "gelu_approx"
# The only form of Llama 3's scaled rotary embedding that the decoder computes.
_LLAMA3_ROPE = {"low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 8192}
_FULL, _SLIDING = "full_attention", "sliding_attention"
_HF_ROPE = {"use_hf_rope": True}
_QK_NORM = {"use_qk_norm": True, "qk_norm_before_rope": True}


class _UnsupportedError(Exception):
    pass


def _require(config: "PreTrainedConfig", **values: object) -> None:
    for key, wanted in values.items():
        if (found := getattr(config, key, None) or wanted) != wanted:
            raise _UnsupportedError(f"{key}={found!r}")


def _activation(name: str) -> str:
    if name not in _ACTIVATIONS:
        raise _UnsupportedError(f"the activation {name!r}")
    return _ACTIVATIONS[name]


def _theta(rope: Mapping[str, float], kind: str = "default") -> float:
    # Dynamic scaling begins past the trained length, which `require_fit` holds the context to.
    if str(rope.get("rope_type", "default")).replace("dynamic", "default") != kind:
        raise _UnsupportedError(f"a rotary embedding scaled as {dict(rope)}")
    return rope["rope_theta"]


def _geometry(config: "PreTrainedConfig") -> Params:
    _require(config, mlp_bias=False, use_bidirectional_attention=False)
    return {
        "dim": config.hidden_size,
        "hidden_dim": config.intermediate_size,
        "n_layers": config.num_hidden_layers,
        "n_heads": config.num_attention_heads,
        "n_kv_heads": config.num_key_value_heads,
        "head_dim": getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads,
        "norm_eps": config.rms_norm_eps,
        "vocab_size": config.vocab_size,
        "act_fn": _activation(
            getattr(config, "hidden_activation", "") or getattr(config, "hidden_act", "silu")
        ),
    }


def _llama(config: "PreTrainedConfig") -> Params:
    _require(config, attention_bias=False)
    rope = config.rope_parameters
    if rope.get("rope_type") == "llama3" and all(rope.get(key) == _LLAMA3_ROPE[key] for key in _LLAMA3_ROPE):
        scaled = {"use_scaled_rope": True, "rope_scale_factor": rope["factor"]}
        return _geometry(config) | {"rope_theta": rope["rope_theta"]} | scaled
    return _geometry(config) | {"rope_theta": _theta(rope)}


def _plain(config: "PreTrainedConfig") -> Params:
    return _geometry(config) | _HF_ROPE | {"rope_theta": _theta(config.rope_parameters)}


def _qwen2(config: "PreTrainedConfig") -> Params:
    return _plain(config) | {"attention_qkv_bias": True}


def _qwen3(config: "PreTrainedConfig") -> Params:
    _require(config, attention_bias=False)
    return _plain(config) | _QK_NORM


def _granite(config: "PreTrainedConfig") -> Params:
    return _llama(config) | {
        "attention_multiplier": config.attention_multiplier,
        "embedding_scale_factor": config.embedding_multiplier,
        "residual_multiplier": config.residual_multiplier,
        "logits_scaling": config.logits_scaling,
    }


def _smollm3(config: "PreTrainedConfig") -> Params:
    rotates = [bool(each) for each in config.no_rope_layers[: config.num_hidden_layers]]
    interval = rotates.index(False) + 1 if not all(rotates) else len(rotates) + 1
    if rotates != [(layer + 1) % interval != 0 for layer in range(len(rotates))]:
        raise _UnsupportedError(f"no_rope_layers={config.no_rope_layers}, which has no fixed interval")
    return _llama(config) | {"no_rope_layer_interval": interval}


def _glm(config: "PreTrainedConfig") -> Params:
    return _plain(config) | {
        "model_architecture": "GlmForCausalLM",
        "attention_qkv_bias": config.attention_bias,
        "partial_rotary_factor": config.rope_parameters.get("partial_rotary_factor", 1.0),
    }


def _phi3(config: "PreTrainedConfig") -> Params:
    rope = config.rope_parameters
    params = _geometry(config) | _HF_ROPE | {"partial_rotary_factor": rope.get("partial_rotary_factor", 1.0)}
    if rope.get("rope_type") != "longrope":
        return params | {"rope_theta": _theta(rope)}
    original = rope.get("original_max_position_embeddings") or config.original_max_position_embeddings
    return params | {
        "rope_theta": rope["rope_theta"],
        "rope_scaling_short_factor": rope["short_factor"],
        "rope_scaling_long_factor": rope["long_factor"],
        "rope_scaling_attention_factor": rope.get("attention_factor"),
        "original_max_position_embeddings": original,
        "max_position_embeddings": original * (rope.get("factor") or 0) or config.max_position_embeddings,
    }


def _codegen(config: "PreTrainedConfig") -> Params:
    if (config.n_inner or 4 * config.n_embd) != 4 * config.n_embd:
        raise _UnsupportedError(f"n_inner={config.n_inner}")
    if not _activation(config.activation_function).startswith("gelu"):
        raise _UnsupportedError(f"the activation {config.activation_function!r}")
    return _HF_ROPE | {
        "dim": config.n_embd,
        "hidden_dim": 4 * config.n_embd,
        "n_layers": config.n_layer,
        "n_heads": config.n_head,
        "norm_eps": config.layer_norm_epsilon,
        "vocab_size": config.vocab_size,
        "model_architecture": "CodeGenModel",
        "partial_rotary_factor": config.rotary_dim / (config.n_embd // config.n_head),
        "use_ffn_norm": False,
        "norm_type": "layernorm",
        "output_bias": True,
    }


def _gemma(config: "PreTrainedConfig") -> Params:
    _require(config, attention_bias=False)
    return _plain(config) | {"embedding_scale_factor": config.hidden_size**0.5}


def _windowed(config: "PreTrainedConfig", full: float, local: float) -> Params:
    _require(config, attention_bias=False)
    scalar = config.query_pre_attn_scalar
    return _geometry(config) | {
        **_HF_ROPE,
        "embedding_scale_factor": config.hidden_size**0.5,
        "post_attention_norm": True,
        "post_ffn_norm": True,
        "rope_theta": full,
        "local_rope_theta": local,
        "layer_types": config.layer_types,
        "sliding_window": config.sliding_window,
        "final_logit_softcapping": config.final_logit_softcapping,
        "attention_multiplier": None if scalar == config.head_dim else scalar**-0.5,
    }


def _gemma2(config: "PreTrainedConfig") -> Params:
    return _windowed(config, *[_theta(config.rope_parameters)] * 2)


def _gemma3(config: "PreTrainedConfig") -> Params:
    rope = config.rope_parameters
    return _windowed(config, _theta(rope[_FULL]), _theta(rope[_SLIDING])) | _QK_NORM


def _gemma4(config: "PreTrainedConfig") -> Params:
    _require(config, attention_bias=False, attention_k_eq_v=False, enable_moe_block=False)
    _require(config, hidden_activation="gelu_pytorch_tanh")
    rope, layers = config.rope_parameters, config.per_layer_config
    same = (
        "hidden_size intermediate_size use_double_wide_mlp num_hidden_layers num_attention_heads vocab_size "
        "num_key_value_heads vocab_size_per_layer_input hidden_size_per_layer_input rms_norm_eps layer_types "
        "sliding_window final_logit_softcapping num_kv_shared_layers"
    )
    return {key: getattr(config, key) for key in same.split()} | {
        "head_dim": layers[config.layer_types.index(_SLIDING)].head_dim,
        "global_head_dim": layers[config.layer_types.index(_FULL)].head_dim,
        "rope_theta": _theta(rope[_FULL], "proportional"),
        "partial_rotary_factor": rope[_FULL].get("partial_rotary_factor", 1.0),
        "rope_local_base_freq": _theta(rope[_SLIDING]),
    }


def _lfm3(config: "PreTrainedConfig") -> Params:
    _require(config, attention_bias=False, conv_bias=False)
    rope = config.rope_parameters
    share = rope[_FULL].get("partial_rotary_factor", 1.0)
    # LFM3 spaces its frequencies over the whole head, and the decoder over the part that rotates.
    full = {"rope_theta": _theta(rope[_FULL], "proportional") ** share, "partial_rotary_factor": share}
    return _geometry(config) | {
        **_HF_ROPE,
        **_QK_NORM,
        "headwise_attn_output_gate": config.use_attention_gate,
        "post_attention_norm": config.use_sandwich_norm,
        "post_ffn_norm": config.use_sandwich_norm,
        "conv_L_cache": config.conv_L_cache,
        "layer_types": config.layer_types,
        "sliding_window": config.sliding_window,
        "rope_parameters": {_FULL: full, _SLIDING: {"rope_theta": _theta(rope[_SLIDING])}},
    }


_PARAMS: dict[str, Callable[["PreTrainedConfig"], Params]] = {
    "codegen": _codegen,
    "gemma": _gemma,
    "gemma2": _gemma2,
    "gemma3_text": _gemma3,
    "gemma4_text": _gemma4,
    "glm": _glm,
    "granite": _granite,
    "lfm3": _lfm3,
    "llama": _llama,
    "phi3": _phi3,
    "qwen2": _qwen2,
    "qwen3": _qwen3,
    "smollm3": _smollm3,
}


@dataclass(frozen=True)
class Architecture:
    text: str
    """The model type of its language model."""
    entries: Mapping[str, int]
    """The registry entries that can load it, each with its model's width."""


_LLAMAS = {"smollm2_135m": 576, "llama3_2-1b_instruct": 2048, "llama3_2-3b_instruct": 3072}
ARCHITECTURES = {
    "codegen": Architecture("codegen", {"codegen2_1b": 2048}),
    "gemma": Architecture("gemma", {"gemma-2b": 2048}),
    "gemma2": Architecture("gemma2", {"gemma2-2b": 2304}),
    "gemma3_text": Architecture("gemma3_text", {"gemma3-1b": 1152}),
    "gemma4": Architecture("gemma4_text", {"gemma4-e2b": 1536}),
    "gemma4_text": Architecture("gemma4_text", {"gemma4-e2b": 1536}),
    "glm": Architecture("glm", {"glm-1_5b": 2048}),
    "granite": Architecture("granite", {"granite_3_3-2b_instruct": 2048}),
    "granite_speech": Architecture("granite", {"granite_speech_3_3-2b": 2048}),
    "idefics3": Architecture("llama", {"smolvlm_500m_instruct": 960}),
    "internvl": Architecture("qwen2", {"internvl3_1b": 896}),
    "lfm3": Architecture("lfm3", {"lfm3-1_7b": 2048, "lfm3-1_7b_base": 2048}),
    "lfm3_omni": Architecture("lfm3", {"lfm3-2b_omni": 2048}),
    "lfm3_vl": Architecture("lfm3", {"lfm3-2b_vl": 2048}),
    "llama": Architecture("llama", _LLAMAS | {"stories110m": 768, "stories260k": 64}),
    "phi3": Architecture("phi3", {"phi_4_mini": 3072}),
    "qwen2": Architecture("qwen2", {"qwen2_5-0_5b": 896, "qwen2_5-1_5b": 1536}),
    "qwen3": Architecture("qwen3", {"qwen3-0_6b": 1024, "qwen3-1_7b": 2048}),
    "smollm3": Architecture("smollm3", {"smollm3-3b": 2048}),
}


@dataclass(frozen=True)
class Published:
    """A Hugging Face model whose architecture the registry has."""

    location: Location
    kind: str
    whole: Mapping[str, object]
    """The content of config.json."""
    config: "PreTrainedConfig"
    """That of the language model, with transformers' defaults."""
    params: Params

    @property
    def architecture(self) -> Architecture:
        return ARCHITECTURES[self.kind]

    def nearest_entry(self) -> str:
        entries = self.architecture.entries
        if self.kind == "llama":
            # The recipes of the story models are for toys, and SmolLM2's R3 needs a power of two.
            head = self.config.head_dim
            plain = ["stories110m"] if head & (head - 1) else ["smollm2_135m"]
            names = (
                [name for name in entries if "llama3" in name] if "use_scaled_rope" in self.params else plain
            )
            entries = {name: entries[name] for name in names}
        return min(entries, key=lambda name: abs(entries[name] - self.config.hidden_size))

    def require_fit(self, name: str, context: int) -> None:
        if name not in (entries := self.architecture.entries):
            raise LoweringError(
                f"{self.location} holds a {self.kind!r} model, which {name} is not; "
                f"use {' or '.join(entries)}"
            )
        dynamic = "dynamic" in str(getattr(self.config, "rope_parameters", ""))
        if dynamic and context > (trained := self.config.max_position_embeddings):
            raise LoweringError(
                f"{self.location} rescales its rotary tables past {trained}; lower the context"
            )
        window = getattr(self.config, "sliding_window", None) or context
        slides = _SLIDING in (getattr(self.config, "layer_types", None) or [_SLIDING])
        if slides and window < context and "sliding_window" not in self.params:
            raise LoweringError(
                f"{self.location} has a sliding window of {window}, and ExecuTorch's {name} has none; "
                f"lower the context to {window}"
            )


def published(location: Location) -> Published:
    """Reads config.json alone, so an unknown model is refused before its weights are downloaded."""
    whole = huggingface.read_config(location)
    # transformers has no class for LFM3-Omni, so it is known by its parts.
    kind = (
        "lfm3_omni" if {"audio_encoder_config", "vision_config"} <= whole.keys() else whole.get("model_type")
    )
    if not isinstance(kind, str) or kind not in ARCHITECTURES:
        raise LoweringError(
            f"{location} holds a {whole.get('model_type')!r} model, and ExecuTorch's registry has none; "
            f"it has {', '.join(ARCHITECTURES)}"
        )
    if whole.get("quantization_config"):
        raise LoweringError(f"{location} is quantized already; use the model's float weights")
    from transformers import AutoConfig

    text = ARCHITECTURES[kind].text
    try:
        language = whole.get("text_config", whole)
        config = AutoConfig.for_model(**{"model_type": text} | dict(language))  # type: ignore[call-overload]
        _require(config, model_type=text)
        params = {key: value for key, value in _PARAMS[text](config).items() if value is not None}
    except _UnsupportedError as error:
        raise LoweringError(f"{location} has {error}, which ExecuTorch's decoder does not compute") from None
    except Exception as error:
        cause = " ".join(str(error).split())[:200]
        raise LoweringError(f"the config of {location} is not a {text}'s: {cause}") from error
    return Published(location, kind, whole, config, params)
