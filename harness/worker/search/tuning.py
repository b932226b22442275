"""Finds the cheapest recipe that reaches a target, and confirms it with the compiler and the emulator."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from lowering import speed
from lowering.tuned import names
from lowering.tuned.annotating import CHANNEL_AXES
from lowering.tuned.recipe import FLOAT, Recipe

from ...formats.searches import Failure, Task, Trial, Tuned
from .. import forks
from ..recorder.accuracy import graphs
from ..recorder.accuracy.graphs import Copy
from ..recorder.places import place
from . import building, simulating
from .planning import Planner
from .samples import Samples
from .simulating import Plan
from .subject import Subject

T = TypeVar("T")
_NEGLIGIBLE = 15.0
"""In dB above the target. An error that small needs no closer look."""
_FORECASTS = 24
_ROUNDS = 5
_MARGINS = (0.5, 2.0, 4.0, 8.0)
_SAME, _COLLAPSE = 0.2, 6.0
_CLOSE = 0.03
"""Of the activations: a saving that is not worth another round."""


def _steps(graph: Copy) -> dict[str, int]:
    """How many steps each activation has."""
    quantizers = (node for node in graph.module.graph.nodes if graphs.is_call(node, "quantize"))
    varying = graph.operators
    found = {node.args[0]: simulating.encoding(node) for node in quantizers if node.args[0] in varying}
    return {node.name: each[1] for node, each in found.items() if each}


class Tuner:
    def __init__(self, subject: Subject, samples: Samples, task: Task, *, weights_only: bool = False) -> None:
        assert subject.floating
        self._subject, self._floating, self._samples, self._task = subject, subject.floating, samples, task
        self._names = {node.name: name for node, name in names.of(subject.floating.module.graph).items()}
        self._nodes = {node.name: node for node in subject.graph.module.graph.nodes}
        self._weights_only = weights_only
        self.result = Tuned(subject.method, task.sqnr, samples.label)
        self.costs: dict[str, float] = {}
        """By weight: the output's SQNR with no other error."""

    def run(self, *, always_rank: bool = False) -> Tuned:
        task, target = self._task, self._task.sqnr
        task.stage("running the export as it is")
        with speed.accelerated():
            self._confirm([None])
        if (self.result.reached and not always_rank) or not self.result.trials:
            return replace(self.result, finished=True)
        task.stage("ranking the tensors")
        planner = Planner(
            self._floating, self._subject.graph, self._samples, task.jobs, weights_only=self._weights_only
        )
        planner.rank(target + _NEGLIGIBLE)
        self.costs = {self._names[each.layer]: score for each, score in planner.scores.items() if each.layer}
        if self.result.reached:
            return replace(self.result, finished=True)
        task.stage("choosing ranges and precisions")
        plans = planner.path(planner.clipped(target, target + _NEGLIGIBLE))
        if not self._weights_only and planner.score(plans[-1]) < target + _MARGINS[1]:
            plans += planner.last_resorts(plans[-1], target + _NEGLIGIBLE)
        self._search(planner, plans)
        return replace(self.result, finished=True)

    def _search(self, planner: Planner, plans: Sequence[Plan]) -> None:
        """The forecast says where to try first. What the emulator then gives corrects it."""
        target, forecast, found = self._task.sqnr, dict[int, float](), dict[int, Trial | None]()

        def foresee(low: int, high: int) -> None:
            stride = max((high - low) // _FORECASTS, 1)
            places = [n for n in {*range(low, high, stride), high} if n not in forecast]
            forecast.update(
                zip(places, planner.each([partial(planner.score, plans[n]) for n in places]), strict=True)
            )

        def first_failed() -> int:
            return min((n for n, trial in found.items() if trial is None), default=len(plans))

        def first_above(level: float) -> int:
            """Among the plans before any that failed to build."""
            end = first_failed()
            known = {n: score for n, score in forecast.items() if n < end} or {0: 0.0}
            return min(n for n in known if known[n] >= min(level, max(known.values()) - _SAME))

        plain = max(n for n, each in enumerate(plans) if not each.floats and 16 not in each.weights.values())
        foresee(0, len(plans) - 1)
        foresee(0, first_above(target + _MARGINS[-1]))
        curve = [(self._share(planner, plans[n]), forecast[n]) for n in sorted(forecast)]
        self.result, offset = replace(self.result, forecast=curve), 0.0
        for _ in range(_ROUNDS):
            good = min((n for n, x in found.items() if x and x.sqnr >= target), default=len(plans))
            bad = max((n for n, x in found.items() if x and n < good), default=-1)
            if good < len(plans):
                bad = max(bad, min(first_above(target + offset - _MARGINS[0]), good) - 1)
            if good < len(plans) and self._saving(planner, plans[bad + 1], plans[good]) < _CLOSE:
                break
            guesses = [first_above(target + offset + margin) for margin in _MARGINS]
            spread = [bad + (good - bad) * n // (self._task.jobs + 1) for n in range(1, self._task.jobs + 1)]
            # The forecast may be far off, so nothing is out of reach before the dearest plans have run.
            hopes = [*guesses[: 1 if found else None], plain, first_above(math.inf), len(plans) - 1]
            wanted = spread if good < len(plans) else hopes
            end = min(good, first_failed())
            places = [n for n in dict.fromkeys(wanted) if bad < n < end and n not in found][: self._task.jobs]
            if not places:
                break
            self._task.stage(f"confirming {len(places)} recipe(s) on the emulator")
            with speed.accelerated():
                found |= zip(places, self._confirm([self._recipe(plans[n]) for n in places]), strict=True)
            for n, trial in found.items():
                is_worse = trial and trial.sqnr < self.result.trials[0].sqnr - _COLLAPSE
                if trial and is_worse and trial.sqnr < planner.score(plans[n]) - _COLLAPSE:
                    found[n] = None
                    self._note(
                        f"a recipe gave {trial.sqnr:.1f} dB, far below its forecast and the export's own"
                    )
            ran = {n: trial.sqnr for n, trial in found.items() if trial}
            nearest = min(ran, key=lambda n: abs(ran[n] - target), default=0)
            offset = planner.score(plans[nearest]) - ran[nearest] if ran else 0
        if not self.result.reached and offset > _COLLAPSE and max(forecast.values()) >= target:
            advice = "`record --accuracy` on an export with a recipe may show why"
            self._note(f"recipes gave {offset:.0f} dB less than their forecast; {advice}")
        best = self.result.trials[self.result.best]
        if self.result.reached and self._added(best):
            [n] = (n for n, trial in found.items() if trial is best)
            self._task.stage("trying to add no delegate or CPU operator")
            others = [self._mended(plans[n], best), *[plans[plain]] * (plain > n and plain not in found)]
            with speed.accelerated():
                self._confirm([self._recipe(each) for each in others])

    def _mended(self, plan: Plan, trial: Trial) -> Plan:
        """QNN refuses some changes of width, so a module where it has done so gets one width throughout."""
        modules = set(trial.refused) - set(self.result.trials[0].refused)
        inside = {name for name, node in self._nodes.items() if place(node).get("module") in modules}
        return replace(plan, raised=plan.raised | inside)

    def _share(self, planner: Planner, plan: Plan) -> float:
        return len(plan.weights) / max(len(self.costs), 1) if self._weights_only else planner.share(plan)

    def _saving(self, planner: Planner, cheap: Plan, dear: Plan) -> float:
        return (
            self._share(planner, dear) - self._share(planner, cheap) + _CLOSE * (cheap.floats != dear.floats)
        )

    def _recipe(self, plan: Plan) -> Recipe:
        nodes = [self._nodes[name] for name in self._names if name in self._nodes]
        # An operator that reads and gives no rounded tensor may fall under any pattern.
        rounded = [
            node.name
            for node in nodes
            if node.op == "call_function"
            and any("quantize" in str(each.target) for each in (*node.users, *node.all_input_nodes))
        ]
        weighted = [node.name for node in nodes if node.target in CHANNEL_AXES]
        activations = dict.fromkeys(plan.raised, 16) | dict.fromkeys(plan.floats, FLOAT)
        sources = {simulating.source(self._nodes[name]).name: ends for name, ends in plan.ranges.items()}
        # One name is enough for tensors that share a scale.
        ranges = {name: list(ends) for name, ends in sources.items() if not self._inherits(name, sources)}
        return Recipe(
            ranges={self._names[name]: ranges[name] for name in self._names if name in ranges},
            activations=self._table(activations, rounded),
            weights=self._table(plan.weights, weighted),
        )

    def _inherits(self, name: str, ranges: Mapping[str, simulating.Range]) -> bool:
        given = [simulating.source(each).name for each in self._nodes[name].all_input_nodes]
        return len(given) == 1 and given[0] in self._names and ranges.get(given[0]) == ranges[name]

    def _table(self, values: Mapping[str, T], among: Collection[str]) -> dict[str, T]:
        every = [self._names[name] for name in among]
        return {
            pattern: value
            for value in sorted(set(values.values()), key=str)
            for pattern in names.patterns({self._names[x] for x in among if values.get(x) == value}, every)
        }

    def _confirm(self, recipes: Sequence[Recipe | None]) -> list[Trial | None]:
        found = []
        for ended in forks.side_by_side([partial(self._trial, each) for each in recipes], self._task.jobs):
            found.append(trial := ended.value)
            if trial:
                self.result = replace(self.result, trials=[*self.result.trials, trial])
                costs = list(map(self._cost, self.result.trials))
                self.result = replace(self.result, best=costs.index(min(costs)))
            else:
                what = "a recipe was dropped" if self.result.trials else "the export fails as it is"
                self._note(f"{what}: {Failure.of(ended.code, ended.log)}")
            self._task.keep(self.result)
        return found

    def _note(self, note: str) -> None:
        self.result = replace(self.result, notes=[*dict.fromkeys([*self.result.notes, note])])

    def _added(self, trial: Trial) -> int:
        first = self.result.trials[0]
        return max(trial.delegates - first.delegates, 0) + max(trial.cpu_operators - first.cpu_operators, 0)

    def _cost(self, trial: Trial) -> tuple[float, ...]:
        """Short of the target, accuracy decides. Then come delegates and CPU operators, and bits last."""
        return max(self._task.sqnr - trial.sqnr, 0), self._added(trial), len(trial.raised) + trial.weights

    def _trial(self, recipe: Recipe | None) -> Trial:
        building.step("lowering")
        subject, samples = self._subject.following(recipe) if recipe else self._subject, self._samples
        before, after = _steps(self._subject.graph), _steps(subject.graph)
        built = building.build(subject.graph.module, samples.calls, subject.settings)
        searched, unseen = (
            samples.score([built.runs[n] for n in some], some) for some in (samples.searched, samples.unseen)
        )
        recipe = recipe or Recipe()
        layers = [self._names[x] for x, node in self._nodes.items() if node.target in CHANNEL_AXES]
        return Trial(
            recipe=(self._subject.applied or Recipe()).then(recipe).text(),
            activations=len(before),
            raised=[self._names.get(x, x) for x in before if x not in after or after[x] > before[x] + 1],
            weights=sum(any(names.matches(each, name) for each in recipe.weights) for name in layers),
            sqnr=min(searched, unseen),
            unseen=unseen,
            delegates=built.delegates,
            cpu_operators=built.cpu_operators,
            refused=built.refused,
        )
