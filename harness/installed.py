"""Where ExecuTorch's files are, found without importing it."""

import functools
import importlib.util
from pathlib import Path

from harness.errors import UsageError


@functools.cache
def executorch_folder() -> Path:
    spec = importlib.util.find_spec("executorch")
    locations = list(spec.submodule_search_locations or ()) if spec else []
    if not (found := [folder for folder in map(Path, locations) if (folder / "exir").is_dir()]):
        raise UsageError("ExecuTorch is not installed here; install qnn-parity with its dependencies")
    return found[0]
