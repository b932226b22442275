"""Each loader against transformers' own logits, on a small seeded model."""

import json
import shutil

import pytest
from support import lazy_module

import lowering
from lowering import EmbeddingQuantization, LoweringError, Shapes, Sink, Source

torch = lazy_module("torch")
transformers = lazy_module("transformers")
architectures = lazy_module("lowering.llm.architectures")
families = lazy_module("lowering.llm.families")
huggingface = lazy_module("lowering.llm.huggingface")
renaming = lazy_module("lowering.llm.renaming")

TEXT = {"hidden_size": 64, "intermediate_size": 96, "num_hidden_layers": 2, "vocab_size": 96}
TEXT |= {"num_attention_heads": 4, "num_key_value_heads": 2, "pad_token_id": 0, "bos_token_id": 1}
TEXT |= {"eos_token_id": 2}
WINDOWS = {"sliding_window": 4, "layer_types": ["sliding_attention", "full_attention"], "head_dim": 32}
LLAMA3 = {"rope_type": "llama3", "rope_theta": 5e5, "factor": 32.0, "low_freq_factor": 1.0}
LLAMA3 |= {"high_freq_factor": 4.0, "original_max_position_embeddings": 8192}
LONG = {"rope_type": "longrope", "rope_theta": 1e4, "partial_rotary_factor": 0.75}
LONG |= {"short_factor": [1.0, 1.5, 2.0, 2.5, 3.0, 3.5], "long_factor": [9.0] * 6}
DYNAMIC = {"rope_type": "dynamic", "rope_theta": 1e6, "factor": 2.0}
GRANITE = {"attention_multiplier": 0.1, "embedding_multiplier": 12.0, "residual_multiplier": 0.2}
GRANITE |= {"logits_scaling": 8.0}
LFM3 = {"num_hidden_layers": 3, "head_dim": 32, "sliding_window": 4}
LFM3 |= {"layer_types": ["conv", "full_attention", "sliding_attention"]}
TOWER = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
IMAGE = {"img_resized_h": 32, "img_resized_w": 32}
SPEECH = {
    "input_dim": 16,
    "num_layers": 1,
    "hidden_dim": 16,
    "num_heads": 1,
    "dim_head": 16,
    "context_size": 10,
}

MODELS = {
    "llama": ("smollm2_135m", "llama", {"tie_word_embeddings": True}),
    "llama3": (
        "llama3_2-1b_instruct",
        "llama",
        {"rope_parameters": LLAMA3, "max_position_embeddings": 2**18},
    ),
    "odd-heads": ("stories110m", "llama", {"head_dim": 24}),
    "gemma": ("gemma-2b", "gemma", {"head_dim": 32}),
    "gemma2": (
        "gemma2-2b",
        "gemma2",
        WINDOWS
        | {"query_pre_attn_scalar": 20, "final_logit_softcapping": 3.0, "attn_logit_softcapping": None},
    ),
    "gemma3": ("gemma3-1b", "gemma3_text", WINDOWS | {"query_pre_attn_scalar": 32}),
    "gemma4": (
        "gemma4-e2b",
        "gemma4_text",
        WINDOWS
        | {"num_hidden_layers": 4, "layer_types": WINDOWS["layer_types"] * 2, "num_kv_shared_layers": 2}
        | {"global_head_dim": 64, "hidden_size_per_layer_input": 16, "vocab_size_per_layer_input": 96}
        | {"use_double_wide_mlp": True, "final_logit_softcapping": 30.0, "num_key_value_heads": 1},
    ),
    "glm": ("glm-1_5b", "glm", {"head_dim": 16}),
    "glm-edge": ("glm-1_5b", "glm", {"head_dim": 16, "attention_bias": False, "partial_rotary_factor": 1.0}),
    "granite": ("granite_3_3-2b_instruct", "granite", GRANITE),
    "lfm3": ("lfm3-1_7b", "lfm3", LFM3),
    "phi3": ("phi_4_mini", "phi3", {}),
    "phi4": ("phi_4_mini", "phi3", {"rope_parameters": LONG, "max_position_embeddings": 2**17}),
    "qwen2": ("qwen2_5-0_5b", "qwen2", {}),
    "dynamic": ("qwen2_5-0_5b", "qwen2", {"rope_parameters": DYNAMIC, "max_position_embeddings": 24}),
    "qwen3": ("qwen3-0_6b", "qwen3", {"head_dim": 32, "tie_word_embeddings": True}),
    "smollm3": ("smollm3-3b", "smollm3", {"no_rope_layer_interval": 2}),
}
MULTIMODAL = {
    "idefics3": ("llama", {"vision_config": TOWER | {"image_size": 32, "patch_size": 8}, "pad_token_id": 0}),
    "internvl": ("qwen2", {"vision_config": TOWER | {"image_size": 32, "patch_size": 8}}),
    "lfm3_vl": (
        "lfm3",
        {
            "vision_config": TOWER | {"num_key_value_heads": 1, "num_hidden_layers": 3},
            "projector_hidden_size": 16,
        },
    ),
    "granite_speech": (
        "granite",
        {"encoder_config": SPEECH, "has_lora_adapter": False}
        | {"projector_config": TOWER | {"model_type": "blip_2_qformer", "encoder_hidden_size": 16}},
    ),
}


