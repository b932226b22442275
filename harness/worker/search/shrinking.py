"""Makes a failing piece smaller for as long as it fails in the same way.

torch's FX minifier does not serve: it cuts between a quantize and its dequantize, which changes the fault,
knows no state, and runs one trial at a time.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from torch.fx import Node

from . import pieces
from .pieces import Piece

Candidate = Callable[[], Piece]
FirstFailing = Callable[[Sequence[Candidate]], Piece | None]
_REACHES = (1, 2, 4)
_LONGEST_RUN = 64


def _nearby(start: Node, operators: Collection[Node], reach: int) -> set[str]:
    """The operators within `reach` of `start`, through inputs and users."""
    seen, front = {start}, [start]
    for _ in range(reach):
        waiting, front = front, []
        while waiting:
            node = waiting.pop()
            for other in {*node.all_input_nodes, *node.users} - seen:
                seen.add(other)
                if other.op == "call_function":
                    (front if other in operators else waiting).append(other)
    return {node.name for node in seen if node in operators}


def suspected(piece: Piece, suspects: Sequence[str], first_failing: FirstFailing) -> Piece | None:
    """Each suspect alone, and then the first with more and more of what is round it."""
    nodes = {node.name: node for node in piece.operators}
    groups = [frozenset([name]) for name in suspects]
    groups += [frozenset(_nearby(nodes[x], set(nodes.values()), n)) for x in suspects[:1] for n in _REACHES]
    return first_failing([partial(pieces.cut, piece, each) for each in dict.fromkeys(groups)])


def fewer_operators(piece: Piece, pinned: Collection[str], first_failing: FirstFailing) -> Piece:
    """Delta debugging, on runs of operators in the order of execution."""
    tried: set[frozenset[str]] = set()
    size = len(piece.operators)
    while size > 1 and len(names := [node.name for node in piece.operators]) > 1:
        size = (min(size, len(names)) + 1) // 2
        runs = [names[start : start + size] for start in range(0, len(names), size)]
        straddling = [names[start : start + size] for start in range(size // 2, len(names) - size, size)]
        alone = runs + straddling if len(runs) <= 2 else []
        groups = [*alone, *([name for name in names if name not in run] for run in runs[:_LONGEST_RUN])]
        kept = dict.fromkeys(frozenset([*each, *pinned]) for each in groups)
        fresh = [each for each in kept if each not in tried and len(each) < len(names)]
        if smaller := first_failing([partial(pieces.cut, piece, each) for each in fresh]):
            piece, fresh = smaller, fresh[: fresh.index(frozenset(x.name for x in smaller.operators))]
            size = len(piece.operators) if len(runs) <= 2 else 2 * size
        tried.update(fresh)
    return piece


def shorter_chains(piece: Piece, first_failing: FirstFailing) -> Piece:
    """A cut parts the operators on either side. This joins them, for a fault that needs both in one graph."""
    while len(names := [node.name for node in piece.operators]) > 2:
        if not (shorter := first_failing([partial(pieces.bypassed, piece, x) for x in names[:_LONGEST_RUN]])):
            break
        piece = fewer_operators(shorter, [], first_failing)
    return piece


def _lesser(size: int) -> Iterator[int]:
    return iter(sorted({each for each in (1, 2, 4, 16, size // 4, size // 2) if 0 < each < size}))


def smaller_shapes(piece: Piece, first_failing: FirstFailing) -> Piece:
    fewer = [partial(replace, piece, calls=piece.calls[:n]) for n in _lesser(len(piece.calls))]
    piece = first_failing(fewer) or piece
    sizes = {size for column in piece.tensors.values() for size in column[0].shape}
    for size in sorted(sizes, reverse=True):
        piece = first_failing([partial(pieces.resized, piece, size, to) for to in _lesser(size)]) or piece
    # Axes of one size need not have to do with each other.
    for axis, size in sorted({pair for each in piece.calls[0] for pair in enumerate(each.shape)}):
        if sum(column[0].shape.count(size) for column in piece.tensors.values()) > 1:
            single = [partial(pieces.resized, piece, size, to, axis) for to in _lesser(size)]
            piece = first_failing(single) or piece
    return piece


def without_own_data(piece: Piece, first_failing: FirstFailing) -> Piece:
    if not piece.data:
        return piece
    if whole := first_failing([partial(pieces.seeded, piece, piece.data)]):
        return whole
    for name in piece.data[::-1] if len(piece.data) > 1 else ():
        piece = first_failing([partial(pieces.seeded, piece, [name])]) or piece
    return piece
