"""llama.py's flags and defaults, and when each is read. Imports no torch, so mistakes show at once."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from lowering.errors import LoweringError

Arguments = argparse.Namespace
PROMPT, SQNR, TASKS = "prompt_eval", "sqnr_eval", "tasks_eval"
_ANDROID = "aarch64-android"


@dataclass(frozen=True)
class _Flag:
    names: str
    help: str
    default: object = None
    kind: Callable[[str], object] = str
    several: bool = False
    choices: Sequence[object] | None = None

    @property
    def name(self) -> str:
        return self.names.split()[-1]

    @property
    def key(self) -> str:
        return self.name.removeprefix("--").replace("-", "_")


@dataclass(frozen=True)
class _Group:
    title: str
    flags: Sequence[_Flag]
    is_read: Callable[[Arguments], object] = lambda _: True
    otherwise: str = ""
    """Why its flags are not read, when they are not."""


def _pair(text: str) -> tuple[int, int]:
    try:
        first, second = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not two numbers, such as 4,32") from None
    return first, second


def _bits_and_group(text: str) -> tuple[int, int]:
    return _pair(text.lower().replace(",none", ",0"))


def _setting(text: str) -> tuple[str, int]:
    key, _, value = text.partition("=")
    if not value.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a setting, such as img_seq_len=64")
    return key, int(value)


def runs(args: Arguments) -> list[str]:
    """The ways in which the file is run. None, unless a device, a finished file or a method is named."""
    asked = args.device or args.pre_gen_pte or "eval_methods" in args.given
    return list(dict.fromkeys(args.eval_methods)) if asked and not args.compile_only else []


def _quantizes(args: Arguments) -> bool:
    return not args.pre_gen_pte and not args.use_fp16


def _calibrates(args: Arguments) -> bool:
    """A multimodal model's encoder is quantized even beside a float decoder."""
    return not args.pre_gen_pte