def seeded(config, folder, kind="AutoModelForCausalLM", **saving):
    """Every weight is random: transformers starts norms at one and biases at zero, which would hide swaps."""
    with torch.random.fork_rng():
        torch.manual_seed(0)
        model = getattr(transformers, kind).from_config(config).eval()
        for weight in model.parameters():
            weight.data.normal_(0.5 if weight.dim() == 1 else 0, 0.2)
    model.save_pretrained(folder, **saving)
    return model


def small(kind, **settings):
    return transformers.AutoConfig.for_model(kind, **TEXT | settings)


def assert_same_logits(model, source, tolerance=2e-4):
    tokens = torch.tensor([[5, 80, 3, 20, 17, 9, 41, 7, 33, 60, 12, 4]])
    embedding = EmbeddingQuantization() if source.name == "gemma4-e2b" else None
    parts = lowering.prepare_llm(source, Shapes(context=24, prefill=12), None, embedding=embedding)
    bundle = parts["text_decoder"].graphs["prefill_forward"]
    first = tokens
    if "tok_embedding" in parts:
        first = parts["tok_embedding"].graphs["tok_embedding_prefill_forward"].module(tokens)
    rest = [each if each.is_floating_point() else torch.arange(12)[None] for each in bundle.inputs[1:]]
    with torch.no_grad():
        expected = model(input_ids=tokens).logits
        torch.testing.assert_close(bundle.module(first, *rest)[0], expected, atol=tolerance, rtol=tolerance)
    return parts


@pytest.mark.parametrize("name", MODELS)
def test_a_text_model_computes_what_transformers_does(name, tmp_path):
    entry, kind, settings = MODELS[name]
    model = seeded(small(kind, **settings), tmp_path, max_shard_size="40KB")
    assert len(list(tmp_path.glob("*.safetensors"))) > 1
    before = sorted(tmp_path.iterdir())
    assert lowering.registry_name(tmp_path) == entry
    assert_same_logits(model, Source(entry, tmp_path))
    assert sorted(tmp_path.iterdir()) == before


@pytest.mark.parametrize("rotating", [4, 6])
def test_codegen_computes_what_transformers_does(tmp_path, rotating):
    sizes = {"n_embd": 64, "n_layer": 2, "n_head": 8, "rotary_dim": rotating, "vocab_size": 96}
    model = seeded(transformers.CodeGenConfig(**sizes, activation_function="gelu"), tmp_path)
    assert_same_logits(model, Source(lowering.registry_name(tmp_path), tmp_path))


def test_codegen2_is_split_as_its_own_code_says_and_as_executorch_does(tmp_path):
    sizes = {"n_embd": 64, "n_layer": 1, "n_head": 8, "rotary_dim": 4, "vocab_size": 96}
    state = seeded(transformers.CodeGenConfig(**sizes), tmp_path).state_dict()
    (tmp_path / "model.safetensors").unlink()
    torch.save(state, tmp_path / "pytorch_model.bin")
    (tmp_path / "modeling_codegen.py").write_text("raise SystemExit\nmp_num = 8\n")
    theirs = families.example("models.codegen.convert_weight:codegen_hf_to_meta")(state)
    ours = renaming.read_weights(architectures.published(tmp_path))
    assert torch.equal(ours["layers.0.attention.wv.weight"], theirs["layers.0.attention.wv.weight"])

    (tmp_path / "modeling_codegen.py").unlink()
    own = {"AutoModelForCausalLM": "modeling_codegen.CodeGenForCausalLM"}
    transformers.CodeGenConfig(**sizes, auto_map=own).save_pretrained(tmp_path)
    with pytest.raises(LoweringError, match=r"lacks the modeling_codegen\.py"):
        renaming.read_weights(architectures.published(tmp_path))


@pytest.mark.parametrize("kind", MULTIMODAL)
def test_a_multimodal_models_decoder_computes_what_transformers_does(kind, tmp_path):
    text, settings = MULTIMODAL[kind]
    language = small(text, **{"granite": GRANITE, "lfm3": LFM3}.get(text, {})).to_dict()
    config = transformers.AutoConfig.for_model(kind, text_config=language, **settings)
    loader = "AutoModelForSpeechSeq2Seq" if text == "granite" else "AutoModelForImageTextToText"
    model = seeded(config, tmp_path, loader, max_shard_size="60KB")
    source = Source(lowering.registry_name(tmp_path), tmp_path, encoder={} if text == "granite" else IMAGE)
    parts = assert_same_logits(model, source)
    if kind == "lfm3_vl":
        encoder = parts["vision_encoder"].graphs["forward"]
        pixels = torch.rand(encoder.inputs[0].shape)
        theirs = model.model.get_image_features(pixels[0, 0], torch.tensor([[1, 2, 2]]))
        expected = torch.cat(list(getattr(theirs, "pooler_output", theirs)))
        torch.testing.assert_close(encoder.module(pixels)[0], expected, atol=1e-3, rtol=1e-3)


