import pytest
from support import lazy_module

from lowering import LoweringError

torch = lazy_module("torch")
resizing = lazy_module("lowering.llm.resizing")
networks = lazy_module("support.networks")


def marked_graph(module):
    inputs = (torch.ones(6, 4),)
    graph, trace = (
        torch.export.export(module, inputs).module(check_guards=False),
        resizing.trace(module, inputs),
    )
    resizing.mark_sizes(graph, trace)
    return graph, trace


def test_a_resized_graph_computes_the_module_and_shares_its_weights():
    module = networks.Applying(
        lambda x: torch.reshape(x.view(len(x), 1, 4).expand(len(x), 3, 4), (len(x), -1))
    )
    graph, trace = marked_graph(module)
    short = torch.rand(2, 4)
    resized = resizing.resize(graph, trace, resizing.trace(module, (short,)))
    assert torch.equal(resized(short), module(short))
    assert resized.weight is graph.weight
    assert graph(torch.ones(6, 4)).shape == (6, 12)


def test_slices_follow_the_length():
    module = networks.Applying(lambda x: torch.cat([x, x])[1 : 1 + len(x), -3:] + x[:, :3])
    graph, trace = marked_graph(module)
    short = torch.rand(2, 4)
    assert torch.equal(resizing.resize(graph, trace, resizing.trace(module, (short,)))(short), module(short))


@pytest.mark.parametrize(
    "function", [lambda x: x / len(x), lambda x: x[:2], lambda x: x.relu() if len(x) > 2 else x]
)
def test_any_other_dependence_on_length_is_refused(function):
    module = networks.Applying(function)
    graph, trace = marked_graph(module)
    with pytest.raises(LoweringError, match="cannot share encodings: one has"):
        resizing.resize(graph, trace, resizing.trace(module, (torch.ones(2, 4),)))


def test_a_sized_node_added_after_marking_is_refused():
    graph, trace = marked_graph(networks.Applying(torch.relu))
    with graph.graph.inserting_before(graph.graph.output_node()):
        graph.graph.call_function(torch.ops.aten.view.default, (graph.graph.output_node().args[0][0], [24]))
    with pytest.raises(LoweringError, match="quantization added view"):
        resizing.resize(graph, trace, trace)
