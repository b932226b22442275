import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import lazy_module

from lowering import LoweringError, Shapes, Sink
from lowering.command import flags

requests = lazy_module("lowering.command.request")
upstream = lazy_module("lowering.upstream")

LINES = [
    line
    for line in (Path(__file__).parent / "readme_commands.txt").read_text().splitlines()
    if line[0] != "#"
]
MODEL = "--decoder_model stories260k"
EXPORT = f"{MODEL} --calib_samples text.json"


def read(line):
    return flags.read(shlex.split(line))


@pytest.fixture(scope="module")
def theirs():
    try:
        return upstream.example("qualcomm.oss_scripts.llama.llama:_build_parser")()
    except ImportError:
        pytest.skip("llama.py has been removed")


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_the_commands_of_executorchs_readme_parse_as_llama_py_parses_them(line, theirs):
    ours = vars(read(line))
    # Three of them name a model that the registry has since renamed, and llama.py refuses those.
    expected = vars(theirs.parse_args(shlex.split(line.replace("llama3_2 ", "llama3_2-1b_instruct "))))
    for key in ours["given"] - {"decoder_model"}:
        assert (",".join(map(str, ours[key])) if type(ours[key]) is tuple else ours[key]) == expected[key]


def test_every_flag_of_llama_py_is_taken_in_the_same_form(theirs):
    # The SoC has a default here, decoding is greedy, and ExecuTorch's own files are found later.
    other_defaults = {"soc_model", "temperature", "seed", "train_config", "lr_config"}
    ours = {action.dest: action for action in flags.parser()._actions}
    for action in theirs._actions[1:]:
        own, default = ours[action.dest], flags.FLAGS[action.dest].default
        assert (own.option_strings, own.nargs) == (action.option_strings, action.nargs)
        assert (
            action.dest in other_defaults
            or (list(default) if type(default) is tuple else default) == action.default
        )
        assert action.dest in ("decoder_model", "target") or set(own.choices or ()) == set(
            action.choices or ()
        )


def test_reading_the_flags_imports_no_torch():
    script = "import sys, harness.interfaces.lower as m; m.run(['--bad']); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--calib_samples a.json", "--decoder_model or --pretrained"),
        (MODEL, "quantizing needs text"),
        (f"{EXPORT} --max_seq_len many", "invalid int value"),
        (f"{EXPORT} -E 4", "not two numbers"),
        (f"{EXPORT} --calib_sample_s x", "unrecognized"),
        (f"{EXPORT} --backend gpu", "add --use_fp16"),
        (f"{EXPORT} --backend lpai", "lpai"),
        (f"{EXPORT} --qat", "--train_tasks"),
        (f"{EXPORT} --ip localhost --port 1", "--ip and --port"),
        (f"{EXPORT} --compile_only --pre_gen_pte old", "nothing to do"),
        (f"{EXPORT} --device 1a --prompt hi", "--build_folder"),
        (f"{EXPORT} --device 1a --build_folder b", "--prompt"),
        (f"{EXPORT} --eval_methods sqnr_eval --prompt hi", "--enable_x86_64"),
        (f"{EXPORT} --enable_x86_64 --eval_methods tasks_eval", "--eval_tasks"),
        *(
            (f"{EXPORT} --device 1a --build_folder b --prompt hi {flag}", f"{flag.split()[0]} cannot be run")
            for flag in (
                "--host h",
                "--temperature 0.8",
                "--skip_push",
                "--use_attention_sink 4,32",
                "--profile_level 2",
            )
        ),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(line, message):
    with pytest.raises(LoweringError, match=message):
        flags.check(read(line))


@pytest.mark.parametrize(
    ("line", "methods"),
    [
        ("--prompt hi --enable_x86_64", []),
        ("--device 1a", ["prompt_eval"]),
        ("--device 1a --compile_only", []),
        ("--eval_methods sqnr_eval tasks_eval", ["sqnr_eval", "tasks_eval"]),
        ("--pre_gen_pte old", ["prompt_eval"]),
    ],
)
def test_a_file_is_run_only_when_that_is_asked_for(line, methods):
    assert flags.runs(read(f"{EXPORT} {line}")) == methods


def test_each_flag_that_changes_nothing_is_named():
    idle = "--prompt hi --device 1a --ngram 3 --train_limit 2 --shared_buffer --calib_limit 3 --eval_limit 2"
    args = read(f"{EXPORT} --compile_only {idle}")
    flags.check(args)
    named = " ".join(flags.unread(args))
    assert all(word in named for word in idle.split() if word.startswith("--"))
    assert flags.unread(read(f"{EXPORT} --model_mode lookahead --ngram 3")) == []


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from([flag.name for flag in flags.FLAGS.values()]) | st.text("0123,=.-x ", max_size=4)
    )
)
def test_any_words_are_read_or_refused_in_one_line(words):
    try:
        flags.check(args := flags.read(words))
        assert all(line.startswith("not read: --") for line in flags.unread(args))
    except LoweringError as error:
        assert "\n" not in str(error)


def test_lengths_and_names_are_llama_pys():
    request = requests.Request(
        read(f"{EXPORT} --max_seq_len 4096 --max_context_len 256 --use_attention_sink 4,64 -a o")
    )
    assert request.shapes == Shapes(context=256, sequence=4096, sink=Sink(4, 64))
    assert [
        str(request.file(name)) for name in ("text_decoder", "attention_sink_evictor", "tok_embedding")
    ] == [
        "o/stories260k_hybrid_llama_qnn.pte",
        "o/attention_sink_evictor.pte",
        "o/tok_embedding_qnn.pte",
    ]
    assert (request.target.emulator, requests.Request(read(EXPORT)).shapes.context) == (False, 512)


@pytest.mark.parametrize(
    ("recipe", "message"), [("absent.py:R", "cannot be loaded"), ("json:loads", "not a subclass")]
)
def test_a_recipe_that_is_none_is_refused(recipe, message):
    with pytest.raises(LoweringError, match=message):
        _ = requests.Request(read(f"{EXPORT} --recipe {recipe}")).quantization
