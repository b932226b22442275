"""One figure for a graph's outputs."""

from collections.abc import Iterator, Sequence

from ....formats import metrics
from ....formats.metrics import LOST_BELOW, TWICE_THE_ERROR, Array, Fit
from . import decisions
from .graphs import Copy, Inputs

Runs = Sequence[Sequence[Array]]


class Scorer:
    def __init__(self, graph: Copy, calls: Sequence[Inputs], *, quantized: bool) -> None:
        self.exact = graph.run(calls)
        self.ties = decisions.near_ties(graph, calls, self.exact, quantized)
        self.allowed = decisions.allowances(graph, quantized)

    def _fits(self, references: Runs, found: Runs, samples: Sequence[int]) -> Iterator[Fit]:
        for n, allowed in enumerate(self.allowed):
            ties = [self.ties[sample][n] for sample in samples if self.ties]
            # A program gives the inputs that it changed before its outputs.
            theirs = [run[n - len(self.allowed)] for run in found]
            ours = [references[sample][n] for sample in samples]
            if any(0 < one.size != other.size for one, other in zip(ours, theirs, strict=True)):
                yield Fit(sqnr=-metrics.EXACT)
            elif fit := metrics.fit(ours, theirs, ties, allowed):
                yield fit

    def score(self, references: Runs, found: Runs, samples: Sequence[int]) -> float:
        """Of the worst output. `found` has a run for each of `samples`."""
        return min((fit.score for fit in self._fits(references, found, samples)), default=metrics.EXACT)

    def describe(self, references: Runs, run: Sequence[Array], sample: int) -> str:
        fit = min(self._fits(references, [run], [sample]), key=lambda each: each.score)
        return f"{fit.wrong} of {fit.count} values are wrong" if fit.sqnr is None else f"{fit.sqnr:.1f} dB"


def lowering_loses(quantization: float, lowering: float, total: float) -> bool:
    """On a coarse scale two correct roundings disagree widely, so there the total must be worse too."""
    return lowering < LOST_BELOW and (quantization >= LOST_BELOW or total < quantization - TWICE_THE_ERROR)
