"""The llama.py command line that a case stands for, and the files that it leaves."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture

UNREAD = "unread"
"""The value of a flag that llama.py requires, and reads only when it runs on a device."""
_UNIFORM = "harness.worker.models.recipes:Uniform8a8w"
_CALIBRATION = {"--calib_samples", "--calib_tasks", "--calib_hf_dataset"}


def named(decoder: Decoder) -> set[str]:
    """The flags among those that the case gives as typed."""
    return {word.partition("=")[0] for word in decoder.flags if word.startswith("--")}


def shared(decoder: Decoder, fixture: Fixture) -> dict[str, object]:
    """Flag to value, for those that genai_pipeline takes too. True stands for a flag that takes none."""
    lookahead = decoder.mode == "lookahead"
    # Other models are loaded as from the hub, since only that path of ExecuTorch's scales and offsets.
    takes_checkpoint = decoder.model.name.startswith(("stories", "llama3_2", "gemma4"))
    return {
        "--params": fixture.params,
        "--checkpoint": takes_checkpoint and fixture.checkpoint,
        "--tokenizer_model": fixture.tokenizer,
        "--calib_samples": not _CALIBRATION & named(decoder) and fixture.calibration,
        "--model_mode": decoder.mode,
        "--prefill_ar_len": decoder.prefill,
        "--max_context_len": decoder.context,
        "--ngram": lookahead and decoder.lookahead.ngram,
        "--window": lookahead and decoder.lookahead.window,
        "--gcap": lookahead and decoder.lookahead.gcap,
        "--use_attention_sink": decoder.sink and f"{decoder.sink.size},{decoder.sink.eviction}",
        "--embedding-quantize": decoder.embedding and "{},{}".format(*decoder.embedding),
        "--use_fp16": decoder.precision == "fp16",
        "--backend": decoder.backend,
        "--compile_only": True,
        "--tokenizer_bin": UNREAD,
    }


def options(decoder: Decoder, fixture: Fixture) -> dict[str, object]:
    has_embeddings = decoder.model.has_seeded_speech and "--calib_embeddings" not in named(decoder)
    every = shared(decoder, fixture) | {
        "--decoder_model": decoder.model.name,
        "--batch_size": decoder.calibration_batch > 1 and decoder.calibration_batch,
        "--max_seq_len": decoder.sequence or decoder.context,
        "--soc_model": decoder.soc,
        "--enable_x86_64": decoder.target == "emulator",
        "--online_prepare": decoder.online_prepare,
        # An export reads only how many images there are.
        "--image_path": decoder.model.images > 1 and [UNREAD] * decoder.model.images,
        "--calib_embeddings": has_embeddings and fixture.embeddings,
        "--prompt": UNREAD,
        "--build_folder": UNREAD,
    }
    return {flag: value for flag, value in every.items() if value}


def of(decoder: Decoder, fixture: Fixture, out: Path) -> list[str]:
    """What both llama.py and the new flow are given."""
    return [*words({"--artifact": out} | options(decoder, fixture)), *decoder.flags]


def for_new_flow(decoder: Decoder, fixture: Fixture, out: Path) -> list[str]:
    """`qnn-lower`'s own flags say what ExecuTorch's flows are told by changes to their registry."""
    every = {"--artifact": out} | options(decoder, fixture)
    own = {
        "--pretrained": fixture.pretrained,
        "--checkpoint": fixture.checkpoint,
        "--shards": decoder.shards,
        "--recipe": decoder.precision == "8a8w" and _UNIFORM,
        "--encoder": [f"{key}={value}" for key, value in fixture.encoder.items()],
    }
    if decoder.model.weights == "hub" and (fixture.pretrained / "config.json").is_file():
        # Published weights go through the new flow's own loader, as a user's do.
        every["--params"] = every["--checkpoint"] = own["--checkpoint"] = None
    return [*words(every), *decoder.flags, *words(own)]


def words(flags: Mapping[str, object]) -> list[str]:
    """A command line. True stands for a flag that takes no value, and a false value for no flag."""
    given = {
        flag: [] if value is True else value if isinstance(value, list) else [value]
        for flag, value in flags.items()
        if value
    }
    return [str(word) for flag, values in given.items() for word in (flag, *values)]


def bring_media(fixture: Fixture, out: Path) -> None:
    """ExecuTorch looks for a conversation's files in the current folder."""
    for file in fixture.folder.glob("media*"):
        shutil.copyfile(file, out / file.name)


def name_by_component(out: Path, model: str, mode: str) -> None:
    """A file that does not have llama.py's name keeps its own, and so shows as another component."""
    decoder = f"{'stories260k_' * (model == 'stories260k')}{mode}_llama_qnn"
    for file in sorted(out.glob("*_qnn.pte")):
        file.rename(out / f"{'text_decoder' if file.stem == decoder else file.stem.removesuffix('_qnn')}.pte")
