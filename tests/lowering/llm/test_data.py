"""Calibration and training data, as people save it."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import lazy_module

import lowering
from lowering import ChatData, LoweringError, Quantization, Shapes, Tasks, Training

torch = lazy_module("torch")
np = lazy_module("numpy")
soundfile = lazy_module("soundfile")
transformers = lazy_module("transformers")
Image = lazy_module("PIL.Image")
conversations = lazy_module("lowering.llm.conversations")
corpora = lazy_module("lowering.llm.corpora")
media = lazy_module("lowering.llm.media")
tasks = lazy_module("lowering.llm.tasks")
tokenizers = lazy_module("lowering.llm.tokenizer")
training = lazy_module("lowering.llm.training")

GOLDEN = Path(__file__).parents[3] / "golden"
SAID = [{"messages": [{"role": "user", "content": "Zoë's café\nopens at 9."}]}]
TEXT = json.dumps(SAID, ensure_ascii=False, indent=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_calibration_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "c.json").write_text(f"{TEXT}\n\n", encoding=encoding, newline=ending)
    [found] = conversations.read_conversations([tmp_path / "c.json"])
    assert found.messages == SAID[0]["messages"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.encode("cp1252"), "not in UTF-8"),
        (f"{json.dumps(SAID[0])}\n{json.dumps(SAID[0])}".encode(), "put its values in one list"),
        (TEXT.replace("}\n]", "},\n]").encode(), "line 10|line 9"),
        (b"[]", "holds no conversation"),
    ],
)
def test_any_other_gets_its_cause(tmp_path, content, message):
    (tmp_path / "c.json").write_bytes(content)
    with pytest.raises(LoweringError, match=message):
        conversations.read_conversations([tmp_path / "c.json"])


def test_media_is_found_beside_the_list_or_here_and_never_guessed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("lists").mkdir()
    Path("lists/c.json").write_text(json.dumps([SAID[0] | {"files": ["a.png", "b.png"]}]))
    Path("a.png").write_text("here")
    Path("lists/b.png").write_text("beside")
    assert conversations.read_conversations([Path("lists/c.json")])[0].files == {"": ["a.png", "lists/b.png"]}
    Path("b.png").write_text("another")
    with pytest.raises(LoweringError, match=r"may be lists/b\.png or b\.png"):
        conversations.read_conversations([Path("lists/c.json")])


def encoder(component, shape, **settings):
    return SimpleNamespace(
        component=component,
        inputs=(torch.zeros(shape),),
        settings=SimpleNamespace(loads_own_weights=True, **settings),
    )


@pytest.mark.parametrize(
    ("rate", "channels", "name", "subtype"),
    [(44100, 2, "s.wav", "PCM_24"), (48000, 1, "s.flac", "PCM_16"), (16000, 2, "s.wav", "FLOAT")],
)
def test_a_sound_gives_the_same_features_at_any_rate_and_width(tmp_path, rate, channels, name, subtype):
    def features(rate, channels, name, subtype):
        tone = np.sin(2 * np.pi * 440 * np.arange(rate // 2) / rate) / 2
        soundfile.write(tmp_path / name, np.tile(tone[:, None], channels), rate, subtype)
        return media.read_media(str(tmp_path / name), encoder("audio_encoder", (1, 129, 64), max_frames=64))

    clean, other = features(16000, 1, "clean.wav", "PCM_16"), features(rate, channels, name, subtype)
    assert torch.equal(clean[0, -1], other[0, -1])
    torch.testing.assert_close(other[clean > 1], clean[clean > 1], atol=0.01, rtol=0)


def test_a_photo_is_turned_upright_and_one_of_16_bits_is_refused(tmp_path):
    def pixels(image):
        return torch.tensor(np.asarray(image))

    reader, upright = (
        encoder("vision_encoder", (4, 6, 3), preprocess_image=pixels),
        Image.effect_noise((6, 4), 60),
    )
    exif = Image.Exif()
    exif[0x0112] = 6
    upright.rotate(90, expand=True).convert("RGBA").save(tmp_path / "p.png", exif=exif)
    assert torch.equal(media.read_media(str(tmp_path / "p.png"), reader), pixels(upright.convert("RGB")))
    upright.convert("I;16").save(tmp_path / "p.png")
    with pytest.raises(LoweringError, match="more than 8 bits"):
        media.read_media(str(tmp_path / "p.png"), reader)


@pytest.fixture
def tokenizer(miniature, monkeypatch):
    monkeypatch.chdir(GOLDEN)
    return tokenizers.load_tokenizer(miniature.pretrained, "smollm2_135m")


def test_perplexity_is_that_of_transformers_own_loss(miniature, tokenizer):
    model = transformers.LlamaForCausalLM.from_pretrained(miniature.pretrained)
    found = tasks.score(
        Tasks(["data/prose.yaml"]), tokenizer, lambda ids: model(torch.tensor([ids])).logits[0], context=512
    )
    text = json.loads(Path("data/prose.jsonl").read_text().splitlines()[0])["text"]
    ids = torch.tensor([[tokenizer.end, *tokenizer.encode(text)]])
    assert found["prose"]["byte_perplexity"] == pytest.approx(
        model(ids, labels=ids).loss.exp().item(), rel=1e-4
    )


def test_data_that_gives_no_text_is_refused(tokenizer, tmp_path):
    for data, context, message in [("data/chats", 8, "fit in 8 tokens"), (tmp_path, 128, "cannot be loaded")]:
        with pytest.raises(LoweringError, match=message):
            corpora.text_rows(None, ChatData(data), tokenizer, context=context, vocabulary=264)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("epoch: 2", "Unknown TrainingArgs"),
        ("epochs: 0", "epochs as 0"),
        ("- 1", "not a mapping"),
        ("a: [", "not YAML"),
    ],
)
def test_a_bad_training_config_is_refused(tmp_path, content, message):
    (tmp_path / "t.yaml").write_text(content)
    with pytest.raises(LoweringError, match=message):
        training.read_arguments(Training(dataset=ChatData("unread"), config=tmp_path / "t.yaml"))


def test_training_unties_the_embedding_from_the_output():
    tied = torch.nn.Sequential(torch.nn.Embedding(4, 2), torch.nn.Linear(2, 4, bias=False))
    tied[1].weight = torch.nn.Parameter(tied[0].weight.data)
    student = training.student_of(tied)
    student[1].weight.data.add_(1)
    assert torch.equal(student[0].weight, tied[0].weight) and torch.equal(tied[1].weight, tied[0].weight)


@pytest.mark.parametrize(
    ("name", "options", "shapes", "message"),
    [
        ("lfm3-2b_omni", {}, Shapes(), "give `embeddings`"),
        ("lfm3-1_7b", {}, Shapes(mode="lookahead"), "use kv or hybrid"),
        ("smollm2_135m", {"embeddings": "e.pt"}, Shapes(), "takes tokens"),
        ("internvl3_1b", {"training": Training(dataset=ChatData("unread"))}, Shapes(), "only a text model"),
    ],
)
def test_what_a_model_cannot_take_is_refused_before_loading(miniature, name, options, shapes, message):
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(lowering.Source(name), shapes, Quantization(miniature.calibration, **options))


def test_fp16_rounds_the_weights_and_refuses_those_that_it_cannot_hold(source, tmp_path):
    def norm(source):
        return (
            lowering.prepare_llm(source, Shapes(), None)["text_decoder"]
            .graphs["kv_forward"]
            .module.output.conv.weight
        )

    assert torch.equal(norm(replace(source, dtype="fp16")), norm(source).half().float())
    torch.save(torch.load(source.checkpoint) | {"norm.weight": torch.full((32,), 1e5)}, tmp_path / "w.pth")
    with pytest.raises(LoweringError, match=r"fp16 cannot hold norm\.weight"):
        norm(replace(source, dtype="fp16", checkpoint=tmp_path / "w.pth"))
