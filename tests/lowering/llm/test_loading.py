import json
import shutil
from dataclasses import replace

import pytest
from support import lazy_module

import lowering
from lowering import EmbeddingQuantization, LoweringError, Shapes, Sink, Source

torch = lazy_module("torch")
huggingface_hub = lazy_module("huggingface_hub")
transformers = lazy_module("transformers")
families = lazy_module("lowering.llm.families")
huggingface = lazy_module("lowering.llm.huggingface")

SHAPES = Shapes(context=16, prefill=8)


def tokens():
    return torch.tensor([[5, 80, 3, 200, 17, 9, 41, 7]], dtype=torch.int32)


def prefill(source):
    return lowering.prepare_llm(source, SHAPES, None)["text_decoder"].graphs["prefill_forward"]


def logits(source):
    bundle = prefill(source)
    _, mask, _, *caches = bundle.inputs
    return bundle.module(tokens(), mask, torch.arange(8, dtype=torch.int32)[None], *caches)[0]


def with_params(source, tmp_path, **changes):
    (tmp_path / "params.json").write_text(json.dumps(json.loads(source.params.read_text()) | changes))
    return replace(source, params=tmp_path / "params.json")


def with_checkpoint(source, tmp_path, change):
    torch.save(change(torch.load(source.checkpoint)), tmp_path / "weights.pth")
    return replace(source, checkpoint=tmp_path / "weights.pth")


def with_config(miniature, tmp_path, **changes):
    folder = shutil.copytree(miniature.pretrained, tmp_path / "hf")
    (folder / "config.json").write_text(
        json.dumps(json.loads((folder / "config.json").read_text()) | changes)
    )
    return folder


def test_a_converted_checkpoint_computes_what_transformers_does(source, miniature):
    expected = transformers.LlamaForCausalLM.from_pretrained(miniature.pretrained)(tokens()).logits
    torch.testing.assert_close(logits(source), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    "rope",
    [
        {"rope_type": "default", "rope_theta": 500.0},
        {"rope_type": "llama3", "rope_theta": 5e5, "factor": 32.0, "low_freq_factor": 1.0}
        | {"high_freq_factor": 4.0, "original_max_position_embeddings": 8192},
    ],
)
def test_a_hugging_face_folder_computes_what_transformers_does(miniature, tmp_path, rope):
    folder = with_config(miniature, tmp_path, rope_parameters=rope, max_position_embeddings=2**17)
    expected = transformers.LlamaForCausalLM.from_pretrained(folder)(tokens()).logits
    torch.testing.assert_close(logits(Source("smollm2_135m", folder)), expected, atol=1e-4, rtol=1e-4)


def test_a_repo_id_is_found_in_the_hub_cache(miniature, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    repo = tmp_path / "models--someone--tiny"
    snapshot = shutil.copytree(miniature.pretrained, repo / "snapshots" / ("0" * 40))
    (repo / "refs").mkdir()
    (repo / "refs/main").write_text(snapshot.name)
    assert huggingface.local_folder("someone/tiny") == snapshot
    with pytest.raises(LoweringError, match="someone/absent is no folder, and cannot be downloaded"):
        huggingface.local_folder("someone/absent")


def test_a_training_checkpoint_in_bfloat16_loads(source, tmp_path):
    def as_trained(weights):
        return {"model": {f"_orig_mod.{key}": w.bfloat16() for key, w in weights.items()}, "step": 7}

    loaded = prefill(with_checkpoint(source, tmp_path, as_trained)).module.state_dict()
    for key, weight in prefill(source).module.state_dict().items():
        torch.testing.assert_close(loaded[key], weight.bfloat16().float(), atol=0, rtol=0)


def test_gemma_gets_its_embedding_scale_and_norm_offset(source, tmp_path):
    saved = torch.load(source.checkpoint)
    module = prefill(
        replace(with_params(source, tmp_path, embedding_scale_factor=3.0), name="gemma-2b")
    ).module
    assert torch.equal(module.tok_embeddings.weight, saved["tok_embeddings.weight"] * 3)
    assert torch.equal(module.output.conv.weight.flatten(1), saved["output.weight"])
    assert torch.equal(module.norm.weight, saved["norm.weight"] + 1)


def test_params_may_begin_with_a_byte_order_mark(source, tmp_path):
    (tmp_path / "params.json").write_text(source.params.read_text(), encoding="utf-8-sig")
    assert prefill(replace(source, params=tmp_path / "params.json")).meta["get_dim"] == 32


def test_float_graphs_share_one_module_and_have_flat_inputs(source):
    decode, longer = lowering.prepare_llm(source, SHAPES, None)["text_decoder"].graphs.values()
    assert decode.module is longer.module
    assert (decode.quantized, decode.io_types) == (False, None)
    shapes = [tuple(tensor.shape) for tensor in decode.inputs]
    assert shapes == [(1, 1), (1, 1, 1, 16), (1, 1), (1, 1, 16, 15), (1, 1, 15, 16)]


def test_every_family_is_a_model_of_the_registry():
    assert all(families.registry_entry(name).quant_recipe for name in families.FAMILIES)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"n_layer": 1}, "unknown keys n_layer"),
        ({"layer_types": ["conv"]}, '"conv" in layer_types'),
        ({"dim": "32"}, "dim as '32'"),
        ({"n_kv_heads": 3}, "divisor of n_heads"),
        ({"use_hf_rope": "false"}, "give true or false"),
        ({"norm_eps": float("nan")}, "norm_eps as nan"),
        ({"rope_theta": "n/a"}, "give a finite number"),
        ({"act_fn": "swish9"}, "do not describe a stories260k decoder"),
        ({"norm_type": "batch"}, "do not describe a stories260k decoder"),
        ({"n_layers": 2}, r"lacks layers\.1\..* and 6 more"),
        ({"use_ffn_norm": False}, r"no place for layers\.0\.ffn_norm"),
        ({"hidden_dim": 48}, r"w1.weight as \(64, 32\) and not \(48, 32\)"),
    ],
)
def test_params_that_do_not_fit_are_named(source, tmp_path, changes, message):
    with pytest.raises(LoweringError, match=message):
        prefill(with_params(source, tmp_path, **changes))


