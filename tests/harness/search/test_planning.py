"""What `tune` plans on the fake-quantized graph."""

import pytest
from support import lazy_module

import lowering

torch = lazy_module("torch")
graphs = lazy_module("harness.worker.recorder.accuracy.graphs")
planning = lazy_module("harness.worker.search.planning")
samples = lazy_module("harness.worker.search.samples")


@pytest.mark.parametrize(("kept_back", "tops"), [(8, [9]), (20, [])])
def test_a_range_that_fits_only_the_searched_samples_is_not_taken(kept_back, tops):
    class Mean(torch.nn.Module):
        def forward(self, x, mask):
            return x / mask.sum()

    def call(count):
        return torch.linspace(-1, 1, 24), (torch.arange(24) < count).float()

    floating = graphs.snapshot(torch.export.export(Mean(), call(2)).module())
    quantized = graphs.snapshot(lowering.quantize_module(lowering.Graph(Mean(), call(2)), [call(2)]).module)
    given = samples.Samples(floating, [call(count) for count in (8, 9, 9, kept_back)], "samples")
    planner = planning.Planner(floating, quantized, given, 1, weights_only=False)
    planner.rank(20)
    assert [round(top) for _, top in planner.clipped(25, 20).ranges.values()] == tops


def test_an_empty_tensor_can_be_raised():
    class Appending(torch.nn.Module):
        def forward(self, past, new):
            return torch.cat([past * 2, new]).tanh()

    call = torch.zeros(0, 4), torch.linspace(-1, 1, 8).view(2, 4)
    floating = graphs.snapshot(torch.export.export(Appending(), call).module())
    quantized = graphs.snapshot(lowering.quantize_module(lowering.Graph(Appending(), call), [call]).module)
    planner = planning.Planner(
        floating, quantized, samples.Samples(floating, [call], ""), 1, weights_only=False
    )
    every = frozenset(node.name for node in quantized.module.graph.nodes)
    assert planner.score(planning.Plan(raised=every)) > planner.score(planning.Plan()) + 20