_GROUPS = (
    _Group(
        "the model",
        [
            _Flag(
                "--decoder_model", "an entry of ExecuTorch's registry; by default, found from --pretrained"
            ),
            _Flag("--pretrained", "a Hugging Face folder or repo; by default, the entry's repo"),
            _Flag("--params", "the geometry, as JSON for ExecuTorch's ModelArgs"),
            _Flag("--checkpoint", "weights, as ExecuTorch's converters write them"),
            _Flag("--tokenizer_model", "a sentencepiece or tiktoken file, or a Hugging Face folder"),
            _Flag("-d --dtype-override", "fp16 rounds the weights first", "fp32", choices=("fp32", "fp16")),
            _Flag("--encoder", "settings of the encoder, as KEY=N", (), _setting, several=True),
            _Flag("--model_mode", "which graphs to make", "hybrid", choices=("kv", "hybrid", "lookahead")),
            _Flag("--max_seq_len", "the most tokens that a runner generates", 512, int),
            _Flag("--max_context_len", "the context; by default, --max_seq_len", None, int),
            _Flag(
                "--image_path",
                "images for --prompt; with several, the encoder stays in float",
                (),
                several=True,
            ),
            _Flag("-v --verbose", "print the log's path, and which operators went to QNN", False),
            _Flag("--timeout", "seconds that the export, or one run, may take", None, float),
        ],
    ),
    _Group(
        "the files",
        [
            _Flag("-a --artifact", "the folder for them", "./llama_qnn"),
            _Flag("--soc_model", "the SoC, such as SM8750", "SM8650"),
            _Flag("--backend", "the GPU needs --use_fp16", "htp", choices=("htp", "gpu", "lpai")),
            _Flag("--enable_x86_64", "for the emulator: no weight sharing and no shared buffers", False),
            _Flag("--online_prepare", "the device compiles the graph", False),
            _Flag("--use_attention_sink", "SINK,EVICTION: also make an evictor", None, _pair),
            _Flag("-E --embedding-quantize", "BITS,GROUP of an embedding on the CPU", None, _bits_and_group),
            _Flag("--shards", "the decoder's shard count, in place of the entry's", None, int),
            _Flag("-F --use_fp16", "leave the decoder unquantized", False),
            _Flag("--compile_only", "run nothing, even if a device is named", False),
        ],
        _calibrates,
        "--pre_gen_pte exports nothing",
    ),
    _Group(
        "prefill",
        [_Flag("--prefill_ar_len", "tokens in one prefill step", 32, int)],
        lambda args: args.model_mode != "kv",
        "kv mode has no prefill graph",
    ),
    _Group(
        "lookahead",
        [
            _Flag("--ngram", "the size of an n-gram", 5, int),
            _Flag("--window", "tokens guessed in one step", 8, int),
            _Flag("--gcap", "n-grams verified in one step", 8, int),
        ],
        lambda args: args.model_mode == "lookahead",
        "the mode is not lookahead",
    ),
    _Group(
        "calibration",
        [
            _Flag("--calib_samples", "JSON files of conversations", several=True),
            _Flag("--calib_tasks", "tasks of lm-eval, by name or as YAML files", several=True),
            _Flag("--calib_hf_dataset", "a chat data set, on the hub or in a folder"),
            _Flag("--batch_size", "contexts in one batch", 1, int),
        ],
        _calibrates,
        "--pre_gen_pte exports nothing",
    ),
    _Group(
        "calibration on tasks",
        [
            _Flag("--calib_limit", "documents of each task", 1, int),
            _Flag("--calib_num_fewshot", "examples before each document", None, int),
        ],
        lambda args: args.calib_tasks and _calibrates(args),
        "nothing is calibrated on --calib_tasks",
    ),
    _Group(
        "calibration on a data set",
        [_Flag("--calib_hf_limit", "its conversations", 1, int)],
        lambda args: args.calib_hf_dataset and _calibrates(args),
        "nothing is calibrated on --calib_hf_dataset",
    ),
    _Group(
        "the decoder's quantization",
        [
            _Flag("--calib_embeddings", "a .pt file of embedding sequences, for a multimodal decoder"),
            _Flag(
                "--recipe", "a tuned FILE.toml, or a StaticLLMQuantRecipe as FILE.py:CLASS", (), several=True
            ),
            _Flag(
                "--quant_recipe_suggestion", "write each projection's error, and a tuned recipe, here", False
            ),
            _Flag("--qat", "train after calibration", False),
        ],
        _quantizes,
        "no decoder is quantized",
    ),
    _Group(
        "suggesting a recipe",
        [_Flag("--sqnr", "its target for the logits, in dB", 25.0, float)],
        lambda args: args.quant_recipe_suggestion and _quantizes(args),
        "no recipe is suggested",
    ),
    _Group(
        "training",
        [
            _Flag("--train_tasks", "tasks of lm-eval to train on", several=True),
            _Flag("--train_limit", "documents of each", 1, int),
            _Flag("--train_hf_dataset", "a chat data set to train on"),
            _Flag("--train_hf_limit", "its conversations", 1000, int),
            _Flag("--train_val_ratio", "the share that is trained on, and not held out", 1.0, float),
            _Flag("--train_config", "YAML of ExecuTorch's TrainingArgs"),
            _Flag("--lr_config", "YAML of optimizer settings by parameter pattern"),
            _Flag("--freeze_all_params", "change no weight", False),
            _Flag("--seed", "decides the order of the batches", 0, int),
        ],
        lambda args: args.qat and _quantizes(args),
        "nothing is trained without --qat",
    ),
    _Group(
        "evaluation",
        [
            _Flag("--eval_tasks", "tasks of lm-eval to score the model on", several=True),
            _Flag("--pre_gen_pte", "run the files in this folder, and export nothing"),
        ],
    ),
    _Group(
        "evaluation on tasks",
        [
            _Flag("--eval_limit", "documents of each task", 1, int),
            _Flag("--eval_num_fewshot", "examples before each document", None, int),
        ],
        lambda args: args.eval_tasks,
        "there are no --eval_tasks",
    ),
    _Group(
        "running the file",
        [
            _Flag("--eval_methods", "how to run it", (PROMPT,), several=True, choices=(PROMPT, TASKS, SQNR)),
            _Flag("--device", "the serial of a device; by default, the emulator runs it"),
        ],
        runs,
        "--compile_only runs nothing",
    ),
    _Group(
        "prompts",
        [
            _Flag("--prompt", "one for each turn of a conversation", several=True),
            _Flag("--system_prompt", "comes before them", ""),
            _Flag("--audio_path", "sounds for --prompt", (), several=True),
            _Flag("--temperature", "only 0 can be run: decoding is greedy", 0.0, float),
        ],
        lambda args: {PROMPT, SQNR} & set(runs(args)),
        "no prompt is run without --device, or --eval_methods prompt_eval",
    ),
    _Group(
        "a device",
        [
            _Flag("--build_folder", "ExecuTorch, built for Android"),
            _Flag("--sdk", "a full QNN SDK; by default, QNN_SDK_ROOT"),
        ],
        lambda args: args.device and runs(args),
        "no device is used",
    ),
    _Group(
        "accepted and not read",
        [
            *(_Flag(name, "") for name in ("--config_file", "--host", "--direct_build_folder")),
            *(_Flag(name, "") for name in ("--skip_delegate_node_ids", "--skip_delegate_node_ops")),
            *(_Flag(name, "", False) for name in ("--skip_push", "--shared_buffer", "--ci")),
            _Flag("--tokenizer_bin", ""),
            _Flag("--dump_intermediate_outputs", "", False),
            _Flag("--profile_level", "", 0, int, choices=(0, 2, 3)),
            _Flag("--htp_performance_mode", "", 2, int, choices=range(9)),
            _Flag("--target", "", _ANDROID),
            _Flag("--ip", "", ""),
            _Flag("--port", "", -1, int),
        ],
        lambda _: False,
        "llama.py's export reads none of these either",
    ),
)
FLAGS = {flag.key: flag for group in _GROUPS for flag in group.flags}

