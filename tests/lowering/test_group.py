import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

torch = lazy_module("torch")
qnn_passes = lazy_module("executorch.backends.qualcomm._passes")
exir = lazy_module("executorch.exir")
group = lazy_module("lowering.group")
passes = lazy_module("lowering.passes")
networks = lazy_module("support.networks")


def graph():
    return lowering.Graph(networks.Untraceable(), (torch.ones(1),))


@pytest.mark.parametrize(
    ("graphs", "options", "message"),
    [
        (lambda: {}, lambda: {}, "has no graphs"),
        (
            lambda: {"a": graph()},
            lambda: {"specs": {"b": []}},
            r"specs are given for \['b'\] but the graphs are \['a'\]",
        ),
        (
            lambda: {"a": graph(), "b": graph()},
            lambda: {"passes": {"a": lowering.PassConfig()}},
            "passes are given for",
        ),
        (
            lambda: {"a": graph(), "b": lowering.Graph(networks.Untraceable(), ())},
            lambda: {},
            "'b' has no inputs",
        ),
    ],
)
def test_a_malformed_group_is_refused_before_graph_work(graphs, options, message):
    with pytest.raises(LoweringError, match=message):
        lowering.lower_group(graphs(), **{"specs": [], **options()}, config=exir.ExecutorchBackendConfig())


@pytest.mark.parametrize(
    ("backend", "contexts", "needed"), [("htp", True, True), ("htp", False, False), ("gpu", True, False)]
)
def test_only_several_htp_contexts_need_spill_fill(backend, contexts, needed):
    specs = lowering.compile_specs(lowering.Target(backend=backend), fp16=True, multi_contexts=contexts)
    assert group.needs_spill_fill(specs) is needed


def test_a_setting_adds_to_the_default_edges_and_leaves_the_defaults_alone():
    jobs, edges = passes.pass_tables(
        lowering.PassConfig(
            {
                qnn_passes.TagQuantIO: lowering.PassSetting(
                    after=(qnn_passes.FoldQDQ, qnn_passes.LayoutTransform)
                )
            }
        )
    )
    assert jobs[qnn_passes.TagQuantIO]["activate"] and edges[qnn_passes.TagQuantIO] == [
        qnn_passes.LayoutTransform,
        qnn_passes.FoldQDQ,
    ]
    jobs, edges = passes.pass_tables(lowering.PassConfig())
    assert not jobs[qnn_passes.TagQuantIO]["activate"] and edges[qnn_passes.TagQuantIO] == [
        qnn_passes.LayoutTransform
    ]


def test_an_argument_that_a_pass_does_not_take_is_refused():
    with pytest.raises(LoweringError, match=r"I64toI32 .*'skip_nodes'"):
        passes.pass_tables(
            lowering.PassConfig({qnn_passes.I64toI32: lowering.PassSetting(arguments={"skip_nodes": set()})})
        )
