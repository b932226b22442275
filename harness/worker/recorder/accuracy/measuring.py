"""Measures one graph, in a process of its own, and leaves the results for the run of the exported file."""

import json
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from torch.fx import GraphModule
from torch.utils._pytree import tree_leaves

from ....formats import journal, metrics
from ....formats.errors import UsageError
from ....formats.metrics import LOST_BELOW, Array, Fit
from ....formats.samples import read_arrays
from ... import forks
from ...runners import native
from . import calls, deviations, dumping, graphs, ranking
from .decoders import Text
from .deviations import Deviations
from .graphs import Copy, Inputs
from .rounding import Rounding
from .scoring import Scorer, lowering_loses

_RANKED_BELOW = 30.0
_SAMPLES_RANKED = 3
_LARGE_GRAPH = 20_000_000
"""Values in one call. Such a graph is ranked and dumped on one sample."""
_KINDS_OF_A_LARGE_GRAPH = 10
_MISREAD = 15.0
Runs = list[list[Array]]
Replay = Callable[..., GraphModule]
"""Quantizes a graph again, from its calibration samples and a recipe."""


@dataclass
class Lowered:
    """A graph on its way to `to_executorch`. Where it has no copies, `problem` says why."""

    example: object = ()
    extremes: list[calls.Shapes] = field(default_factory=list)
    calibration: list[Inputs] = field(default_factory=list)
    clipping: str = ""
    before: Copy | None = None
    after: Copy | None = None
    text: Text | None = None
    passes: Mapping[str, object] | None = None
    partitioner: QnnPartitioner | None = None
    problem: str = ""
    replay: Replay | None = None
    no_second_build: str = ""
    """Why there can be none."""


class _Results:
    """Each is written as soon as it is known, since native code may end the process."""

    def __init__(self, stem: Path) -> None:
        self.stem, self._file, self._known = stem, stem.with_suffix(".json"), dict[str, object]()

    def note(self, **more: object) -> None:
        self._known |= more
        partial = self._file.with_name(f"{self._file.name}.partial")
        partial.write_text(json.dumps(self._known))
        partial.replace(self._file)

    @contextmanager
    def alongside(self, work: Callable[[], None]) -> Iterator[None]:
        """Do `work` in a fork during the block. What it notes is added afterwards."""
        file = self.stem.with_suffix(".forked")

        def apart() -> None:
            self._file, self._known = file, {}
            work()

        with forks.meanwhile(apart):
            yield
        if file.exists():
            self.note(**json.loads(file.read_bytes()))

    def keep(self, group: str, runs: Sequence[Sequence[Array]]) -> None:
        arrays = {f"{sample}/{n}": each for sample, run in enumerate(runs) for n, each in enumerate(run)}
        np.savez(self.stem.with_suffix(f".{group}.npz"), allow_pickle=False, **arrays)


def save(lowered: Lowered, method: str, stem: Path) -> None:
    results, given = _Results(stem), stem.with_name(journal.GIVEN)
    arrays = read_arrays(given) if given.exists() else {}
    native.reuse_heap()
    try:
        if text := lowered.text:
            results.keep("input", [[text.inputs[0][0, : text.length].numpy()]])
            results.keep("float", [text.float_values])
            results.keep("quantized", [text.quantized_values])
            results.note(decoder=True, inputs=f"{text.length} tokens of the first calibration sample")
        elif lowered.before:
            example = tuple(tree_leaves(lowered.example))
            theirs = calls.given(arrays, method, lowered.before, example, lowered.extremes)
            if not theirs:
                chosen = calls.chosen(lowered.before, example, lowered.calibration, lowered.extremes)
                _Graph(lowered, lowered.before, chosen, results).measure()
            for n, (owner, chosen) in enumerate(theirs.items()):
                results = _Results(stem.with_name(f"{stem.name}-{n}")) if n else results
                results.note(given=owner)
                _Graph(lowered, lowered.before, chosen, results).measure()
        else:
            results.note(problems=[lowered.problem])
    except UsageError as error:
        results.note(problems=[str(error)])
    except Exception as error:
        results.note(problems=[f"its graphs could not be run: {error!r}"[:300]])