# What a run would have to follow and cannot, unless it has its default.
_REFUSED_IN_A_RUN = {
    "config_file": "give its settings as flags",
    "host": "set ADB_SERVER_SOCKET to reach another machine's adb",
    "direct_build_folder": "only an Android build can be run",
    "target": f"only {_ANDROID} can be run",
    "skip_push": "files that the device has already are never pushed again",
    "dump_intermediate_outputs": "use `qnn-parity record --accuracy`",
    "profile_level": "profiles are not collected",
    "htp_performance_mode": "the file's own mode is used",
    "temperature": "decoding is greedy, as with 0",
    "use_attention_sink": "the evictor is not run",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LoweringError(f"{message}. See --help.")


def parser() -> argparse.ArgumentParser:
    made = _Parser(
        prog="qnn-lower",
        usage="%(prog)s [llama.py's flags] [--pretrained FOLDER_OR_REPO]",
        description="Export a language model for Qualcomm's QNN backend, as ExecuTorch's llama.py does.",
        argument_default=argparse.SUPPRESS,
    )
    for group in _GROUPS:
        section = made.add_argument_group(group.title)
        for flag in group.flags:
            if flag.default is False:
                section.add_argument(*flag.names.split(), action="store_true", help=flag.help)
                continue
            shown = f" [default: {flag.default}]" if flag.help and isinstance(flag.default, int | str) else ""
            section.add_argument(
                *flag.names.split(),
                type=flag.kind,
                nargs="+" if flag.several else None,
                choices=flag.choices,
                metavar=None if flag.choices else "N" if flag.kind in (int, float) else "VALUE",
                help=flag.help + shown * (flag.default != ""),
            )
    return made


def read(words: Sequence[str]) -> Arguments:
    """Every flag's value. `given` has the keys of those that were typed."""
    given = vars(parser().parse_args(words))
    return Arguments(**{key: flag.default for key, flag in FLAGS.items()} | given, given=frozenset(given))


def check(args: Arguments) -> None:
    """Refuse what cannot be done, as far as the flags alone show it."""
    methods = runs(args)
    calibration = args.calib_samples or args.calib_tasks or args.calib_hf_dataset
    _refuse(
        (not (args.decoder_model or args.pretrained), "name the model with --decoder_model or --pretrained"),
        (args.backend == "lpai", "--backend lpai runs no language model; use htp or gpu"),
        (
            args.ip and args.port != -1,
            "--ip and --port are not supported; read the exit status and the output",
        ),
        (
            args.compile_only and args.pre_gen_pte,
            "--compile_only and --pre_gen_pte leave nothing to do; drop one",
        ),
        (args.backend == "gpu" and _quantizes(args), "the GPU runs no quantized graph; add --use_fp16"),
        (
            _quantizes(args) and not calibration,
            "quantizing needs text; give --calib_samples, --calib_tasks or --calib_hf_dataset, or --use_fp16",
        ),
        (
            args.qat and _quantizes(args) and not (args.train_tasks or args.train_hf_dataset),
            "--qat needs text to train on; give --train_tasks or --train_hf_dataset",
        ),
        (not 0 < args.sqnr < float("inf"), "--sqnr must be more than 0 dB"),
        (args.timeout is not None and not args.timeout > 0, "--timeout must be more than 0 seconds"),
        (TASKS in methods and not args.eval_tasks, f"{TASKS} needs --eval_tasks"),
        ({PROMPT, SQNR} & set(methods) and not args.prompt, "running needs --prompt; or add --compile_only"),
        (
            methods and args.device and not args.build_folder,
            "--device needs --build_folder, or --compile_only",
        ),
        (
            methods and not (args.device or args.enable_x86_64 or args.pre_gen_pte),
            "--eval_methods needs --device, or --enable_x86_64 for a file that the emulator can run",
        ),
    )
    for key, reason in _REFUSED_IN_A_RUN.items() if methods else ():
        if getattr(args, key) != FLAGS[key].default:
            raise LoweringError(f"{FLAGS[key].name} cannot be run: {reason}. Drop it, or add --compile_only")


def _refuse(*faults: tuple[object, str]) -> None:
    for present, message in faults:
        if present:
            raise LoweringError(message)


def unread(args: Arguments) -> list[str]:
    """A line for each group of flags that were typed and change nothing."""
    lines = []
    for group in _GROUPS:
        names = [flag.name for flag in group.flags if flag.key in args.given]
        if names and not group.is_read(args):
            lines.append(f"not read: {', '.join(names)} ({group.otherwise})")
    return lines
