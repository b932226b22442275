"""Ranks sources of error by what the output regains without each."""

import math
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....formats.metrics import TWICE_THE_ERROR

_SHOWN = 5
_NOTICEABLE, _ALIKE = 1.0, 0.5
_MOST_OF_IT = 0.7
_MEMBERS_TRIED = 32


class Advice(NamedTuple):
    reason: str
    remedy: str
    needs_16_bits: bool = False


@dataclass(frozen=True, eq=False)
class Suspect:
    about: dict[str, str]
    """Its name, operator, module and source line."""
    nodes: frozenset[str]
    """Where its error enters the graph."""
    sqnr: float
    """Of the tensor itself, for this error alone."""
    advice: Advice

    @property
    def kind(self) -> tuple[str, ...]:
        """The same for one line of code in every layer."""
        module = re.sub(r"\d+", "", self.about.get("module", ""))
        return self.about["op"], self.about.get("source", ""), module


Score = Callable[[Collection[Suspect]], float]
"""The worst output's figure in dB, with these errors and no others."""


def kinds(suspects: Sequence[Suspect]) -> list[list[Suspect]]:
    """By line of code, the one with the largest error of its own first."""
    found: dict[tuple[str, ...], list[Suspect]] = {}
    for each in sorted(suspects, key=lambda each: each.sqnr):
        found.setdefault(each.kind, []).append(each)
    return list(found.values())


def causes(
    suspects: Sequence[Suspect], score: Score, enough: float, tried: int | None
) -> list[dict[str, object]]:
    """The worst first. An output at `enough` dB is not lost.

    `tried` limits the work to that many kinds, which are those whose own error is largest.
    """
    now = score(suspects)

    def regain(group: Collection[Suspect]) -> float:
        return score([each for each in suspects if each not in group]) - now

    ranked = sorted(((regain(group), group) for group in kinds(suspects)[:tried]), key=lambda pair: -pair[0])
    # Of errors that regain alike, the others follow from the largest.
    alike = [pair for pair in ranked if pair[0] > ranked[0][0] - _ALIKE]
    ranked[: len(alike)] = sorted(alike, key=lambda pair: pair[1][0].sqnr)
    if ranked and now + ranked[0][0] < enough:
        # Where several errors would each ruin the output, mending one regains little.
        rows = [(score(group), gain, group) for gain, group in ranked]
        bad = max(enough, min(own for own, _, _ in rows) + TWICE_THE_ERROR)
        rows.sort(key=lambda row: -math.inf if row[1] >= TWICE_THE_ERROR else row[0])
        kept = [row for row in rows if row[0] < bad or row[1] >= TWICE_THE_ERROR]
        return [_cause(group, gain, own) for own, gain, group in kept[:_SHOWN]]
    ranked = [(gain, group) for gain, group in ranked[:_SHOWN] if gain >= _NOTICEABLE]
    if ranked and len(members := ranked[0][1]) > 1:
        gain, best = max(
            ((regain([x]), x) for x in members[: tried or _MEMBERS_TRIED]), key=lambda pair: pair[0]
        )
        if gain >= _MOST_OF_IT * ranked[0][0]:
            ranked[0] = gain, [best]
    return [_cause(group, gain, score(group)) for gain, group in ranked]


def _cause(group: list[Suspect], regain: float, alone: float) -> dict[str, object]:
    first, *others = group
    figures = {"regain": round(regain, 2), "alone": alone}
    return {**first.about, **figures, "others": [x.about["name"] for x in others], **first.advice._asdict()}
