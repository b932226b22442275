"""Makes each change of the catalogue, in the child process that is about to run a flow or a file."""

import ctypes
import json
import logging
import os
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from harness.formats.pte.decoders import DECODE
from harness.formats.tensors import Array, Step
from harness.worker.models.registry import example
from harness.worker.runners.decoder import Decoder

_QNN = "executorch.backends.qualcomm"
Original = Callable[..., Any]


def plant(name: str, scratch: Path) -> None:
    globals()[f"_{name.replace('-', '_')}"](scratch)


def _wrap(owner: object, name: str, wrapper: Callable[..., object]) -> None:
    original = getattr(owner, name)
    setattr(owner, name, lambda *args, **kwargs: wrapper(original, *args, **kwargs))


def _qnn(module: str) -> Any:
    return import_module(f"{_QNN}.{module}")


def _lowering(module: str) -> Any:
    return import_module(f"lowering.{module}")


def _policy(component: str = "text_decoder", **changes: Any) -> None:
    table = _lowering("policy.components").COMPONENT_POLICIES
    table[component] = replace(table[component], **changes)


def _no_spill_fill(_: Path) -> None:
    _qnn("utils.utils").update_spill_fill_size = lambda _program: 0


def _spill_fill_is_blob_length(_: Path) -> None:
    serialize = _qnn("serialization.qc_schema_serialize")

    def size(program: torch.export.ExportedProgram) -> None:
        for lowered in program.graph_module.children():
            options = serialize.flatbuffer_to_option(lowered.compile_specs[0].value)
            options.backend_options.htp_options.max_sf_buf_size = len(lowered.processed_bytes)
            lowered.compile_specs[0] = replace(
                lowered.compile_specs[0], value=serialize.option_to_flatbuffer(options)
            )

    _qnn("utils.utils").update_spill_fill_size = size


def _wrong_soc_number(_: Path) -> None:
    schema = _qnn("serialization.qc_schema")
    schema._soc_info_table[schema.QcomChipset.SM8650].soc_model = schema.QcomChipset.SM8635


def _no_shared_buffer(_: Path) -> None:
    _policy(shared_buffer=False)


def _no_weight_sharing(_: Path) -> None:
    _policy(weight_sharing=False)


def _no_split(_: Path) -> None:
    _wrap(_lowering("fan_out"), "pass_config", lambda config, *args, shards: config(*args, shards=1))


def _pass_off(_: Path) -> None:
    table = _lowering("policy.passes").PASS_POLICIES
    off = {_qnn("_passes").FuseConsecutiveReshape: _lowering("passes").PassSetting(active=False)}
    table["text_decoder"] = replace(table["text_decoder"], settings=off)


def _change_edges(change: Callable[[dict[type, list[type]]], object]) -> None:
    manager = _qnn("_passes.qnn_pass_manager").get_qnn_pass_manager_cls()
    edges = manager.get_passes_dependency_for_capture_program
    manager.get_passes_dependency_for_capture_program = staticmethod(lambda: change(edges()))


def _lost_edge(_: Path) -> None:
    _change_edges(lambda edges: edges | {_qnn("_passes").FuseConsecutiveReshape: []})


def _marker_not_skipped(_: Path) -> None:
    _policy(skip_ops=("aten.erf.default",))


def _encoder_io_unallocated(_: Path) -> None:
    _policy("vision_encoder", runner_owns_io=True)


def _prefill_constants(_: Path) -> None:
    _policy(constants_from=_lowering("bundles").GraphRole.PREFILL)


def _select_copy_untagged(_: Path) -> None:
    tagging = _lowering("policy.tagging")
    tagging.ROTARY_OPS = tuple(op for op in tagging.ROTARY_OPS if "copy" not in op.__name__)


def _dead_recipe_pattern(_: Path) -> None:
    def add(
        original: Original, recipe: object, patterns: set[str], *args: object, **kwargs: object
    ) -> object:
        return original(recipe, {f"^model\\.{pattern}" for pattern in patterns}, *args, **kwargs)

    _wrap(_qnn("quantizer.quant_recipe").QuantRecipe, "add_regex", add)


