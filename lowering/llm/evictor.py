"""The attention-sink evictor: it drops old cache entries and rotates the keys that remain into place."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, cast

import torch
from executorch.backends.qualcomm.quantizer.quantizer import QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from torch.fx import GraphModule, Node
from torchao.quantization.pt2e import FixedQParamsObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
from torchao.quantization.pt2e.quantizer import QuantizationAnnotation, QuantizationSpec
from torchao.quantization.pt2e.quantizer.quantizer import Q_ANNOTATION_KEY

from lowering.bundles import Bundle, IoTypes
from lowering.llm import rotary
from lowering.llm.encodings import cache_encodings
from lowering.llm.families import LLAMA
from lowering.llm.options import Sink
from lowering.llm.quantizing import exported, uniform_quantizer
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.models.llama.model_args import ModelArgs
    from executorch.examples.qualcomm.oss_scripts.llama.model.static_llama import AttentionSinkRope

_CALIBRATION_DRAWS = 200
# For each cache type: the precision of the rotation, and whether its ranges are symmetric.
_PRECISIONS = {torch.uint8: (QuantDtype.use_8a8w, True), torch.uint16: (QuantDtype.use_16a4w, False)}


@dataclass(frozen=True)
class _Encoding:
    scale: float
    zero_point: int
    low: int
    high: int
    dtype: str

    def draw(self, like: torch.Tensor, generator: torch.Generator) -> torch.Tensor:
        low, high = ((end - self.zero_point) * self.scale for end in (self.low, self.high))
        return torch.empty_like(like).uniform_(low, high, generator=generator)

    def spec(self) -> QuantizationSpec:
        dtype = getattr(torch, self.dtype.removeprefix("torch."))
        limits = {"dtype": dtype, "quant_min": self.low, "quant_max": self.high}
        observer = FixedQParamsObserver.with_args(
            scale=self.scale, zero_point=self.zero_point, qscheme=torch.per_tensor_affine, **limits
        )
        return QuantizationSpec(observer_or_fake_quant_ctr=observer, ch_axis=0, **limits)


def evictor_bundle(
    config: "ModelArgs", sink: Sink, decoder: Bundle, soc: QcomChipset, *, r3_matmul: bool
) -> Bundle:
    """The evictor for the caches of one decoder graph, quantized if that graph is."""
    module = _evictor(config, sink, decoder.meta["get_ar_len"])
    inputs, meta = module.get_example_inputs(), module.get_metadata()
    if not (decoder.io_types and (caches := decoder.io_types.caches)):
        return Bundle(module, inputs, meta)

    keys, values = inputs
    encodings = [
        _Encoding(*each) for each in cache_encodings(cast(GraphModule, decoder.module), decoder.meta)
    ]
    dtype, symmetric = _PRECISIONS[caches]
    quantizer = uniform_quantizer(dtype, soc, symmetric=symmetric)
    quantizer.add_custom_quant_annotations([partial(_fix_io_encodings, encodings=encodings)])
    with rotary.as_matmul(r3_matmul):
        graph = prepare_pt2e(exported(module, inputs), quantizer)
    # The caches' ranges are known, so uniform noise over them finds the ranges inside the rotation.
    generator = torch.Generator().manual_seed(0)
    for _ in range(_CALIBRATION_DRAWS):
        drawn = [each.draw(like, generator) for each, like in zip(encodings, keys + values, strict=True)]
        graph(drawn[: len(keys)], drawn[len(keys) :])
    return Bundle(
        convert_pt2e(graph),
        inputs,
        meta,
        quantized=True,
        io_types=IoTypes(caches=caches),
        cache_shapes=tuple(module.kv_cache_shape.values()),
    )


def _evictor(config: "ModelArgs", sink: Sink, width: int) -> "AttentionSinkRope":
    """Each layer's keys are turned back at its own frequencies. A model has two sets at most."""
    config = copy.copy(config)
    config.max_batch_size = 1
    local, interval = config.local_rope_theta or config.rope_freq_base, config.no_rope_layer_interval
    still = [bool(interval) and (layer + 1) % interval == 0 for layer in range(config.n_layers)]
    # The class gives its second table to the layers that it takes for sliding ones.
    kinds = ["sliding_attention" if each else "full_attention" for each in still]
    module = example(f"{LLAMA}.model.static_llama:AttentionSinkRope")(
        *(config, sink.size, sink.eviction, width),
        sliding_window=any(still) or local != config.rope_freq_base,
        layer_types=kinds if any(still) else config.layer_types,
        rope_local_base_freq=local,
    )
    if any(still):
        module.local_rerotation_cos.fill_(1)
        module.local_rerotation_sin.zero_()
    if tables := rotary.long_rope(config):
        # Position 0 has no angle, so its cosine is the factor that scales the tables.
        cos, sin = (table[sink.eviction] / tables[0][0] for table in tables)
        module.rerotation_cos.copy_(cos)
        module.rerotation_sin.copy_(-sin)
    return module


def _fix_io_encodings(module: GraphModule, encodings: Sequence[_Encoding]) -> None:
    """Annotate the users of each cache input, and its output, with the decoder's encoding of that cache."""
    graph = module.graph
    outputs = cast(Sequence[Node], graph.output_node().args[0])
    for cache, output, encoding in zip(graph.find_nodes(op="placeholder"), outputs, encodings, strict=True):
        spec = encoding.spec()
        for node in (*cache.users, output):
            node.meta[Q_ANNOTATION_KEY] = QuantizationAnnotation(
                input_qspec_map=dict.fromkeys(node.all_input_nodes, spec), output_qspec=spec, _annotated=True
            )
    # The zeros that fill evicted entries take the cache's encoding when they are concatenated to it.
    for zeros in graph.find_nodes(op="call_function", target=torch.ops.aten.zeros.default):
        del zeros.meta[Q_ANNOTATION_KEY]
