"""A small geometry for each model in ExecuTorch's registry.

Each keeps its model's architectural switches, and has at least one layer for each of its shards. Widths
are multiples of 64, the largest quantization block. The head size differs from every sequence length in
use, because both flows recognise K/V tensors by shape.
"""

from typing import Any

VOCABULARY = 512
_SMALL = {"dim": 128, "hidden_dim": 192, "n_heads": 2, "n_kv_heads": 1, "head_dim": 64, "n_layers": 2}
_LLAMA3 = _SMALL | {"rope_theta": 500000.0, "use_scaled_rope": True}
_HF_ROPE = _SMALL | {"use_hf_rope": True}
_QWEN2 = _HF_ROPE | {"norm_eps": 1e-6, "rope_theta": 1e6, "attention_qkv_bias": True}
_QWEN3 = _QWEN2 | {"attention_qkv_bias": False, "use_qk_norm": True, "qk_norm_before_rope": True}
_GEMMA = _HF_ROPE | {"norm_type": "gemma3", "norm_eps": 1e-6, "embedding_scale_factor": 128**0.5}
_WINDOWED = _GEMMA | {
    "act_fn": "gelu_approx",
    "post_attention_norm": True,
    "post_ffn_norm": True,
    "local_rope_theta": 10000.0,
    "sliding_window": 24,
}
_GRANITE = _SMALL | {
    "attention_multiplier": 1 / 64,
    "embedding_scale_factor": 12.0,
    "residual_multiplier": 0.22,
    "logits_scaling": 8.0,
    "rope_theta": 1e7,
}
_LFM3 = _QWEN3 | {
    "n_layers": 3,
    "layer_types": ["conv", "full_attention", "sliding_attention"],
    "conv_L_cache": 7,
    "sliding_window": 24,
    "headwise_attn_output_gate": True,
    "post_attention_norm": True,
    "post_ffn_norm": True,
    "rope_parameters": {
        "full_attention": {"rope_theta": 1000.0, "partial_rotary_factor": 0.5},
        "sliding_attention": {"rope_theta": 10000.0},
    },
}

_DECODERS: dict[str, dict[str, Any]] = {
    "stories260k": {"dim": 64, "n_layers": 5, "n_heads": 8, "n_kv_heads": 4, "multiple_of": 4},
    "stories110m": _SMALL | {"n_kv_heads": 2},
    "llama3_2-1b_instruct": _LLAMA3,
    "llama3_2-3b_instruct": _LLAMA3 | {"n_layers": 3},
    "codegen2_1b": _HF_ROPE
    | {
        "hidden_dim": 512,
        "n_kv_heads": 2,
        "model_architecture": "CodeGenModel",
        "partial_rotary_factor": 0.5,
        "use_ffn_norm": False,
        "norm_type": "layernorm",
        "output_bias": True,
    },
    "gemma-2b": _GEMMA | {"n_layers": 4, "act_fn": "gelu"},
    "gemma2-2b": _WINDOWED | {"n_layers": 4, "attn_logit_softcapping": 50.0, "final_logit_softcapping": 30.0},
    "gemma3-1b": _WINDOWED | {"rope_theta": 1e6, "use_qk_norm": True, "qk_norm_before_rope": True},
    "gemma4-e2b": {
        "hidden_size": 128,
        "intermediate_size": 192,
        "num_hidden_layers": 4,
        "num_kv_shared_layers": 2,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "head_dim": 96,
        "global_head_dim": 192,
        "hidden_size_per_layer_input": 64,
        "vocab_size_per_layer_input": VOCABULARY,
        "sliding_window": 24,
    },
    "glm-1_5b": _HF_ROPE | {"model_architecture": "GlmForCausalLM"},
    "granite_3_3-2b_instruct": _GRANITE,
    "granite_speech_3_3-2b": _GRANITE | {"n_layers": 4},
    **dict.fromkeys(("lfm3-1_7b", "lfm3-1_7b_base", "lfm3-2b_vl", "lfm3-2b_omni"), _LFM3),
    "phi_4_mini": _HF_ROPE | {"n_layers": 8, "partial_rotary_factor": 0.75},
    "qwen2_5-0_5b": _QWEN2,
    "qwen2_5-1_5b": _QWEN2,
    "qwen3-0_6b": _QWEN3,
    "qwen3-1_7b": _QWEN3,
    "smollm2_135m": _SMALL | {"rope_theta": 1e5},
    "smollm3-3b": _SMALL | {"n_layers": 4, "norm_eps": 1e-6, "rope_theta": 5e6, "no_rope_layer_interval": 4},
    "internvl3_1b": _QWEN2,
    "smolvlm_500m_instruct": _SMALL | {"rope_theta": 1e5},
}
MINIATURES = tuple(_DECODERS)


