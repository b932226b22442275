"""The edge program that QNN's partitioner would be shown."""

from typing import Any

from executorch.backends.qualcomm.partition.utils import filter_fn, get_skip_decomp_table
from executorch.backends.qualcomm.utils.utils import qnn_edge_config
from executorch.exir.backend.partitioner import Partitioner, PartitionResult
from executorch.exir.program._program import _gen_edge_manager_for_partitioners
from torch.export import ExportedProgram


class Abstains(Partitioner):
    """Asks for the decompositions that QNN's partitioner asks for, and delegates nothing."""

    def partition(self, exported_program: ExportedProgram) -> PartitionResult:
        return PartitionResult(exported_program, {})

    def ops_to_not_decompose(self, ep: ExportedProgram) -> Any:
        return get_skip_decomp_table(), filter_fn


def to_edge(program: ExportedProgram) -> ExportedProgram:
    edge = _gen_edge_manager_for_partitioners(
        {"forward": [Abstains()]}, {"forward": program}, qnn_edge_config(), None
    )
    return edge.exported_program()
