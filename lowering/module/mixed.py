"""Mixed precision: a quantized graph in which chosen nodes stay in float."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Literal

import torch
from executorch import exir
from executorch.backends.qualcomm._passes import TagQuantIO
from executorch.backends.qualcomm.utils import utils as qnn
from torch import fx

from lowering import overwriting, process
from lowering.errors import LoweringError
from lowering.group import Graph, Lowered
from lowering.module.program import backend_config, require_op_packages
from lowering.module.quantization import Sample, Scheme, calibrate, checked_samples, make_quantizer
from lowering.passes import PassConfig, PassSetting, pass_tables
from lowering.specs import SpecOptions, Target, require_choice, specs_for
from lowering.speed.patch import Patches


@dataclass(frozen=True, kw_only=True)
class KeepFloat:
    """The nodes that are not quantized, and where they run."""

    nodes: Collection[str] = ()
    """Names in the exported graph, such as `conv2d_1`. `draw` shows them."""
    operators: Collection[object] = ()
    """Overloads such as `torch.ops.aten.linear.default`, or their names: `aten.linear.default`."""
    on: Literal["cpu", "htp"] = "cpu"
    """fp32 on the CPU, or fp16 on the HTP."""

    def __post_init__(self) -> None:
        require_choice("on", self.on, ("cpu", "htp"))
        for name in ("nodes", "operators"):
            value = getattr(self, name)
            if isinstance(value, str) or not isinstance(value, Collection):
                raise LoweringError(f"{name}={value!r} is not a collection. Pass a list.")
        if not self.nodes and not self.operators:
            raise LoweringError("KeepFloat names nothing. Give nodes or operators, or use lower_module.")


def lower_mixed(
    graph: Graph,
    calibration: Iterable[Sample],
    *,
    keep_float: KeepFloat,
    scheme: Scheme | None = None,
    target: Target | None = None,
    options: SpecOptions | None = None,
    passes: Mapping[type, PassSetting] | None = None,
) -> Lowered:
    """Quantize and lower a float graph, except for `keep_float`. Each partition is its own delegate."""
    options = options or {}
    require_op_packages(options)
    if scheme and scheme.recipe:
        raise LoweringError('lower_mixed takes no recipe. Use quantize_module, with "float" in the recipe.')
    samples = checked_samples(graph, calibration)
    # Used once only: skip_annotation rewrites these specs to fp16 in place.
    specs = specs_for(target or Target(), options, fp16=False)
    if TagQuantIO in (passes or {}):
        raise LoweringError("TagQuantIO would retype what the partitions pass each other. Use lower_module.")
    with process.compiling(), _with_passes(PassConfig(passes or {})):
        program = torch.export.export(graph.module, graph.inputs, strict=True)
        if lost := overwriting.misread(program.graph, quantizing=True):
            raise LoweringError(
                f"{lost.name!r} works in place, and skip_annotation would compute it wrongly. "
                "Write it out of place, or use quantize_module."
            )
        calls = [node for node in program.module().graph.nodes if node.op == "call_function"]
        kept = _select(calls, keep_float)
        stitched, _ = qnn.skip_annotation(
            nn_module=graph.module,
            quantizer=make_quantizer([node for node in calls if node.name not in kept], scheme, target),
            compiler_specs=specs,
            sample_input=graph.inputs,
            calibration_cb=lambda observed: calibrate(observed, samples),
            fp_node_id_set=kept,
            fallback_to_cpu=keep_float.on == "cpu",
        )
        edge = exir.to_edge(torch.export.export(stitched, graph.inputs, strict=True))
        if options.get("multi_contexts"):
            qnn.update_spill_fill_size(edge.exported_program())
        config = backend_config(options)
        return Lowered(edge.to_executorch(config), delegation={}, config=config)


def _with_passes(config: PassConfig) -> AbstractContextManager[None]:
    """skip_annotation takes no passes, so they are added to the call that it makes for each partition."""
    if not config.settings:
        return nullcontext()
    pass_tables(config)
    lower = qnn.to_edge_transform_and_lower_to_qnn

    def lower_with_passes(*arguments: object) -> object:
        jobs, edges = pass_tables(config)
        return lower(*arguments, passes_job=jobs, dep_table=edges)

    return Patches(lambda: [(qnn, "to_edge_transform_and_lower_to_qnn", lower_with_passes)]).applied()


def _select(calls: list[fx.Node], keep_float: KeepFloat) -> set[str]:
    operators = {str(operator) for operator in keep_float.operators}
    for name in keep_float.nodes:
        require_choice("node", name, [node.name for node in calls])
    for operator in sorted(operators):
        require_choice("operator", operator, dict.fromkeys(str(node.target) for node in calls))
    kept = [node for node in calls if node.name in keep_float.nodes or str(node.target) in operators]
    # An operator with several results must stay with its getitem nodes.
    unpacking = [
        user for node in kept if isinstance(node.meta.get("val"), tuple | list) for user in node.users
    ]
    names = {node.name for node in (*kept, *unpacking)}
    if len(names) == len(calls):
        raise LoweringError("keep_float covers the whole graph. Use lower_module for a float program.")
    return names
