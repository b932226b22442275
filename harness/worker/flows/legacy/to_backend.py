"""A module case, exported by ExecuTorch's older route: `capture_program`, `to_backend` and their helpers."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from executorch import exir
from executorch.backends.qualcomm import _passes
from executorch.backends.qualcomm._passes.build_quant_io import BuildQuantIo
from executorch.backends.qualcomm._passes.qnn_pass_manager import get_qnn_pass_manager_cls
from executorch.backends.qualcomm.export_utils import make_quantizer
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset, QnnExecuTorchHtpPerformanceMode
from executorch.backends.qualcomm.utils import constants, utils
from executorch.exir.backend.compile_spec_schema import CompileSpec
from executorch.exir.passes import MemoryPlanningPass
from torchao.quantization.pt2e import MinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from harness.formats.cases.module import KeepFloat, Module
from harness.formats.errors import UsageError
from harness.worker.models import modules
from harness.worker.models.modules import Inputs

_HTP_OPTIONS = ("dlbc", "multi_contexts", "weight_sharing", "slc_allocator", "graph_splitting")
_RENAMED = {"dump_intermediates": "dump_intermediate_outputs", "mha2sha": "use_mha2sha"}
_SPEC_OPTIONS = _RENAMED | {"debug": "debug", "shared_buffer": "shared_buffer"}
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


def _uniform(module: Module) -> exir.EdgeProgramManager:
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


def _mixed(module: Module, keep: KeepFloat) -> exir.EdgeProgramManager:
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


def _with_spill_fill(module: Module, edge: exir.EdgeProgramManager) -> exir.EdgeProgramManager:
    if module.options.get("multi_contexts"):
        for method in sorted(edge.methods):
            utils.update_spill_fill_size(edge.exported_program(method))
    return edge


def _graphs(module: Module) -> dict[str, tuple[torch.nn.Module, Inputs]]:
    return {
        method: (utils.convert_linear_to_conv2d(model) if module.linear_to_conv2d else model, inputs)
        for method, (model, inputs) in modules.graphs(module).items()
    }


def _quantizer(module: Module, model: torch.nn.Module, inputs: Inputs) -> QnnQuantizer:
    quantizer = make_quantizer(
        QuantDtype[f"use_{module.precision}"],
        per_channel_linear=True,
        act_observer=MinMaxObserver,
        soc_model=module.soc,
    )
    if module.precision == "16a4w_block":
        nodes = torch.export.export(model, inputs, strict=True).graph.nodes
        shapes = {
            n.name: n.args[1].meta["val"].shape for n in nodes if n.target == torch.ops.aten.conv2d.default
        }
        blocked = [name for name, x in shapes.items() if x[2:] == (1, 1) and x[1] % modules.BLOCK_SIZE == 0]
        quantizer.set_block_size_map(dict.fromkeys(blocked, (1, modules.BLOCK_SIZE, 1, 1)))
    return quantizer


def _calibrator(module: Module, method: str) -> Callable[[torch.nn.Module], None]:
    def calibrate(observed: torch.nn.Module) -> None:
        for sample in modules.calibration(module)[method]:
            observed(*sample)

    return calibrate


def _passes_job(module: Module) -> object:
    changes: dict[str, object] = dict(module.passes)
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
        # The names of the forward arguments in worker/models/modules.py.
        is_input = node.name in ("image", "rows")
        return dtype if is_input or any(user.op == "output" for user in node.users) else None

    return tag


def _specs(module: Module) -> list[CompileSpec]:
    options = dict(module.options)
    htp = {f"use_{name}": options.pop(name) for name in _HTP_OPTIONS if name in options}
    mode = QnnExecuTorchHtpPerformanceMode[
        f"kHtp{str(options.pop('performance', 'burst')).title().replace('_', '')}"
    ]
    profile = _PROFILE_LEVELS[str(options.pop("profile", "off"))]
    if unknown := options.keys() - _SPEC_OPTIONS:
        raise UsageError(f"module.options has {min(unknown)!r}, which the legacy flow is not given")
    backend = (
        utils.generate_gpu_compiler_spec()
        if module.backend == "gpu"
        else utils.generate_htp_compiler_spec(module.precision == "fp16", htp_performance_mode=mode, **htp)
    )
    others = {_SPEC_OPTIONS[name]: value for name, value in options.items()}
    others |= {"online_prepare": module.online_prepare}
    soc = QcomChipset[module.soc]
    specs: list[CompileSpec] = utils.generate_qnn_executorch_compiler_spec(
        soc, backend, profile_level=profile, **others
    )
    return specs


def _config(module: Module) -> exir.ExecutorchBackendConfig:
    plan_io = not module.options.get("shared_buffer")
    return exir.ExecutorchBackendConfig(
        passes=[BuildQuantIo()] if module.quantized_io else [],
        memory_planning_pass=MemoryPlanningPass(alloc_graph_input=plan_io, alloc_graph_output=plan_io),
        segment_alignment=utils.get_qnn_context_binary_alignment(),
    )
