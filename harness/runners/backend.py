"""Asks whether the SDK works with this ExecuTorch. Only for child processes."""

from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import check_qnn_version, qnn_manager_lifecycle, utils


def build_id() -> str:
    return str(check_qnn_version.get_sdk_build_id())


def start() -> None:
    options = utils.generate_htp_compiler_spec(use_fp16=False)
    specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
    with qnn_manager_lifecycle.QnnManagerContext({"forward": specs}):
        pass