def geometry(name: str, layers: int | None, overrides: dict[str, Any]) -> dict[str, Any]:
    """The content of a miniature's params.json."""
    params = {"vocab_size": VOCABULARY} | _DECODERS[name] | overrides
    depth = "n_layers" if "n_layers" in params else "num_hidden_layers"
    params[depth] = layers or params[depth]
    if "sliding_window" in params:
        kinds = ("sliding_attention", "full_attention")
        params.setdefault("layer_types", [kinds[layer % 2] for layer in range(params[depth])])
    return params


_TRANSFORMER = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2}
_IMAGE = {"img_resized_h": 32, "img_resized_w": 32, "img_seq_len": 4}
_VISION = {"vision_config": _TRANSFORMER | {"image_size": 32, "patch_size": 8}}
_IDEFICS = {"scale_factor": 2, "pad_token_id": 0, **_VISION}
_SPEECH = {"input_dim": 16, "num_layers": 8, "hidden_dim": 32, "num_heads": 2, "dim_head": 16}
_SPEECH |= {"output_dim": 12, "context_size": 10, "max_pos_emb": 16, "conv_kernel_size": 3}
_PROJECTOR = {"model_type": "blip_2_qformer", "encoder_hidden_size": 32, "cross_attention_frequency": 1}
_AUDIO = {"has_lora_adapter": False, "encoder_config": _SPEECH, "projector_config": _TRANSFORMER | _PROJECTOR}
# QNN computes fp16 RMSNorm wrongly over heads of fewer than 64 values.
_STACK: dict[str, Any] = {
    "hidden_size": 128,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "norm_eps": 1e-5,
}
_STACK |= {"layer_types": ["conv", "full_attention"], "rope_parameters": {"rope_theta": 1e4}}
_TOWER = {"intermediate_size": 48, "conv_kernel_size": 3, "in_channels": 3, "patch_size": 16}
_TOWER |= {"temporal_patch_size": 2, "spatial_merge_size": 2}
_LFM3_VL = {"vision_config": _STACK | _TOWER, "projector_hidden_size": 64, "downsample_factor": 2}
_LISTENER = {"num_mel_bins": 128, "conv_channels": 4, "hidden_size": 128, "sliding_window": 4}
_LFM3_OMNI = _LFM3_VL | {"audio_encoder_config": _LISTENER | {"text_config": _STACK | {"conv_L_cache": 3}}}
_LFM3_IMAGE = {"img_resized_h": 64, "img_resized_w": 64, "img_seq_len": 4}

# The Hugging Face config of each multimodal miniature, less its text model, and what it changes in the
# registry's encoder config.
ENCODERS: dict[str, tuple[dict[str, Any], dict[str, int]]] = {
    "smolvlm_500m_instruct": ({"model_type": "idefics3", **_IDEFICS}, _IMAGE),
    "internvl3_1b": ({"model_type": "internvl", **_VISION}, _IMAGE),
    "granite_speech_3_3-2b": ({"model_type": "granite_speech", **_AUDIO}, {"n_bins": 24, "audio_seq_len": 6}),
    "lfm3-2b_vl": (_LFM3_VL, _LFM3_IMAGE),
    "lfm3-2b_omni": (_LFM3_OMNI, _LFM3_IMAGE | {"max_frames": 64, "audio_seq_len": 8}),
}