def _no_rotary(_: Path) -> None:
    example("model").ROTARY_EMB_REGISTRY["default"] = lambda x, _cos, _sin: x


def _unshared_encodings(scratch: Path) -> None:
    def prepare(
        original: Original, source: object, shapes: object, quantization: object, **options: object
    ) -> object:
        other = scratch / "prefill.json"
        other.write_text(json.dumps([{"messages": [{"role": "user", "content": "The boats."}]}]))
        components = original(source, shapes, quantization, **options)
        own = original(source, shapes, _lowering("llm.options").Quantization(other), **options)[
            "text_decoder"
        ].graphs["prefill_forward"]
        decoder = components["text_decoder"]
        return components | {
            "text_decoder": replace(decoder, graphs={**decoder.graphs, "prefill_forward": own})
        }

    _wrap(_lowering("llm.prepare"), "prepare_llm", prepare)


def _no_block_sizes(_: Path) -> None:
    recipes = _qnn("quantizer.quant_recipe")

    def add(original: Original, *args: object, **options: object) -> object:
        if options.pop("extra_kwargs", None):
            options["granularity"] = recipes.QuantGranularity.PER_CHANNEL
        return original(*args, **options)

    _wrap(recipes.QuantRecipe, "add_node_target", add)


def _builder_zero_point(_: Path) -> None:
    def configure(original: Original, builder: object, attributes: dict[str, int]) -> object:
        return original(builder, attributes | {"zero_point": attributes["zero_point"] // 2})

    add = _qnn("builders.node_visitor_manager")._node_visitor_dict["aten.add.Tensor"]
    _wrap(add, "make_qnn_per_tensor_config", configure)


def _convolutions_rejected(_: Path) -> None:
    def supported(original: Original, support: object, modules: object, node: torch.fx.Node) -> object:
        return "convolution" not in str(node.target) and original(support, modules, node)

    _wrap(_qnn("partition.qnn_partitioner").QnnOperatorSupport, "is_node_supported", supported)


def _no_build_quant_io(_: Path) -> None:
    _policy(program_passes=())


def _swapped_binaries(_: Path) -> None:
    backend = _qnn("qnn_preprocess").QnnBackend
    compile_all = backend.preprocess_multimethod
    backend.preprocess_multimethod = staticmethod(
        lambda *args: {method: results[::-1] for method, results in compile_all(*args).items()}
    )


def _half_the_cache(_: Path) -> None:
    def inputs(original: Original, decoder: Decoder, step: Step, tokens: Array) -> object:
        given = original(decoder, step, tokens)
        if step.method == DECODE:
            switch = vars(decoder).setdefault("switch", step.start)
            for keys, values in zip(given[-2 * decoder.layers :], given[-decoder.layers :], strict=False):
                keys[..., switch // 2 : switch] = values[:, :, switch // 2 : switch] = 0
        return given

    _wrap(Decoder, "inputs", inputs)


def _scaled_calibration(_: Path) -> None:
    def calibration(original: Original, module: object) -> object:
        return {
            name: [tuple(1.5 * x for x in each) for each in rounds]
            for name, rounds in original(module).items()
        }

    _wrap(import_module("harness.worker.models.modules"), "calibration", calibration)


def _other_seed(_: Path) -> None:
    torch.manual_seed(12345)


def _tables_reordered(_: Path) -> None:
    components = _lowering("policy.components")
    components.COMPONENT_POLICIES = dict(reversed(components.COMPONENT_POLICIES.items()))
    _change_edges(lambda edges: {later: earlier[::-1] for later, earlier in reversed(edges.items())})


def _no_speed_patches(_: Path) -> None:
    os.environ["QNN_PARITY_SPEED_PATCHES"] = "0"


def _noisy(_: Path) -> None:
    logging.basicConfig(level=logging.INFO, force=True)
    print("[ERROR] this line only looks like a failure")
    torch.export.export(torch.nn.Linear(2, 2), (torch.zeros(1, 2),))


def _crash(_: Path) -> None:
    ctypes.string_at(0)
