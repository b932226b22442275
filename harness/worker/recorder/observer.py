"""Writes down what the hooks see.

A *trace* is one graph on its way through the passes and the partitioner. Its id rides in the graph
module's `meta`, which ExecuTorch copies along and never serializes, until `to_executorch` claims it.
"""

import functools
import inspect
import platform
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import torch
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.serialization.qc_schema_serialize import flatbuffer_to_option
from executorch.backends.qualcomm.utils import check_qnn_version
from executorch.exir import ExecutorchProgramManager
from torch.export import ExportedProgram
from torch.utils._pytree import tree_leaves

from ...formats import release
from ...formats.journal import Journal
from .attach import executorch_version
from .explainer import Explainer
from .graph import describe
from .plain import plain

_TRACE = "qnn_parity_trace"
# The pass manager fills these in itself, from the graph and from settings that are recorded elsewhere.
_INJECTED = ("edge_program", "exported_program", "compiler_specs")


@functools.cache
def _decoded(spec: bytes) -> object:
    return plain(flatbuffer_to_option(spec))


def _kind(key: object) -> object:
    """The class of a pass. From 1.7.0 on, the tables may name a pass by a functools.partial of it."""
    key = key.func if isinstance(key, functools.partial) else inspect.unwrap(key)  # type: ignore[arg-type]
    return key if isinstance(key, type) else type(key)


def _arguments(key: object, entry: dict[str, Any]) -> dict[str, object]:
    given = entry.get("args_kwargs_defaults", {})
    if isinstance(key, functools.partial):
        given = {str(n): value for n, value in enumerate(key.args)} | key.keywords | given
    return {name: value for name, value in given.items() if name not in _INJECTED}


class Observer:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.explainer = Explainer(journal)
        self._unclaimed: list[str] = []
        self._expected: list[str] = []
        self.solved = 0
        """How many lists of passes it has seen."""

    def guarded(self, note: Callable[..., None], *arguments: object) -> None:
        """A fault in the recorder must not break the user's export. It makes the record unproven instead."""
        try:
            note(*arguments)
        except Exception as error:
            self.fail(repr(error))

    def fail(self, cause: str) -> None:
        message = f"the recorder failed on ExecuTorch {executorch_version()}: {cause}"
        self._journal.write(Journal.new_id(), "error", message)

    def _start(self) -> str:
        self._unclaimed.append(Journal.new_id())
        self._journal.write(self._unclaimed[-1], "toolchain", _toolchain())
        return self._unclaimed[-1]

    def _trace(self, program: ExportedProgram) -> str:
        meta = program.graph_module.meta
        if _TRACE not in meta:
            meta[_TRACE] = self._start()
        return str(meta[_TRACE])

    def expect(self, methods: list[str]) -> None:
        """Names for the graphs that come next, in case they never reach the program that would name them."""
        self._expected = methods

    def passes(
        self, manager: QnnPassManager, program: ExportedProgram, job: Any, edges: Any, solved: list[object]
    ) -> str:
        """Starts a trace, and gives its id."""
        self.solved += 1
        trace = self._start()
        self._journal.write(trace, "name", self._expected.pop(0) if self._expected else "forward")
        job = job if job is not None else manager.get_capture_program_passes()
        edges = edges if edges is not None else manager.get_passes_dependency_for_capture_program()
        order = list(map(_kind, solved))
        active = {
            key: entry for key, entry in job.items() if isinstance(entry, dict) and entry.get("activate")
        }
        arguments: dict[object, object] = {}
        for kind in order:
            uses = [_arguments(key, entry) for key, entry in active.items() if _kind(key) is kind]
            if any(uses):
                arguments[kind] = uses[0] if len(uses) == 1 else uses
        after: dict[object, set[object]] = {}
        for key, earlier in edges.items():
            if earlier:
                after.setdefault(_kind(key), set()).update(map(_kind, earlier))
        self._journal.write(trace, "passes", plain({"order": order, "arguments": arguments, "after": after}))
        self._save_inputs(trace, program)
        self.explainer.exported(trace, program)
        return trace

    def stamp(self, last: Any, trace: str) -> None:
        """Make the last pass leave the trace's id on its graph."""
        call = last.call

        def stamping(graph_module: torch.fx.GraphModule) -> object:
            result = call(graph_module)
            getattr(result, "graph_module", graph_module).meta[_TRACE] = trace
            return result

        last.call = stamping
        setattr(last, _TRACE, trace)

    def _save_inputs(self, trace: str, program: ExportedProgram) -> None:
        leaves = tree_leaves(program.example_inputs) if program.example_inputs else []
        # NumPy has no bfloat16, and QNN takes no such input.
        if leaves and all(type(x) is torch.Tensor and x.dtype != torch.bfloat16 for x in leaves):
            arrays = [leaf.detach().numpy() for leaf in leaves]
            np.savez_compressed(self._journal.path(trace, "inputs.npz"), *arrays)

    def skipped_passes(self, program: ExportedProgram, passes: Iterable[object]) -> None:
        """Tie a program to passes that will not be run on it."""
        for instance in passes:
            if hasattr(instance, _TRACE):
                program.graph_module.meta[_TRACE] = getattr(instance, _TRACE)

    def partitioner(self, program: ExportedProgram, partitioner: QnnPartitioner) -> None:
        raw = bytes(partitioner.compiler_specs_snapshot[0].value)
        skip = {
            "ops": partitioner.skip_node_op_set,
            "nodes": partitioner.skip_node_id_set,
            "mutable_buffer": partitioner.skip_mutable_buffer,
        }
        content = {"spec": _decoded(raw), "spec_bytes": raw.hex(), "skip": plain(skip)}
        self._journal.write(self._trace(program), "partitioner", content)

    def graph(self, program: ExportedProgram) -> None:
        if _TRACE in program.graph_module.meta:
            trace = self._trace(program)
            self._journal.write(trace, "graph", describe(program, self.explainer.partitioned(trace, program)))

    def program(
        self, event: str, methods: dict[str, ExportedProgram], constants: object, config: object
    ) -> None:
        traces = {name: program.graph_module.meta.get(_TRACE) for name, program in methods.items()}
        for name, trace in traces.items():
            if trace:
                self.explainer.finished(trace, methods[name])
        if not any(traces.values()):
            # Mixed precision lowers pieces of a model, then exports the whole again.
            traces = {f"{'+'.join(methods)}.piece{n}": trace for n, trace in enumerate(self._unclaimed)}
        self._unclaimed = [trace for trace in self._unclaimed if trace not in traces.values()]
        content = {
            "methods": {name: trace for name, trace in traces.items() if trace},
            "constants": plain(constants or {}),
            "config": plain(config),
        }
        self._journal.write(event, "program", content)

    def serialized(self, event: str, program: ExecutorchProgramManager) -> None:
        partial = self._journal.path(event, "partial")
        with partial.open("wb") as file:
            program.write_to_file(file)
        partial.replace(self._journal.path(event, "pte"))


@functools.cache
def _toolchain() -> dict[str, str]:
    return {
        "executorch": executorch_version(),
        "torch": release.of_package("torch"),
        "torchao": release.of_package("torchao"),
        "python": platform.python_version(),
        "qnn": str(check_qnn_version.get_sdk_build_id()),
        "cpu_capability": torch.backends.cpu.get_cpu_capability(),
    }
