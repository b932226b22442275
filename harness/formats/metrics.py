"""How close one tensor is to another. The recorder uses this too, so it needs NumPy alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Column = Sequence[Array]
"""One tensor's value in each sample."""
LOST_BELOW = 20.0
"""In dB: the error is more than a tenth of the signal."""
TWICE_THE_ERROR = 3.0
EXACT = 150.0
"""Stands for no error. float32 itself holds about 144 dB."""
MASK = 1000
"""A value this large, and far from the rest, is there to shut a position out."""
_LARGE = 30
_DEAD = 1e-3
_FEW = 8


def sqnr(signal: Array, found: Array, power: float = 0) -> float:
    """In dB. It is inf for equal tensors, and -inf for an error that is NaN or has no signal beside it.

    The signal counts as at least `power` in each element.
    """
    with np.errstate(all="ignore"):
        noise = np.square(signal.astype(np.float64) - found).sum()
        ratio = 10 * np.log10(max(np.square(signal.astype(np.float64)).sum(), power * signal.size) / noise)
    return math.inf if noise == 0 else round(float(ratio), 2) if math.isfinite(ratio) else -math.inf


def apart(tensor: Array, least: float = _LARGE) -> Flags:
    """The finite values that are at least `least` in size, and ten times as large as all the others."""
    size = np.where(np.isfinite(tensor), np.abs(tensor.astype(np.float64)), 0)
    below = size[size < least].max(initial=0)
    while tensor.dtype.kind == "f" and (above := size > below).any():
        if size[above].min() > 10 * below:
            return np.asarray(above)
        below = size[size <= 10 * below].max()
    return np.zeros(tensor.shape, bool)


def _faint(tensor: Array) -> Flags:
    """In stacked samples, channels far smaller than the rest, such as scores beside boxes."""
    found = np.zeros(tensor.shape, bool)
    size = np.where(np.isfinite(tensor), np.abs(tensor), 0) if tensor.dtype.kind == "f" else np.zeros(())
    for axis, channels in enumerate(size.shape):
        if axis and channels > 1 and size.size >= 4 * channels:
            peaks = size.max(tuple(set(range(size.ndim)) - {axis}), keepdims=True).astype(float)
            ranked = np.sort(peaks[peaks > _DEAD])
            if len(below := ranked[:-1][ranked[1:] > 30 * ranked[:-1]]):
                found |= (peaks <= below[-1]) & (peaks > _DEAD)
    return found & np.isfinite(tensor)


def beside_large(tensor: Array) -> Flags:
    """The values that a few far larger ones would hide, such as attention scores beside a mask."""
    rest = np.isfinite(tensor) & ~(large := apart(tensor))
    enough = large.any() and np.count_nonzero(tensor[rest]) >= max(4, tensor.size / 32)
    return np.asarray(rest & enough)


def offset(samples: Column) -> float:
    """The level about which values vary, if it is far larger than they do. Otherwise 0."""
    values = np.concatenate([each[np.isfinite(each)] for each in samples]).astype(np.float64)
    level, spread = (float(values.mean()), float(values.std())) if len(values) >= _FEW else (0, 0)
    return level if 5 * spread < abs(level) < 1e4 * spread else 0


@dataclass(frozen=True)
class Fit:
    """One tensor against its reference, over all samples. Real values have an SQNR, and others a count."""

    sample: int = 0
    """The worst one."""
    samples: int = 1
    sqnr: float | None = None
    """Of the worst sample's worst part."""
    part: str = ""
    """Which values that is, if not all."""
    mean_sqnr: float | None = None
    cosine: float | None = None
    """The worst."""
    top1: float | None = None
    """For rows of scores: the share whose largest one is in the same place."""
    count: int = 0
    wrong: int = 0
    near_ties: int = 0
    """Those of the wrong values that a small error in the scores before them explains."""
    allowed: float = 0
    """How many may be wrong besides."""
    distance: float = 1
    """How far off the wrong values are, on average."""

    @property
    def lost(self) -> bool:
        if self.sqnr is not None:
            return self.sqnr < LOST_BELOW
        return self.wrong - self.near_ties > self.allowed

    @property
    def score(self) -> float:
        """In dB, to rank by. For a count it falls with the wrong share and with their distance."""
        if self.sqnr is not None:
            return self.sqnr
        if not self.lost:
            return EXACT
        return round(
            max(min(10 * math.log10(self.count / self.wrong / self.distance), LOST_BELOW - 1), -EXACT), 2
        )


