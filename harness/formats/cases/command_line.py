"""A decoder case that is written as llama.py's command line."""

import argparse
import shlex
from typing import NoReturn

from pydantic import JsonValue

_FILES = {"params": "params", "checkpoint": "checkpoint", "tokenizer": "tokenizer_model"}
_NUMBERS = {"prefill_ar_len": 32, "max_seq_len": 512, "max_context_len": None, "batch_size": 1}
_NUMBERS |= {"ngram": 5, "window": 8, "gcap": 8}
_REFUSED = {"--pre_gen_pte": "exports nothing, so there would be nothing to compare"} | dict.fromkeys(
    ("--pretrained", "--shards", "--recipe", "--encoder", "--sdk", "--sqnr", "--timeout"),
    "is qnn-lower's own, and llama.py would refuse it",
)


def _name(flag: str) -> str:
    return "--" + flag.removeprefix("--").replace("-", "_")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"command: {message}")


def _parser() -> argparse.ArgumentParser:
    """The flags that the harness must understand to build the model, run the files and judge them."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("--decoder_model", required=True)
    parser.add_argument("--model_mode", default="hybrid")
    parser.add_argument("--soc_model", default="SM8650")
    parser.add_argument("--backend", default="htp")
    parser.add_argument("-E", "--embedding-quantize")
    parser.add_argument("-F", "--use_fp16", action="store_true")
    parser.add_argument("--image_path", nargs="+", default=[])
    for name, default in _NUMBERS.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    for name in (*_FILES.values(), "use_attention_sink"):
        parser.add_argument(f"--{name}")
    for name in ("enable_x86_64", "online_prepare", "compile_only"):
        parser.add_argument(f"--{name}", action="store_true")
    # A case is always compiled only, into a folder of the harness's.
    parser.add_argument("-a", "--artifact", "--device", "--build_folder", "--tokenizer_bin")
    parser.add_argument("--prompt", nargs="+")
    return parser


def fields(command: str) -> dict[str, JsonValue]:
    """The keys of `decoder` that this line stands for. Other flags are kept as typed, in `flags`."""
    words = shlex.split(command.replace("\\\n", " "))
    first = next((place for place, word in enumerate(words) if word.startswith("-")), len(words))
    args, rest = _parser().parse_known_args(words[first:])
    files = {key: getattr(args, flag) for key, flag in _FILES.items() if getattr(args, flag)}
    if files and len(files) < len(_FILES):
        raise ValueError("command: give --params, --checkpoint and --tokenizer_model together, or none")
    for flag in (word.partition("=")[0] for word in rest if word.startswith("--")):
        if flag in _REFUSED:
            raise ValueError(f"command: {flag} {_REFUSED[flag]}")
        if whole := [each for each in (*vars(args), *_REFUSED) if _name(each).startswith(_name(flag))]:
            raise ValueError(f"command: {flag} is short for {_name(whole[0])}; write it out")
    sink = args.use_attention_sink and dict(
        zip(("size", "eviction"), args.use_attention_sink.split(","), strict=True)
    )
    return {
        "model": {"name": args.decoder_model, "images": len(args.image_path) or 1}
        | ({"weights": files} if files else {}),
        "mode": args.model_mode,
        "prefill": args.prefill_ar_len,
        "context": args.max_context_len or args.max_seq_len,
        "sequence": args.max_seq_len,
        "lookahead": {"ngram": args.ngram, "window": args.window, "gcap": args.gcap},
        "sink": sink,
        "embedding": args.embedding_quantize and args.embedding_quantize.split(","),
        "calibration_batch": args.batch_size,
        "soc": args.soc_model,
        "backend": args.backend,
        "target": "emulator" if args.enable_x86_64 else "device",
        "online_prepare": args.online_prepare,
        "flags": list(rest),
    } | ({"precision": "fp16"} if args.use_fp16 else {})
