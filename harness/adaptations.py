"""Everything that ExecuTorch's legacy flow needs in order to import and run here.

Each adaptation is listed in the record of the run that used it. None changes how a graph is quantized or
lowered, except the repairs, which a case must ask for by name and which its verdict displays.
"""

import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np
import torch

from harness.cases.export import Decoder, Repair
from harness.materials.folder import Materials

_PACKAGE = "executorch.examples.qualcomm.oss_scripts.llama"


def example(name: str = "") -> Any:
    """Import a module of ExecuTorch's LLM example. Its weight converters want torchtune, and go unused."""
    for missing in (
        "torchtune",
        "torchtune.models",
        "torchtune.models.convert_weights",
        "torchtune.training",
    ):
        if missing not in sys.modules:
            placeholder = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(missing, None))
            vars(placeholder).update(get_mapped_key=None, FullModelHFCheckpointer=None)
            sys.modules[missing] = placeholder
    return importlib.import_module(f"{_PACKAGE}.{name}".rstrip("."))


def adapt(decoder: Decoder, materials: Materials) -> list[str]:
    """Point the legacy flow at `materials`, for the rest of this process. Returns what was done."""
    wrappers = example("wrappers.llm_wrappers")
    entry = type(example().SUPPORTED_LLM_MODELS[decoder.model.name])
    done = ["torchtune is a placeholder: its release does not import with torchao 0.18"]
    if entry.repo_id is not None:
        entry.repo_id, entry.params_path = str(materials.pretrained), str(materials.params)
        wrappers.download_and_convert_hf_checkpoint = lambda *_: str(materials.checkpoint)
        done.append("the registry entry and its converted checkpoint are read from a local folder")
    if decoder.shards is not None:
        entry.num_sharding = decoder.shards
        done.append(f"the registry entry's num_sharding is {decoder.shards}")
    if decoder.precision == "8a8w":
        entry.quant_recipe = importlib.import_module("harness.materials.recipes").Uniform8a8w
        done.append("the registry entry's recipe has 8a8w feed-forward blocks")
    if encoder := encoder_config(entry):
        for name, value in materials.encoder.items():
            setattr(encoder, name, value)
            done.append(f"the encoder's {name} is {value}")
        _read_preprocessed_media(example("dataset.builders"), materials)
        done.append("images and audio are given preprocessed")
    if decoder.sink:
        _seed_before(example("wrappers.attention_sink_wrappers").AttentionSinkEvictor, "quantize")
        done.append("the evictor's random calibration data is seeded")
    for repair in decoder.repairs:
        apply, description = _REPAIRS[repair]
        apply(wrappers)
        done.append(f"repair {repair}: {description}")
    return done


def encoder_config(entry: Any) -> Any:
    return getattr(entry, "vision_encoder", None) or getattr(entry, "audio_encoder", None)


def _read_preprocessed_media(builders: Any, materials: Materials) -> None:
    builders.ModalityPreprocessor = lambda _repo: None
    builders.EncoderDatasetBuilder.load_multimodal_inputs = lambda _self, _config, _prompt, files: [
        (torch.from_numpy(np.load(materials.folder / file)),) for file in files
    ]


def _seed_before(owner: type, name: str) -> None:
    method = getattr(owner, name)

    def seeded(*args: Any) -> Any:
        torch.manual_seed(0)
        return method(*args)

    setattr(owner, name, seeded)


def _keep_layout_edge(wrappers: Any) -> None:
    lower = wrappers.to_edge_transform_and_lower_to_qnn
    layout = importlib.import_module("executorch.backends.qualcomm._passes").LayoutTransform

    def repaired(**arguments: Any) -> Any:
        edges = arguments["dep_table"]
        for table in edges.values() if isinstance(arguments["module"], dict) else [edges]:
            if layout not in table[wrappers.TagQuantIO]:
                table[wrappers.TagQuantIO].insert(0, layout)
        return lower(**arguments)

    wrappers.to_edge_transform_and_lower_to_qnn = repaired


def _cut_as_many_as_asked(wrappers: Any) -> None:
    split = wrappers.model_sharding.get_split_graph_pass

    def repaired(layers: int, shares: int, **options: Any) -> Any:
        kind, setting = split(layers, shares, **options)
        starts = np.linspace(0, layers, shares, endpoint=False)
        setting["args_kwargs_defaults"]["shard_layers"] = [int(start) for start in starts]
        return kind, setting

    wrappers.model_sharding.get_split_graph_pass = repaired


def _use_the_decoders_specs(wrappers: Any) -> None:
    compile_all = wrappers.HybridTextDecoder.compile

    def repaired(self: Any, request: Any) -> None:
        lower = wrappers.to_edge_transform_and_lower_to_qnn

        def with_own_specs(**arguments: Any) -> Any:
            if "kv_forward" in arguments["module"]:
                own = request.method_data["text_decoder"].compile_spec
                arguments["compiler_specs"] = dict(zip(arguments["module"], own, strict=False))
            return lower(**arguments)

        wrappers.to_edge_transform_and_lower_to_qnn = with_own_specs
        compile_all(self, request)

    wrappers.HybridTextDecoder.compile = repaired


def _give_each_cache_its_encoding(_wrappers: Any) -> None:
    sink = example("wrappers.attention_sink_wrappers")
    process = sink.HybridAttentionSinkEvictor.process

    def repaired(self: Any, request: Any) -> Any:
        # The annotation and the calibration data share this table, which is numbered V0, K0, V1, K1...
        table = request.method_data["attention_sink_evictor"].custom_annotation[0].keywords["kv_quant_attrs"]
        computed = [table.pop(index) for index in sorted(table)]
        table.update(enumerate(computed[1::2] + computed[::2]))
        return process(self, request)

    sink.HybridAttentionSinkEvictor.process = repaired


def fit_speech_encoder(_wrappers: Any = None) -> None:
    """The encoder's definition was written for transformers 4, whose keys and results had another form."""
    wrapper = example("model.audio_encoder").GraniteSpeechCTCEncoderWrapper
    load = wrapper.load_state_dict
    wrapper.load_state_dict = lambda self, weights, **options: load(
        self, {key.removeprefix("model."): value for key, value in weights.items()}, **options
    )
    wrapper.forward = lambda self, hidden_states: self.projector(
        self.encoder(hidden_states).last_hidden_state
    )


_REPAIRS: dict[Repair, tuple[Callable[[ModuleType], None], str]] = {
    "shard-order": (_keep_layout_edge, "TagQuantIO keeps its edge from LayoutTransform"),
    "shard-count": (_cut_as_many_as_asked, "N shards give N pieces when N does not divide the layers"),
    "decoder-specs": (_use_the_decoders_specs, "the decoder is compiled with its specs, not the embedding's"),
    "sink-encodings": (_give_each_cache_its_encoding, "the evictor reads each cache with its own encoding"),
    "speech-encoder": (
        fit_speech_encoder,
        "the audio encoder loads its weights and runs with transformers 5",
    ),
}
