"""Grouping supported nodes into partitions, with bit masks where torch keeps a set for every node.

Torch's sets take memory quadratic in the size of the graph, and it walks them for every node that it adds.
This makes the same merges in the same order, so partitions have the same members and the same numbers.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import reduce

from torch.fx import GraphModule, Node
from torch.fx.passes.infra.partitioner import Partition
from torch.fx.passes.operator_support import OperatorSupportBase

from lowering.speed.patch import Function


@dataclass(eq=False)
class _Group:
    number: int
    age: int
    """The number of the oldest group that went into this one."""
    members: int
    users: int
    feeds: set[int] = field(default_factory=set)
    """Numbers of the groups downstream, as they were when this one last changed."""


class _Groups:
    """A set of nodes is an integer, in which the bits count from the end of the graph."""

    def __init__(self) -> None:
        self.live: list[_Group] = []
        self._reach: list[int] = []
        self._made = 0

    def _downstream(self, nodes: int) -> int:
        return reduce(operator.or_, (self._reach[bit] for bit in _bits(nodes)), 0)

    def _touched(self, nodes: int) -> list[_Group]:
        return [group for group in self.live if group.members & nodes]

    def _fed(self, downstream: int) -> set[int]:
        return {number for group in self._touched(downstream) for number in (group.number, *group.feeds)}

    def add(self, users: int, supported: bool) -> None:
        """Add the next node, in reverse graph order."""
        node, downstream = 1 << len(self._reach), self._downstream(users)
        self._reach.append(node | downstream)
        if supported:
            self.live.append(_Group(self._made, self._made, node, users, self._fed(downstream)))
            self._made += 1
        # The new group, or else the oldest, merges with every other group that it can.
        queue = sorted(self.live, key=lambda group: (group.members != node, group.age))
        if queue:
            reduce(self._merged, queue)

    def _merged(self, first: _Group, second: _Group) -> _Group:
        members, numbers = first.members | second.members, {first.number, second.number}
        users = (first.users | second.users) & ~members
        downstream = self._downstream(users)
        if downstream & members or any(group.feeds & numbers for group in self._touched(downstream)):
            return first  # They would form a cycle.
        kept, gone = (
            (second, first) if first.members.bit_count() < second.members.bit_count() else (first, second)
        )
        self.live.remove(gone)
        kept.age, kept.members, kept.users = min(first.age, second.age), members, users
        kept.feeds = (first.feeds | second.feeds | self._fed(downstream)) - numbers
        return kept


def _bits(mask: int) -> Iterable[int]:
    while mask:
        bit = mask.bit_length() - 1
        yield bit
        mask ^= 1 << bit


def partitions(module: GraphModule, is_supported: Callable[[Node], bool]) -> list[Partition]:
    nodes = list(reversed(module.graph.nodes))
    position = {node: bit for bit, node in enumerate(nodes)}
    groups = _Groups()
    for node in nodes:
        groups.add(sum(1 << position[user] for user in node.users), is_supported(node))
    found = [Partition(group.number, [nodes[bit] for bit in _bits(group.members)]) for group in groups.live]
    _keep_items_with_their_tuples(module, found)
    return [partition for partition in found if partition.nodes]


def _keep_items_with_their_tuples(module: GraphModule, found: list[Partition]) -> None:
    owners = {node: partition for partition in found for node in partition.nodes}
    for node in module.graph.nodes:
        if not all(user.target is operator.getitem for user in node.users):
            continue
        for user in node.users:
            if owners.get(user) is owners.get(node):
                continue
            if user in owners:
                owners.pop(user).remove_node(user)
            if node in owners:
                owners[user] = owners[node]
                owners[user].add_node(user)


def _for_qnn(module: GraphModule, op_support: OperatorSupportBase) -> list[Partition]:
    submodules = dict(module.named_modules())
    return partitions(module, lambda node: op_support.is_node_supported(submodules, node))


def with_masks(_original: Function) -> Function:
    return _for_qnn
