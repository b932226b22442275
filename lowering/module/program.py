"""One graph, or several, to one program."""

from collections.abc import Mapping
from pathlib import Path

from executorch.backends.qualcomm._passes import TagQuantIO
from executorch.backends.qualcomm.utils.utils import get_qnn_context_binary_alignment
from executorch.exir import ExecutorchBackendConfig
from executorch.exir.passes import MemoryPlanningPass, ToOutVarPass

from lowering.errors import LoweringError
from lowering.group import Graph, Lowered, lower_group
from lowering.module.quantization import check_graph
from lowering.module.quantized_io import RetypeTaggedIo, boundary_tagger, io_encodings, is_quantized
from lowering.passes import PassConfig, PassSetting
from lowering.specs import SpecOptions, Target, specs_for


def lower_module(
    graphs: Graph | Mapping[str, Graph],
    *,
    target: Target | None = None,
    options: SpecOptions | None = None,
    passes: Mapping[type, PassSetting] | None = None,
    quantized_io: bool = False,
    constant_methods: Mapping[str, object] | None = None,
    summary: bool = False,
) -> Lowered:
    """Lower one graph as the method `forward`, or several by method name into one shared context binary.

    A float graph runs as fp16, and one from `quantize_module` runs quantized.
    """
    target, options = target or Target(), options or {}
    methods = graphs if isinstance(graphs, Mapping) else {"forward": graphs}
    quantized = _all_quantized(methods)
    if quantized and target.backend != "htp":
        raise LoweringError(f"backend={target.backend!r} runs only float graphs. Pass the graph unquantized.")
    if quantized_io and not quantized:
        raise LoweringError("quantized_io=True needs a quantized graph. Call quantize_module first.")
    if quantized_io and TagQuantIO in (passes or {}):
        raise LoweringError("quantized_io=True conflicts with a TagQuantIO in passes. Drop one of the two.")
    if options.get("dump_intermediates") and len(methods) > 1:
        raise LoweringError("dump_intermediates works with one graph only. Lower the graphs one at a time.")
    require_op_packages(options)
    settings = {
        name: {**(passes or {}), **(_io_tagging(graph) if quantized_io else {})}
        for name, graph in methods.items()
    }
    return lower_group(
        methods,
        specs=specs_for(target, options, fp16=not quantized),
        config=backend_config(options, quantized_io=any(TagQuantIO in each for each in settings.values())),
        passes={name: PassConfig(each, base=target.backend) for name, each in settings.items()},
        constant_methods=constant_methods,
        summary=summary,
    )


def require_op_packages(options: SpecOptions) -> None:
    """QNN only logs that it cannot load one of the host's, and then refuses its operators."""
    for each in options.get("op_packages", ()):
        if each.platform.name == "X86_64" and not Path(each.op_package_path).is_file():
            raise LoweringError(f"The op package {each.op_package_path} is not a file. Build it for x86-64.")


def backend_config(options: SpecOptions, *, quantized_io: bool = False) -> ExecutorchBackendConfig:
    # With a shared buffer the application owns the inputs and outputs, so the program must not plan them.
    plan_io = not options.get("shared_buffer", False)
    return ExecutorchBackendConfig(
        to_out_var_pass=RetypeTaggedIo() if quantized_io else ToOutVarPass(),
        memory_planning_pass=MemoryPlanningPass(alloc_graph_input=plan_io, alloc_graph_output=plan_io),
        segment_alignment=get_qnn_context_binary_alignment(),
    )


def _all_quantized(methods: Mapping[str, Graph]) -> bool:
    for graph in methods.values():
        check_graph(graph)
    quantized = [name for name, graph in methods.items() if is_quantized(graph)]
    # ExecuTorch would compile every method with the first one's precision.
    if 0 < len(quantized) < len(methods):
        raise LoweringError(
            f"Of the graphs {list(methods)}, only {quantized} are quantized, and one context has one "
            "precision. Quantize all or none."
        )
    return bool(quantized)


def _io_tagging(graph: Graph) -> dict[type, PassSetting]:
    tagger = boundary_tagger(input_count=len(io_encodings(graph).inputs))
    return {TagQuantIO: PassSetting(arguments={"get_quant_io_dtype_fn": tagger})}
