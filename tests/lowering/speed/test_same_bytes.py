"""A whole export with and without the patches, and what is left in memory after it."""

from __future__ import annotations

import multiprocessing
import re
import weakref
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest
from support import lazy_module

from lowering import sdk

torch = lazy_module("torch")
builders = lazy_module("executorch.backends.qualcomm.builders.utils")
qnn_passes = lazy_module("executorch.backends.qualcomm._passes")
qnn_quantizer = lazy_module("executorch.backends.qualcomm.quantizer.quantizer")
schema = lazy_module("executorch.backends.qualcomm.serialization.qc_schema")
qnn_sdk_setup = lazy_module("executorch.backends.qualcomm.utils.qnn_sdk_setup")
qnn = lazy_module("executorch.backends.qualcomm.utils.utils")
devtools = lazy_module("executorch.devtools")
fx = lazy_module("torch.fx")
nn = lazy_module("torch.nn")
pt2e = lazy_module("torchao.quantization.pt2e.quantize_pt2e")
speed = lazy_module("lowering.speed")
memory = lazy_module("lowering.speed.memory")
networks = lazy_module("support.networks")

pytestmark = pytest.mark.native

TIMESTAMP = re.compile(rb"(?<=\xcd\xab\x78\x56).{8}", re.DOTALL)


def quantized(model: nn.Module) -> fx.GraphModule:
    quantizer = qnn_quantizer.QnnQuantizer()
    quantizer.set_default_quant_config(qnn_quantizer.QuantDtype.use_8a8w, is_conv_per_channel=True)
    observed = pt2e.prepare_pt2e(
        torch.export.export(model.eval(), (networks.IMAGE,), strict=True).module(), quantizer
    )
    observed(networks.IMAGE)
    return pt2e.convert_pt2e(observed)


def lowered(program: torch.export.ExportedProgram, **options: Any) -> Any:
    sdk.activate()
    specs = qnn.generate_qnn_executorch_compiler_spec(
        schema.QcomChipset.SM8650, qnn.generate_htp_compiler_spec(False)
    )
    skipped = {"aten.sigmoid.default"}
    edge = qnn.to_edge_transform_and_lower_to_qnn(program, None, specs, skip_node_op_set=skipped, **options)
    return edge.to_executorch()


def write(path: Path, fast: bool, model: nn.Module) -> None:
    torch.set_num_threads(1)  # A forked process has lost its thread pool.
    with speed.accelerated() if fast else nullcontext():
        module = quantized(model)
        program = (
            speed.capture(module, (networks.IMAGE,))
            if fast
            else torch.export.export(module, (networks.IMAGE,), strict=True)
        )
        path.write_bytes(lowered(program).buffer)


@pytest.mark.parametrize(("name", "partitions"), [("Network", 2), ("Folds", 1)])
def test_same_file_but_for_the_timestamps(tmp_path: Path, name: str, partitions: int) -> None:
    files, model = [], getattr(networks, name)()
    for fast in (False, True):
        # QNN numbers tensors from the start of the process, and the numbers end up in the file.
        child = multiprocessing.get_context("fork").Process(
            target=write, args=(tmp_path / "a.pte", fast, model)
        )
        child.start()
        child.join()
        assert child.exitcode == 0
        files.append(TIMESTAMP.subn(b"", (tmp_path / "a.pte").read_bytes()))
    (expected, delegates), (actual, _) = files
    assert delegates == partitions
    assert actual == expected


def test_alike_delegate_calls_stay_apart_when_they_are_traced() -> None:
    sdk.activate()
    specs = qnn.generate_qnn_executorch_compiler_spec(
        schema.QcomChipset.SM8650, qnn.generate_htp_compiler_spec(True)
    )
    with speed.accelerated():
        edge = qnn.to_edge_transform_and_lower_to_qnn(nn.ReLU(), (networks.IMAGE,), specs)
        traced = torch.export.export(
            networks.Twice(edge.exported_program().graph_module), (networks.IMAGE,), strict=True
        )
    (difference,) = traced.graph.find_nodes(op="call_function", target=torch.ops.aten.sub.Tensor)
    assert len(difference.all_input_nodes) == 2


def test_an_etrecord_can_be_saved(tmp_path: Path) -> None:
    with speed.accelerated():
        program = lowered(
            speed.capture(quantized(networks.Network()), (networks.IMAGE,)), generate_etrecord=True
        )
    program.get_etrecord().save(tmp_path / "etrecord.bin")
    assert devtools.parse_etrecord(str(tmp_path / "etrecord.bin")).edge_dialect_program is not None


def test_float_weights_are_gone_when_qnn_compiles(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(memory, "_WEIGHTS_WORTH_A_COLLECTION", 0)
    with speed.accelerated():
        model = networks.Network()
        weight, module = weakref.ref(model.first.weight), quantized(model)
        del model
        lowered(speed.capture(module, (networks.IMAGE,)))
        assert weight() is None


def test_constant_folding_dequantizes_only_weights_that_fold(monkeypatch: pytest.MonkeyPatch) -> None:
    materialize, sizes = qnn_passes.ConstantFolding._materialize, []

    def measuring(folding: object, module: fx.GraphModule, values: dict[fx.Node, torch.Tensor]) -> None:
        sizes.extend(value.numel() for node, value in values.items() if "dequantize" in node.name)
        materialize(folding, module, values)

    monkeypatch.setattr(qnn_passes.ConstantFolding, "_materialize", measuring)
    module = quantized(networks.Network())
    with speed.disabled():
        lowered(speed.capture(module, (networks.IMAGE,)))
    stock, sizes[:] = sizes[:], []
    with speed.accelerated():
        lowered(speed.capture(module, (networks.IMAGE,)))
    assert len(sizes) == len(stock) and 0 not in stock
    assert sizes.count(0) == sum(weight.dim() > 1 for weight in networks.Network().parameters())


def test_look_ups_follow_a_signature_that_is_edited() -> None:
    program = torch.export.export(networks.Network(), (networks.IMAGE,))
    weight, bias, *_, x = program.graph.find_nodes(op="placeholder")
    specs = program.graph_signature.input_specs
    with speed.accelerated():
        assert builders.is_param(program, weight) and not builders.is_param(program, x)
        del specs[0]
        assert not builders.is_param(program, weight)
        assert builders.is_param(program, bias)


def test_the_processor_vendor_is_the_one_cpuinfo_reports() -> None:
    with speed.accelerated():
        vendor = qnn_sdk_setup._read_cpu_vendor()
    assert vendor == qnn_sdk_setup._read_cpu_vendor()
