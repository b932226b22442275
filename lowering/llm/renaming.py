"""A Hugging Face model's weights under the decoder's names, with their rows in the decoder's order."""

import logging
import re
from collections.abc import Callable

import torch

from lowering.errors import LoweringError
from lowering.llm import huggingface, weights
from lowering.llm.architectures import Published
from lowering.llm.weights import Weights
from lowering.upstream import example

_log = logging.getLogger(__name__)

_MODULES = {
    "embed_tokens": "tok_embeddings",
    "lm_head": "output",
    "self_attn": "attention",
    "q_proj": "wq",
    "k_proj": "wk",
    "v_proj": "wv",
    "o_proj": "wo",
    "q_norm": "q_norm_fn",
    "k_norm": "k_norm_fn",
    "mlp": "feed_forward",
    "gate_proj": "w1",
    "down_proj": "w2",
    "up_proj": "w3",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "ffn_norm",
}
_SANDWICH = {
    "post_attention_layernorm": "post_attention_norm",
    "pre_feedforward_layernorm": "ffn_norm",
    "post_feedforward_layernorm": "post_ffn_norm",
}
_CODEGEN = {"wte": "tok_embeddings", "h": "layers", "ln_1": "attention_norm", "ln_f": "norm"}
_CODEGEN |= {"attn": "attention", "out_proj": "wo"}
_LANGUAGE = re.compile(r"(model\.)?(language_model|text_model|lfm)\.(model\.)?|(?=lm_head\.)")
# Old checkpoints hold buffers that every decoder computes for itself.
_BUFFERS = (".rotary_emb.inv_freq", ".attn.causal_mask", ".attn.masked_bias", ".attn.bias")
_HEAD = "lm_head.weight"


def read_weights(model: Published) -> Weights:
    """Gemma's norms are not yet offset, and no embedding is scaled."""
    tensors = huggingface.read_tensors(model.location)
    prefix = _LANGUAGE if "text_config" in model.whole else re.compile(r"(model\.|transformer\.)?")
    state = {
        key[found.end() :]: tensor
        for key, tensor in tensors.items()
        if (found := prefix.match(key)) and not key.endswith(_BUFFERS)
    }
    table = state.get("embed_tokens.weight", state.get("wte.weight"))
    if table is not None and (model.whole.get("tie_word_embeddings") or model.config.tie_word_embeddings):
        state.setdefault(_HEAD, table)
    if (huggingface.local_folder(model.location, "adapter_config.json") / "adapter_config.json").is_file():
        _log.warning("%s has a LoRA adapter, which is not applied; merge it first to use it", model.location)
    return _LOADERS.get(model.architecture.text, _llama)(state, model)


def _renamed(state: Weights, **others: str) -> Weights:
    names = _MODULES | others
    return {".".join(names.get(part, part) for part in key.split(".")): state[key] for key in state}


def _llama(state: Weights, _: Published) -> Weights:
    return _renamed(state)


def _sandwiched(state: Weights, _: Published) -> Weights:
    return _renamed(state, **_SANDWICH)


def _glm(state: Weights, model: Published) -> Weights:
    head, share = model.config.head_dim, model.config.rope_parameters.get("partial_rotary_factor", 1.0)
    return weights.split_rotary_pairs(_renamed(state, down_proj="down_proj"), head=head, share=share)


def _split(state: Weights, fused: str, cut: Callable[[torch.Tensor], dict[str, torch.Tensor]]) -> Weights:
    parts = {key: tensor for key, tensor in state.items() if fused not in key}
    for key in state.keys() - parts.keys():
        parts |= {key.replace(fused, name): part for name, part in cut(state[key]).items()}
    return parts


def _phi3(state: Weights, model: Published) -> Weights:
    config = model.config
    groups = config.num_attention_heads // config.num_key_value_heads

    def attention(fused: torch.Tensor) -> dict[str, torch.Tensor]:
        rows = len(fused) // (groups + 2)
        return dict(zip(("wq", "wk", "wv"), fused.tensor_split([groups * rows, -rows]), strict=True))

    state = _split(state, "qkv_proj", attention)
    return _renamed(_split(state, "gate_up_proj", lambda w: dict(zip(("w1", "w3"), w.chunk(2), strict=True))))


def _codegen(state: Weights, model: Published) -> Weights:
    # Q, V and K alternate in blocks. transformers has four, and CodeGen2's own modelling file says eight.
    code = huggingface.local_folder(model.location, "modeling_codegen.py") / "modeling_codegen.py"
    stated = re.search(rb"mp_num = (\d+)", code.read_bytes()) if code.is_file() else None
    if not stated and "AutoModelForCausalLM" in str(model.whole.get("auto_map")):
        raise LoweringError(
            f"{model.location} lacks the modeling_codegen.py that says how Q, K and V are laid out; "
            "copy it from the model's repo"
        )

    def attention(fused: torch.Tensor) -> dict[str, torch.Tensor]:
        parts = fused.unflatten(0, (int(stated[1]) if stated else 4, 3, -1)).unbind(1)
        return {name: part.flatten(0, 1) for name, part in zip(("wq", "wv", "wk"), parts, strict=True)}

    head = model.config.n_embd // model.config.n_head
    state = _renamed(_split(state, "qkv_proj", attention), **_CODEGEN)
    return weights.split_rotary_pairs(state, head=head, share=model.config.rotary_dim / head)


def _gemma4(state: Weights, model: Published) -> Weights:
    own = model.config.num_hidden_layers - model.config.num_kv_shared_layers
    renamed = {}
    for key, tensor in state.items():
        key = key.replace(".self_attn.", ".attention.").replace(".mlp.", ".feed_forward.")
        if (layer := re.match(r"layers\.(\d+)", key)) and int(layer[1]) >= own:
            key = f"cross_decoder.layers.{int(layer[1]) - own}{key[layer.end() :]}"
        elif key not in ("norm.weight", _HEAD):
            key = f"self_decoder.{key}"
        renamed[f"model.{key}"] = tensor
    # ExecuTorch's layers that share K and V have projections for them too, which they never use.
    groups = model.config.num_attention_heads // model.config.num_key_value_heads
    for key, query in list(renamed.items()):
        if "cross_decoder" in key and key.endswith(("q_proj.weight", "q_norm.weight")):
            unused = torch.zeros_like(query[: len(query) // groups] if "proj" in key else query)
            for kind in "kv" if "proj" in key else "k":
                renamed.setdefault(key.replace(".q_", f".{kind}_"), unused)
    return renamed


def _lfm3(state: Weights, model: Published) -> Weights:
    convert = example("models.lfm3.convert_weights:lfm_3_to_meta")
    body = {f"model.{key}".replace(".g_proj.", ".gate_proj."): state[key] for key in state if key != _HEAD}
    converted: Weights = convert(body, model.params)
    del converted["output.weight"]
    return converted | ({"output.weight": state[_HEAD]} if _HEAD in state else {})


_LOADERS: dict[str, Callable[[Weights, Published], Weights]] = {
    "codegen": _codegen,
    "gemma2": _sandwiched,
    "gemma3_text": _sandwiched,
    "gemma4_text": _gemma4,
    "glm": _glm,
    "lfm3": _lfm3,
    "phi3": _phi3,
}
