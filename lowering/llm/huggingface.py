"""Reads a Llama-architecture model straight from its Hugging Face folder."""

import re
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from lowering.errors import LoweringError
from lowering.llm.files import first_line, read_object
from lowering.llm.options import Location

_PARAMS = {
    "dim": "hidden_size",
    "hidden_dim": "intermediate_size",
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "n_kv_heads": "num_key_value_heads",
    "head_dim": "head_dim",
    "norm_eps": "rms_norm_eps",
    "vocab_size": "vocab_size",
    "act_fn": "hidden_act",
}
_MODULES = {
    "embed_tokens": "tok_embeddings",
    "lm_head": "output",
    "self_attn": "attention",
    "q_proj": "wq",
    "k_proj": "wk",
    "v_proj": "wv",
    "o_proj": "wo",
    "mlp": "feed_forward",
    "gate_proj": "w1",
    "down_proj": "w2",
    "up_proj": "w3",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "ffn_norm",
}
# The only form of scaled rotary embedding that ExecuTorch's decoder computes.
_LLAMA3_ROPE = {"low_freq_factor": 1, "high_freq_factor": 4, "original_max_position_embeddings": 8192}
_CONVERT = "convert it with ExecuTorch's converter, and give params and checkpoint"


def folder_or_repo(location: Location) -> Location:
    """Refuse a mistyped path here, before transformers takes it for a repo and asks the network."""
    is_repo = isinstance(location, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", location)
    if not is_repo and not Path(location).is_dir():
        raise LoweringError(f"pretrained {location} is neither a folder nor a repo id; check the path")
    return location


def local_folder(location: Location) -> Path:
    """The folder itself, or a repo's folder in the Hugging Face cache, downloaded if need be."""
    if Path(location).is_dir():
        return Path(location)
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(str(location), allow_patterns=["*.json", "*.safetensors"]))
    except Exception as error:
        raise LoweringError(f"repo {location} cannot be downloaded: {first_line(error)}") from error


def read_params(folder: Path) -> dict[str, object]:
    """The model's config.json, in the terms of a params file."""
    config = read_object("config", folder / "config.json")
    if (kind := config.get("model_type")) != "llama":
        raise LoweringError(f"{folder} holds a {kind!r} model, not a llama; {_CONVERT}")
    params = {ours: config[theirs] for ours, theirs in _PARAMS.items() if config.get(theirs) is not None}
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    params["rope_theta"] = rope.get("rope_theta", config.get("rope_theta", 10000.0))
    scaling = rope.get("rope_type", rope.get("type", "default"))
    if scaling == "llama3" and all(rope.get(key) == value for key, value in _LLAMA3_ROPE.items()):
        params.update(use_scaled_rope=True, rope_scale_factor=rope["factor"])
    elif scaling != "default":
        raise LoweringError(f"{folder} scales its rotary embedding as {rope}, which the decoder cannot")
    return params


def read_weights(folder: Path) -> dict[str, torch.Tensor]:
    """The weights under the decoder's names. Their rotary pairs are already in the decoder's order."""
    files = sorted(folder.glob("model*.safetensors"))
    if not files:
        raise LoweringError(f"{folder} has no model*.safetensors; {_CONVERT}")
    weights = {}
    for file in files:
        try:
            weights.update({_rename(key): tensor for key, tensor in load_file(file).items()})
        except SafetensorError as error:
            raise LoweringError(f"{file} cannot be read: {first_line(error)}") from error
    if "tok_embeddings.weight" in weights:
        weights.setdefault("output.weight", weights["tok_embeddings.weight"])
    return weights


def _rename(key: str) -> str:
    return ".".join(_MODULES.get(part, part) for part in key.removeprefix("model.").split("."))
