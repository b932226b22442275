"""Finds whether a graph fails in lowering, cuts it down, and tries the ways round the fault."""

import re
import shutil
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import numpy as np
from torch.fx import Node

from ...formats import metrics, searches
from ...formats.searches import Failure, Reduced, Task, Way
from .. import forks
from ..recorder.accuracy import graphs, measuring
from ..recorder.accuracy.scoring import Scorer, lowering_loses
from ..recorder.places import operator_of, place
from . import building, pieces, repro, shrinking
from .building import Built
from .pieces import Piece
from .subject import Subject

_SUSPECTS = 3
_WAYS_ALONE = 5
_PATIENCE = 120


def reduce(subject: Subject, task: Task) -> bool:
    """Whether it fails. If so, the result is in the task's folder."""
    whole = Piece(subject.graph, subject.calls)
    task.stage(f"trying the whole graph of {len(whole.operators)} operators")
    started, ended = time.monotonic(), forks.apart(partial(_whole, subject))
    if not ended.code:
        return False
    failure = Failure.of(ended.code, ended.log)
    if not failure.is_the_exports:
        raise RuntimeError(f"the trial of the whole graph ended with status {ended.code}: {failure.text}")
    search = _Search(subject, task, Reduced(failure, len(whole.operators)), time.monotonic() - started)
    task.keep(search.result)
    if not subject.graph.state and failure.step != searches.EXECUTING:
        worst = re.search(r"in sample (\d+)$", failure.text)
        whole = replace(whole, calls=[whole.calls[int(worst[1]) if worst else 0]])
    task.stage("trying the operators that are blamed")
    suspects = search.suspects(whole, ended.log)
    found = shrinking.suspected(whole, suspects, search.first_failing)
    task.stage("cutting the graph down")
    # Any operator may lose accuracy when it stands alone, so only a piece with a blamed one counts.
    present = {node.name for node in (found or whole).operators}
    pinned = [name for name in suspects if name in present][:1] * (failure.step == searches.COMPARING)
    search.result = replace(search.result, unblamed=failure.step == searches.COMPARING and not pinned)
    piece = search.cut_down(found or whole, pinned)
    if piece is whole:
        everything = partial(pieces.cut, whole, [node.name for node in whole.operators])
        piece = search.first_failing([everything]) or whole
    if piece is not whole:
        task.stage("shrinking its shapes")
        # At smaller shapes a fault may need fewer operators.
        while (smaller := shrinking.smaller_shapes(piece, search.first_failing)) is not piece:
            if (piece := search.cut_down(smaller, pinned)) is smaller:
                break
        task.stage("replacing your data")
        piece = shrinking.without_own_data(piece, search.first_failing)
        task.stage("trying the ways round it on the whole model")
        search.try_ways(piece)
    task.keep(replace(search.result, finished=True))
    return True


def _described(node: Node) -> str:
    # A module that is called through a method of its parent has that detour in its path.
    return re.sub(r"\.\w+\.__self__", "", ", ".join(filter(None, place(node).values())))


def _whole(subject: Subject) -> Built:
    """Raises if it fails."""
    built = building.build(subject.graph.module, subject.calls, subject.settings)
    scorer = Scorer(subject.floating or subject.graph, subject.calls, quantized=subject.is_quantized)
    rounded, lost = subject.graph.run(subject.calls), {}
    for n, run in enumerate(built.runs):
        lowering = scorer.score(rounded, [run], [n])
        quantization, total = (scorer.score(scorer.exact, [each], [n]) for each in (rounded[n], run))
        if lowering_loses(quantization, lowering, total) and total < metrics.LOST_BELOW:
            lost[n] = lowering
    if lost:
        worst = min(lost, key=lost.__getitem__)
        raise AssertionError(f"{scorer.describe(rounded, built.runs[worst], worst)} in sample {worst}")
    return built


def _trial(
    candidate: shrinking.Candidate, settings: building.Settings, *, compares: bool, seconds: int
) -> None:
    """Raises if it fails. A piece that PyTorch itself cannot run does not count, nor one that hangs."""
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.alarm(seconds)
    try:
        piece = candidate()
        scorer = Scorer(piece.graph, piece.calls, quantized=any(repro.steps(piece)))
        module = repro.module(piece)
    except Exception:
        return
    runs = building.build(module, piece.calls, settings).runs
    for n, run in enumerate(runs if compares else ()):
        # Two correct ways of rounding may differ by a step.
        results = zip(scorer.exact[n], run[-len(scorer.exact[n]) :], repro.steps(piece), strict=True)
        forgiven = [
            np.where(np.abs(ours - theirs.reshape(ours.shape)) < 1.5 * step, ours, theirs) if step else theirs
            for ours, theirs, step in results
        ]
        if scorer.score(scorer.exact, [forgiven], [n]) < metrics.LOST_BELOW:
            raise AssertionError("it is lost")


