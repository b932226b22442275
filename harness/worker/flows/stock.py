"""The adaptations and repairs that both of ExecuTorch's decoder flows need: llama.py and genai_pipeline.

Each is listed in the record of the run that used it. None changes how a graph is quantized or lowered,
except the repairs, which a case must ask for by name and which its verdict displays.
"""

import argparse
import importlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from harness.formats.cases.export import Decoder, Repair
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted
from harness.worker.flows import command_line
from harness.worker.models.registry import (
    example,
    fit_speech_encoder,
    localize_encoders,
    placeholders_in_use,
    read_long_rope,
)
from harness.worker.models.text import write_tokenizer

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
    if entry.modality_encoders:
        done += localize_encoders(entry, fixture)
    if entry.modality_encoders and decoder.model.media == "arrays":
        _read_preprocessed_media(example("dataset.builders"), fixture)
        done.append("images and audio are given preprocessed")
    if {"--calib_tasks", "--train_tasks", "--eval_tasks"} & command_line.named(decoder):
        done.append(_spare_the_download())
    if "--qat" in decoder.flags:
        done.append(_seed_the_training(decoder))
    made = {name: repair for name, repair in repairs.items() if name in decoder.repairs}
    for repair, _ in made.values():
        repair()
    return Adapted(adaptations=done, repairs={name: text for name, (_, text) in made.items()})


def _spare_the_download() -> str:
    import transformers

    config = transformers.GPT2Config(vocab_size=1, n_positions=1, n_embd=1, n_layer=0, n_head=1)
    transformers.GPT2LMHeadModel(config).save_pretrained("gpt2")
    write_tokenizer("gpt2", Path(), Path("gpt2"))
    return "the GPT-2 that lm-eval's wrapper loads, and never calls, is an empty local one"


def _seed_the_training(decoder: Decoder) -> str:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--seed", type=int, default=0)
    trainer = example("train.trainer").KDTrainer
    train = trainer.train

    def seeded(self: object) -> object:
        torch.manual_seed(parser.parse_known_args(decoder.flags)[0].seed)
        return train(self)

    trainer.train = seeded
    return "the order of the training batches is seeded"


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


def _call_float_caches_float() -> None:
    example("static_llm_quant_recipe").StaticLLMQuantRecipe.get_kv_io_bit_width = lambda _self: 32


def _keep_r3_a_matmul() -> None:
    passes = importlib.import_module("executorch.backends.qualcomm._passes")
    passes.RecomposeHadamard._is_hadamard_transform = lambda *_: False


def _keep_the_signs_of_biases() -> None:
    observer = importlib.import_module("torchao.quantization.pt2e").MinMaxObserver
    calculate = observer.calculate_qparams

    def repaired(self: torch.nn.Module) -> tuple[torch.Tensor, torch.Tensor]:
        scale, zero = calculate(self)
        if self.quant_max == 2**31 - 1 and float(self.get_buffer("max_val")) / float(scale) >= 2**31 - 2**9:
            scale = torch.full_like(scale, 1.001 * float(scale))
        return scale, zero

    observer.calculate_qparams = repaired


REPAIRS: Repairs = {
    "bias-sign": (
        _keep_the_signs_of_biases,
        "a bias whose peak would wrap round in int32 has a coarser scale",
    ),
    "float-kv-width": (_call_float_caches_float, "a float decoder's get_kv_io_bit_width is 32"),
    "r3-matmul": (_keep_r3_a_matmul, "the R3 rotation stays a matmul, which QNN can compile"),
    "long-rope": (read_long_rope, "the rotary tables have the model's LongRoPE factors"),
    "shard-count": (_cut_as_many_as_asked, "N shards give N pieces when N does not divide the layers"),
    "speech-encoder": (fit_speech_encoder, "the audio encoder loads and runs with transformers 5"),
}
