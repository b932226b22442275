"""Which files the x86 emulator cannot run."""

from collections.abc import Iterator
from contextlib import contextmanager

from harness.formats.errors import CannotRunError, RefusedError
from harness.formats.pte.flatbuffer import Span
from harness.formats.pte.program import Delegate, Program, Tensor
from harness.formats.pte.regions import chunks
from harness.formats.pte.timestamps import HEADER_BYTES, ZIP

_SHARES_WEIGHTS = "shares weights between graphs, which crashes the emulator; run it with --device"
_NO_SHARED_WEIGHTS = "Shared weights buffer isn't supported on this platform"


def emulator_refusal(program: Program) -> str | None:
    """Why the emulator must not be given this file. Some of these would crash it."""
    name = program.path.name
    for delegate in program.qnn_delegates:
        if delegate.spec is None:
            return f"{name} has a compile spec of an older schema, which this ExecuTorch would misread"
        if not delegate.spec["backend_type"].startswith("kHtp"):
            return f"{name} is for {delegate.spec['backend_type']}, and x86 emulates the HTP alone"
        if delegate.spec.get("target_options") or holds_compiled_dlc(program, delegate):
            return f"{name} is for several SoCs, which the emulator cannot load; run it with --device"
        if delegate.htp.get("use_weight_sharing") and _graphs(program, delegate) > 1:
            return f"{name} {_SHARES_WEIGHTS}"
        if delegate.htp.get("use_slc_allocator"):
            return f"{name} uses the system-level cache, which only a device has; run it with --device"
    if program.external_weights:
        return f"{name} keeps its weights in a separate file"
    for method, declared in program.methods.items():
        if not all(isinstance(each, Tensor) for each in declared.inputs):
            return f"{name}'s {method} has an input that is no tensor"
        if any(getattr(each, "dtype", "") == "bfloat16" for each in (*declared.inputs, *declared.outputs)):
            return f"{name}'s {method} takes or gives bfloat16, which NumPy lacks"
    return None


def _graphs(program: Program, delegate: Delegate) -> int:
    """How many methods have a graph in this delegate's context binary."""
    return sum(
        any(each.blob == delegate.blob for each in method.delegates) for method in program.methods.values()
    )


def holds_compiled_dlc(program: Program, delegate: Delegate) -> bool:
    """The spec of a binary that was compiled elsewhere and wrapped says nothing of its SoCs."""
    if delegate.spec and delegate.spec.get("online_prepare"):
        return False
    start = delegate.blob.start + (HEADER_BYTES if delegate.cache_key else 0)
    return start + len(ZIP) <= delegate.blob.end and b"".join(chunks(program, [Span(start, len(ZIP))])) == ZIP


@contextmanager
def hearing_refusals(name: str) -> Iterator[None]:
    """Around a run in a child. Only QNN can tell that a wrapped binary shares weights, as it crashes."""
    try:
        yield
    except RefusedError as error:
        if _NO_SHARED_WEIGHTS in str(error):
            raise CannotRunError(f"{name} {_SHARES_WEIGHTS}") from error
        raise
