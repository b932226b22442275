"""A whole export with and without the patches, and what is left in memory after it."""

import multiprocessing
import re
import weakref
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import pytest
import torch
from executorch.backends.qualcomm.builders import utils as builders
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer, QuantDtype
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import qnn_sdk_setup
from executorch.backends.qualcomm.utils import utils as qnn
from executorch.devtools import parse_etrecord
from torch import Tensor, nn
from torch.fx import GraphModule
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from lowering import sdk
from lowering.speed import accelerated, capture, memory

pytestmark = pytest.mark.native

X = torch.linspace(-1, 1, 4 * 6 * 6).view(1, 4, 6, 6)
TIMESTAMP = re.compile(rb"(?<=\xcd\xab\x78\x56).{8}", re.DOTALL)


class Network(nn.Module):
    """With its sigmoid on the CPU, it needs two delegates."""

    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = nn.Conv2d(4, 4, 3, padding=1), nn.Conv2d(8, 4, 1)
        for parameter in self.parameters():
            parameter.data = torch.linspace(-1, 0.5, parameter.numel()).view(parameter.shape)

    def forward(self, x: Tensor) -> Tensor:
        y = self.first(x)
        return self.second(torch.cat([y.sigmoid(), y * 2], dim=1)).chunk(2, dim=1)[1]


def quantized(model: nn.Module) -> GraphModule:
    quantizer = QnnQuantizer()
    quantizer.set_default_quant_config(QuantDtype.use_8a8w, is_conv_per_channel=True)
    observed = prepare_pt2e(torch.export.export(model.eval(), (X,), strict=True).module(), quantizer)
    observed(X)
    return convert_pt2e(observed)


def lowered(program: torch.export.ExportedProgram, **options: Any) -> Any:
    sdk.activate()
    specs = qnn.generate_qnn_executorch_compiler_spec(
        QcomChipset.SM8650, qnn.generate_htp_compiler_spec(False)
    )
    skipped = {"aten.sigmoid.default"}
    edge = qnn.to_edge_transform_and_lower_to_qnn(program, None, specs, skip_node_op_set=skipped, **options)
    return edge.to_executorch()


def write(path: Path, fast: bool) -> None:
    torch.set_num_threads(1)  # A forked process has lost its thread pool.
    with accelerated() if fast else nullcontext():
        module = quantized(Network())
        program = capture(module, (X,)) if fast else torch.export.export(module, (X,), strict=True)
        path.write_bytes(lowered(program).buffer)


def test_same_file_but_for_the_timestamps(tmp_path: Path) -> None:
    files = []
    for fast in (False, True):
        # QNN numbers tensors from the start of the process, and the numbers end up in the file.
        child = multiprocessing.get_context("fork").Process(target=write, args=(tmp_path / "a.pte", fast))
        child.start()
        child.join()
        assert child.exitcode == 0
        files.append(TIMESTAMP.subn(b"", (tmp_path / "a.pte").read_bytes()))
    (expected, delegates), (actual, _) = files
    assert delegates == 2
    assert actual == expected


class Twice(nn.Module):
    def __init__(self, delegated: nn.Module) -> None:
        super().__init__()
        self.delegated = delegated

    def forward(self, x: Tensor) -> Tensor:
        return self.delegated(x)[0] - self.delegated(x + 1)[0]


def test_alike_delegate_calls_stay_apart_when_they_are_traced() -> None:
    sdk.activate()
    specs = qnn.generate_qnn_executorch_compiler_spec(
        QcomChipset.SM8650, qnn.generate_htp_compiler_spec(True)
    )
    with accelerated():
        edge = qnn.to_edge_transform_and_lower_to_qnn(nn.ReLU(), (X,), specs)
        traced = torch.export.export(Twice(edge.exported_program().graph_module), (X,), strict=True)
    (difference,) = traced.graph.find_nodes(op="call_function", target=torch.ops.aten.sub.Tensor)
    assert len(difference.all_input_nodes) == 2


def test_an_etrecord_can_be_saved(tmp_path: Path) -> None:
    with accelerated():
        program = lowered(capture(quantized(Network()), (X,)), generate_etrecord=True)
    program.get_etrecord().save(tmp_path / "etrecord.bin")
    assert parse_etrecord(str(tmp_path / "etrecord.bin")).edge_dialect_program is not None


def test_float_weights_are_gone_when_qnn_compiles(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(memory, "_WEIGHTS_WORTH_A_COLLECTION", 0)
    with accelerated():
        model = Network()
        weight, module = weakref.ref(model.first.weight), quantized(model)
        del model
        lowered(capture(module, (X,)))
        assert weight() is None


def test_look_ups_follow_a_signature_that_is_edited() -> None:
    program = torch.export.export(Network(), (X,))
    weight, bias, *_, x = program.graph.find_nodes(op="placeholder")
    specs = program.graph_signature.input_specs
    with accelerated():
        assert builders.get_param(program, weight) is program.state_dict["first.weight"]
        assert builders.get_param(program, x) is None
        del specs[0]
        assert not builders.is_param(program, weight)
        assert builders.get_param(program, bias) is program.state_dict["first.bias"]


def test_the_processor_vendor_is_the_one_cpuinfo_reports() -> None:
    with accelerated():
        vendor = qnn_sdk_setup._read_cpu_vendor()
    assert vendor == qnn_sdk_setup._read_cpu_vendor()
