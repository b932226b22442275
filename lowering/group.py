"""Lowers several graphs together into one multi-method program.

Graphs that exchange quantized tensors, or share weights, have to go through ExecuTorch in one call.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QnnExecuTorchBackendType
from executorch.backends.qualcomm.serialization.qc_schema_serialize import flatbuffer_to_option
from executorch.backends.qualcomm.utils import utils as qnn
from executorch.exir import EdgeProgramManager, ExecutorchBackendConfig, ExecutorchProgramManager
from executorch.exir.backend.compile_spec_schema import CompileSpec
from torch.export import ExportedProgram
from torch.utils import _pytree as pytree

from lowering import overwriting, process, speed
from lowering.errors import LoweringError
from lowering.passes import PassConfig, pass_tables

if TYPE_CHECKING:
    from executorch.devtools import ETRecord

TRACED_SHAPES = "lowering_traced_shapes"
"""The key, in a graph module's `meta`, of the only input shapes for which the graph is right."""


@dataclass(frozen=True)
class Graph:
    """One method of a program: a module, and positional inputs that fix its shapes."""

    module: torch.nn.Module
    inputs: tuple[object, ...]


@dataclass(frozen=True)
class Lowered:
    """One program, ready to be written as a .pte file."""

    program: ExecutorchProgramManager
    delegation: Mapping[str, str]
    """For each method, which operators went to QNN. Empty unless a summary was asked for."""
    etrecord: "ETRecord | None" = None
    """ExecuTorch's ETRecord, where one was asked for."""
    config: ExecutorchBackendConfig | None = None
    """What the program was emitted with."""

    def save(self, path: Path | str) -> Path:
        path = Path(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f"{path.name}.partial")
        try:
            with partial.open("wb") as file:
                self.program.write_to_file(file)
            return partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def lower_group(
    graphs: Mapping[str, Graph],
    *,
    specs: Sequence[CompileSpec] | Mapping[str, Sequence[CompileSpec]],
    config: ExecutorchBackendConfig,
    passes: PassConfig | Mapping[str, PassConfig] | None = None,
    constant_methods: Mapping[str, object] | None = None,
    skip_ops: Collection[str] = (),
    etrecord: bool = False,
    summary: bool = False,
) -> Lowered:
    """Lower `graphs`, keyed by method name. `specs` and `passes` are one for all, or one for each graph."""
    graph_specs = specs if isinstance(specs, Mapping) else dict.fromkeys(graphs, specs)
    graph_passes = dict.fromkeys(graphs, passes) if isinstance(passes, PassConfig) else passes
    _validate(graphs, specs=graph_specs, passes=graph_passes)
    tables = {name: pass_tables(graph_passes[name]) for name in graphs} if graph_passes else {}
    with process.compiling():
        # Called as an attribute of its module, so that a recorder that wraps it sees the call.
        edge = qnn.to_edge_transform_and_lower_to_qnn(
            module={
                name: overwriting.made_safe(_capture(graph), quantizing=False)
                for name, graph in graphs.items()
            },
            inputs=None,
            compiler_specs={name: list(graph_specs[name]) for name in graphs},
            constant_methods=dict(constant_methods) if constant_methods else None,
            passes_job={name: jobs for name, (jobs, _) in tables.items()} or None,
            dep_table={name: edges for name, (_, edges) in tables.items()} or None,
            skip_node_op_set=set(skip_ops) or None,
            generate_etrecord=etrecord,
        )
        for name in graphs:
            # One graph at a time: given a list, ExecuTorch updates only its last program.
            if needs_spill_fill(graph_specs[name]):
                qnn.update_spill_fill_size(edge.exported_program(name))
        delegation = {name: _delegation(edge, name) for name in graphs} if summary else {}
        program = edge.to_executorch(config)
    return Lowered(program, delegation, program.get_etrecord() if etrecord else None, config)


def needs_spill_fill(specs: Sequence[CompileSpec]) -> bool:
    """Whether these specs ask for several HTP contexts, which then share one spill-fill buffer."""
    backends = (flatbuffer_to_option(spec.value).backend_options for spec in specs)
    return any(
        backend.backend_type == QnnExecuTorchBackendType.kHtpBackend
        and backend.htp_options.use_multi_contexts
        for backend in backends
    )


def _validate(graphs: Mapping[str, Graph], **per_graph: Mapping[str, object] | None) -> None:
    if not graphs:
        raise LoweringError("the group has no graphs; give it at least one")
    for argument, mapping in per_graph.items():
        # ExecuTorch would take a mapping with other keys for one value that all graphs share.
        if mapping is not None and mapping.keys() != graphs.keys():
            raise LoweringError(
                f"{argument} are given for {sorted(mapping)} but the graphs are {sorted(graphs)}; "
                "give one entry for each graph"
            )
    for name, graph in graphs.items():
        if not graph.inputs:
            raise LoweringError(f"graph {name!r} has no inputs; give it example tensors")


def input_shapes(inputs: Sequence[object]) -> list[list[int]]:
    return [list(leaf.shape) for leaf in pytree.tree_leaves(inputs) if isinstance(leaf, torch.Tensor)]


def _capture(graph: Graph) -> ExportedProgram:
    if isinstance(graph.module, torch.fx.GraphModule):
        # Torch leaves its own shape guards out when a caller's path has a word such as "executorch" in it.
        shapes = input_shapes(graph.inputs)
        if (traced := graph.module.meta.get(TRACED_SHAPES, shapes)) != shapes:
            raise LoweringError(
                f"the graph was quantized for inputs of shapes {traced}, not {shapes}; quantize it with these"
            )
        return speed.capture(graph.module, graph.inputs)
    return torch.export.export(graph.module, graph.inputs, strict=True)


def _delegation(edge: EdgeProgramManager, name: str) -> str:
    # Imports pandas, which takes longer than lowering a small model.
    from executorch.devtools.backend_debug import get_delegation_info

    info = get_delegation_info(edge.exported_program(name).graph_module)
    return f"{info.get_summary()}\n{info.get_operator_delegation_dataframe().to_string(index=False)}"