def blame(lowered: Lowered, inputs: Sequence[Inputs], stem: Path) -> None:
    """Only find the operators whose lowering is at fault, which `blamed` then reads."""
    assert lowered.before
    _Graph(lowered, lowered.before, calls.Calls(list(inputs), ""), _Results(stem)).dump(0)


def blamed(stem: Path) -> dict[str, str]:
    """The reason, by operator."""
    file = stem.with_suffix(".json")
    known = json.loads(file.read_bytes()) if file.exists() else {}
    return {each["name"]: each["reason"] for each in known.get("lowering") or known.get("misshapen", [])}


class _Graph:
    def __init__(self, lowered: Lowered, before: Copy, chosen: calls.Calls, results: _Results) -> None:
        self._lowered, self._before, self._results = lowered, before, results
        self._graph, self._calls = lowered.after or before, chosen.inputs
        self._quantized = lowered.after is not None
        scorer = Scorer(before, self._calls, quantized=self._quantized)
        self._exact, self._score = scorer.exact, scorer.score
        self._rounded = lowered.after.run(self._calls) if lowered.after else self._exact
        results.keep("input", [[each.numpy() for each in call] for call in self._calls])
        results.keep("float", self._exact)
        results.keep("quantized", self._rounded if self._quantized else [])
        results.keep("ties", scorer.ties)
        seen = chosen.calibration
        on_calibration = self._score(self._exact, [self._rounded[n] for n in seen], seen) if seen else None
        results.note(
            inputs=chosen.label, lacks=chosen.lacks, allowed=scorer.allowed, on_calibration=on_calibration
        )
        shapes = (getattr(node.meta.get("val"), "shape", ()) for node in self._graph.operators)
        sizes = (math.prod(n for n in shape if isinstance(n, int)) for shape in shapes)
        self._is_large = sum(sizes) > _LARGE_GRAPH
        self._tried = _KINDS_OF_A_LARGE_GRAPH if self._is_large else None

    def measure(self) -> None:
        if self._results.stem.with_name(journal.OUTPUTS_ONLY).exists():
            return
        self._results.note(awaits_state=bool(self._graph.state))
        scores = [self._score(self._exact, [run], [n]) for n, run in enumerate(self._rounded)]
        worst_first = sorted(range(len(scores)), key=scores.__getitem__)
        with self._results.alongside(lambda: self._try_dump(worst_first[0])):
            if self._quantized and scores[worst_first[0]] < _RANKED_BELOW:
                self._rank_rounding(worst_first[: 1 if self._is_large else _SAMPLES_RANKED])
            self._tabulate(worst_first[0], {})

    def _try_dump(self, preferred: int) -> None:
        if reason := self._lowered.no_second_build:
            self._results.note(problems=[f"its operators' results were not dumped: {reason}"])
            return
        self._results.note(problems=["the second build, which dumps each operator's result, crashed"])
        try:
            self.dump(preferred)
        except Exception as error:
            cause = str(error).strip().partition("\n")[0][:200]
            self._results.note(
                problems=[f"the second build, which dumps each operator's result, failed: {cause}"]
            )
        else:
            self._results.note(problems=[])

    def _outputs(self, samples: Sequence[int], change: graphs.Change) -> Runs:
        return [self._graph.run(self._calls[: sample + 1], change, sample)[0] for sample in samples]

    def _rank_rounding(self, samples: Sequence[int]) -> None:
        rounding = Rounding(self._before, self._graph, self._calls, samples[0], self._lowered.clipping)

        def score(kept: Collection[ranking.Suspect]) -> float:
            return self._score(self._exact, self._outputs(samples, rounding.only(kept)), samples)

        self._results.note(quantization=ranking.causes(rounding.suspects, score, LOST_BELOW, self._tried))

    def dump(self, preferred: int) -> None:
        lowered, file = self._lowered, self._results.stem.with_suffix(journal.DUMPING)
        build = dumping.lower(self._graph.module, lowered.example, lowered.partitioner, lowered.passes, file)
        misshapen = list(deviations.misshapen(self._graph, build.tensors))
        self._results.note(misshapen=misshapen)
        shapes = [[each.shape for each in call] for call in (tree_leaves(lowered.example), *self._calls)]
        samples = [n for n, each in enumerate(shapes[1:]) if each == shapes[0]]
        if not self._graph.state:
            samples.sort(key=lambda n: n != preferred)
        samples = samples[: 1 if self._is_large and not self._graph.state else calls.STATEFUL_CALLS]
        if not samples:
            raise ValueError("no sample has the shapes of the example")
        runs = build.outputs([self._calls[n] for n in samples]) if len(samples) > 1 else []
        scores = {n: self._score(self._rounded, [run], [n]) for n, run in zip(samples, runs, strict=False)}
        lost = [n for n in scores if scores[n] < LOST_BELOW]
        if self._graph.state:
            sample = next(iter(lost), samples[-1])
        else:
            sample = min(lost, key=scores.__getitem__, default=samples[0])
        first = 0 if self._graph.state else sample
        outputs, dumped = build.dump(self._calls[first : sample + 1])
        self._results.keep("second", runs or [outputs])
        self._results.note(second=samples)
        # A pass that decomposes an operator may lose track of it. The last one's result is known anyway.
        results = tree_leaves(self._graph.module.graph.output_node().args)
        last = dict(zip(results, outputs[-len(results) :], strict=False))
        for node, holder in self._graph.operators.items():
            if holder in last and not dumped.get(node.name):
                dumped[node.name] = [last[holder]]
        run = self._tabulate(sample, dumped)
        pairs = ((self._exact, self._rounded[sample]), (self._rounded, outputs), (self._exact, outputs))
        quantization, lowering, total = (self._score(ours, [theirs], [sample]) for ours, theirs in pairs)
        if lowering_loses(quantization, lowering, total):
            found = Deviations(self._graph, self._calls[first : sample + 1], run, quantized=self._quantized)

            def score(kept: Collection[ranking.Suspect]) -> float:
                return self._score(self._rounded, self._outputs([sample], found.only(kept)), [sample])

            causes = ranking.causes(found.suspects, score, LOST_BELOW, self._tried)
            readers = [node for node in self._graph.operators if causes and node.name == causes[0]["name"]]
            read = {each.name for node in readers for each in node.all_input_nodes}
            self._results.note(lowering=[*(each for each in misshapen if each["name"] in read), *causes])

    def _tabulate(self, sample: int, dumped: Mapping[str, list[Array]]) -> dict[str, Array]:
        """Notes each operator's figures, and gives the emulator's values that can be trusted to be its."""
        holders = self._graph.operators
        exact = self._before.values(self._calls, sample, {node.name for node in holders})
        names = {node.name for node in holders.values()}
        rounded = self._graph.values(self._calls, sample, names) if self._quantized else {}
        rows: dict[str, dict[str, object]] = {}
        run, scores = {}, {}
        for node, holder in holders.items():
            if (ours := exact.get(node.name)) is None:
                continue
            middle = rounded.get(holder.name)
            theirs = deviations.nearest(ours if middle is None else middle, dumped.get(node.name, ()))
            fits = _fits(ours, middle, theirs)
            rows[node.name] = {
                **graphs.about(node),
                "fits": {stage: asdict(fit) for stage, fit in fits.items()},
            }
            if theirs is not None and "lowering" in fits:
                run[node.name], scores[node] = theirs, fits["lowering"].score
        state = [
            rows[nodes[-1].name] | {"name": f"state {name}"}
            for name, nodes in graphs.updates(self._before.module).items()
            if nodes[-1].name in rows
        ]
        self._results.note(inner=list(rows.values()), state=state, sample=sample)
        # A tensor that is far worse than all that is made of it is a step within its operator.
        for node, score in scores.items():
            later = [scores[user] for user in holders[node].users if user in scores]
            if later and min(later) > max(score + _MISREAD, LOST_BELOW):
                del run[node.name]
        return run


def _fits(exact: Array, rounded: Array | None, run: Array | None) -> dict[str, Fit]:
    pairs = metrics.stages([exact], [] if rounded is None else [rounded], [] if run is None else [run])
    return {stage: fit for stage, pair in pairs.items() if (fit := metrics.fit(*pair))}
