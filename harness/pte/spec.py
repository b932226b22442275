"""QNN compile specs."""

from typing import Any

from harness.installed import executorch_folder
from harness.pte.flatbuffer import MalformedError, decode, schema

OTHER_SCHEMA = "of an older or unknown schema"


def decode_spec(raw: bytes) -> dict[str, Any] | None:
    """None for a spec that the installed ExecuTorch's schema did not write. A spec carries no version."""
    layout = schema(executorch_folder() / "backends/qualcomm/serialization/qc_compiler_spec.fbs")
    try:
        spec = decode(raw, layout, "QnnExecuTorchOptions", exact=True)
    except MalformedError:
        return None
    return flatten(spec) if spec["soc_info"] and spec["backend_options"] else None


def flatten(spec: Any) -> dict[str, Any]:
    """Lift the backend's options to the top, which shortens paths to `spec/htp_options/...`."""
    if not isinstance(spec, dict):
        return {"value": spec}
    inner = spec.get("backend_options")
    return (
        {k: v for k, v in spec.items() if k != "backend_options"} | inner if isinstance(inner, dict) else spec
    )
