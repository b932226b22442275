import json
import shutil
from dataclasses import replace

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, Quantization, Shapes

torch = lazy_module("torch")
np = lazy_module("numpy")

SHAPES = Shapes(context=32, prefill=4)


def calibration(folder, content="<image>and<image>", files=("0.npy", "1.npy"), **options):
    for seed in range(2):
        np.save(folder / f"{seed}.npy", np.random.default_rng(seed).normal(size=(1, 3, 16, 16)))
    np.save(folder / "small.npy", np.zeros((1, 3, 8, 8)))
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    sample = {"messages": [{"role": "user", "content": content}], "files": files}
    (folder / "calibration.json").write_text(json.dumps([sample]))
    return Quantization(folder / "calibration.json", **options)


def quantized(components):
    return {name: [each.quantized for each in part.graphs.values()] for name, part in components.items()}


def test_an_encoder_left_in_float_still_calibrates_the_decoder(vision_source, tmp_path):
    components = lowering.prepare_llm(vision_source, SHAPES, calibration(tmp_path, skip=("vision_encoder",)))
    assert quantized(components) == {
        "vision_encoder": [False],
        "tok_embedding": [True, True],
        "text_decoder": [True, True],
    }
    embedding = components["tok_embedding"].graphs["tok_embedding_prefill_forward"]
    decoder = components["text_decoder"].graphs["prefill_forward"]
    assert decoder.module(embedding.module(*embedding.inputs), *decoder.inputs[1:])[0].shape == (1, 4, 264)
    assert decoder.meta["image_token_id"] == 256


def test_a_conversation_without_files_calibrates_the_decoder_too(vision_source, tmp_path):
    def constants(quantization):
        components = lowering.prepare_llm(vision_source, Shapes(mode="kv", context=32), quantization)
        return components["text_decoder"].graphs["kv_forward"].meta

    pictured = calibration(tmp_path, "<image>", {"image": ["0.npy"]}, skip=("vision_encoder",))
    text = tmp_path / "text.json"
    text.write_text(json.dumps([{"messages": [{"role": "user", "content": "Zebras, 123 & QUIZ?"}]}]))
    assert constants(replace(pictured, calibration=[text, *pictured.files])) != constants(pictured)


def test_a_model_published_in_bfloat16_is_prepared_in_float32(vision_source, tmp_path):
    from transformers import AutoModel

    folder = shutil.copytree(vision_source.pretrained, tmp_path / "published")
    AutoModel.from_pretrained(vision_source.pretrained).bfloat16().save_pretrained(folder)
    quantization = calibration(tmp_path, skip=("vision_encoder",))
    components = lowering.prepare_llm(replace(vision_source, pretrained=folder), SHAPES, quantization)
    encoder = components["vision_encoder"].graphs["forward"].module
    assert {weight.dtype for weight in encoder.parameters()} == {torch.float32}


def test_a_float_decoder_keeps_a_quantized_encoder(vision_source, tmp_path):
    components = lowering.prepare_llm(vision_source, SHAPES, calibration(tmp_path, skip=("text_decoder",)))
    assert quantized(components) == {
        "vision_encoder": [True],
        "tok_embedding": [False, False],
        "text_decoder": [False, False],
    }
    assert components["vision_encoder"].graphs["forward"].io_types.activations == torch.uint16


@pytest.mark.parametrize(
    ("content", "files", "message"),
    [
        ("no picture", (), "no conversation of the calibration has a file"),
        ("<image>", (), r"0 file\(s\) and marks 1"),
        ("<image>", {"audio": ["0.npy"]}, "has 'audio' files; this model takes 'image'"),
        ("<image>", {"image": "0.npy"}, "not a list of paths"),
        ("<image>", ("0.npy", "1.npy"), r"2 file\(s\) and marks 1"),
        ("<image>" + "long " * 9, ("0.npy",), "raise context=32"),
        ("<image>", ("absent.npy",), "absent.npy is not a file"),
        ("<image>", ("photo.jpg",), "it is not an image"),
        ("<image>", ("small.npy",), r"the encoder takes \(1, 3, 16, 16\)"),
    ],
)
def test_media_must_match_the_conversation_and_the_encoder(vision_source, tmp_path, content, files, message):
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(vision_source, SHAPES, calibration(tmp_path, content, files))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_bins": 4}, "no setting 'n_bins'"),
        ({"img_seq_len": 0}, "img_seq_len is 0"),
        ({"img_seq_len": 5}, "gives 4 vectors but its settings say 5"),
    ],
)
def test_encoder_settings_are_checked(vision_source, tmp_path, settings, message):
    source = replace(vision_source, encoder={**vision_source.encoder, **settings})
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(source, SHAPES, calibration(tmp_path, skip=("vision_encoder",)))


def test_a_folder_without_the_encoder_is_refused(vision_source, miniature, tmp_path):
    with pytest.raises(LoweringError, match="cannot be loaded"):
        lowering.prepare_llm(replace(vision_source, pretrained=tmp_path), SHAPES, None)
    with pytest.raises(LoweringError, match="does not hold the encoder of smolvlm"):
        lowering.prepare_llm(replace(vision_source, pretrained=miniature.pretrained), SHAPES, None)
