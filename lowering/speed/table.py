"""The speed patches: what each replaces, the upstream source that it was proven on, and its replacement.

`python -m lowering.speed` prints the digest of each patch that is skipped. Before you put one here, read
what changed in the code that it covers: docs/performance.md has the steps.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Patch:
    target: str
    """`module:name` of a function or a method, under the module that its callers look it up in."""
    digest: str
    """Of the source of everything in `covered`."""
    replacement: str
    """`module.function` in this package. It takes the original, and returns what runs in its place."""
    relies_on: tuple[str, ...] = ()
    """Other code that the replacement restates or counts on: `module:name name...`, a module or a package."""
    needs: tuple[str, ...] = ()
    """Targets of earlier rows, without whose patches this one would be wrong."""
    installed: bool = True
    """False: the target stays as it is, and only this package calls the replacement."""

    @property
    def covered(self) -> list[str]:
        references = [self.target]
        for module, _, names in (entry.partition(":") for entry in self.relies_on):
            references += [f"{module}:{name}" for name in names.split()] or [module]
        return references


EXPORT = "torch.export:export"

_QNN = "executorch.backends.qualcomm"
_EDGE_PASS = "executorch.exir.pass_base:_ExportPassBase"
_TORCH_PASS = "torch._export.pass_base:_ExportPassBaseDeprecatedDoNotUse"
_BACKEND = f"{_QNN}.qnn_preprocess:QnnBackend"
_FOLDING = f"{_QNN}._passes.constant_folding"
_BUILDER_UTILS = f"{_QNN}.builders.utils"

# What both ways of making an ExportedProgram end with: its signature, names, metadata and checks.
_PROGRAM = (
    "torch.export._trace:_produce_aten_artifact _canonicalize_export_graph",
    "torch._export.utils:placeholder_naming_pass _collect_param_buffer_metadata",
    "torch._export.utils:_populate_param_buffer_metadata_to_new_gm",
    "torch.fx.proxy:TracerBase.create_node",
)
_UNLIFTING = ("torch.export._unlift",)
_EMITTING = (
    "torch.fx.proxy:TracerBase.create_proxy TracerBase.create_node",
    "torch.fx.interpreter:Interpreter.call_function",
)
_INTERPRETING = (
    "torch.fx.interpreter:Interpreter.run_node Interpreter._set_current_node",
    "torch.fx.interpreter:Interpreter.fetch_args_kwargs_from_env Interpreter.map_nodes_to_values",
)
_SIGNATURE = (
    "torch.export.graph_signature:ExportGraphSignature",
    "torch._export.utils:is_param is_buffer is_lifted_tensor_constant",
)
_PREPROCESSING = (
    f"{_BACKEND}._build_op_wrappers",
    f"{_QNN}._passes.qnn_pass_manager:QnnPassManager.get_preprocess_passes",
    f"{_QNN}._passes:FoldQDQ ConvertMhaToSha InsertRequantize InsertIOQDQ LayoutTransform",
    f"{_QNN}._passes:FuseConsecutiveCast FuseConsecutiveTranspose",
    f"{_QNN}.builders",
)

PATCHES = (
    # torch.fx
    Patch(
        "torch.fx.graph_module:GraphModule.recompile",
        "a69190a2f2f5",
        "graphs.on_demand",
        ("torch.fx.graph_module:GraphModule",),
    ),
    Patch(
        "torch.fx.graph:Graph.create_node",
        "42cdd14aa9c5",
        "graphs.arguments_last",
        ("torch.fx.node:Node.__init__",),
    ),
    Patch(
        "torch.fx.graph:Graph.eliminate_dead_code",
        "c90d2a9f4c3f",
        "graphs.only_with_unused_nodes",
        ("torch.fx.node:Node.is_impure",),
    ),
    # Export and quantization
    Patch(
        EXPORT,
        "439ca9720928",
        "lifting.without_tracing",
        (
            "torch.export._trace:_export _export_for_training _strict_export _export_to_aten_ir_make_fx",
            *_PROGRAM,
            *_UNLIFTING,
        ),
        installed=False,
    ),
    Patch(
        "torch.export.exported_program:ExportedProgram.run_decompositions",
        "8b9c31800386",
        "decomposing.by_samples",
        (
            "torch.export.exported_program:_decompose_exported_program",
            "torch.export.exported_program:_decompose_and_get_gm_with_new_signature_constants",
            "torch.export.exported_program:_split_decomp_table_to_cia_and_python_decomp",
            "torch.export._trace:_export_to_aten_ir",
            *_PROGRAM,
            *_UNLIFTING,
        ),
    ),
    Patch("torch._export.utils:_materialize_cpp_cia_ops", "7192f420baec", "lookups.per_set_of_composites"),
    Patch(
        "torch.export.exported_program:_collect_all_valid_cia_ops",
        "066319ab77fb",
        "lookups.per_set_of_composites",
    ),
    Patch(
        "torch.export.decomp_utils:_collect_all_valid_cia_ops",
        "066319ab77fb",
        "lookups.per_set_of_composites",
    ),
    Patch(
        "torch._dynamo.functional_export:_suggest_or_raise_constraint_violation",
        "e53adb74187b",
        "quantizing.unless_static",
    ),
    Patch(
        "torchao.quantization.pt2e.prepare:_get_observer_kwargs",
        "8bcba3c28219",
        "quantizing.without_copying",
        ("torchao.quantization.pt2e.prepare:_create_obs_or_fq_from_qspec",),
    ),
    Patch(
        "torch._export.serde.serialize:canonicalize",
        "5d8837ee8158",
        "quantizing.without_self_test",
        ("torch._export.serde.serialize:ExportedProgramSerializer.serialize",),
    ),
    Patch(
        f"{_QNN}.quantizer.quantizer:QnnQuantizer._replace_inf",
        "8e370fc9dea1",
        "quantizing.skipping_moderate_weights",
    ),
    # Retracing passes
    Patch(f"{_EDGE_PASS}.call_submodule", "2b6c145f9605", "retracing.unless_reshaping_in_place"),
    Patch(
        f"{_EDGE_PASS}._fx",
        "41d49044eeb2",
        "retracing.emitting_edge_nodes",
        (f"{_EDGE_PASS}.ExportTracer", "executorch.exir.pass_base:ProxyValue", *_EMITTING),
        needs=(f"{_EDGE_PASS}.call_submodule",),
    ),
    Patch(
        f"{_EDGE_PASS}.ExportInterpreter.run_node",
        "43f8c96f07ca",
        "retracing.without_formatting",
        _INTERPRETING,
    ),
    Patch(
        f"{_EDGE_PASS}.call",
        "c7befe46f37a",
        "retracing.unless_idle",
        (
            "executorch.exir.passes:NormalizeTransposePass ReplaceBrokenOpsWithFunctionalOpsPass",
            "executorch.exir.passes:ScalarToTensorPass SymToTensorPass",
            "executorch.exir.pass_base:map_args",
            "executorch.exir.program._program:_generate_edge_program",
        ),
    ),
    Patch(f"{_TORCH_PASS}.call_submodule", "809fdf04092b", "retracing.unless_reshaping_in_place"),
    Patch(
        f"{_TORCH_PASS}._fx",
        "0a0dc2a34644",
        "retracing.emitting_torch_nodes",
        (f"{_TORCH_PASS}.ExportTracer", "torch._export.pass_base:ProxyValue", *_EMITTING),
        needs=(f"{_TORCH_PASS}.call_submodule",),
    ),
    Patch(
        f"{_TORCH_PASS}.ExportInterpreter.run_node",
        "43f8c96f07ca",
        "retracing.without_formatting",
        _INTERPRETING,
    ),
    # Look-ups in a graph's signature
    Patch(f"{_BUILDER_UTILS}:is_param", "be183f8cfadf", "lookups.is_parameter", _SIGNATURE),
    Patch(f"{_BUILDER_UTILS}:is_buffer", "e61c77c6963d", "lookups.is_buffer", _SIGNATURE),
    Patch(f"{_BUILDER_UTILS}:is_lifted_tensor_constant", "f041b4f4f30b", "lookups.is_constant", _SIGNATURE),
    Patch(
        f"{_QNN}.builders.node_visitor:is_mutable_buffer_input",
        "7d91670c66d8",
        "lookups.is_mutated",
        _SIGNATURE,
    ),
    Patch(
        f"{_QNN}.builders.node_visitor_manager:is_mutable_buffer_input",
        "7d91670c66d8",
        "lookups.is_mutated",
        _SIGNATURE,
    ),
    Patch(
        f"{_QNN}.partition.qnn_partitioner:is_mutable_buffer_input",
        "7d91670c66d8",
        "lookups.is_mutated",
        _SIGNATURE,
    ),
    Patch(f"{_FOLDING}:is_mutable_buffer_input", "7d91670c66d8", "lookups.is_mutated", _SIGNATURE),
    # Folding and delegating
    Patch(f"{_FOLDING}:ConstantFolding._propagate", "04d48b292264", "folding.on_empty_weights", (_FOLDING,)),
    Patch(f"{_QNN}.utils.qnn_sdk_setup:_read_cpu_vendor", "ed924b2b7678", "delegating.vendor_from_kernel"),
    Patch(
        f"{_QNN}.serialization.qc_schema_serialize:_convert_to_object",
        "f22c1423e7d0",
        "delegating.decoding_once",
    ),
    Patch(f"{_BACKEND}._build_op_wrappers", "b7e072e77d45", "delegating.with_memoized_views", _PREPROCESSING),
    Patch(
        f"{_QNN}.builders.node_visitor:NodeVisitor.make_qnn_per_channel_config",
        "93009dcc8f6f",
        "delegating.with_whole_columns",
    ),
    Patch(
        "torch._higher_order_ops.executorch_call_delegate:call_delegate_cpu",
        "cd30e3054897",
        "delegating.inferring",
        _UNLIFTING,
    ),
    Patch(
        "torch.export._remove_auto_functionalized_pass:decompose_auto_functionalized",
        "77bbecf44236",
        "delegating.unless_functional",
    ),
    # Peak memory
    Patch(
        "torch._dynamo.variables.builder:_clone_input", "1a14e6b025df", "memory.without_cloning_parameters"
    ),
    Patch("torch.export._trace:_strict_export", "3b3a7bcf5a68", "memory.leaving_no_globals"),
    Patch("torchao.quantization.pt2e.quantize_pt2e:constant_fold", "b9152a2f2944", "memory.dropping_folded"),
    Patch(
        "torchao.quantization.pt2e.constant_fold:ConstantFolder.run_node",
        "b4f5290a3d2b",
        "memory.stopping_at_dequantize",
        ("torchao.quantization.pt2e.constant_fold:ConstantFolder",),
    ),
    Patch(
        f"{_BACKEND}.copy_exported_program_for_preprocess",
        "b39684bcf3d9",
        "memory.sharing_weights",
        (
            "executorch.exir.backend.backend_details:BackendDetails.copy_exported_program_for_preprocess",
            *_PREPROCESSING,
        ),
    ),
    Patch(f"{_BACKEND}.preprocess_multimethod", "c244d516ffff", "memory.after_release"),
)
