"""A module case, exported by ExecuTorch's older route: `capture_program`, `to_backend` and their helpers."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from executorch import exir
from executorch.backends.qualcomm import _passes
from executorch.backends.qualcomm._passes.build_quant_io import BuildQuantIo
from executorch.backends.qualcomm._passes.qnn_pass_manager import get_qnn_pass_manager_cls
from executorch.backends.qualcomm.export_utils import make_quantizer
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.quantizer.quantizer import QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset, QnnExecuTorchHtpPerformanceMode
from executorch.backends.qualcomm.utils import constants, utils
from executorch.exir.passes import MemoryPlanningPass
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from harness.cases.module import KeepFloat, Module
from harness.materials import modules
from harness.materials.modules import Inputs

_PROFILE_LEVELS = {"off": 0, "detailed": 2, "optrace": 3}
# The caller names the operator that stands for a context binary. This is the name that the new flow picks.
_LOADER = "prebuilt_context_0"


def export(module: Module, out: Path) -> None:
    edge = _mixed(module, module.keep_float) if module.keep_float else _uniform(module)
    program = edge.to_executorch(_config(module))
    if module.prebuilt:
        with TemporaryDirectory() as scratch:
            compiled = Path(scratch, "compiled.pte")
            compiled.write_bytes(program.buffer)
            binary, *_ = utils.dump_context_from_pte(str(compiled))
            bundle = utils.from_context_binary(binary, _LOADER, QcomChipset[module.soc])
        program = bundle["edge_program_manager"].to_executorch(_config(Module()))
    out.mkdir(parents=True, exist_ok=True)
    (out / "model.pte").write_bytes(program.buffer)


def _uniform(module: Module) -> Any:
    captured = {}
    for method, (model, inputs) in _graphs(module).items():
        if module.precision != "fp16":
            traced = torch.export.export(model, inputs, strict=True).module()
            observed = prepare_pt2e(traced, _quantizer(module, model, inputs))
            _calibrator(module, method)(observed)
            model = convert_pt2e(observed)
        captured[method] = utils.capture_program(
            model, inputs, passes_job=_passes_job(module)
        ).exported_program
    edge = exir.EdgeProgramManager(captured, compile_config=utils.qnn_edge_config())
    edge = edge.to_backend({method: QnnPartitioner(_specs(module)) for method in captured})
    return _with_spill_fill(module, edge)


def _mixed(module: Module, keep: KeepFloat) -> Any:
    model, inputs = _graphs(module)["forward"]
    stitched, _ = utils.skip_annotation(
        nn_module=model,
        quantizer=_quantizer(module, model, inputs),
        compiler_specs=_specs(module),
        sample_input=inputs,
        calibration_cb=_calibrator(module, "forward"),
        fp_node_id_set=set(keep.nodes),
        fp_node_op_set={reduce(getattr, name.split("."), torch.ops) for name in keep.operators},
        fallback_to_cpu=keep.on == "cpu",
    )
    return _with_spill_fill(module, exir.to_edge(torch.export.export(stitched, inputs, strict=True)))


def _with_spill_fill(module: Module, edge: Any) -> Any:
    if module.options.multi_contexts:
        for method in sorted(edge.methods):
            utils.update_spill_fill_size(edge.exported_program(method))
    return edge


def _graphs(module: Module) -> dict[str, tuple[torch.nn.Module, Inputs]]:
    return {
        method: (utils.convert_linear_to_conv2d(model) if module.linear_to_conv2d else model, inputs)
        for method, (model, inputs) in modules.graphs(module).items()
    }


def _quantizer(module: Module, model: torch.nn.Module, inputs: Inputs) -> Any:
    quantizer = make_quantizer(
        QuantDtype[f"use_{module.precision}"],
        per_channel_linear=True,
        act_observer=MinMaxObserver,
        soc_model=module.soc,
    )
    if module.precision == "16a4w_block":
        quantizer.set_block_size_map(
            {
                node.name: (1, modules.BLOCK_SIZE, 1, 1)
                for node in torch.export.export(model, inputs, strict=True).graph.nodes
                if node.target == torch.ops.aten.conv2d.default
                and node.args[1].meta["val"].shape[2:] == (1, 1)
                and node.args[1].meta["val"].shape[1] % modules.BLOCK_SIZE == 0
            }
        )
    return quantizer


def _calibrator(module: Module, method: str) -> Callable[[torch.nn.Module], None]:
    def calibrate(observed: torch.nn.Module) -> None:
        for sample in modules.calibration(module)[method]:
            observed(*sample)

    return calibrate


def _passes_job(module: Module) -> Any:
    changes: dict[str, Any] = dict(module.passes)
    if module.quantized_io:
        changes["TagQuantIO"] = {"get_quant_io_dtype_fn": _io_tagger(module)}
    if not changes:
        return None
    job = get_qnn_pass_manager_cls().get_capture_program_passes()
    for name, change in changes.items():
        entry = job[getattr(_passes, name)]
        entry[constants.QCOM_PASS_ACTIVATE_KEY] = change is not False
        if isinstance(change, dict):
            entry[constants.QCOM_PASS_ARGS_KWARGS_DEFAULTS_KEY].update(change)
    return job


def _io_tagger(module: Module) -> Callable[[torch.fx.Node], torch.dtype | None]:
    dtype = torch.uint8 if module.precision == "8a8w" else torch.uint16

    def tag(node: torch.fx.Node) -> torch.dtype | None:
        # The names of the forward arguments in harness.materials.modules.
        is_input = node.name in ("image", "rows")
        return dtype if is_input or any(user.op == "output" for user in node.users) else None

    return tag


def _specs(module: Module) -> Any:
    options = module.options
    if module.backend == "gpu":
        backend = utils.generate_gpu_compiler_spec()
    else:
        backend = utils.generate_htp_compiler_spec(
            use_fp16=module.precision == "fp16",
            use_dlbc=options.dlbc,
            use_multi_contexts=options.multi_contexts,
            use_weight_sharing=options.weight_sharing,
            use_slc_allocator=options.slc_allocator,
            use_graph_splitting=options.graph_splitting,
            htp_performance_mode=QnnExecuTorchHtpPerformanceMode[
                f"kHtp{options.performance.title().replace('_', '')}"
            ],
        )
    return utils.generate_qnn_executorch_compiler_spec(
        QcomChipset[module.soc],
        backend,
        debug=options.debug,
        online_prepare=module.online_prepare,
        dump_intermediate_outputs=options.dump_intermediates,
        profile_level=_PROFILE_LEVELS[options.profile],
        shared_buffer=options.shared_buffer,
        use_mha2sha=options.mha2sha,
    )


def _config(module: Module) -> Any:
    plan_io = not module.options.shared_buffer
    return exir.ExecutorchBackendConfig(
        passes=[BuildQuantIo()] if module.quantized_io else [],
        memory_planning_pass=MemoryPlanningPass(alloc_graph_input=plan_io, alloc_graph_output=plan_io),
        segment_alignment=utils.get_qnn_context_binary_alignment(),
    )
