"""Wraps ExecuTorch's calls. Every private name that is wrapped here is also listed in attach.py."""

import contextlib
import functools
import inspect
from pathlib import Path

import torch
from executorch.backends.qualcomm._passes import layout_transform
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.utils import qnn_manager_lifecycle, utils
from executorch.exir import EdgeCompileConfig, ExecutorchBackendConfig
from executorch.exir.backend import backend_api
from executorch.exir.backend.partitioner import PartitionResult
from executorch.exir.program import _program
from executorch.exir.program._program import EdgeProgramManager, ExirExportedProgram
from torch.export import ExportedProgram
from torch.utils._ordered_set import OrderedSet

from ...formats.journal import STAND_IN, Journal
from . import attach
from .observer import _TRACE, Observer
from .wrapping import Wrapper, _around

__all__ = ["Wrapper", "_around", "install"]


def install(folder: str, depth: str) -> None:
    """Record into `folder` for the rest of this process.

    At depth `plan` or `graph` nothing is compiled, and each program that the flow gets back is a stand-in
    that holds only its constant methods.
    """
    attach.require(depth)
    observer = Observer(Journal(Path(folder)))
    compiles = depth not in ("plan", "graph")
    _watch_lowering(observer, depth, compiles)
    _watch_programs(observer, compiles)
    observer.explainer.install()
    # LayoutTransform walks a set of nodes, so their addresses would decide the names in the file.
    vars(layout_transform)["set"] = OrderedSet
    if not compiles:
        _stop_before_compiling(observer, depth)


def _watch_lowering(observer: Observer, depth: str, compiles: bool) -> None:
    @_around(utils, "to_edge_transform_and_lower_to_qnn")
    def _lower(original: Wrapper, module: object, *args: object, **kwargs: object) -> object:
        observer.expect(list(module) if isinstance(module, dict) else [])
        solved = observer.solved
        lowered = original(module, *args, **kwargs)
        if observer.solved == solved:
            observer.fail("to_edge_transform_and_lower_to_qnn did not call get_to_edge_transform_passes")
        return lowered

    @_around(QnnPassManager, "get_to_edge_transform_passes")
    def _solve(original: Wrapper, manager: QnnPassManager, *args: object, **kwargs: object) -> object:
        def note(solved: list[object] | None) -> None:
            given = inspect.signature(original).bind(manager, *args, **kwargs).arguments
            tables = given.get("passes_job"), given.get("dep_table")
            order = manager.passes if solved is None else solved
            trace = observer.passes(manager, given["exported_program"], *tables, order)
            if solved:
                observer.stamp(solved[-1], trace)

        solved = None
        try:
            return (solved := original(manager, *args, **kwargs))
        finally:
            # Recorded even if the manager rejects the pass order, since that order explains the error.
            observer.guarded(note, solved)

    @_around(QnnPartitioner, "partition")
    def _partition(
        original: Wrapper,
        self: QnnPartitioner,
        edge_program: ExportedProgram,
        *args: object,
        **kwargs: object,
    ) -> object:
        observer.guarded(observer.partitioner, edge_program, self)
        if not compiles:
            return PartitionResult(edge_program, {})
        work = functools.partial(original, self, edge_program, *args, **kwargs)
        return observer.explainer.partition(edge_program.graph_module.meta.get(_TRACE), edge_program, work)

    # The partitioner sees fake weights. This call, just after it, puts the real ones back.
    @_around(backend_api, "update_to_real_program")
    def _partitioned(original: Wrapper, *args: object, **kwargs: object) -> object:
        result = original(*args, **kwargs)
        if depth != "plan":
            observer.guarded(observer.graph, next(iter([*args, *kwargs.values()]), None))
        return result


def _watch_programs(observer: Observer, compiles: bool) -> None:
    serialize = EdgeProgramManager.to_executorch

    def note(event: str, edge: EdgeProgramManager, config: ExecutorchBackendConfig | None) -> None:
        several = isinstance(edge, EdgeProgramManager)
        methods = edge._edge_programs if several else {"forward": edge.exported_program}
        constants = edge._config_methods if several else None
        observer.program(event, methods, constants, config or ExecutorchBackendConfig())

    def finish(original: Wrapper, self: EdgeProgramManager, *args: object, **kwargs: object) -> object:
        event = Journal.new_id()
        observer.guarded(note, event, self, args[0] if args else kwargs.get("config"))
        if compiles:
            program = original(self, *args, **kwargs)
        else:
            constants = getattr(self, "_config_methods", None) or {}
            stand_in = torch.export.export(torch.nn.Identity(), (torch.zeros(1),))
            program = serialize(_program.to_edge(stand_in, {**constants, STAND_IN: event}))
        observer.guarded(observer.serialized, event, program)
        return program

    _around(EdgeProgramManager, "to_executorch")(finish)
    _around(ExirExportedProgram, "to_executorch")(finish)


def _stop_before_compiling(observer: Observer, depth: str) -> None:
    def see(programs: dict[str, ExportedProgram], partitioners: object) -> None:
        for name, program in programs.items():
            own = partitioners.get(name) if isinstance(partitioners, dict) else partitioners
            for partitioner in own if isinstance(own, list) else [own]:
                if isinstance(partitioner, QnnPartitioner):
                    observer.guarded(observer.partitioner, program, partitioner)

    @_around(qnn_manager_lifecycle, "QnnManagerContext")
    def _start_backend(*_args: object, **_kwargs: object) -> object:
        return contextlib.nullcontext()

    def note(edge: EdgeProgramManager, partitioner: object) -> None:
        see(edge._edge_programs, partitioner)
        if depth == "graph":
            for program in edge._edge_programs.values():
                observer.graph(program)

    @_around(EdgeProgramManager, "to_backend")
    def _to_backend(
        _original: Wrapper, self: EdgeProgramManager, partitioner: object, *_args: object, **_kwargs: object
    ) -> object:
        observer.guarded(note, self, partitioner)
        return self

    # This check would fail on the operators that were left undecomposed for QNN.
    @_around(_program, "_sanity_check_graph_for_non_decomp_ops")
    def _check_delegated(*_args: object, **_kwargs: object) -> None:
        return None

    if depth == "graph":
        return

    @_around(_program, "to_edge_transform_and_lower")
    def _lower(
        _original: Wrapper,
        programs: ExportedProgram | dict[str, ExportedProgram],
        transform_passes: object = None,
        partitioner: object = None,
        constant_methods: object = None,
        *_args: object,
        **_kwargs: object,
    ) -> object:
        programs = programs if isinstance(programs, dict) else {"forward": programs}
        for name, program in programs.items():
            own = transform_passes.get(name) if isinstance(transform_passes, dict) else transform_passes
            observer.skipped_passes(program, own if isinstance(own, list) else [])
        see(programs, partitioner)
        return EdgeProgramManager(programs, constant_methods, EdgeCompileConfig(_check_ir_validity=False))
