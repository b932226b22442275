"""Follows each graph from `prepare_pt2e` to `to_executorch`. Install it after the recorder's own hooks."""

import functools
import inspect
import os
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import torch
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.exir.program import _program
from executorch.exir.program._program import EdgeProgramManager, ExirExportedProgram
from torch.export import ExportedProgram
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves, tree_map_only
from torchao.quantization.pt2e import quantize_pt2e

from ....formats.journal import FOLDER, Journal
from ...runners import native
from .. import conversions
from ..hooks import Wrapper, _around
from ..observer import _TRACE
from . import calls, decoders, graphs, measuring
from .graphs import Copy, Inputs
from .measuring import Lowered

T = TypeVar("T")
PASS_SETTINGS = ("passes_job", "dep_table", "convert_linear_to_conv2d")


@dataclass
class _Calibration:
    state: dict[str, torch.Tensor] = field(default_factory=dict)
    """From before it."""
    samples: list[Inputs] = field(default_factory=list)
    clipping: str = ""
    """The observer, if its range is not simply the least and the largest value."""
    replay: measuring.Replay | None = None
    """With it, every sample is kept."""


@dataclass
class _Quantized:
    calibration: _Calibration
    before: Copy
    after: GraphModule


def install(journal: str) -> "Follower":
    follower = Follower(Path(journal, FOLDER))

    def prepare(original: Wrapper, *args: object, **kwargs: object) -> object:
        prepared = original(*args, **kwargs)
        follower.guarded(follower.prepared, prepared)
        return prepared

    _around(quantize_pt2e, "prepare_pt2e")(prepare)
    _around(quantize_pt2e, "prepare_qat_pt2e")(prepare)

    @_around(quantize_pt2e, "convert_pt2e")
    def _convert(original: Wrapper, model: GraphModule, *args: object, **kwargs: object) -> object:
        finish = follower.guarded(follower.converting, model)
        converted = original(model, *args, **kwargs)
        if finish:
            follower.guarded(finish, converted)
        return converted

    @_around(QnnPassManager, "transform_for_export_pipeline")
    def _exported(
        original: Wrapper,
        self: QnnPassManager,
        exported_program: ExportedProgram,
        *args: object,
        **kwargs: object,
    ) -> object:
        follower.guarded(follower.exported, exported_program)
        return original(self, exported_program, *args, **kwargs)

    @_around(QnnPassManager, "get_to_edge_transform_passes")
    def _solve(original: Wrapper, *args: object, **kwargs: object) -> object:
        solved = original(*args, **kwargs)
        follower.guarded(follower.solved, solved, inspect.signature(original).bind(*args, **kwargs).arguments)
        return solved

    @_around(_program, "to_edge_transform_and_lower")
    def _lower(original: Wrapper, *args: object, **kwargs: object) -> object:
        # A decorator hides this function's signature.
        given = dict(zip(("programs", "transform_passes", "partitioner"), args, strict=False))
        follower.guarded(follower.lowering, given | kwargs)
        return original(*args, **kwargs)

    @_around(QnnPartitioner, "partition")
    def _partition(original: Wrapper, self: QnnPartitioner, edge_program: ExportedProgram) -> object:
        partitioned = original(self, edge_program)
        follower.guarded(follower.partitioned, edge_program, self)
        return partitioned

    def serialize(original: Wrapper, self: object, *args: object, **kwargs: object) -> object:
        methods = getattr(self, "_edge_programs", {})
        names = {program.graph_module.meta.get(_TRACE): name for name, program in methods.items()}
        program = original(self, *args, **kwargs)
        follower.guarded(follower.serialized, names)
        return program

    _around(EdgeProgramManager, "to_executorch")(serialize)
    _around(ExirExportedProgram, "to_executorch")(serialize)
    return follower


