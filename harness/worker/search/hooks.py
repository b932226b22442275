"""Catches each graph of a script just before it is lowered, and searches on it in a fork.

Install this after the accuracy hooks. The script is ended once a search has a result.
"""

import copy
import gc
import importlib
import inspect
import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import torch
from executorch import exir
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
from executorch.backends.qualcomm.utils import utils
from torch.export import ExportedProgram
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves
from torchao.quantization.pt2e import quantize_pt2e

from ... import launcher
from ...formats import journal, searches
from ...formats.errors import UsageError
from ...formats.samples import read_arrays
from ...formats.searches import Problem, Task
from .. import forks
from ..recorder.accuracy import calls, decoders, graphs
from ..recorder.accuracy.graphs import Inputs
from ..recorder.accuracy.hooks import PASS_SETTINGS, Follower, stop_recording
from ..recorder.accuracy.measuring import Lowered
from ..recorder.wrapping import Wrapper, _around
from ..runners import native
from .building import Settings
from .subject import Subject

if TYPE_CHECKING:
    from lowering.tuned.recipe import Recipe

_SKIPS = ("skip_node_id_set", "skip_node_op_set", "skip_mutable_buffer")


def install(folder: str, follower: Follower) -> None:
    own = Path(folder, journal.FOLDER)
    catcher = _Catcher(Task(**json.loads((own / searches.TASK).read_bytes())), own, follower)

    @_around(quantize_pt2e, "prepare_pt2e")
    def _prepare(original: Wrapper, model: GraphModule, quantizer: object) -> object:
        pristine = follower.guarded(copy.deepcopy, model) if isinstance(quantizer, QnnQuantizer) else None
        prepared = original(model, quantizer)
        if pristine:
            follower.keep_for_replay(prepared, _Replay(pristine, quantizer))
        return prepared

    @_around(utils, "to_edge_transform_and_lower_to_qnn")
    def _lower(original: Wrapper, *args: object, **kwargs: object) -> object:
        given = inspect.signature(original).bind(*args, **kwargs).arguments
        modules = given["module"] if isinstance(given["module"], dict) else {"forward": given["module"]}
        if not (catcher.depth or follower.busy) and (reason := native.qnn_in_use()):
            raise SystemExit(f"Error: no search can start: {reason}")
        for method in modules:
            own = {
                key: value[method] if isinstance(value, dict) and value.keys() == modules.keys() else value
                for key, value in given.items()
            }
            catcher.search(method, partial(_about_to_be_lowered, own, follower))
        catcher.depth += 1
        try:
            return original(*args, **kwargs)
        finally:
            catcher.depth -= 1

    @_around(QnnPartitioner, "partition")
    def _partition(original: Wrapper, self: QnnPartitioner, edge_program: ExportedProgram) -> object:
        """For a script that takes any other route."""
        partitioned = original(self, edge_program)
        if lowered := follower.lowered(edge_program):
            catcher.search("forward", lambda: (lowered, None))
        return partitioned


def _about_to_be_lowered(given: dict[str, object], follower: Follower) -> tuple[Lowered, ExportedProgram]:
    program = given["module"]
    if not isinstance(program, ExportedProgram):
        shapes = given.get("dynamic_shapes")
        program = torch.export.export(program, given["inputs"], dynamic_shapes=shapes, strict=True)  # type: ignore[arg-type]
    lowered = follower.followed(program)
    lowered.partitioner = QnnPartitioner(
        given["compiler_specs"], **{x: given[x] for x in _SKIPS if x in given}
    )
    lowered.passes = {name: given[name] for name in PASS_SETTINGS if name in given}
    return lowered, program


@dataclass(frozen=True)
class _Replay:
    pristine: GraphModule
    quantizer: QnnQuantizer

    def __call__(self, samples: Sequence[Inputs], recipe: "Recipe") -> GraphModule:
        """It uses up both fields, so it is called in a fork."""
        self.pristine.graph.set_codegen(torch.fx.graph.CodeGen())
        self.pristine.recompile()
        prepared = quantize_pt2e.prepare_pt2e(self.pristine, recipe.apply(self.quantizer))
        with torch.no_grad():
            for sample in samples:
                torch.fx.Interpreter(prepared).run(*(x.clone() for x in sample), enable_io_processing=False)
        converted: GraphModule = quantize_pt2e.convert_pt2e(prepared)
        return converted


Catch = Callable[[], tuple[Lowered, ExportedProgram | None]]