def fit(references: Column, candidates: Column, ties: Column = (), allowed: float = 0) -> Fit | None:
    """None if nothing can be measured. `allowed` is a share of the integers other than the commonest."""
    pairs = list(zip(references, candidates, strict=False))
    if not pairs or any(ours.size != theirs.size for ours, theirs in pairs):
        return None
    pairs = [(ours, theirs.reshape(ours.shape)) for ours, theirs in pairs]
    if references[0].dtype.kind == "f":
        return _real_fit(pairs)
    wrong = [ours != theirs for ours, theirs in pairs]
    counts = np.unique(np.concatenate([ours.ravel() for ours, _ in pairs]), return_counts=True)[1]
    count, telling = int(counts.sum()), max(int(counts.sum() - counts.max(initial=0)), 1)
    tied = sum(int((each & flags).sum()) for each, flags in zip(wrong, ties if allowed else (), strict=False))
    errors = np.concatenate([(ours.astype(float) - theirs)[ours != theirs] for ours, theirs in pairs])
    return Fit(
        sample=int(np.argmax([each.sum() for each in wrong])),
        samples=len(pairs),
        count=count,
        wrong=len(errors),
        # An output that is all near ties says nothing, and that is no excuse.
        near_ties=min(tied, max(telling // 4, count // 100, 1)),
        allowed=allowed * telling,
        distance=round(float(np.abs(np.nan_to_num(errors, nan=1)).clip(1, 1e12).mean()), 2)
        if len(errors)
        else 1,
    )


def _real_fit(pairs: list[tuple[Array, Array]]) -> Fit | None:
    kept = [_informative(ours, theirs) for ours, theirs in pairs]
    # One or two values may well be near zero in some sample, which makes no error in it larger.
    few = [ours[where] for (ours, _), where in zip(pairs, kept, strict=True) if ours.size < _FEW]
    power = float(np.square(np.concatenate(few), dtype=np.float64).mean()) if sum(map(len, few)) else 0
    small = small_channels([ours for ours, _ in pairs])
    level = offset([ours[where] for (ours, _), where in zip(pairs, kept, strict=True)])
    spread = float(np.square(np.concatenate(few) - level).mean()) if level and power else 0
    scores, cosines = {}, []
    for n, ((ours, theirs), where) in enumerate(zip(pairs, kept, strict=True)):
        if not where.any():
            continue
        parts = {"beside its largest values": beside_large(ours), "in its small channels": small[n]}
        found = [(sqnr(ours[where], theirs[where], power), "")]
        found += [(sqnr(ours[some], theirs[some]), name) for name, some in parts.items() if some.any()]
        found += (
            [(sqnr(ours[where] - level, theirs[where] - level, spread), "about its mean")] if level else []
        )
        value, part = min(found)
        scores[n] = min(max(value, -EXACT), EXACT), part
        cosines += [_cosine(ours[where], theirs[where])] * (ours.size > 1)
    if not scores:
        return None
    worst = min(scores, key=scores.__getitem__)
    rows = [pair for pair in pairs if pair[0].ndim == 2 and pair[0].shape[1] > 1]
    same = [row for ours, theirs in rows for row in ours.argmax(1) == theirs.argmax(1)]
    return Fit(
        sample=worst,
        samples=len(pairs),
        sqnr=scores[worst][0],
        part=scores[worst][1],
        mean_sqnr=round(float(np.mean([value for value, _ in scores.values()])), 2),
        cosine=min(cosines, default=None),
        top1=round(float(np.mean(same)), 4) if same else None,
    )


def _informative(reference: Array, candidate: Array) -> Flags:
    """Not the infinities, and not a mask's values, as long as a mask still lies below all the others."""
    finite = np.isfinite(reference)
    mask = apart(reference, MASK) & (reference < 0)
    if mask.any() and 10 * np.abs(reference[finite & ~mask]).max(initial=0) > -reference[mask].max():
        mask = np.zeros_like(mask)
    if not (rest := finite & ~mask).any():
        return np.asarray(finite)
    return np.asarray(rest | ((mask | np.isneginf(reference)) & ~(candidate < reference[rest].min() - 1)))


def small_channels(samples: Column) -> list[Flags]:
    """Those that are small in every sample of a shape, but no probabilities and no nearly dead ones."""
    found: dict[int, Flags] = {}
    for shape in {each.shape for each in samples}:
        alike = [n for n, each in enumerate(samples) if each.shape == shape]
        stack = np.stack([samples[n] for n in alike])
        small = _faint(stack)
        alive = small.any() and np.abs(stack).max() > 1 and np.count_nonzero(stack[small]) > small.sum() / 2
        found |= zip(alike, small & alive, strict=True)
    return [np.asarray(found[n]) for n in range(len(samples))]


def _cosine(reference: Array, candidate: Array) -> float:
    ours, theirs = reference.astype(np.float64), candidate.astype(np.float64)
    with np.errstate(all="ignore"):
        value = np.vdot(ours, theirs) / np.linalg.norm(ours) / np.linalg.norm(theirs)
    return round(float(value), 6) if np.isfinite(value) else float(np.array_equal(ours, theirs))


def stages(exact: Column, rounded: Column, run: Column) -> dict[str, tuple[Column, Column]]:
    """What each stage compares. `rounded` is empty if nothing is quantized."""
    return {"quantization": (exact, rounded), "lowering": (rounded or exact, run), "total": (exact, run)}
