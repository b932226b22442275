"""Starts the recorder in any Python process that has this folder on its PYTHONPATH.

A process that never imports ExecuTorch's QNN partitioner pays for nothing but this file.
"""

import importlib
import importlib.machinery
import importlib.util
import os
import sys
from pathlib import Path
from typing import Any

_HERE = Path(__file__).parent
_BACKEND = "executorch.backends.qualcomm"
_TRIGGER = f"{_BACKEND}.partition.qnn_partitioner"


def _start() -> None:
    package = importlib.machinery.ModuleSpec("_qnn_parity_recorder", None, is_package=True)
    package.submodule_search_locations = [str(_HERE.parent)]
    sys.modules[package.name] = importlib.util.module_from_spec(package)
    depth, _, folder = os.environ["QNN_PARITY_RECORDING"].partition(":")
    importlib.import_module(f"{package.name}.hooks").install(folder, depth, protect_files=True)
    if os.environ.get("QNN_PARITY_ACCURACY"):
        importlib.import_module(f"{package.name}.accuracy.hooks").install(folder)


class _Watch:
    """Starts the recorder when the outermost import that brought in the partitioner has finished.

    Any earlier, the modules that the recorder needs may be only half loaded.
    """

    def __init__(self) -> None:
        self._loading = 0

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if not name.startswith(f"{_BACKEND}."):
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec: Any = next(filter(None, specs), None)
        if spec is not None and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: self._load(execute, module)  # type: ignore[method-assign]
        return spec

    def _load(self, execute: Any, module: Any) -> None:
        self._loading += 1
        try:
            execute(module)
        finally:
            self._loading -= 1
        if not self._loading and _TRIGGER in sys.modules and self in sys.meta_path:
            sys.meta_path.remove(self)
            _start()


def _run_the_one_this_hides() -> None:
    elsewhere = [entry for entry in sys.path if Path(entry) != _HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", elsewhere)
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if "QNN_PARITY_RECORDING" in os.environ:
    sys.meta_path.insert(0, _Watch())
_run_the_one_this_hides()
