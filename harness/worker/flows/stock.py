"""The adaptations and repairs that both of ExecuTorch's decoder flows need: llama.py and genai_pipeline.

Each is listed in the record of the run that used it. None changes how a graph is quantized or lowered,
except the repairs, which a case must ask for by name and which its verdict displays.
"""

import importlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from harness.formats.cases.export import Decoder, Repair
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted
from harness.worker.models.registry import encoder_config, example, fit_speech_encoder, placeholders_in_use

Repairs = Mapping[Repair, tuple[Callable[[], None], str]]
"""The function that makes each repair, and what the verdict says of it."""


def adapt(decoder: Decoder, fixture: Fixture, repairs: Repairs) -> Adapted:
    """Point ExecuTorch at `fixture` for the rest of this process. Call it before the flow is imported."""
    entry = type(example().SUPPORTED_LLM_MODELS[decoder.model.name])
    done = [
        f"{package} is a placeholder: it is imported, and never called" for package in placeholders_in_use()
    ]
    if entry.repo_id is not None:
        entry.repo_id, entry.params_path = str(fixture.pretrained), str(fixture.params)
        download = importlib.import_module("executorch.examples.models.llama.hf_download")
        vars(download)["download_and_convert_hf_checkpoint"] = lambda *_: str(fixture.checkpoint)
        done.append("the registry entry and its converted checkpoint are read from a local folder")
    if decoder.shards is not None:
        entry.num_sharding = decoder.shards
        done.append(f"the registry entry's num_sharding is {decoder.shards}")
    if decoder.precision == "8a8w":
        entry.quant_recipe = importlib.import_module("harness.worker.models.recipes").Uniform8a8w
        done.append("the registry entry's recipe has 8a8w feed-forward blocks")
    if encoder := encoder_config(entry):
        for name, value in fixture.encoder.items():
            setattr(encoder, name, value)
            done.append(f"the encoder's {name} is {value}")
        _read_preprocessed_media(example("dataset.builders"), fixture)
        done.append("images and audio are given preprocessed")
    made = {name: repair for name, repair in repairs.items() if name in decoder.repairs}
    for repair, _ in made.values():
        repair()
    return Adapted(adaptations=done, repairs={name: text for name, (_, text) in made.items()})


def _checkpoint(decoder: Decoder, fixture: Fixture) -> Path | None:
    """For --checkpoint. Other models are loaded as from the hub, since only that path scales and offsets."""
    return fixture.checkpoint if decoder.model.name.startswith(("stories", "llama3_2", "gemma4")) else None


def flags(decoder: Decoder, fixture: Fixture) -> dict[str, object]:
    """Those that both command lines take, as llama.py spells them."""
    lookahead = decoder.mode == "lookahead"
    return {
        "--params": fixture.params,
        "--checkpoint": _checkpoint(decoder, fixture),
        "--tokenizer_model": fixture.tokenizer,
        "--calib_samples": fixture.calibration,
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
        # Required, but read only when running on a device.
        "--tokenizer_bin": "unread",
    }


def words(options: Mapping[str, object]) -> list[str]:
    """A command line. True stands for a flag that takes no value, and a false value for no flag."""
    given = {
        flag: [] if value is True else value if isinstance(value, list) else [value]
        for flag, value in options.items()
        if value
    }
    return [str(word) for flag, values in given.items() for word in (flag, *values)]


def _read_preprocessed_media(builders: Any, fixture: Fixture) -> None:
    builders.ModalityPreprocessor = lambda _repo: None
    builders.EncoderDatasetBuilder.load_multimodal_inputs = lambda _self, _config, _prompt, files: [
        (torch.from_numpy(np.load(fixture.folder / file)),) for file in files
    ]


def _cut_as_many_as_asked() -> None:
    sharding = importlib.import_module("executorch.extension.llm.custom_ops.model_sharding")
    split = sharding.get_split_graph_pass

    def repaired(layers: int, shares: int, **options: object) -> object:
        kind, setting = split(layers, shares, **options)
        starts = np.linspace(0, layers, shares, endpoint=False)
        setting["args_kwargs_defaults"]["shard_layers"] = [int(start) for start in starts]
        return kind, setting

    vars(sharding)["get_split_graph_pass"] = repaired


REPAIRS: Repairs = {
    "shard-count": (_cut_as_many_as_asked, "N shards give N pieces when N does not divide the layers"),
    "speech-encoder": (fit_speech_encoder, "the audio encoder loads and runs with transformers 5"),
}
