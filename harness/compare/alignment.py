"""Pairs the nodes of two graphs, so that one inserted node is one gap."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from harness.compare.sequences import common
from harness.formats.record import Node

Pair = tuple[Node, Node]
_Key = Callable[[Node], Hashable]
# Module paths tell a decoder's layers apart. What they leave unpaired is paired by looser keys.
_KEYS: tuple[_Key, ...] = (lambda n: (n.op, n.module, n.type), lambda n: (n.op, n.type), lambda n: n.op)


class Gap(NamedTuple):
    """Neighbouring nodes that only one side has."""

    reference: list[Node]
    candidate: list[Node]


class Alignment(NamedTuple):
    pairs: list[Pair]
    gaps: list[Gap]


def align(left: list[Node], right: list[Node]) -> Alignment:
    if [node.op for node in left] == [node.op for node in right]:
        return Alignment(list(zip(left, right, strict=True)), [])
    best, possible = _by(_KEYS, left, right), min(len(left), len(right))
    ours, theirs = ({node.module for node in side} for side in (left, right))
    # After a renaming, the few nodes that keep their path, or have none, may pair across layers.
    # Ignoring paths then leaves far fewer nodes unpaired, in fewer gaps.
    for start in range(1, len(_KEYS)) if ours - theirs and theirs - ours else ():
        if unpaired := possible - len(best.pairs):
            other = _by(_KEYS[start:], left, right, most=True)
            if 4 * (possible - len(other.pairs)) < unpaired and len(other.gaps) < len(best.gaps):
                best = other
    return best


def _by(keys: Sequence[_Key], left: list[Node], right: list[Node], *, most: bool = False) -> Alignment:
    if not (left and right and keys):
        return Alignment([], [Gap(left, right)] if left or right else [])
    found, a, b = Alignment([], []), 0, 0
    for i, j, size in common([*map(keys[0], left)], [*map(keys[0], right)], most=most):
        between = _by(keys[1:], left[a:i], right[b:j], most=most)
        a, b = i + size, j + size
        found.pairs.extend([*between.pairs, *zip(left[i:a], right[j:b], strict=True)])
        found.gaps.extend(between.gaps)
    return found