class _Search:
    def __init__(self, subject: Subject, task: Task, result: Reduced, seconds: float) -> None:
        """`seconds` is what the whole graph took."""
        self._patience = int(_PATIENCE + 5 * seconds)
        self._subject, self._task, self.result = subject, task, result
        self._offered: list[str] = []
        self._blamed: dict[str, str] = {}

    def suspects(self, whole: Piece, log: str) -> list[str]:
        """Those that `inspect --accuracy` blames, or else of a kind that the error names."""
        subject = self._subject
        if self.result.failure.step in (searches.EXECUTING, searches.COMPARING):
            with TemporaryDirectory() as scratch:
                lowered = measuring.Lowered(
                    example=whole.calls[0],
                    before=subject.floating or subject.graph,
                    after=subject.graph if subject.is_quantized else None,
                    passes=subject.settings.passes,
                    partitioner=subject.settings.partitioner,
                )
                forks.apart(partial(measuring.blame, lowered, whole.calls, Path(scratch, "blame")))
                self._blamed = measuring.blamed(Path(scratch, "blame"))
        errors = log.rpartition("\nstep: ")[2] if self.result.failure.step != searches.COMPARING else ""
        kinds = {operator_of(node): node.name for node in reversed(whole.operators)}
        named = [name for op, name in kinds.items() if re.search(rf"aten[._]{op.split('.')[0]}[._]", errors)]
        known = {node.name for node in whole.operators}
        return [name for name in dict.fromkeys([*self._blamed, *named]) if name in known][:_SUSPECTS]

    def cut_down(self, piece: Piece, pinned: Sequence[str]) -> Piece:
        piece = shrinking.fewer_operators(piece, pinned, self.first_failing)
        # Leaving an operator out changes the values after it, and with them what accuracy there is to lose.
        if self.result.failure.step == searches.COMPARING:
            return piece
        return shrinking.shorter_chains(piece, self.first_failing)

    def first_failing(self, candidates: Sequence[shrinking.Candidate]) -> Piece | None:
        failure, settings = self.result.failure, self._subject.settings
        trial = partial(
            _trial, settings=settings, compares=failure.step == searches.COMPARING, seconds=self._patience
        )
        trials = forks.side_by_side([partial(trial, each) for each in candidates], self._task.jobs)
        for candidate, ended in zip(candidates, trials, strict=True):
            if failure.shows_in(ended.code, ended.log):
                trials.close()  # type: ignore[attr-defined]
                self._offered = building.offered(ended.log)
                return self._keep(candidate())
        return None

    def _keep(self, piece: Piece) -> Piece:
        folder = mkdtemp(dir=self._task.folder)
        repro.write(piece, self._subject.settings, self.result.failure, Path(folder))
        earlier = self.result.folder
        self.result = replace(
            self.result,
            folder=folder,
            reason=next((self._blamed[x.name] for x in piece.operators if x.name in self._blamed), ""),
            operators=[operator_of(node) for node in piece.operators],
            places=list(map(_described, piece.operators)),
            shapes=[list(each.shape) for each in piece.calls[0]],
            own_data=[name for name in piece.data if name not in piece.seeded],
        )
        self._task.keep(self.result)
        if earlier:
            shutil.rmtree(earlier)
        return piece

    def try_ways(self, piece: Piece) -> None:
        changes = list(self._ways(piece))
        trials = [partial(lambda change: _whole(change()), change) for _, _, change in changes]
        for (name, how, _), ended in zip(changes, forks.side_by_side(trials, self._task.jobs), strict=True):
            if built := ended.value:
                outcome = f"{built.delegates} delegate(s), {built.cpu_operators} operator(s) on the CPU"
            else:
                outcome = str(Failure.of(ended.code, ended.log))
            self.result = replace(self.result, ways=[*self.result.ways, Way(name, how, bool(built), outcome)])
            self._task.keep(self.result)

    def _ways(self, piece: Piece) -> Iterator[tuple[str, str, Callable[[], Subject]]]:
        subject = self._subject
        names = self._offered or [f"aten.{operator_of(node)}" for node in piece.operators]
        names = [name for name in dict.fromkeys(names) if "quantize" not in name and name != "getitem"]
        for group in [*([name] for name in names[:_WAYS_ALONE]), *[names] * (len(names) > 1)]:
            settings = subject.settings.leaving_on_the_cpu(group)
            skipped = ", ".join(map(repr, sorted(settings.partitioner.skip_node_op_set)))
            yield (
                "on the CPU",
                f"skip_node_op_set={{{skipped}}}",
                partial(replace, subject, settings=settings),
            )
        if subject.requantize and subject.floating and graphs.scales(piece.graph.module.graph):
            from lowering.tuned import names as naming
            from lowering.tuned.recipe import FLOAT, Recipe

            named = {node.name: name for node, name in naming.of(subject.floating.module.graph).items()}
            own = [named[node.name] for node in piece.operators if node.name in named]
            # The same line of code is as faulty in every other layer.
            patterns = list(map(naming.in_every_layer, own))
            for change, bits in (("at 16 bits", 16), ("in fp16", FLOAT)):
                recipe = Recipe(activations=dict.fromkeys(patterns, bits))
                yield change, f"Recipe(activations={recipe.activations})", partial(subject.following, recipe)