def test_gemma4_is_found_inside_its_multimodal_checkpoint(tmp_path):
    config = transformers.Gemma4Config(text_config=small("gemma4_text", **MODELS["gemma4"][2]).to_dict())
    model = seeded(config, tmp_path, "AutoModelForImageTextToText")
    assert_same_logits(model, Source(lowering.registry_name(tmp_path), tmp_path))


def test_every_entry_of_the_registry_has_an_architecture():
    registry = families.example(f"{families.LLAMA}:SUPPORTED_LLM_MODELS")
    assert {name for each in architectures.ARCHITECTURES.values() for name in each.entries} == set(registry)
    assert len(registry) == 25
    assert lowering.registry_name("qwen/qwen3-1.7b") == "qwen3-1_7b"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"model_type": "mistral"}, "'mistral' model, and ExecuTorch's registry has none"),
        ({}, "None model"),
        ({"model_type": "qwen3"}, "'qwen3' model, which smollm2_135m is not; use qwen3-0_6b or"),
        ({"model_type": "llama", "attention_bias": True}, "attention_bias=True"),
        ({"model_type": "llama", "hidden_act": "relu"}, "the activation 'relu'"),
        ({"model_type": "llama", "rope_scaling": {"type": "linear", "factor": 2.0}}, "scaled as .*linear"),
        ({"model_type": "llama", "rope_parameters": DYNAMIC, "max_position_embeddings": 64}, "past 64"),
        ({"model_type": "llama", "quantization_config": {"bits": 4}}, "quantized already"),
        ({"model_type": "llama", "hidden_size": "wide"}, "is not a llama's"),
    ],
)
def test_what_cannot_be_loaded_is_refused_from_its_config_alone(tmp_path, monkeypatch, config, message):
    (tmp_path / "config.json").write_text(json.dumps(config))
    asked = []
    monkeypatch.setattr(
        "huggingface_hub.snapshot_download",
        lambda _, allow_patterns: asked.extend(allow_patterns) or tmp_path,
    )
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(Source("smollm2_135m", "someone/model"), Shapes(), None)
    assert asked == ["config.json"]


def test_a_sliding_window_that_the_decoder_lacks_must_cover_the_context(tmp_path):
    small("phi3", sliding_window=64).save_pretrained(tmp_path)
    with pytest.raises(LoweringError, match="lower the context to 64"):
        lowering.prepare_llm(Source("phi_4_mini", tmp_path), Shapes(), None)


def test_a_missing_shard_is_named(tmp_path):
    seeded(small("llama"), tmp_path, max_shard_size="40KB")
    sorted(tmp_path.glob("*.safetensors"))[1].unlink()
    with pytest.raises(LoweringError, match=r"model-00002-.* is missing"):
        huggingface.read_tensors(tmp_path)


def test_an_untied_model_that_lacks_its_output_layer_is_refused(miniature, tmp_path):
    folder = shutil.copytree(miniature.pretrained, tmp_path / "hf")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"tie_word_embeddings": False}))
    with pytest.raises(LoweringError, match=r"lacks output\.weight"):
        lowering.prepare_llm(Source("smollm2_135m", folder), Shapes(), None)


@pytest.mark.parametrize("name", ["llama", "gemma3", "smollm3", "phi4"])
def test_evicted_keys_are_those_that_the_decoder_gives_at_their_new_positions(name, tmp_path):
    entry, kind, settings = MODELS[name]
    seeded(small(kind, **settings), tmp_path)
    parts = lowering.prepare_llm(
        Source(entry, tmp_path), Shapes(context=24, prefill=6, sink=Sink(0, 6)), None
    )
    decoder, evictor = (
        parts[part].graphs["prefill_forward"] for part in ("text_decoder", "attention_sink_evictor")
    )

    def keys(start):
        """Rotary attention depends on distances alone, so only the keys' angles follow the start."""
        rest = [
            x if x.is_floating_point() else torch.arange(start, start + 6)[None] for x in decoder.inputs[1:]
        ]
        return decoder.module(torch.tensor([[5, 80, 3, 20, 17, 9]]), *rest)[1]

    caches = [torch.nn.functional.pad(each, (6, 6)) for each in keys(6)]
    kept, _ = evictor.module(caches, evictor.inputs[1])
    torch.testing.assert_close([each[..., :6] for each in kept], keys(0), atol=1e-4, rtol=1e-4)
    assert decoder.meta["get_kv_io_bit_width"] == 32
