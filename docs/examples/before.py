"""An export script on ExecuTorch's older route. It knows nothing of qnn-parity."""

import torch
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from executorch.exir.backend.backend_api import to_backend
from network import quantized

model, inputs = quantized()
specs = utils.generate_qnn_executorch_compiler_spec(
    QcomChipset.SM8650, utils.generate_htp_compiler_spec(False)
)
with torch.no_grad():
    edge = utils.capture_program(model, inputs)
edge.exported_program = to_backend(edge.exported_program, QnnPartitioner(specs))
with open("before.pte", "wb") as file:  # noqa: PTH123
    edge.to_executorch().write_to_file(file)
