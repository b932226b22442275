"""Options and failures that show only when QNN really compiles."""

import re
import subprocess
import sys

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, compiler

torch = lazy_module("torch")
exir = lazy_module("executorch.exir")
passes = lazy_module("executorch.backends.qualcomm._passes")
qnn = lazy_module("executorch.backends.qualcomm.utils.utils")
runtime = lazy_module("executorch.runtime")
schema = lazy_module("executorch.backends.qualcomm.serialization.qc_schema")
networks = lazy_module("support.networks")
programs = lazy_module("harness.formats.pte.program")

pytestmark = pytest.mark.native

SAVER = """
from lowering import sdk
sdk.activate()
import torch
from lowering import Graph, lower_module
lower_module(Graph(torch.nn.Linear(8, 8), (torch.ones(1, 8),)), options={"saver": True})
"""


def linear():
    return lowering.Graph(torch.nn.Linear(8, 8).eval(), (torch.ones(1, 8),))


def delegates(lowered, path):
    return programs.read(lowered.save(path)).qnn_delegates


def test_programs_and_prebuilt_binaries_share_the_largest_spill_fill_size(tmp_path):
    layers = torch.nn.Conv2d(8, 96, 1), torch.nn.Softmax(2), torch.nn.Conv2d(96, 8, 1)
    wide = lowering.Graph(torch.nn.Sequential(*layers).eval(), (torch.rand(1, 8, 256, 256),))
    lowering.lower_module(wide, target=lowering.Target("SA8295")).save(tmp_path / "wide.pte")
    binary = qnn.dump_context_from_pte(str(tmp_path / "wide.pte"), str(tmp_path))[0]
    target, graph = lowering.Target("SA8295"), linear()
    given = [lowering.wrap_context_binary(binary, target=target), lowering.lower_module(graph, target=target)]
    shared = [
        delegates(each, tmp_path / f"{n}.pte")[0].htp
        for n, each in enumerate(lowering.share_spill_fill(given))
    ]
    assert shared[0]["max_sf_buf_size"] == shared[1]["max_sf_buf_size"] > 0
    assert all(each["use_multi_contexts"] for each in shared)
    [alone] = lowering.share_spill_fill(given[1:])
    assert delegates(alone, tmp_path / "alone.pte")[0].htp["max_sf_buf_size"] < shared[0]["max_sf_buf_size"]
    assert not delegates(given[1], tmp_path / "before.pte")[0].htp["use_multi_contexts"]
    [found] = (
        runtime.Runtime.get().load_program(tmp_path / "1.pte").load_method("forward").execute(graph.inputs)
    )
    torch.testing.assert_close(found, graph.module(*graph.inputs), atol=0.01, rtol=0)


def test_a_prebuilt_binary_takes_a_backend_config(tmp_path):
    binary = qnn.dump_context_from_pte(
        str(lowering.lower_module(linear()).save(tmp_path / "a.pte")), str(tmp_path)
    )[0]
    unplanned = exir.passes.MemoryPlanningPass(alloc_graph_input=False, alloc_graph_output=False)
    memory = [
        sum(
            programs.read(lowering.wrap_context_binary(binary, config=each).save(tmp_path / "b.pte"))
            .methods["forward"]
            .memory
        )
        for each in (None, exir.ExecutorchBackendConfig(memory_planning_pass=unplanned))
    ]
    assert memory[0] > 0 == memory[1]


def test_mixed_precision_runs_the_given_passes_on_each_partition():
    seen = []

    class Counting(exir.pass_base.ExportPass):
        def call(self, graph_module):
            seen.append(graph_module)
            return exir.pass_base.PassResult(graph_module, False)

    model = torch.nn.Sequential(torch.nn.Linear(8, 8), torch.nn.Tanh(), torch.nn.Linear(8, 8)).eval()
    graph, stock = lowering.Graph(model, (torch.rand(1, 8),)), qnn.to_edge_transform_and_lower_to_qnn
    keep, added = (
        lowering.KeepFloat(nodes=["tanh"], on="htp"),
        {Counting: lowering.PassSetting(after=(passes.FoldQDQ,))},
    )
    lowering.lower_mixed(graph, [graph.inputs], keep_float=keep, passes=added)
    assert len(seen) == 3 and qnn.to_edge_transform_and_lower_to_qnn is stock


def test_extra_socs_are_compiled_into_one_file(tmp_path):
    [one] = delegates(lowering.lower_module(linear()), tmp_path / "one.pte")
    [two] = delegates(
        lowering.lower_module(linear(), options={"extra_socs": ["SM8750"]}), tmp_path / "two.pte"
    )
    assert "SM8750" in str(two.spec["target_options"]) and two.blob.size > one.blob.size


def test_the_saver_records_qnns_calls_and_qnn_may_be_loaded_before_torch(tmp_path):
    done = subprocess.run([sys.executable, "-c", SAVER], cwd=tmp_path, capture_output=True, text=True)
    assert done.stderr.endswith("saver backend at: saver_output\n"), done.stderr[-2000:]
    assert "graphFinalize" in (tmp_path / "saver_output/saver_output.c").read_text()


def test_an_op_package_that_does_not_load_is_named(tmp_path):
    package = schema.QnnExecuTorchOpPackageInfo(
        *(
            "Mine",
            str(tmp_path / "libMine.so"),
            "MineInterfaceProvider",
            schema.QnnExecuTorchOpPackageTarget.CPU,
        ),
        *("my_ops.mul3.default", "Mul3", schema.QnnExecuTorchOpPackagePlatform.X86_64),
    )
    with pytest.raises(LoweringError, match=r"libMine\.so"):
        lowering.lower_module(linear(), options={"op_packages": [package]})


def test_only_the_compilers_failures_are_explained():
    assert compiler.describe("shapes differ", "[ERROR] [Qnn ExecuTorch]: anything") is None
    assert "QNN refuses 'my::op'" in compiler.describe("Missing out variants: {'my::op'}", "")


def test_names_do_not_depend_on_where_nodes_are_in_memory():
    graph = lowering.Graph(networks.Fans(), (networks.IMAGE,))
    for _ in range(3):
        content = lowering.lower_module(graph).program.buffer
        assert b"".join(re.findall(rb"aten_permute_copy_default_(\d)", content)[-6:]) == b"654321"
