"""Follows each graph from `prepare_pt2e` to `to_executorch`. Install it after the recorder's own hooks."""

import functools
import inspect
import json
import os
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import numpy as np
import torch
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.exir.program._program import EdgeProgramManager, ExirExportedProgram
from torch.export import ExportedProgram
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.hooks import RemovableHandle
from torchao.quantization.pt2e import quantize_pt2e

from ....formats.journal import DUMPING, FOLDER, Journal
from ..hooks import Wrapper, _around
from ..observer import _TRACE
from . import dumping, graphs
from .graphs import Inputs, Values

T = TypeVar("T")
_PASS_SETTINGS = ("passes_job", "dep_table", "convert_linear_to_conv2d")


@dataclass
class _Quantized:
    calibration: Inputs | None
    before: GraphModule
    after: GraphModule


@dataclass
class _Text:
    """A decoder's whole-context graph. Decode and prefill take their encodings from it."""

    inputs: list[torch.Tensor]
    length: int
    width: int
    float_values: list[Values]
    after: GraphModule | None = None
    quantized_values: list[Values] = field(default_factory=list)


@dataclass
class _Lowered:
    """A graph on its way to `to_executorch`. Where it has no modules, `problem` says why."""

    inputs: Inputs = ()
    inputs_are: str = "the example inputs"
    calibration: Inputs | None = None
    before: GraphModule | None = None
    after: GraphModule | None = None
    text: _Text | None = None
    passes: dict[str, object] = field(default_factory=dict)
    partitioner: QnnPartitioner | None = None
    problem: str = ""


def install(journal: str) -> None:
    follower = _Follower(Path(journal, FOLDER))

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

    @_around(QnnPartitioner, "partition")
    def _partition(original: Wrapper, self: QnnPartitioner, edge_program: ExportedProgram) -> object:
        follower.guarded(follower.partitioned, edge_program, self)
        return original(self, edge_program)

    def serialize(original: Wrapper, *args: object, **kwargs: object) -> object:
        program = original(*args, **kwargs)
        follower.guarded(follower.serialized)
        return program

    _around(EdgeProgramManager, "to_executorch")(serialize)
    _around(ExirExportedProgram, "to_executorch")(serialize)


class _Follower:
    def __init__(self, folder: Path) -> None:
        self._folder, self._busy = folder, False
        self._samples: weakref.WeakKeyDictionary[GraphModule, tuple[RemovableHandle, list[Inputs]]] = (
            weakref.WeakKeyDictionary()
        )
        self._quantized: list[_Quantized] = []
        self._text: _Text | None = None
        self._latest: _Lowered | None = None
        self._lowered: dict[str, _Lowered] = {}
        folder.mkdir(exist_ok=True)

    def guarded(self, note: Callable[..., T], *arguments: object) -> T | None:
        """Nothing here may break the export, draw its random numbers, or follow its own second lowering."""
        if self._busy:
            return None
        self._busy = True
        try:
            with torch.random.fork_rng(devices=[]):
                return note(*arguments)
        except Exception as error:
            Journal(self._folder).write(Journal.new_id(), "error", repr(error))
            return None
        finally:
            self._busy = False

    def prepared(self, module: GraphModule) -> None:
        first: list[Inputs] = []

        def keep(_module: object, args: Inputs) -> None:
            first.append(_cloned(args))
            hook.remove()

        hook = module.register_forward_pre_hook(keep)
        self._samples[module] = hook, first

    def converting(self, module: GraphModule) -> Callable[[GraphModule], None] | None:
        """Takes the float graph, and returns what is to be done with the converted one."""
        hook, first = self._samples.pop(module, (None, []))
        if hook:
            hook.remove()
        sample, before = next(iter(first), None), graphs.snapshot(module)
        if not (width := graphs.decoder_width(before)) or sample is None:
            return lambda after: self._quantized.append(_Quantized(sample, before, after))
        inputs = tree_leaves(sample)
        length = graphs.text_length(inputs[0][0])
        if length < 2 or (self._text and self._text.width > width):
            return None
        # Run now, so that a language model's float weights need not be kept.
        text = _Text(inputs, length, width, graphs.by_position(graphs.run(before, inputs, set())[0], length))
        self._text = text
        return lambda after: setattr(text, "after", after)

    def exported(self, program: ExportedProgram) -> None:
        self._latest = lowered = _Lowered()
        if (text := self._text) and text.after:
            # Not at conversion: a flow may change encodings after that.
            outputs, _ = graphs.run(text.after, text.inputs, set())
            text.quantized_values, text.after = graphs.by_position(outputs, text.length), None
        scales = graphs.scales(program.graph)
        known = (each for each in reversed(self._quantized) if graphs.scales(each.after.graph) == scales)
        source = next(known, None) if scales else None
        if scales and source is None:
            lowered.text = text if graphs.decoder_width(program.graph_module) else None
            lowered.problem = "no graph that was calibrated and converted in this process has its scales"
            return
        lowered.inputs = _cloned(program.example_inputs[0])
        lowered.before = source.before if source else graphs.snapshot(program.module())
        lowered.after = graphs.snapshot(source.after) if source else None
        # Scripts often trace with zeros, which say little about accuracy.
        given, sample = tree_leaves(lowered.inputs), source and source.calibration
        flat = all(each.min() == each.max() for each in given)
        if sample and [each.shape for each in tree_leaves(sample)] == [each.shape for each in given]:
            lowered.calibration = sample
        if flat and sample and lowered.calibration:
            lowered.inputs, lowered.inputs_are = sample, "the first calibration sample"
        elif flat:
            lowered.inputs_are = "the example inputs, which are constant and so say little"

    def solved(self, passes: list[object], given: dict[str, object]) -> None:
        if self._latest:
            self._latest.passes = {name: given[name] for name in _PASS_SETTINGS if name in given}
            self._lowered[getattr(passes[-1], _TRACE)], self._latest = self._latest, None

    def partitioned(self, program: ExportedProgram, partitioner: QnnPartitioner) -> None:
        if lowered := self._lowered.get(program.graph_module.meta.get(_TRACE, "")):
            lowered.partitioner = partitioner

    def serialized(self) -> None:
        for trace in [trace for trace, lowered in self._lowered.items() if lowered.partitioner]:
            lowered, stem = self._lowered.pop(trace), self._folder / trace
            _apart(functools.partial(_save, lowered, stem))


