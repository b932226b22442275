"""Real weights from the Hugging Face hub, in the checkpoint format that ExecuTorch's converters write."""

import json
import re
import shutil
from pathlib import Path

import torch
from huggingface_hub import snapshot_download

from harness.formats.cases.export import Model
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.fixture import Fixture
from harness.formats.jobs import FindRevision
from harness.worker.models import network
from harness.worker.models.registry import encoder_config

_LLAMA_NAMES = {
    "embed_tokens": "tok_embeddings",
    "self_attn.q_proj": "attention.wq",
    "self_attn.k_proj": "attention.wk",
    "self_attn.v_proj": "attention.wv",
    "self_attn.o_proj": "attention.wo",
    "mlp.gate_proj": "feed_forward.w1",
    "mlp.down_proj": "feed_forward.w2",
    "mlp.up_proj": "feed_forward.w3",
    "input_layernorm": "attention_norm",
    "post_attention_layernorm": "ffn_norm",
}
_MODELS = {
    "stories260k": "karpathy/tinyllamas",
    "smollm2_135m": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "smolvlm_500m_instruct": "HuggingFaceTB/SmolVLM-500M-Instruct",
}
_Checkpoint = tuple[dict[str, object], dict[str, torch.Tensor]]


def _repo(name: str) -> str:
    if name not in _MODELS:
        raise UsageError(f"weights = 'hub' knows {', '.join(_MODELS)}; give files for {name!r}")
    return _MODELS[name]


def revision(job: FindRevision) -> str:
    """Without a network, the one that was last downloaded."""
    return _download(_repo(job.name), None, "config.json").name


def write(model: Model, revision: str, fixture: Fixture) -> None:
    params, weights = (_stories if model.name == "stories260k" else _llama_like)(model, revision, fixture)
    fixture.params.write_text(json.dumps(params, indent=1))
    torch.save(weights, fixture.checkpoint)


def _download(repo: str, revision: str | None, *patterns: str) -> Path:
    try:
        return Path(snapshot_download(repo, revision=revision, allow_patterns=list(patterns)))
    except OSError as error:
        raise UnprovenError(f"{repo} cannot be downloaded: {str(error).splitlines()[0]}") from error


def _stories(model: Model, revision: str, fixture: Fixture) -> _Checkpoint:
    folder = _download(_repo(model.name), revision, "stories260K/*") / "stories260K"
    saved = torch.load(folder / "stories260K.pt", map_location="cpu", weights_only=True)
    shutil.copyfile(folder / "tok512.model", fixture.folder / "tokenizer.model")
    names = ("dim", "n_layers", "n_heads", "n_kv_heads", "vocab_size", "multiple_of")
    params = {name: saved["model_args"][name] for name in names}
    params["n_layers"] = model.layers or params["n_layers"]
    weights = {key.removeprefix("_orig_mod."): value for key, value in saved["model"].items()}
    beyond = tuple(f"layers.{n}." for n in range(params["n_layers"], saved["model_args"]["n_layers"]))
    return params, {key: value for key, value in weights.items() if not key.startswith(beyond)}


def _llama_like(model: Model, revision: str, fixture: Fixture) -> _Checkpoint:
    import transformers

    entry = network.entry(model.name)
    multimodal = encoder_config(entry) is not None
    folder = _download(_repo(model.name), revision, "*.json", "*.txt", "model.safetensors")
    config = transformers.AutoConfig.from_pretrained(folder)
    language = config.get_text_config()
    for part in (language, getattr(config, "vision_config", language)):
        part.num_hidden_layers = min(model.layers or part.num_hidden_layers, part.num_hidden_layers)
    kind = transformers.AutoModelForImageTextToText if multimodal else transformers.AutoModelForCausalLM
    # The legacy flow builds part of an encoder in the saved type, and then fails on anything but float32.
    dtype = torch.float32 if multimodal else "auto"
    whole = kind.from_pretrained(folder, config=config, dtype=dtype)
    whole.save_pretrained(fixture.pretrained)
    transformers.AutoTokenizer.from_pretrained(folder).save_pretrained(fixture.pretrained)

    if model.media == "files":
        transformers.AutoImageProcessor.from_pretrained(folder).save_pretrained(fixture.pretrained)

    weights = {"output.weight": whole.get_output_embeddings().weight.detach()}
    for key, value in getattr(whole.model, "text_model", whole.model).state_dict().items():
        name = re.sub("|".join(_LLAMA_NAMES), lambda found: _LLAMA_NAMES[found[0]], key)
        if entry.transform_weight and name.endswith(("wq.weight", "wk.weight")):
            heads = len(value) // language.head_dim
            value = network.regroup_rotary(value, heads, language.head_dim, interleave=True)
        weights[name] = value
    params = {
        "dim": language.hidden_size,
        "hidden_dim": language.intermediate_size,
        "n_layers": language.num_hidden_layers,
        "n_heads": language.num_attention_heads,
        "n_kv_heads": language.num_key_value_heads,
        "norm_eps": language.rms_norm_eps,
        "rope_theta": language.rope_parameters["rope_theta"],
        "vocab_size": language.vocab_size,
    }
    return params, weights
