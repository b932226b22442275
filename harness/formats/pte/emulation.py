"""Which files the x86 emulator cannot run."""

from harness.formats.pte.program import Program, Tensor


def emulator_refusal(program: Program) -> str | None:
    """Why the emulator must not be given this file. Some of these would crash it."""
    name = program.path.name
    for delegate in program.qnn_delegates:
        if delegate.spec is None:
            return f"{name} has a compile spec of an older schema, which this ExecuTorch would misread"
        if not delegate.spec["backend_type"].startswith("kHtp"):
            return f"{name} is for {delegate.spec['backend_type']}, and x86 emulates the HTP alone"
        if delegate.spec.get("target_options"):
            return f"{name} is for several SoCs, which crashes the emulator; run it with --device"
        if delegate.htp.get("use_weight_sharing"):
            return f"{name} shares weights between graphs, which crashes the emulator; run it with --device"
        if delegate.spec["shared_buffer"]:
            return f"{name} uses shared buffers, which only a device has; run it with --device"
    if program.external_weights:
        return f"{name} keeps its weights in a separate file"
    for method, declared in program.methods.items():
        if not all(isinstance(each, Tensor) for each in declared.inputs):
            return f"{name}'s {method} has an input that is no tensor"
        if any(getattr(each, "dtype", "") == "bfloat16" for each in (*declared.inputs, *declared.outputs)):
            return f"{name}'s {method} takes or gives bfloat16, which NumPy lacks"
    return None
