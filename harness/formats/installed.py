"""Where ExecuTorch's files are, found without importing it."""

import functools
import importlib.util
from pathlib import Path

from harness.formats import release
from harness.formats.errors import UsageError

LEGACY_FLOW = tuple(
    f"executorch.examples.qualcomm.oss_scripts.llama.{name}" for name in ("llama", "wrappers")
)
"""The modules that go when the legacy flow is deleted."""


@functools.cache
def executorch_folder() -> Path:
    spec = importlib.util.find_spec("executorch")
    locations = list(spec.submodule_search_locations or ()) if spec else []
    if not (found := [folder for folder in map(Path, locations) if (folder / "exir").is_dir()]):
        raise UsageError("ExecuTorch is not installed here; install qnn-parity with its dependencies")
    return found[0]


@functools.cache
def executorch_version() -> str:
    return release.of_executorch(executorch_folder())


def legacy_files() -> list[Path]:
    places = [executorch_folder().joinpath(*module.split(".")[1:]) for module in LEGACY_FLOW]
    return [file for place in places for file in (place.with_suffix(".py"), *place.rglob("*.py"))]
