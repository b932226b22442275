"""The partitioner against torch's, on graphs with every sort of cycle that a merge could close."""

from __future__ import annotations

import operator
from typing import Any

from hypothesis import given, settings
from hypothesis import strategies as st
from support import lazy_module

torch = lazy_module("torch")
fx = lazy_module("torch.fx")
partitioner = lazy_module("torch.fx.passes.infra.partitioner")
operator_support = lazy_module("torch.fx.passes.operator_support")
partitioning = lazy_module("lowering.speed.partitioning")

# For each node: how far back its operands are, whether it is supported, and whether it picks from a tuple.
NODES = st.tuples(st.lists(st.integers(1, 8), min_size=1, max_size=3), st.booleans(), st.integers(0, 4))


def build(description: list[Any]) -> fx.GraphModule:
    graph = fx.Graph()
    nodes = [graph.placeholder("x")]
    for distances, supported, pick in description:
        operands = [nodes[-min(distance, len(nodes))] for distance in distances]
        call = (operator.getitem, (operands[0], 0)) if pick == 4 else (torch.cat, (operands,))
        nodes.append(graph.call_function(*call))
        nodes[-1].meta["supported"] = supported
    graph.output([node for node in nodes if not node.users])
    return fx.GraphModule({}, graph)


def is_supported(node: fx.Node) -> bool:
    return bool(node.meta.get("supported"))


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(NODES, min_size=8, max_size=40))
def test_same_members_numbers_and_order_as_torch(description: list[Any]) -> None:
    module = build(description)
    support = operator_support.create_op_support(lambda _, node: is_supported(node))
    expected = partitioner.CapabilityBasedPartitioner(
        module, support, allows_single_node_partition=True
    ).propose_partitions()
    actual = partitioning.partitions(module, is_supported)
    assert [(found.id, set(found.nodes)) for found in actual] == [
        (found.id, set(found.nodes)) for found in expected
    ]
