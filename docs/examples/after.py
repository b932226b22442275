"""The same export on today's route. `--relu6` adds the slip that a refactor can bring."""

import sys

from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import utils
from network import quantized

model, inputs = quantized(relu6="--relu6" in sys.argv)
specs = utils.generate_qnn_executorch_compiler_spec(
    QcomChipset.SM8650, utils.generate_htp_compiler_spec(False)
)
utils.to_edge_transform_and_lower_to_qnn(model, inputs, specs).to_executorch().save("after.pte")
