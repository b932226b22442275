"""A decoder case that is one command line."""

from pathlib import Path

import pytest

from harness.engine import toolchain
from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.formats.fixture import Fixture
from harness.worker.flows import command_line
from lowering.command import flags

OWN = "--params p.json --checkpoint w.pth --tokenizer_model t.model"


def decoder(folder, line, more=""):
    (folder / "qnn-parity.toml").write_text(f"[cases.mine]\ndecoder.command = '''{line}'''\n{more}")
    return project.load(folder / "qnn-parity.toml").case("mine").decoder


@pytest.mark.parametrize(
    "line",
    [
        "--decoder_model smollm2_135m --calib_tasks wikitext --calib_limit 3 -E 4,32",
        "--decoder_model gemma3-1b --max_seq_len 999 --max_context_len 256 --use_attention_sink 4,64",
        "--decoder_model=glm-1_5b --model_mode lookahead --gcap 2 -F --soc_model SM8750 --enable_x86_64",
        "--decoder_model lfm3-1_7b --qat --batch_size 2 --train_tasks a --prefill_ar_len 8 --seed 3 -d fp16",
    ],
)
def test_the_flows_are_given_what_was_typed(tmp_path, line):
    case = decoder(tmp_path, f"python llama.py {line} \\\n --prompt 'a b' --device 1a")
    typed, given = flags.read(line.split()), flags.read(command_line.of(case, Fixture(Path()), Path()))
    supplied = {
        "artifact",
        "params",
        "tokenizer_model",
        "tokenizer_bin",
        "calib_samples",
        "prompt",
        "build_folder",
    }
    for key in flags.FLAGS.keys() - supplied - {"compile_only", "max_context_len"}:
        assert getattr(given, key) == getattr(typed, key), key
    assert given.max_context_len == (typed.max_context_len or typed.max_seq_len)
    assert bool(given.calib_samples) != bool(typed.calib_tasks)
    assert case.model.weights == "hub"


def test_the_files_that_it_names_count_by_their_content(tmp_path):
    (tmp_path / "chats").mkdir()
    (tmp_path / "chats/train.jsonl").write_text("one")
    case = decoder(tmp_path, f"--decoder_model stories110m {OWN} --calib_hf_dataset=chats")
    before = toolchain.needed_files(case)
    (tmp_path / "chats/train.jsonl").write_text("two")
    assert list(before) == ["chats/train.jsonl"] and toolchain.needed_files(case) != before
    assert case.model.weights.checkpoint == tmp_path / "w.pth"


@pytest.mark.parametrize(
    ("line", "more", "message"),
    [
        ("--model_mode kv", "", "--decoder_model"),
        ("--decoder_model m --params p.json", "", "together"),
        ("--decoder_model m --pre_gen_pte old", "", "exports nothing"),
        ("--decoder_model m --pretrained other", "", "qnn-lower's own"),
        ("--decoder_model m --model_mo kv", "", "short for --model_mode"),
        ("--decoder_model m --prompt 'open", "", "No closing quotation"),
        ("--decoder_model m", "decoder.mode = 'kv'", "command sets mode already"),
        ("--decoder_model m --train_config /etc/passwd", "", "not below the file"),
        ("--decoder_model m", "decoder.files = ['absent']", "does not exist"),
    ],
)
def test_a_line_that_cannot_be_a_case_is_refused(tmp_path, line, more, message):
    with pytest.raises(UsageError, match=message):
        decoder(tmp_path, line, more)
