"""What a .pte file needs of a device, a build folder and an SDK."""

from collections.abc import Iterable, Iterator

from harness.formats.errors import UnprovenError, UsageError
from harness.formats.pte.decoders import DECODE, PREFILL, Signature, signature
from harness.formats.pte.lookahead import Tree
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


def of(programs: Iterable[Program]) -> dict[str | None, tuple[str, ...]]:
    """The SDK's libraries, for each SoC that runs all the files. The SoC is None if nothing is for QNN."""
    each = [targets for program in programs for targets in _targets(program)]
    if not each:
        return {None: (SYSTEM,)}
    if not (socs := [soc for soc in each[0] if all(soc in targets for targets in each)]):
        kinds = sorted({" or ".join(targets) for targets in each})
        raise UnprovenError(f"the files are for {' and for '.join(kinds)}, and no device runs them all")
    return {soc: tuple(sorted({SYSTEM}.union(*(targets[soc] for targets in each)))) for soc in socs}


def _targets(program: Program) -> Iterator[dict[str, list[str]]]:
    """For each delegate, its SoCs and their libraries."""
    name = program.path.name
    if program.external_weights:
        raise UnprovenError(f"{name} keeps its weights in a separate file, which the runners do not take")
    for delegate in program.qnn_delegates:
        spec, socs = delegate.spec or {}, [soc for soc in delegate.socs if soc and soc["htp_info"]]
        if len(socs) < len(delegate.socs):
            raise UnprovenError(f"{name} has a compile spec of another schema, so its SoC is unknown")
        if (backend := _name(spec["backend_type"])) not in _LIBRARIES:
            raise UnprovenError(f"{name} is for {backend}, and only the HTP and the GPU can be run")
        archs = {
            _name(soc["soc_model"]): _name(soc["htp_info"]["htp_arch"]).removeprefix("V") for soc in socs
        }
        yield {soc: [each.format(arch=arch) for each in _LIBRARIES[backend]] for soc, arch in archs.items()}


def buffer_flags(program: Program) -> list[str]:
    """A file compiled for shared buffers is run with them, as it would be in an application."""
    shared = any(each.spec and each.spec["shared_buffer"] for each in program.qnn_delegates)
    return ["--shared_buffer"] if shared else []


def llama_drives(decode: Signature) -> bool:
    """qnn_llama_runner takes no embeddings."""
    return len(decode.tokens.shape) != 3


def llama_flags(program: Program, tree: Tree | None = None) -> list[str]:
    """How qnn_llama_runner must drive this decoder. `tree` is for lookahead."""
    decode = signature(program, DECODE)
    assert decode is not None
    if not llama_drives(decode):
        name = program.path.name
        raise UsageError(
            f"{name} is part of a multimodal model, which `run --device` does not drive; use `diff`"
        )
    mode = ["1" if signature(program, PREFILL) else "0"]
    if decode.width > 1:
        # For rows that a tree leaves over, the runner builds the mask from memory that it never set.
        tree = tree if tree and tree.width == decode.width else Tree.filling(decode.width)
        mode = ["2", *(word for name, size in tree._asdict().items() for word in (f"--{name}", str(size)))]
    return [
        *("--eval_mode", *mode),
        # With a tokenized prompt, the version decides only whether there is a sliding window's mask.
        *("--decoder_model_version", "gemma3" if len(decode.masks) == 2 else "llama2"),
        *("--temperature", "0"),
        *buffer_flags(program),
    ]


def require_llama_prompt(program: Program, length: int) -> None:
    """The runner aborts on a longer one, where the emulator's driver goes on with the decode graph."""
    if (prefill := signature(program, PREFILL)) and length > prefill.past:
        raise UsageError(
            f"the prompt has {length} tokens, and qnn_llama_runner takes {prefill.past}: the context less "
            f"one prefill chunk of {prefill.width}; shorten it, or export with a longer context"
        )


def _name(member: str) -> str:
    """A decoded enum is its name and then its number."""
    return member.partition(" ")[0]
