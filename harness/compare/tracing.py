"""Says what each difference of two graphs is, and follows the data to tell causes from their effects.

A change is called an effect only where another can reach it. Anything else is a cause.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable

from harness.compare import encodings
from harness.compare.alignment import Gap, Pair
from harness.formats.record import Node
from harness.formats.verdict import Change

QUANTIZER = "changed quantizer settings"
WEIGHTS = "changed weights"
SCALES = "changed scales"
REQUANTIZED = "weights quantized anew"
_LAYOUT_MARKS = ("axis_order", "layout_change")


def where(*nodes: Node) -> str:
    node = next((node for node in nodes if node.module or node.source), nodes[0])
    return node.op + _place(node)


def _place(node: Node) -> str:
    return (f" in {node.module}" if node.module else "") + (f" ({node.source})" if node.source else "")


class Trace:
    """Both graphs as one, in which a pair of nodes is known by the id of its reference."""

    def __init__(
        self,
        graphs: tuple[list[Node], list[Node]],
        pairs: list[Pair],
        gaps: list[Gap],
        rewired: list[Pair],
        *,
        other_quantizer: bool,
    ) -> None:
        """`pairs` has the weights first, and `rewired` those pairs whose arguments differ."""
        self._quantizer = QUANTIZER if other_quantizer else None
        self._ids = {id(theirs): id(ours) for ours, theirs in pairs}
        self._inputs: dict[int, list[Node]] = defaultdict(list)
        self._users: dict[int, list[Node]] = defaultdict(list)
        for nodes in reversed(graphs):
            named = {(node.scope, node.name): node for node in nodes}
            for node in nodes:
                for source in filter(None, (named.get((node.scope, name)) for name in node.inputs)):
                    self._inputs[self._id(node)].append(source)
                    self._users[self._id(source)].append(node)
        self._shared = {_scales(pair) for pair in pairs if pair[0].op != "weight" and encodings.moved(*pair)}
        self._weights = {id(pair[0]) for pair in pairs if self._has_other_values(pair)}
        self._encoding = next((_recoding(pair) for pair in pairs if encodings.recoded(*pair)), None)
        self._reshaped = self._follow_shapes(pairs, gaps, rewired)
        self._structure = next((_replacement(gap) for gap in gaps if not _only_quantizes(gap)), None)
        self._moved: dict[int, str] = {}
        self._follow_values(pairs, gaps, rewired)

    def _id(self, node: Node) -> int:
        return self._ids.get(id(node), id(node))

    def _owner(self, node: Node) -> Node:
        """The operator that a weight, its scales or its dequantization serve."""
        seen = set()
        while encodings.is_plumbing(node) and id(node) not in seen and self._users[self._id(node)]:
            seen.add(id(node))
            node = self._users[self._id(node)][0]
        return node

    def _holds_scales(self, node: Node) -> bool:
        """Per-channel scales and zero points are stored as weights of their own."""
        while (users := self._users[self._id(node)]) and not encodings.is_quantizing(users[0]):
            if node.op != "weight" or not encodings.is_plumbing(users[0]):
                return False
            node = users[0]
        return bool(users) and self._id(self._inputs[self._id(users[0])][0]) != self._id(node)

    def _has_other_values(self, pair: Pair) -> bool:
        ours, theirs = pair
        moved, recoded = encodings.moved(*pair), encodings.recoded(*pair)
        if ours.op != "weight" or self._holds_scales(theirs):
            return False
        if encodings.shape(ours.type) != encodings.shape(theirs.type):
            return True
        if not (moved or recoded):
            return ours.type != theirs.type or encodings.digest(ours) != encodings.digest(theirs)
        # A bias takes its scale from its operator's input, and a constant may share an activation's.
        borrowed = ours.type.startswith("int32") or _scales(pair) in self._shared
        explained = bool(self._quantizer) or recoded or borrowed
        return not (explained and encodings.same_before_rounding(ours.type, ours.summary, theirs.summary))

    def _follow_shapes(self, pairs: list[Pair], gaps: list[Gap], rewired: list[Pair]) -> dict[int, str]:
        """The cause of each changed type."""
        found = {id(node): _replacement(gap) for gap in gaps for node in (*gap.reference, *gap.candidate)}
        arguments = {id(pair[0]): _rewiring(pair) for pair in rewired}
        for ours, theirs in pairs:
            if ours.type != theirs.type:
                inputs = filter(None, (found.get(self._id(node)) for node in self._inputs[id(ours)]))
                own = WEIGHTS if id(ours) in self._weights else arguments.get(id(ours), _TYPES)
                found[id(ours)] = next(inputs, own)
        return found

    def _follow_values(self, pairs: list[Pair], gaps: list[Gap], rewired: list[Pair]) -> None:
        """Note, for each node, a cause that can have moved its range."""
        seeds = [(ours, WEIGHTS) for ours, _ in pairs if id(ours) in self._weights]
        replaced = [
            (node, _replacement(gap))
            for gap in gaps
            if not _only_quantizes(gap)
            for node in (*gap.reference, *gap.candidate)
        ]
        seeds += replaced
        seeds += [
            (pair[0], self._reshaped.get(id(pair[0]), _rewiring(pair)))
            for pair in rewired
            if not encodings.is_quantizing(pair[0])
        ]
        seeds += [(pair[0], _recoding(pair)) for pair in pairs if encodings.recoded(*pair)]
        seeds += [(ours, self._reshaped[id(ours)]) for ours, theirs in pairs if ours.type != theirs.type]
        self._spread(seeds)
        # An operator shares its observer with an activation that follows it, as the inputs of `cat` do.
        for node, cause in replaced:
            for source in self._inputs[id(node)]:
                self._moved.setdefault(self._id(source), cause)
        moved = [pair for pair in pairs if encodings.moved(*pair)]
        shared = {_scales(pair): self._moved[id(pair[0])] for pair in moved if id(pair[0]) in self._moved}
        for pair in moved:
            if _scales(pair) in shared:
                self._moved.setdefault(id(pair[0]), shared[_scales(pair)])

    def _spread(self, seeds: list[tuple[Node, str]]) -> None:
        self._moved |= {self._id(node): cause for node, cause in reversed(seeds)}
        for node, cause in seeds:
            reached = [node]
            while reached:
                for user in self._users[self._id(reached.pop())]:
                    if self._id(user) not in self._moved:
                        self._moved[self._id(user)] = cause
                        reached.append(user)

    def _mover(self, node: Node) -> str | None:
        if self._id(node) in self._weights:
            return WEIGHTS
        reaching = self._moved.get(self._id(node)) or self._moved.get(self._id(self._owner(node)))
        return self._quantizer or reaching

    def _change(self, what: str, follows: str | None, *nodes: Node) -> Change:
        """The first of `nodes` gives the name, and the first that has a place gives that."""
        owners = [self._owner(node) for node in nodes]
        owner = next((node for node in owners if node.module or node.source), owners[0])
        named = next(filter(None, (node.parameter for node in nodes)), "")
        return Change(
            what=what,
            follows=follows if follows != what else None,
            name=named or nodes[0].name,
            module=owner.module,
            place=(named or nodes[0].op) + _place(owner),
        )

    def gap(self, gap: Gap) -> Change:
        follows = (self._quantizer or self._encoding) if _only_quantizes(gap) else None
        return self._change(_replacement(gap), follows, *gap.candidate, *gap.reference)

    def arguments(self, pair: Pair) -> Change:
        if encodings.is_quantizing(pair[0]):
            return self._change(SCALES, self._mover(pair[0]), *pair[::-1])
        return self._change(_rewiring(pair), self._reshaped.get(id(pair[0])), *pair[::-1])

    def field(self, pair: Pair, name: str) -> Change:
        ours, theirs = pair
        what, follows = f"changed {name}", None
        if name == "encoding":
            what, follows = _recoding(pair), self._quantizer
        elif name == "type" and id(ours) in self._weights:
            what = WEIGHTS
        elif name == "type":
            same_shape = encodings.shape(ours.type) == encodings.shape(theirs.type)
            recoding = (self._quantizer or self._encoding) if same_shape else None
            what, follows = _TYPES, recoding or self._reshaped[id(ours)]
        elif name in _LAYOUT_MARKS:
            follows = self._structure
        elif hasattr(ours, name) and hasattr(theirs, name) and encodings.recoded(*pair):
            follows = self._quantizer or _recoding(pair)
        return self._change(what, follows, theirs, ours)

    def partition(self, pair: Pair) -> Change:
        before, after = (hasattr(node, "partition") for node in pair)
        if before and after:
            found = self._change("renumbered partitions", self._structure or _TO_CPU, *pair[::-1])
        else:
            found = self._change(_TO_CPU if before else "nodes moved to QNN", None, *pair[::-1])
        return _showing(found, pair, lambda node: str(getattr(node, "partition", "CPU")))

    def scale(self, pair: Pair) -> Change:
        ours, theirs = pair
        before, after = (encodings.requantization(node) for node in pair)
        if bool(before) != bool(after):
            what = f"{'removed' if before else 'added'} requantization after {ours.op}"
            # Whether a pair of scales needs one depends on their values.
            follows = self._mover(ours) if ours.encoding != theirs.encoding else self._quantizer
            found = self._change(what, follows, theirs, ours)
        elif id(ours) in self._weights and encodings.digest(ours) == encodings.digest(theirs):
            # A weight times a positive number has the same integers.
            return self.weight(pair)
        else:
            unexplained = SCALES if ours.op == "weight" else None
            found = self._change(SCALES, self._mover(ours) or unexplained, theirs, ours)
        return _showing(found, pair, encodings.describe_scale)

    def weight(self, pair: Pair) -> Change:
        ours, theirs = pair
        if id(ours) in self._weights:
            found = self._change(WEIGHTS, None, theirs, ours)
        else:
            what = SCALES if self._holds_scales(theirs) else REQUANTIZED
            found = self._change(what, self._mover(ours) or SCALES, theirs, ours)
        return _showing(found, pair, encodings.describe_weight)


_TYPES = "changed shapes or types"
_TO_CPU = "nodes moved to the CPU"


def _showing(change: Change, pair: Pair, describe: Callable[[Node], str]) -> Change:
    return change.model_copy(update={"values": (describe(pair[0]), describe(pair[1]))})


def _scales(pair: Pair) -> str:
    return json.dumps([node.encoding.get("scale") for node in pair])


def _only_quantizes(gap: Gap) -> bool:
    return all(map(encodings.is_plumbing, (*gap.reference, *gap.candidate)))


def _operators(nodes: Iterable[Node]) -> str:
    names = list(dict.fromkeys(node.op for node in nodes))
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")


def _replacement(gap: Gap) -> str:
    if _only_quantizes(gap):
        return "changed quantize and dequantize operators"
    before, after = map(_operators, gap)
    if before and after:
        return f"{before} replaced by {after}"
    return f"removed {before}" if before else f"added {after}"


def _rewiring(pair: Pair) -> str:
    return f"changed arguments of {pair[0].op}"


def _recoding(pair: Pair) -> str:
    before, after = map(encodings.describe_range, pair)
    return f"encoding {before} replaced by {after}" if before != after else "changed encodings"
