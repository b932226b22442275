import pytest
import torch
from executorch.backends.qualcomm._passes import FoldQDQ, I64toI32, LayoutTransform, TagQuantIO
from executorch.exir import ExecutorchBackendConfig

from lowering import Graph, LoweringError, PassConfig, PassSetting, Target, compile_specs, lower_group
from lowering.group import needs_spill_fill
from lowering.passes import pass_tables


class Untraceable(torch.nn.Module):
    def forward(self, *_):
        raise AssertionError("validation comes before any graph work")


GRAPH = Graph(Untraceable(), (torch.ones(1),))


@pytest.mark.parametrize(
    ("graphs", "options", "message"),
    [
        ({}, {}, "has no graphs"),
        ({"a": GRAPH}, {"specs": {"b": []}}, r"specs are given for \['b'\] but the graphs are \['a'\]"),
        ({"a": GRAPH, "b": GRAPH}, {"passes": {"a": PassConfig()}}, "passes are given for"),
        ({"a": GRAPH, "b": Graph(Untraceable(), ())}, {}, "'b' has no inputs"),
    ],
)
def test_a_malformed_group_is_refused_before_graph_work(graphs, options, message):
    with pytest.raises(LoweringError, match=message):
        lower_group(graphs, **{"specs": [], **options}, config=ExecutorchBackendConfig())


@pytest.mark.parametrize(
    ("backend", "contexts", "needed"), [("htp", True, True), ("htp", False, False), ("gpu", True, False)]
)
def test_only_several_htp_contexts_need_spill_fill(backend, contexts, needed):
    specs = compile_specs(Target(backend=backend), fp16=True, multi_contexts=contexts)
    assert needs_spill_fill(specs) is needed


def test_a_setting_adds_to_the_default_edges_and_leaves_the_defaults_alone():
    jobs, edges = pass_tables(PassConfig({TagQuantIO: PassSetting(after=(FoldQDQ, LayoutTransform))}))
    assert jobs[TagQuantIO]["activate"] and edges[TagQuantIO] == [LayoutTransform, FoldQDQ]
    jobs, edges = pass_tables(PassConfig())
    assert not jobs[TagQuantIO]["activate"] and edges[TagQuantIO] == [LayoutTransform]


def test_an_argument_that_a_pass_does_not_take_is_refused():
    with pytest.raises(LoweringError, match=r"I64toI32 .*'skip_nodes'"):
        pass_tables(PassConfig({I64toI32: PassSetting(arguments={"skip_nodes": set()})}))
