"""Orders the changes that would win accuracy back, the cheapest for what it gains first."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from executorch.backends.qualcomm.partition.utils import get_skip_decomp_table
from torch.fx import Node

from ...formats import metrics
from ...formats.metrics import Array
from .. import forks
from ..recorder.accuracy import ranking
from ..recorder.accuracy.graphs import Change, Copy, is_call
from ..recorder.accuracy.ranking import Suspect
from ..recorder.accuracy.rounding import Rounding
from . import simulating
from .samples import Samples
from .simulating import Plan, Range, Simulation

_RANGES_TRIED, _FLOATS_TRIED = 24, 8
_WORTH_A_RANGE = 3.0
_CLIP_SHARE = 0.1
"""Of the error that the target allows: what all the ranges together may add."""
_MASK_MARGINS, _HEADROOM = (8, 16, 30), 1.5
_TAILS = (0.0, 0.01, 0.1)
"""In percent: the values at each end that a range leaves out."""


@dataclass(frozen=True, eq=False)
class _Tensor:
    """A suspect of the ranking, and what raising it takes."""

    suspect: Suspect
    roundings: list[Node]
    """Its quantize nodes, if it is an activation."""
    operators: frozenset[str]
    layer: str = ""
    """The operator whose weight it is."""
    bits: int = 0
    """What that weight would get."""


def _noise(score: float) -> float:
    return float(10 ** (-score / 10))


class Planner:
    def __init__(
        self, floating: Copy, graph: Copy, samples: Samples, jobs: int, *, weights_only: bool
    ) -> None:
        self._floating, self._samples, self._jobs = floating, samples, jobs
        self._graph, self._weights_only = graph, weights_only
        self._simulation = Simulation(floating, graph, samples.calls[0])
        self._nodes = {node.name: node for node in graph.module.graph.nodes}
        suspects = Rounding(floating, graph, samples.calls, samples.searched[0], "").suspects
        self._tensors = [each for each in map(self._tensor, suspects) if each.layer or not weights_only]
        self._activations = {
            simulating.source(node).name for each in self._tensors for node in each.roundings
        }
        self._masks: set[_Tensor] = set()
        self.scores: dict[_Tensor, float] = {}
        """The output's SQNR with no other error."""

    def _tensor(self, suspect: Suspect) -> _Tensor:
        nodes = [self._nodes[name] for name in sorted(suspect.nodes)]
        if roundings := [node for node in nodes if is_call(node, "quantize")]:
            return _Tensor(suspect, roundings, frozenset().union(*map(Simulation.operators_at, roundings)))
        [node] = nodes
        users = frozenset(user.name for user in node.users)
        if (layer := self._simulation.weighted(node)) is None:
            return _Tensor(suspect, [], users)
        is_finest = "per_channel" in str(node.target) and node.args[5] - node.args[4] > 250
        bits = 8 if not is_finest else 16 * (not self._weights_only)
        return _Tensor(suspect, [], users if bits == 16 else frozenset(), layer.name, bits)

    def score(self, plan: Plan, only: Collection[str] | None = None) -> float:
        return self._score(self._simulation.change(plan, only), self._samples.searched)

    def _score(self, change: Change, some: Sequence[int]) -> float:
        runs = [self._graph.run(self._samples.calls[: n + 1], change, n)[0] for n in some]
        return self._samples.score(runs, some)

    def _at_16_bits(self, ranges: Mapping[str, Range]) -> float:
        """What the ranges alone cost. One that fits only the searched samples must show here."""
        plan = Plan(ranges, raised=frozenset(self._nodes))
        return self._score(self._simulation.change(plan), range(len(self._samples.calls)))

    def each(self, work: Sequence[Callable[[], float]]) -> list[float]:
        shares = [work[n :: self._jobs] for n in range(self._jobs)]
        found = [math.nan] * len(work)
        pieces = [partial(lambda share: [piece() for piece in share], share) for share in shares]
        for n, ended in enumerate(forks.side_by_side(pieces, self._jobs)):
            if ended.value is None:
                raise RuntimeError(f"the fake-quantized graph cannot be run: {ended.log[-300:]}")
            found[n :: self._jobs] = ended.value
        return found

    def _alone(self, plan: Plan, tensors: Sequence[_Tensor]) -> dict[_Tensor, float]:
        scores = self.each([partial(self.score, plan, each.suspect.nodes) for each in tensors])
        return dict(zip(tensors, scores, strict=True))

    def rank(self, enough: float) -> None:
        """One line of code is tried in all layers at once, and in each only if that falls below `enough`."""
        by_suspect = {each.suspect: each for each in self._tensors}
        kinds = ranking.kinds(list(by_suspect))
        nodes = [frozenset().union(*(each.nodes for each in kind)) for kind in kinds]
        doubtful = []
        for kind, score in zip(
            kinds, self.each([partial(self.score, Plan(), x) for x in nodes]), strict=True
        ):
            members = [by_suspect[each] for each in kind]
            self.scores |= dict.fromkeys(members, score + 10 * math.log10(len(kind)))
            doubtful += members if score < enough and len(kind) > 1 else []
        self.scores |= self._alone(Plan(), doubtful)

    def clipped(self, target: float, enough: float) -> Plan:
        """The plan with the ranges that do better than the calibrated ones."""
        worst = sorted(
            (x for x in self.scores if x.roundings and self.scores[x] < enough), key=self.scores.__getitem__
        )
        tried = [(each, ends) for each in worst[:_RANGES_TRIED] for ends in self._ranges(each)]
        plans = [Plan({node.name: ends for node in each.roundings}) for each, ends in tried]
        work = [partial(self.score, plan, x.suspect.nodes) for plan, (x, _) in zip(plans, tried, strict=True)]
        better = [
            (score, tensor, plan)
            for (tensor, _), plan, score in zip(tried, plans, self.each(work), strict=True)
            if score > self.scores[tensor] + _WORTH_A_RANGE
        ]
        if not better:
            return Plan()
        # More bits mend no clipping, and clips that are each harmless may not be so together.
        limit, ranges = self._at_16_bits({}), dict[str, Range]()
        for score, tensor, plan in sorted(better, key=lambda each: self.scores[each[1]] - each[0]):
            if plan.ranges.keys() <= ranges.keys():
                continue
            together = self._at_16_bits({**ranges, **plan.ranges})
            if _noise(together) < _noise(limit) + _CLIP_SHARE * _noise(target):
                self.scores[tensor], limit = score, max(limit, together)
                ranges |= plan.ranges
        return Plan(ranges)

    def _ranges(self, tensor: _Tensor) -> Iterator[Range]:
        names = {simulating.source(node).name for node in tensor.roundings}
        samples = self._samples
        found = [x for n in samples.searched for x in self._floating.values(samples.calls, n, names).values()]
        if not any(each.size for each in found) or not (
            calibrated := simulating.encoding(tensor.roundings[0])
        ):
            return
        values: Array = np.nan_to_num(np.concatenate([each.ravel() for each in found]))
        (least, largest), masks = calibrated[0], metrics.apart(values) & (values < 0)
        if masks.any():
            self._masks.add(tensor)
            floor = float(values[~masks].min(initial=0))
            # On so coarse a scale the calibrated top may have been rounded down to zero.
            top = max(largest, _HEADROOM * float(values.max()))
            yield from (_tidy(floor - margin, top) for margin in _MASK_MARGINS)
            return
        for tail in _TAILS:
            low, high = np.percentile(values, [tail, 100 - tail])
            # A few samples tell little of the extremes, so only a clear gain may narrow the range.
            ends = (low, high) if tail else (min(low, least), max(high, largest))
            if low < high and abs((ends[1] - ends[0]) / (largest - least) - 0.8) > 0.3:
                yield _tidy(*ends)

    def path(self, start: Plan) -> list[Plan]:
        """Each plan holds one more change than the one before."""
        plans = [start]
        left = {each: _noise(score) for each, score in self.scores.items() if score < metrics.EXACT}
        left = {each: noise for each, noise in left.items() if each.operators or each.bits}
        while left:
            plan = plans[-1]
            # Few operators take 16-bit weights, so those come after all else.
            best = max(left, key=lambda each: (each.bits != 16, self._worth(plan, left, each)))
            weights = {**plan.weights, best.layer: best.bits} if best.bits else plan.weights
            raised = plan.raised | best.operators
            # Once a tensor has 16 bits, only a mask is still worth clipping.
            freed = (x for x in self.scores if x not in self._masks and self._covers(raised, x))
            dropped = {node.name for each in freed for node in each.roundings}
            ranges = {name: ends for name, ends in plan.ranges.items() if name not in dropped}
            plans.append(plan := Plan(ranges, raised, weights))
            left = {
                x: noise for x, noise in left.items() if x is not best and not self._covers(plan.raised, x)
            }
        return plans

    @staticmethod
    def _covers(raised: frozenset[str], tensor: _Tensor) -> bool:
        return not tensor.layer and tensor.operators <= raised

    def _worth(self, plan: Plan, left: dict[_Tensor, float], tensor: _Tensor) -> float:
        """Raising its operators may mend other tensors too."""
        new = tensor.operators - plan.raised
        others = (x for x in left if x is not tensor and new & x.operators) if new else ()
        gain = left[tensor] + sum(left[x] for x in others if self._covers(plan.raised | new, x))
        return gain / (len(new) + bool(tensor.bits) + 0.01)

    def last_resorts(self, plan: Plan, enough: float) -> list[Plan]:
        """For the tensors that still cost accuracy: weights at 16 bits, and then activations in float."""
        worst = sorted(self.scores, key=self.scores.__getitem__)[: 2 * _RANGES_TRIED]
        scores, plans = self._alone(plan, worst), []
        costly = sorted((each for each in worst if scores[each] < enough), key=scores.__getitem__)
        for tensor in (each for each in costly if each.layer and plan.weights.get(each.layer) != 16):
            weights = {**plan.weights, tensor.layer: 16}
            plans.append(plan := replace(plan, weights=weights, raised=plan.raised | {tensor.layer}))
        # QNN refuses a float operator beside quantized ones, and ExecuTorch cannot leave these on the CPU.
        kept_whole = set(get_skip_decomp_table())
        whole = {name for name, node in self._nodes.items() if node.target in kept_whole}
        for tensor in [each for each in costly if not (each.layer or each.operators & whole)][:_FLOATS_TRIED]:
            plans.append(plan := replace(plan, floats=plan.floats | tensor.operators))
        return plans

    def share(self, plan: Plan) -> float:
        """Of the activations, the part that is raised."""
        return len(self._activations & (plan.raised | plan.floats)) / max(len(self._activations), 1)


def _tidy(least: float, largest: float) -> Range:
    return float(f"{min(least, 0):.4g}"), float(f"{max(largest, 0):.4g}")
