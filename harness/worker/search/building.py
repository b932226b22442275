"""One trial: a graph through QNN's compiler and the emulator. It runs in a fork."""

import copy
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import torch
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnOperatorSupport, QnnPartitioner
from executorch.backends.qualcomm.qnn_preprocess import QnnBackend

from ...formats import searches
from ...formats.metrics import Array
from ..recorder.accuracy import dumping
from ..recorder.accuracy.graphs import Inputs
from ..recorder.places import operator_of, place

_OFFERED = "offered to QNN: "


@dataclass(frozen=True)
class Settings:
    """How the script lowers its graph."""

    partitioner: QnnPartitioner
    passes: Mapping[str, object] | None

    def leaving_on_the_cpu(self, operators: Collection[str]) -> "Settings":
        partitioner = copy.copy(self.partitioner)
        partitioner.skip_node_op_set = {*(partitioner.skip_node_op_set or ()), *operators}
        return replace(self, partitioner=partitioner)


@dataclass(frozen=True)
class Built:
    runs: list[list[Array]]
    delegates: int
    cpu_operators: int
    """Apart from those that quantize and dequantize."""
    refused: list[str]
    """The modules with an operator that QNN does not take."""


def step(name: str) -> None:
    print(f"\nstep: {name}", flush=True)


def offered(log: str) -> list[str]:
    """The operators that reached a trial's partitioner, as `skip_node_op_set` names them."""
    lines = (line for line in log.splitlines() if line.startswith(_OFFERED))
    return list(dict.fromkeys(line.removeprefix(_OFFERED) for line in lines))


def build(module: torch.nn.Module, calls: Sequence[Inputs], settings: Settings) -> Built:
    supported, wrap = QnnOperatorSupport.is_node_supported, QnnBackend._build_op_wrappers
    refused: set[str] = set()

    def asking(support: QnnOperatorSupport, modules: object, node: torch.fx.Node) -> object:
        if node.op != "call_function":
            return supported(support, modules, node)
        print(f"\n{_OFFERED}{operator_of(node)}")
        if not (answer := supported(support, modules, node)) and "quantize_per" not in operator_of(node):
            refused.add(place(node).get("module", ""))
        return answer

    def compiling(*args: object, **kwargs: object) -> object:
        step(searches.COMPILING)
        return wrap(*args, **kwargs)

    step(searches.LOWERING)
    example = tuple(each.clone() for each in calls[0])
    with (
        patch.object(QnnOperatorSupport, "is_node_supported", asking),
        patch.object(QnnBackend, "_build_op_wrappers", staticmethod(compiling)),
    ):
        edge = dumping.lowered(module, example, settings.partitioner, settings.passes, dump=False)
    step(searches.LOWERING)
    program = edge.to_executorch()
    [plan] = program.executorch_program.execution_plan
    operators = [each.name for each in plan.operators]
    step(searches.EXECUTING)
    with TemporaryDirectory() as scratch:
        (file := Path(scratch, "trial")).write_bytes(program.buffer)
        runs = dumping.Build(file, operators, []).outputs(calls)
    step(searches.COMPARING)
    kernels = (getattr(each.instr_args, "op_index", None) for each in plan.chains[0].instructions)
    on_cpu = sum(n is not None and "quantize_per" not in operators[n] for n in kernels)
    return Built(runs, len(plan.delegates), on_cpu, sorted(refused))