@pytest.mark.parametrize(
    ("field", "content", "message"),
    [
        ("params", None, "is not a file"),
        ("params", b"{", "cannot be read as JSON"),
        ("params", b"[]", "holds a list"),
        ("checkpoint", None, "is not a file"),
        ("checkpoint", b"", "not a state dict"),
        ("checkpoint", b"version https://git-lfs", "not a state dict"),
    ],
)
def test_unreadable_files_get_one_line(source, tmp_path, field, content, message):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(LoweringError, match=message) as raised:
        prefill(replace(source, **{field: tmp_path / "file"}))
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("make", "message"),
    [(lambda: torch.nn.ReLU(), "not a state dict"), (lambda: [1], "does not map names to tensors")],
)
def test_a_checkpoint_of_other_objects_is_refused(source, tmp_path, make, message):
    with pytest.raises(LoweringError, match=message):
        prefill(with_checkpoint(source, tmp_path, lambda _: make()))


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"model_type": "qwen3"}, "'qwen3' model"), ({"rope_parameters": {"rope_type": "yarn"}}, "yarn")],
)
def test_a_folder_of_another_architecture_is_refused(miniature, tmp_path, changes, message):
    with pytest.raises(LoweringError, match=message):
        prefill(Source("smollm2_135m", with_config(miniature, tmp_path, **changes)))


def test_a_folder_without_readable_weights_is_refused(miniature, tmp_path):
    folder = with_config(miniature, tmp_path)
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(LoweringError, match="cannot be read"):
        prefill(Source("smollm2_135m", folder))
    (folder / "model.safetensors").unlink()
    with pytest.raises(LoweringError, match="has no model"):
        prefill(Source("smollm2_135m", folder))


@pytest.mark.parametrize(
    ("request_", "shapes", "message"),
    [
        (Source("llama9"), SHAPES, "not in ExecuTorch's registry"),
        (Source("stories260k"), SHAPES, "no Hugging Face repo"),
        (Source("smollm2_135m", "/no/such/folder"), SHAPES, "neither a folder nor a repo id"),
        (Source("stories260k", encoder={"n_bins": 4}), SHAPES, "has no encoder"),
        (Source("gemma4-e2b"), SHAPES, "too large for the HTP"),
        (Source("internvl3_1b"), Shapes(sink=Sink(4, 32)), "no attention-sink evictor"),
        (Source("internvl3_1b"), Shapes(sequence=64), "equal to the context"),
    ],
)
def test_impossible_requests_are_refused_before_loading(request_, shapes, message):
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(request_, shapes, None)


def test_a_float_decoder_warns_that_its_embedding_stays_float(source, caplog):
    decoder = lowering.prepare_llm(source, SHAPES, None, embedding=EmbeddingQuantization())["text_decoder"]
    assert decoder.int64_tokens and decoder.graphs["kv_forward"].inputs[0].dtype == torch.int64
    assert "so does its embedding" in caplog.text