class Follower:
    def __init__(self, folder: Path) -> None:
        self._folder, self.busy = folder, False
        self._calibrations = weakref.WeakKeyDictionary[GraphModule, _Calibration]()
        self._quantized: list[_Quantized] = []
        self._text: decoders.Text | None = None
        self._latest: Lowered | None = None
        self._without_passes: list[Lowered] = []
        self._lowered: dict[str, Lowered] = {}
        folder.mkdir(exist_ok=True)

    def guarded(self, note: Callable[..., T], *arguments: object) -> T | None:
        """Nothing here may break the export, draw its random numbers, or follow its own second lowering."""
        if self.busy:
            return None
        self.busy = True
        try:
            with torch.random.fork_rng(devices=[]):
                return note(*arguments)
        except Exception as error:
            Journal(self._folder).write(Journal.new_id(), "error", repr(error))
            return None
        finally:
            self.busy = False

    def prepared(self, module: GraphModule) -> None:
        found = _Calibration(graphs.snapshot(module).state)
        wanted = 1 if decoders.width(module) else calls.STATEFUL_CALLS

        call = type(module)._call_impl

        def keeping(this: GraphModule, *args: object, **kwargs: object) -> object:
            if (found.replay or len(found.samples) < wanted) and not torch.compiler.is_compiling():
                found.samples.append(tuple(tree_leaves(_cloned((args, _in_order(this, kwargs))))))
            return call(this, *args, **kwargs)  # type: ignore[no-untyped-call]

        # Each GraphModule has a class of its own, which, unlike a hook, is never pickled with it.
        type(module)._call_impl = keeping  # type: ignore[method-assign,assignment]
        self._calibrations[module] = found

    def keep_for_replay(self, module: GraphModule, replay: measuring.Replay) -> None:
        if module in self._calibrations and not decoders.width(module):
            self._calibrations[module].replay = replay

    def converting(self, module: GraphModule) -> Callable[[GraphModule], None] | None:
        """Takes the float graph, and returns what is to be done with the converted one."""
        calibration = self._calibrations.pop(module, _Calibration())
        kinds = (type(each).__name__ for each in module.modules() if len(calibration.samples) > 1)
        clipping = next((each for each in kinds if each.startswith(("MovingAverage", "Histogram"))), "")
        calibration = replace(calibration, samples=list(calibration.samples), clipping=clipping)
        before = graphs.snapshot(module, calibration.state)
        if not (width := decoders.width(before.module)) or not calibration.samples:
            return lambda after: self._quantized.append(_Quantized(calibration, before, after))
        length = decoders.text_length(calibration.samples[0][0][0])
        if length < 2 or (self._text and self._text.width > width):
            return None
        self._text = text = decoders.Text(calibration.samples[0], length, width)
        # Run now, so that a language model's float weights need not be kept.
        text.float_values = text.run(before)
        return lambda after: setattr(text, "after", after)

    def exported(self, program: ExportedProgram) -> None:
        self._latest = self.followed(program)

    def followed(self, program: ExportedProgram) -> Lowered:
        if (text := self._text) and text.after:
            # Not at conversion: a flow may change encodings after that.
            text.quantized_values, text.after = text.run(Copy(text.after, {})), None
        scales = graphs.scales(program.graph)
        known = (each for each in reversed(self._quantized) if graphs.scales(each.after.graph) == scales)
        quantized = any(graphs.is_call(node, "dequantize") for node in program.graph.nodes)
        if quantized and not scales:
            # Only its weights are quantized.
            known = (each for each in list(known) if conversions.has_weights_of(program, each.after))
        source = next(known, None) if quantized else None
        if quantized and source is None:
            problem = "no graph that was calibrated and converted in this process has its scales"
            return Lowered(text=text if decoders.width(program.graph_module) else None, problem=problem)
        args, kwargs = _cloned(program.example_inputs)
        if not all(map(torch.is_tensor, tree_leaves((args, kwargs)))):
            return Lowered(problem="it has an input that is no tensor, which the emulator is not given")
        return Lowered(
            example=(*args, *kwargs.values()),
            extremes=calls.extremes(program),
            calibration=source.calibration.samples if source else [],
            clipping=source.calibration.clipping if source else "",
            before=source.before if source else graphs.snapshot(program.module()),
            after=graphs.snapshot(source.after, source.calibration.state) if source else None,
            replay=source.calibration.replay if source else None,
        )

    def solved(self, passes: list[object], given: dict[str, object]) -> None:
        if self._latest:
            self._latest.passes = {name: given[name] for name in PASS_SETTINGS if name in given}
            self._lowered[getattr(passes[-1], _TRACE)], self._latest = self._latest, None

    def lowering(self, given: dict[str, object]) -> None:
        """For a flow that gives ExecuTorch's generic route a QNN partitioner, and none of QNN's passes."""
        programs, self._without_passes = given["programs"], []
        for name, program in (programs if isinstance(programs, dict) else {"forward": programs}).items():
            passes, partitioners = (
                tree_leaves(each.get(name) if isinstance(each, dict) else each)
                for each in (given.get("transform_passes"), given.get("partitioner"))
            )
            for_qnn = any(isinstance(each, QnnPartitioner) for each in partitioners)
            has_passes = any(hasattr(each, _TRACE) for each in passes)
            if for_qnn and not has_passes and isinstance(program, ExportedProgram):
                self._without_passes.append(self.followed(program))

    def partitioned(self, program: ExportedProgram, partitioner: QnnPartitioner) -> None:
        trace = program.graph_module.meta.get(_TRACE, "")
        if trace not in self._lowered and self._without_passes:
            self._lowered[trace] = self._without_passes.pop(0)
        if lowered := self._lowered.get(trace):
            lowered.partitioner = partitioner

    def lowered(self, program: ExportedProgram) -> Lowered | None:
        return self._lowered.get(program.graph_module.meta.get(_TRACE, ""))

    def serialized(self, methods: dict[str, str]) -> None:
        """`methods` names traces. Of graphs that have been lowered for other programs, it has none."""
        ready = [trace for trace, lowered in self._lowered.items() if lowered.partitioner]
        for trace in [trace for trace in ready if trace in methods] or ready:
            lowered, stem = self._lowered.pop(trace), self._folder / trace
            lowered.no_second_build = native.qnn_in_use()
            _apart(functools.partial(measuring.save, lowered, methods.get(trace, "forward"), stem))


def _in_order(module: GraphModule, given: dict[str, object]) -> list[object]:
    """Keyword arguments, as the graph takes them."""
    names = getattr(getattr(module.graph._codegen, "pytree_info", None), "orig_args", [])
    return [given[name] for name in dict.fromkeys([*names, *given]) if name in given]


def _cloned(inputs: T) -> T:
    cloned: T = tree_map_only(torch.Tensor, lambda tensor: tensor.detach().clone(), inputs)
    return cloned


def stop_recording(scratch: Path) -> None:
    """This process's events go to `scratch` from now on."""
    Journal.path = lambda _self, event, kind: scratch / f"{event}.{kind}"  # type: ignore[method-assign,assignment]


def _apart(work: Callable[[], None]) -> None:
    """Do `work` in a fork whose events are not recorded.

    What QNN has compiled before in a process changes the bytes of what it compiles next.
    """
    with TemporaryDirectory() as scratch:
        if child := os.fork():
            os.waitpid(child, 0)
            return
        try:
            # The threads of the parent's pool are not here.
            torch.set_num_threads(1)
            stop_recording(Path(scratch))
            work()
        finally:
            os._exit(0)
