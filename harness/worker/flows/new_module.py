"""A module case, exported through `lowering.module`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from executorch.backends.qualcomm import _passes
from executorch.backends.qualcomm.utils.utils import dump_context_from_pte

from harness.formats.cases.module import Module
from harness.worker.models import modules
from lowering.group import Graph, Lowered
from lowering.module import (
    KeepFloat,
    Scheme,
    linear_to_conv2d,
    lower_mixed,
    lower_module,
    quantize_module,
    wrap_context_binary,
)
from lowering.passes import PassSetting
from lowering.specs import SpecOptions, Target


def export(module: Module, out: Path) -> None:
    target = Target(module.soc, module.backend, module.target == "emulator", module.online_prepare)
    lowered = _lower(module, target)
    if module.prebuilt:
        with TemporaryDirectory() as scratch:
            binary, *_ = dump_context_from_pte(str(lowered.save(Path(scratch, "compiled.pte"))))
            lowered = wrap_context_binary(binary, target=target)
    lowered.save(out / "model.pte")


def _lower(module: Module, target: Target) -> Lowered:
    graphs = {
        method: Graph(linear_to_conv2d(model) if module.linear_to_conv2d else model, inputs)
        for method, (model, inputs) in modules.graphs(module).items()
    }
    options = cast(SpecOptions, module.options)
    if module.precision != "fp16":
        samples = modules.calibration(module)
        blocks = modules.BLOCK_SIZE if module.precision == "16a4w_block" else None
        scheme = Scheme(module.precision, block_size=blocks)
        if module.keep_float:
            keep, given = KeepFloat(**module.keep_float.model_dump()), (graphs["forward"], samples["forward"])
            return lower_mixed(*given, keep_float=keep, scheme=scheme, target=target, options=options)
        graphs = {
            method: quantize_module(graph, samples[method], scheme=scheme, target=target)
            for method, graph in graphs.items()
        }
    passes = {
        getattr(_passes, name): PassSetting(change) if isinstance(change, bool) else PassSetting(True, change)
        for name, change in module.passes.items()
    }
    return lower_module(
        graphs, target=target, options=options, passes=passes, quantized_io=module.quantized_io
    )