class _Catcher:
    def __init__(self, task: Task, folder: Path, follower: Follower) -> None:
        self._task, self._folder, self._follower = task, folder, follower
        self.depth = 0

    def search(self, method: str, catch: Catch) -> None:
        if self.depth or self._follower.busy:
            return
        ended = forks.apart(partial(self._searched, method, catch))
        if ended.code:
            sys.stderr.write(ended.log)
            raise SystemExit(f"Error: the search on {method} failed with status {ended.code}")
        if ended.value is not False:
            raise SystemExit(0)
        self._task.stage("running the rest of the script")

    def _searched(self, method: str, catch: Catch) -> bool:
        """Whether the script has nothing more to tell."""
        self._follower.busy = True
        (trials := self._folder / "trials").mkdir(exist_ok=True)
        Path(self._task.folder, searches.INTERPRETER).write_text(sys.executable)
        stop_recording(trials)
        # The parent removes this folder, even if the search is killed.
        tempfile.tempdir = str(trials)
        launcher.pin("lowering")
        native.reuse_heap()
        gc.set_threshold(100_000)
        lowered, program = catch()
        # What torch and ExecuTorch set up on first use is then there in every trial.
        warm = torch.export.export(torch.nn.Linear(1, 1), (torch.zeros(1, 1),), strict=True)
        exir.to_edge(warm).to_executorch()
        importlib.import_module("executorch.runtime")
        try:
            return (self._reduce if self._task.command == "reduce" else self._tune)(method, lowered, program)
        except UsageError as error:
            self._task.keep(Problem(str(error), is_bad_input=True))
            return True

    def _calls(self, method: str, lowered: Lowered, graph: graphs.Copy) -> tuple[list[Inputs], str]:
        """Those that have the shapes that were traced."""
        example, file = tuple(tree_leaves(lowered.example)), self._folder / journal.GIVEN
        given = calls.given(read_arrays(file), method, graph, example, []) if file.exists() else {}
        if file.exists() and not given:
            raise UsageError(f"--inputs has no samples for {method}; name each input like '{method}/0'")
        if found := next(iter(given.values()), None):
            return found.inputs, found.label
        if self._task.command == "tune" and len(seen := calls.fitting(example, lowered.calibration)) > 1:
            return seen, "calibration samples"
        chosen = calls.chosen(graph, example, lowered.calibration, [])
        return chosen.inputs, chosen.label

    def _subject(self, method: str, lowered: Lowered) -> tuple[Subject, str]:
        assert lowered.before and lowered.partitioner
        inputs, label = self._calls(method, lowered, lowered.before)
        requantize = lowered.replay and partial(lowered.replay, lowered.calibration)
        floating = lowered.before if lowered.after else None
        settings = Settings(lowered.partitioner, lowered.passes)
        applied = getattr(getattr(lowered.replay, "quantizer", None), "tuned_recipe", None)
        graph = lowered.after or lowered.before
        return Subject(graph, inputs, settings, floating, requantize, applied, method), label

    def _reduce(self, method: str, lowered: Lowered, program: ExportedProgram | None) -> bool:
        from .reducing import reduce

        if lowered.before:
            return reduce(self._subject(method, lowered)[0], self._task)
        if program is None or not all(map(torch.is_tensor, example := tree_leaves(program.example_inputs))):
            return False
        # A decoder, or a graph that was quantized elsewhere: there is no float graph to go by.
        settings = Settings(lowered.partitioner, lowered.passes)
        return reduce(Subject(graphs.snapshot(program.module()), [tuple(example)], settings), self._task)

    def _tune(self, method: str, lowered: Lowered, program: ExportedProgram | None) -> bool:
        from .samples import Samples
        from .tuning import Tuner

        if lowered.text or (program and lowered.problem and decoders.width(program.graph_module)):
            raise UsageError("this is a language model's decoder; use `qnn-lower --quant_recipe_suggestion`")
        if lowered.problem:
            self._task.keep(Problem(f"{method} cannot be tuned: {lowered.problem}"))
            return True
        if not lowered.after:
            return False
        if not lowered.replay or not lowered.calibration:
            raise UsageError(
                f"{method} was not calibrated after prepare_pt2e with a QnnQuantizer, as tune needs"
            )
        subject, label = self._subject(method, lowered)
        assert subject.floating
        result = Tuner(subject, Samples(subject.floating, subject.calls, label), self._task).run()
        self._task.keep(result)
        return len(result.trials) != 1 or not result.reached
