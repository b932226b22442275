"""Everything that ExecuTorch's legacy flow needs in order to import and run here.

Each adaptation is listed in the record of the run that used it. None changes how a graph is quantized or
lowered, except the repairs, which a case must ask for by name and which its verdict displays.
"""

import importlib
import importlib.machinery
import importlib.util
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import torch

from harness.formats.cases.export import Decoder, Repair
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted
from harness.worker.models.registry import encoder_config, example, fit_speech_encoder


def adapt(decoder: Decoder, fixture: Fixture) -> Adapted:
    """Point the legacy flow at `fixture`, for the rest of this process. Returns what was done."""
    wrappers = example("wrappers.llm_wrappers")
    entry = type(example().SUPPORTED_LLM_MODELS[decoder.model.name])
    done = ["torchtune is a placeholder: its release does not import with torchao 0.18"]
    if entry.repo_id is not None:
        entry.repo_id, entry.params_path = str(fixture.pretrained), str(fixture.params)
        vars(wrappers)["download_and_convert_hf_checkpoint"] = lambda *_: str(fixture.checkpoint)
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
    if decoder.sink:
        _seed_before(example("wrappers.attention_sink_wrappers").AttentionSinkEvictor, "quantize")
        done.append("the evictor's random calibration data is seeded")
    for repair in decoder.repairs:
        _REPAIRS[repair][0](wrappers)
    return Adapted(adaptations=done, repairs=repairs(decoder))


def repairs(decoder: Decoder) -> dict[str, str]:
    return {repair: _REPAIRS[repair][1] for repair in decoder.repairs}


def _read_preprocessed_media(builders: Any, fixture: Fixture) -> None:
    builders.ModalityPreprocessor = lambda _repo: None
    builders.EncoderDatasetBuilder.load_multimodal_inputs = lambda _self, _config, _prompt, files: [
        (torch.from_numpy(np.load(fixture.folder / file)),) for file in files
    ]


def _seed_before(owner: type, name: str) -> None:
    method = getattr(owner, name)

    def seeded(*args: object) -> object:
        torch.manual_seed(0)
        return method(*args)

    setattr(owner, name, seeded)


def _keep_layout_edge(wrappers: Any) -> None:
    lower = wrappers.to_edge_transform_and_lower_to_qnn
    layout = importlib.import_module("executorch.backends.qualcomm._passes").LayoutTransform

    def repaired(**arguments: Any) -> object:
        edges = arguments["dep_table"]
        for table in edges.values() if isinstance(arguments["module"], dict) else [edges]:
            if layout not in table[wrappers.TagQuantIO]:
                table[wrappers.TagQuantIO].insert(0, layout)
        return lower(**arguments)

    wrappers.to_edge_transform_and_lower_to_qnn = repaired


def _cut_as_many_as_asked(wrappers: Any) -> None:
    split = wrappers.model_sharding.get_split_graph_pass

    def repaired(layers: int, shares: int, **options: object) -> object:
        kind, setting = split(layers, shares, **options)
        starts = np.linspace(0, layers, shares, endpoint=False)
        setting["args_kwargs_defaults"]["shard_layers"] = [int(start) for start in starts]
        return kind, setting

    wrappers.model_sharding.get_split_graph_pass = repaired


def _use_the_decoders_specs(wrappers: Any) -> None:
    compile_all = wrappers.HybridTextDecoder.compile

    def repaired(self: object, request: Any) -> None:
        lower = wrappers.to_edge_transform_and_lower_to_qnn

        def with_own_specs(**arguments: Any) -> object:
            if "kv_forward" in arguments["module"]:
                own = request.method_data["text_decoder"].compile_spec
                arguments["compiler_specs"] = dict(zip(arguments["module"], own, strict=False))
            return lower(**arguments)

        wrappers.to_edge_transform_and_lower_to_qnn = with_own_specs
        compile_all(self, request)

    wrappers.HybridTextDecoder.compile = repaired


def _give_each_cache_its_encoding(_wrappers: ModuleType) -> None:
    sink = example("wrappers.attention_sink_wrappers")
    process = sink.HybridAttentionSinkEvictor.process

    def repaired(self: object, request: Any) -> object:
        # The annotation and the calibration data share this table, which is numbered V0, K0, V1, K1...
        table = request.method_data["attention_sink_evictor"].custom_annotation[0].keywords["kv_quant_attrs"]
        computed = [table.pop(index) for index in sorted(table)]
        table.update(enumerate(computed[1::2] + computed[::2]))
        return process(self, request)

    sink.HybridAttentionSinkEvictor.process = repaired


_REPAIRS: dict[Repair, tuple[Callable[[ModuleType], None], str]] = {
    "shard-order": (_keep_layout_edge, "TagQuantIO keeps its edge from LayoutTransform"),
    "shard-count": (_cut_as_many_as_asked, "N shards give N pieces when N does not divide the layers"),
    "decoder-specs": (_use_the_decoders_specs, "the decoder is compiled with its specs, not the embedding's"),
    "sink-encodings": (_give_each_cache_its_encoding, "the evictor reads each cache with its own encoding"),
    "speech-encoder": (
        lambda _: fit_speech_encoder(),
        "the audio encoder loads and runs with transformers 5",
    ),
}
