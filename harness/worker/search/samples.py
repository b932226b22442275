"""The samples that `tune` searches on, and those that it keeps back to confirm with."""

from collections.abc import Sequence

import torch

from ...formats import metrics
from ...formats.metrics import Array
from ..recorder.accuracy.graphs import Copy, Inputs
from ..recorder.accuracy.scoring import Runs, Scorer

_SEARCHED, _UNSEEN = 4, 8


class Samples:
    def __init__(self, floating: Copy, calls: Sequence[Inputs], label: str) -> None:
        """State makes the calls one sequence, whose later half is then kept back."""
        if len(calls) == 1:
            calls, label = [*calls, tuple(map(_shuffled, calls[0]))], f"{label} and a shuffled copy"
        self.calls = calls[: _SEARCHED + _UNSEEN]
        count = min((len(self.calls) + 1) // 2, _SEARCHED)
        self.searched, self.unseen = range(count), range(count, len(self.calls))
        self.label = f"{label}: {count} to search on, and {len(self.unseen)} kept back"
        self._scorer = Scorer(floating, self.calls, quantized=True)

    def score(self, runs: Runs, samples: Sequence[int]) -> float:
        """Of the worst output. There is a run for each of `samples`."""
        return self._scorer.score(self._scorer.exact, runs, samples)


class Texts(Samples):
    """A decoder is judged by its logits at real tokens. One context alone is split into two halves."""

    def __init__(self, floating: Copy, calls: Sequence[Inputs], lengths: Sequence[int]) -> None:
        halves = [slice(lengths[0] // 2), slice(lengths[0] // 2, lengths[0])]
        self._windows = [slice(length) for length in lengths[:2]] if len(calls) > 1 else halves
        self.calls, self.searched, self.unseen = [*calls, *calls][:2], range(1), range(1, 2)
        second = "the next" if len(calls) > 1 else "its second half"
        self.label = f"the first calibration context to search on, and {second} kept back"
        self._exact = [self._logits(run, n) for n, run in enumerate(floating.run(self.calls))]

    def _logits(self, run: Sequence[Array], sample: int) -> Array:
        return run[0][0, self._windows[sample]]

    def score(self, runs: Runs, samples: Sequence[int]) -> float:
        pairs = zip(runs, samples, strict=True)
        return min(min(metrics.sqnr(self._exact[n], self._logits(run, n)), metrics.EXACT) for run, n in pairs)


def _shuffled(tensor: torch.Tensor) -> torch.Tensor:
    order = torch.randperm(tensor.numel(), generator=torch.Generator().manual_seed(0))
    return torch.empty_like(tensor).copy_(tensor.flatten()[order].reshape(tensor.shape))