def _save(lowered: _Lowered, stem: Path) -> None:
    try:
        if lowered.text:
            _save_text(lowered.text, stem)
        elif lowered.before:
            _save_operators(lowered, lowered.before, stem)
        else:
            _describe(stem, {"problem": lowered.problem})
    except Exception as error:
        _describe(stem, {"problem": f"its graphs could not be run: {error!r}"[:300]})


def _cloned(inputs: Inputs) -> Inputs:
    cloned: Inputs = tree_map_only(torch.Tensor, lambda tensor: tensor.detach().clone(), inputs)
    return cloned


def _numbered(**groups: list[Values]) -> dict[str, Values]:
    return {f"{group}/{n}": each for group, arrays in groups.items() for n, each in enumerate(arrays)}


def _save_text(text: _Text, stem: Path) -> None:
    tokens = text.inputs[0][0, : text.length].numpy()
    arrays = _numbered(input=[tokens], float=text.float_values, quantized=text.quantized_values)
    np.savez(stem, allow_pickle=False, **arrays)
    _describe(stem, {"decoder": True, "inputs": f"{text.length} tokens of the first calibration sample"})


def _save_operators(lowered: _Lowered, before: GraphModule, stem: Path) -> None:
    inputs, module = tree_leaves(lowered.inputs), lowered.after or before
    holders = graphs.operators(module)
    outputs, values = graphs.run(before, inputs, {node.name for node in holders})
    arrays = _numbered(input=[each.numpy() for each in inputs], float=outputs)
    arrays |= {f"float.node/{name}": value for name, value in values.items()}
    if lowered.after:
        outputs, rounded = graphs.run(module, inputs, {node.name for node in holders.values()})
        arrays |= _numbered(quantized=outputs)
        arrays |= {
            f"quantized.node/{node.name}": rounded[holder.name]
            for node, holder in holders.items()
            if holder.name in rounded
        }
    if lowered.calibration:
        seen = [graphs.run(each, tree_leaves(lowered.calibration), set())[0] for each in (before, module)]
        arrays |= _numbered(calibration_float=seen[0], calibration_quantized=seen[1])
    np.savez(stem, allow_pickle=False, **arrays)
    operators = [graphs.about(node) for node in holders if node.name in values]
    about: dict[str, object] = {"inputs": lowered.inputs_are, "operators": operators}
    # Written first, in case the second lowering crashes.
    _describe(stem, about | {"problem": "lowering it with dump_intermediate_outputs crashed"})
    try:
        program, about["tensors"] = dumping.lower(module, lowered.inputs, lowered.partitioner, lowered.passes)
        stem.with_suffix(DUMPING).write_bytes(program)
    except Exception as error:
        about["problem"] = f"it does not lower with dump_intermediate_outputs: {str(error).strip()[:200]!r}"
    _describe(stem, about)


def _describe(stem: Path, about: dict[str, object]) -> None:
    stem.with_suffix(".json").write_text(json.dumps(about))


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
            Journal.path = lambda _self, event, kind: Path(scratch, f"{event}.{kind}")  # type: ignore[method-assign,assignment]
            work()
        finally:
            os._exit(0)
