"""Starts the recorder, unless this ExecuTorch lacks something that it needs.

This module imports nothing of ExecuTorch by name, so that it loads beside any release.
"""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from pathlib import Path

from ...formats import release
from ...formats.journal import Journal

OLDEST = "1.4.1"
_QNN = "backends.qualcomm"
_PASS_MANAGER = f"{_QNN}._passes.qnn_pass_manager:QnnPassManager"
_PROGRAM = "exir.program._program"
# Each name that the recorder wraps or calls, with the parameters that it takes by position or by name.
_NEEDED = {
    f"{_QNN}.utils.utils:to_edge_transform_and_lower_to_qnn": ("module",),
    f"{_QNN}.utils.check_qnn_version:get_sdk_build_id": (),
    f"{_QNN}.serialization.qc_schema_serialize:flatbuffer_to_option": (),
    f"{_QNN}.partition.qnn_partitioner:QnnPartitioner.partition": ("edge_program",),
    f"{_QNN}._passes.layout_transform:LayoutTransform.traverse": (),
    f"{_PASS_MANAGER}.get_to_edge_transform_passes": ("exported_program", "passes_job", "dep_table"),
    f"{_PASS_MANAGER}.get_capture_program_passes": (),
    f"{_PASS_MANAGER}.get_passes_dependency_for_capture_program": (),
    "exir.backend.backend_api:update_to_real_program": (),
    f"{_PROGRAM}:EdgeProgramManager.to_executorch": ("config",),
    f"{_PROGRAM}:ExirExportedProgram.to_executorch": ("config",),
}
_NEEDED_TO_STOP_EARLY = {
    f"{_QNN}.utils.qnn_manager_lifecycle:QnnManagerContext": (),
    f"{_PROGRAM}:EdgeProgramManager.to_backend": ("partitioner",),
    f"{_PROGRAM}:_sanity_check_graph_for_non_decomp_ops": (),
    f"{_PROGRAM}:to_edge": (),
    f"{_PROGRAM}:to_edge_transform_and_lower": (
        "programs",
        "transform_passes",
        "partitioner",
        "constant_methods",
    ),
}


class CannotAttachError(RuntimeError):
    pass


@functools.cache
def executorch_version() -> str:
    folders = [Path(folder) for folder in getattr(sys.modules.get("executorch"), "__path__", ())]
    found = (release.of_executorch(folder) for folder in folders if (folder / "exir").is_dir())
    return next(found, release.UNKNOWN)


def _lack(target: str, parameters: tuple[str, ...]) -> str | None:
    module, _, name = target.partition(":")
    try:
        found = importlib.import_module(f"executorch.{module}")
    except ImportError:
        return f"executorch.{module}"
    try:
        known = inspect.signature(functools.reduce(getattr, name.split("."), found)).parameters  # type: ignore[arg-type]
    except AttributeError:
        return name
    # Some of ExecuTorch's decorators hide the signature.
    if any(each.kind is each.VAR_KEYWORD for each in known.values()):
        return None
    return next((f"the parameter {each} of {name}" for each in parameters if each not in known), None)


def _cannot_attach(cause: str) -> str:
    return (
        f"the recorder cannot attach to ExecuTorch {executorch_version()}: {cause}. It needs {OLDEST} or "
        "later, with those names unchanged. `qnn-parity diff` still compares bare .pte files"
    )


def require(depth: str) -> None:
    needed = _NEEDED | (_NEEDED_TO_STOP_EARLY if depth in ("plan", "graph") else {})
    if lacks := dict.fromkeys(filter(None, map(_lack, needed, needed.values()))):
        raise CannotAttachError(_cannot_attach(f"it lacks {', '.join(lacks)}"))


def start(
    folder: str,
    depth: str,
    *,
    accuracy: bool,
    then: Callable[[object], None] | None = None,
    also: Callable[[], None] | None = None,
) -> None:
    """Whatever goes wrong here, the user's script goes on, and its record is unproven.

    `then` is given what follows the graphs, to add hooks of its own. `also` adds hooks that need nothing.
    """
    try:
        require(depth)
        # Both are imported before either wraps anything.
        hooks = importlib.import_module(".hooks", __package__)
        follower = importlib.import_module(".accuracy.hooks", __package__) if accuracy else None
        hooks.install(folder, depth)
        if also:
            also()
        if follower:
            following = follower.install(folder)
            if then:
                then(following)
    except Exception as error:
        cause = str(error) if isinstance(error, CannotAttachError) else _cannot_attach(repr(error))
        Journal(Path(folder)).write(Journal.new_id(), "error", cause)
