"""`qnn-lower`, as users run it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support import lazy_module

from harness.interfaces import lower

torch = lazy_module("torch")
transformers = lazy_module("transformers")
Image = lazy_module("PIL.Image")
operators = lazy_module("lowering.llm.quantizing")

DATA = Path(__file__).parents[3] / "golden/data"
SMALL = ["--max_seq_len", "32", "--prefill_ar_len", "8", "--enable_x86_64"]


@pytest.fixture
def command(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")

    def call(*words):
        capfd.readouterr()
        return lower.run(list(map(str, words))), *capfd.readouterr()

    return call


@pytest.mark.slow
def test_one_command_exports_scores_and_runs_a_folder(command, miniature):
    shutil.copytree(DATA, "data")
    status, out, err = command(
        *("--pretrained", miniature.pretrained, "--calib_hf_dataset", "data/chats", *SMALL),
        *("--eval_tasks", "data/prose.yaml", "--eval_methods", "tasks_eval", "sqnr_eval", "prompt_eval"),
        *("--prompt", "The", "--shared_buffer", "--max_seq_len", "64"),
    )
    assert status == 0, err
    assert sorted(file.name for file in Path("llama_qnn").iterdir()) == [
        *("chat_template.jinja", "decode_qdq.pt2", "hybrid_llama_qnn.pte"),
        *("tokenizer.json", "tokenizer_config.json"),
    ]
    assert "compiling text_decoder: done" in err and "not read: --shared_buffer" in err
    assert "Qnn" not in out + err and len(err.splitlines()) < 40

    scores = [float(each) for each in re.findall(r"^prose, .*byte_perplexity ([\d.]+)", out, re.M)]
    assert len(set(scores)) == 3 and scores[1:] == pytest.approx([scores[0]] * 2, rel=0.05)
    ratios = dict(re.findall(r"^logits, (.+): ([\d.]+) dB", out, re.M))
    assert ratios.keys() == {"quantized against float", ".pte against quantized", ".pte against float"}
    assert min(map(float, ratios.values())) > 10
    assert re.findall(r"^> (.*)", out, re.M) == ["The"]

    saved = torch.export.load("llama_qnn/decode_qdq.pt2")
    assert saved.module()(*saved.example_inputs[0])[0].shape == (1, 64, 264)

    again = [
        "--pretrained",
        miniature.pretrained,
        "--pre_gen_pte",
        "llama_qnn",
        "--eval_methods",
        "tasks_eval",
    ]
    params = json.loads(miniature.params.read_text())
    Path("deeper.json").write_text(json.dumps(params | {"n_layers": 2}))
    status, _, err = command(*again, "--eval_tasks", "data/prose.yaml", "--params", "deeper.json")
    assert status == 2 and "holds another model: its n_layers is 1, not 2" in err


@pytest.mark.slow
def test_a_suggested_recipe_gives_the_export_its_figure(command, miniature):
    Path("coarse.toml").write_text("[weights]\nlayers = 4")
    given = ["--pretrained", miniature.pretrained, "--calib_samples", miniature.calibration, *SMALL]
    given += ["--quant_recipe_suggestion", "--sqnr", "20"]
    status, out, err = command(*given, "--recipe", "coarse.toml")
    assert status == 0, err
    assert "20 dB reached" in out, out
    [(before, after)] = re.findall(r"from ([\d.]+) dB to ([\d.]+) dB", out)
    assert float(before) < 20 <= float(after)
    assert "layers.0.feed_forward.w2_conv" in Path("smollm2_135m_quantization_error.csv").read_text()
    _, out, _ = command(*given, "--recipe", "smollm2_135m_suggest_recipe.toml")
    assert f"nothing to tune: the export has {after} dB" in out


@pytest.mark.slow
def test_an_image_file_calibrates_and_is_asked_about(command, vision_source):
    folder = shutil.copytree(vision_source.pretrained, "model")
    side = {"longest_edge": 16}
    transformers.Idefics3ImageProcessorPil(size=side, max_image_size=side).save_pretrained(folder)
    parts = "{% for c in m.content %}{{ c.text or '<image>' }}{% endfor %}"
    Path(folder, "chat_template.jinja").write_text(f"{{% for m in messages %}}[{parts}]{{% endfor %}}")
    Image.effect_mandelbrot((40, 24), (-2, -1, 1, 1), 50).save("photo.jpg")
    content = [{"type": "image"}, {"type": "text", "text": "What is it?"}]
    Path("c.json").write_text(
        json.dumps([{"files": ["photo.jpg"], "messages": [{"role": "user", "content": content}]}])
    )
    Path("llama_qnn").mkdir()
    Path("llama_qnn/audio_encoder_qnn.pte").touch()
    status, out, err = command(
        *("--pretrained", folder, "--params", vision_source.params, "--checkpoint", vision_source.checkpoint),
        *("--encoder", *(f"{key}={value}" for key, value in vision_source.encoder.items())),
        *("--calib_samples", "c.json", *SMALL, "--model_mode", "kv"),
        *("--eval_methods", "prompt_eval", "--prompt", "Say", "--image_path", "photo.jpg"),
    )
    assert status == 0, err
    assert re.findall(r"(\w+)\.pte", out) == ["vision_encoder_qnn", "tok_embedding_qnn", "kv_llama_qnn"]
    assert "\n> Say\n" in out
    assert "no part of this one: audio_encoder_qnn.pte\n" in err


def test_bad_input_gets_one_line_and_leaves_the_model_alone(command, miniature):
    before = {file: file.read_bytes() for file in miniature.pretrained.iterdir()}
    status, out, err = command("--pretrained", miniature.pretrained, "-F", "-a", miniature.pretrained)
    assert (status, out) == (2, "")
    assert err.splitlines()[-1].startswith("qnn-lower: error: the tokenizer in") and "Traceback" not in err
    assert {file: file.read_bytes() for file in miniature.pretrained.iterdir()} == before


def test_help_lists_the_flags(command):
    status, out, _ = command("--help")
    assert status == 0 and "--calib_hf_dataset" in out
