"""What a .pte file needs of a device, a build folder and an SDK."""

from collections.abc import Iterable
from dataclasses import dataclass

from harness.formats.errors import UnprovenError, UsageError
from harness.formats.pte.decoders import DECODE, PREFILL, Signature, signature
from harness.formats.pte.program import Program

# In the build folder.
EXECUTOR_RUNNER = "examples/qualcomm/executor_runner/qnn_executor_runner"
LLAMA_RUNNER = "examples/qualcomm/oss_scripts/llama/qnn_llama_runner"
BACKEND = "backends/qualcomm/libqnn_executorch_backend.so"
# In the SDK.
SYSTEM = "lib/aarch64-android/libQnnSystem.so"
_LIBRARIES = {
    "kHtpBackend": (
        "lib/aarch64-android/libQnnHtp.so",
        "lib/aarch64-android/libQnnHtpPrepare.so",
        "lib/aarch64-android/libQnnHtpV{arch}Stub.so",
        "lib/hexagon-v{arch}/unsigned/libQnnHtpV{arch}Skel.so",
    ),
    "kGpuBackend": ("lib/aarch64-android/libQnnGpu.so",),
}


@dataclass(frozen=True)
class Needs:
    soc: str | None
    """None if nothing is delegated to QNN."""
    libraries: tuple[str, ...]


def of(programs: Iterable[Program]) -> Needs:
    socs, libraries = set(), {SYSTEM}
    for program in programs:
        name = program.path.name
        if program.external_weights:
            raise UnprovenError(f"{name} keeps its weights in a separate file, which the runners do not take")
        for delegate in program.qnn_delegates:
            if delegate.spec is None or not (soc := delegate.spec["soc_info"]) or not soc["htp_info"]:
                raise UnprovenError(f"{name} has a compile spec of another schema, so its SoC is unknown")
            if (backend := _name(delegate.spec["backend_type"])) not in _LIBRARIES:
                raise UnprovenError(f"{name} is for {backend}, and only the HTP and the GPU can be run")
            arch = _name(soc["htp_info"]["htp_arch"]).removeprefix("V")
            socs.add(_name(soc["soc_model"]))
            libraries.update(library.format(arch=arch) for library in _LIBRARIES[backend])
    if len(socs) > 1:
        raise UnprovenError(f"the files are for {' and '.join(sorted(socs))}, and no device is both")
    return Needs(min(socs, default=None), tuple(sorted(libraries)))


def buffer_flags(program: Program) -> list[str]:
    """A file compiled for shared buffers is run with them, as it would be in an application."""
    shared = any(each.spec and each.spec["shared_buffer"] for each in program.qnn_delegates)
    return ["--shared_buffer"] if shared else []


def llama_refusal(decode: Signature) -> str | None:
    """What kind of decoder this is, if it is one that qnn_llama_runner is not asked to drive."""
    if len(decode.tokens.shape) == 3:
        return "part of a multimodal model"
    return (
        "a model with convolution states"
        if decode.states
        else "for lookahead decoding" * (decode.width > 1) or None
    )


def llama_flags(program: Program) -> list[str]:
    """How qnn_llama_runner must drive this decoder."""
    decode = signature(program, DECODE)
    assert decode is not None
    if kind := llama_refusal(decode):
        raise UsageError(f"{program.path.name} is {kind}, which `run --device` does not drive; use `diff`")
    return [
        *("--eval_mode", "1" if signature(program, PREFILL) else "0"),
        # With a tokenized prompt, the version decides only whether there is a sliding window's mask.
        *("--decoder_model_version", "gemma3" if len(decode.masks) == 2 else "llama2"),
        *("--temperature", "0"),
        *buffer_flags(program),
    ]


def _name(member: str) -> str:
    """A decoded enum is its name and then its number."""
    return member.partition(" ")[0]
