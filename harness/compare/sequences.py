"""Finds what two sequences have in common, in time that grows with their length and not its square."""

import bisect
import difflib
import operator
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

# Waivers name gaps where difflib puts them, so it is tried first. It is cubic among repeats, and is
# given up after this many steps for each item, or in all.
_STEPS_EACH, _STEPS = 2000, 2_000_000
# How many items, of both sides together, are searched at a time.
_WINDOW = 8192
Keys = Sequence[Hashable]


class Run(NamedTuple):
    """Items that are equal on both sides: where they start in each, and how many there are."""

    left: int
    right: int
    size: int


def common(one: Keys, other: Keys, *, most: bool = False) -> list[Run]:
    """Runs of equal items, in the order of both sides. The first and the last may be empty.

    With `most`, as many items as can be, where otherwise long runs are preferred.
    """
    head = _shared(one, other)
    tail = _shared(one[head:][::-1], other[head:][::-1])
    left, right = one[head : len(one) - tail], other[head : len(other) - tail]
    if (middle := None if most else _longest_first(left, right)) is None:
        middle = _grown(_runs(_subsequence(left, right)), left, right)
    return [
        Run(0, 0, head),
        *(Run(head + run.left, head + run.right, run.size) for run in middle),
        Run(len(one) - tail, len(other) - tail, tail),
    ]


def _shared(one: Keys, other: Keys) -> int:
    return sum(1 for _ in takewhile(bool, map(operator.eq, one, other, strict=False)))


def _longest_first(one: Keys, other: Keys) -> list[Run] | None:
    """difflib's matching blocks, or None if they take too many steps."""
    steps = min(_STEPS_EACH * (len(one) + len(other)), _STEPS)
    counts = Counter(other)
    costs = list(accumulate((1 + counts[key] for key in one), initial=0))
    matcher = difflib.SequenceMatcher(None, one, other, autojunk=False)
    runs, boxes = [], [(0, len(one), 0, len(other))]
    while boxes:
        a, b, c, d = boxes.pop()
        if a < b and c < d:
            if (steps := steps - costs[b] + costs[a]) < 0:
                return None
            i, j, size = matcher.find_longest_match(a, b, c, d)
            if size:
                runs.append(Run(i, j, size))
                boxes += [(a, i, c, j), (i + size, b, j + size, d)]
    return sorted(runs)


def _subsequence(one: Keys, other: Keys) -> Iterator[tuple[int, int]]:
    """The places of a common subsequence, which is a longest one if the sides fit in a window."""
    # An item that one side alone has can match nothing, and would only fill the window.
    both = set(one) & set(other)
    ours, theirs = ([n for n, key in enumerate(side) if key in both] for side in (one, other))
    a = b = 0
    while a < len(ours) and b < len(theirs):
        left, right = [one[n] for n in ours[a : a + _WINDOW]], [other[n] for n in theirs[b : b + _WINDOW]]
        pairs, end = _search(left, right, share=(len(ours) - a) / (len(ours) - a + len(theirs) - b))
        yield from ((ours[a + i], theirs[b + j]) for i, j in pairs)
        a, b = a + end[0], b + end[1]


def _search(left: Keys, right: Keys, share: float) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """The pairs that one window settles, and where the next one starts.

    `share` is the left side's share of all the items that remain.
    """
    places: dict[Hashable, int] = {}
    for j, key in enumerate(right):
        places[key] = places.get(key, 0) | 1 << j
    # The table of common subsequences, a row to an integer: bit j of row i is clear where right[j]
    # lengthens what right[:j] has in common with left[:i].
    rows = [full := (1 << len(right)) - 1]
    for key in left:
        hits = rows[-1] & places.get(key, 0)
        rows.append((rows[-1] + hits | rows[-1] - hits) & full)

    def length(i: int, j: int) -> int:
        return j - (rows[i] & (1 << j) - 1).bit_count()

    reach = min(_WINDOW, len(left) + len(right))
    ends = range(reach - len(right), len(left) + 1)
    i = max(ends, key=lambda n: (length(n, reach - n), -abs(n - share * reach)))
    j = reach - i
    # What lies beyond the window could change its second half, so that is searched again.
    settled = reach if reach < _WINDOW else reach // 2
    pairs: list[tuple[int, int]] = []
    end = i, j
    while i or j:
        if i + j >= settled:
            end, pairs = (i, j), []
        if i and j and left[i - 1] == right[j - 1]:
            i, j = i - 1, j - 1
            pairs.append((i, j))
        elif j and rows[i] >> j - 1 & 1:
            j -= 1
        else:
            i -= 1
    return pairs[::-1], end


def _runs(pairs: Iterator[tuple[int, int]]) -> list[Run]:
    runs: list[Run] = []
    for i, j in pairs:
        if runs and i - runs[-1].left == j - runs[-1].right == runs[-1].size:
            runs[-1] = Run(runs[-1].left, runs[-1].right, runs[-1].size + 1)
        else:
            runs.append(Run(i, j, 1))
    return runs


def _grown(runs: list[Run], one: Keys, other: Keys) -> list[Run]:
    """Each run takes what it can from shorter neighbours, so that an inserted block is one gap."""
    kept = [(-1, Run(0, 0, 0)), (len(runs), Run(len(one), len(other), 0))]
    for place, run in sorted(enumerate(runs), key=lambda each: -each[1].size):
        at = bisect.bisect(kept, (place, run))
        before, after, shift = kept[at - 1][1], kept[at][1], run.right - run.left
        least = max(before.left, before.right - shift) + before.size
        most = min(after.left, after.right - shift)
        start, stop = max(run.left, least), min(run.left + run.size, most)
        if start < stop:
            while start > least and one[start - 1] == other[start - 1 + shift]:
                start -= 1
            while stop < most and one[stop] == other[stop + shift]:
                stop += 1
            kept.insert(at, (place, Run(start, start + shift, stop - start)))
    return [run for _, run in kept[1:-1]]
