"""The adaptations and repairs that llama.py needs and genai_pipeline does not."""

from typing import Any

import torch

from harness.worker.flows import stock
from harness.worker.models.registry import example


def seed_the_evictor() -> str:
    evictor = example("wrappers.attention_sink_wrappers").AttentionSinkEvictor
    quantize = evictor.quantize

    def seeded(*args: object) -> object:
        torch.manual_seed(0)
        return quantize(*args)

    evictor.quantize = seeded
    return "the evictor's random calibration data is seeded"


def _use_the_decoders_specs() -> None:
    wrappers: Any = example("wrappers.llm_wrappers")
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


def _give_each_cache_its_encoding() -> None:
    sink = example("wrappers.attention_sink_wrappers")
    process = sink.HybridAttentionSinkEvictor.process

    def repaired(self: object, request: Any) -> object:
        # The annotation and the calibration data share this table, which is numbered V0, K0, V1, K1...
        table = request.method_data["attention_sink_evictor"].custom_annotation[0].keywords["kv_quant_attrs"]
        computed = [table.pop(index) for index in sorted(table)]
        table.update(enumerate(computed[1::2] + computed[::2]))
        return process(self, request)

    sink.HybridAttentionSinkEvictor.process = repaired


def _turn_keys_at_their_own_frequencies() -> None:
    sink = example("wrappers.attention_sink_wrappers")
    kind = sink.AttentionSinkRope

    def repaired(config: Any, *args: object, **kwargs: object) -> object:
        if interval := config.no_rope_layer_interval:
            kinds = ["sliding_attention" * (n % interval == interval - 1) for n in range(config.n_layers)]
        else:
            kinds = config.layer_types
        local = {"layer_types": kinds, "rope_local_base_freq": config.local_rope_theta or 1.0}
        module = kind(config, *args, **kwargs | local, sliding_window=True)
        if interval:
            module.local_rerotation_cos[:], module.local_rerotation_sin[:] = 1, 0
        return module

    vars(sink)["AttentionSinkRope"] = repaired


def _trace_in_float32() -> None:
    decoder = example("wrappers.llm_wrappers").TextDecoder
    prepare = decoder._prepare_model
    decoder._prepare_model = lambda self: tuple(each and each.float() for each in prepare(self))


REPAIRS: stock.Repairs = {
    **stock.REPAIRS,
    "decoder-specs": (_use_the_decoders_specs, "the decoder is compiled with its specs, not the embedding's"),
    "sink-encodings": (_give_each_cache_its_encoding, "the evictor reads each cache with its own encoding"),
    "sink-rotary": (_turn_keys_at_their_own_frequencies, "the evictor uses each layer's own rotary table"),
    "dtype-override": (_trace_in_float32, "a decoder that was rounded to fp16 is traced in float32"),
}
