"""Starts the recorder in any Python process that has this folder on its PYTHONPATH.

A process that never imports ExecuTorch's QNN partitioner only has its file accesses logged.
"""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType

_HERE = Path(__file__).parent
_BACKEND = "executorch.backends.qualcomm"
_TRIGGER = f"{_BACKEND}.partition.qnn_partitioner"
_DEPTH, _, _JOURNAL = os.environ.get("QNN_PARITY_RECORDING", "").partition(":")
_ACCURACY = os.environ.get("QNN_PARITY_ACCURACY")
_TRAFFIC = os.environ.get("QNN_PARITY_TRAFFIC")


def _worker(module: str) -> ModuleType:
    """Imported under a private name, because the script may have a `harness` package of its own."""
    package = importlib.machinery.ModuleSpec("_qnn_parity_recorder", None, is_package=True)
    package.submodule_search_locations = [str(_HERE.parents[2])]
    sys.modules.setdefault(package.name, importlib.util.module_from_spec(package))
    return importlib.import_module(f"{package.name}.worker.{module}")


def _search(follower: object) -> None:
    _worker("search.hooks").install(_JOURNAL, follower)


def _traffic() -> None:
    _worker("traffic").install(_JOURNAL)


class _Imports:
    """Starts the recorder when the outermost import that brought in the partitioner has finished.

    Any earlier, the modules that the recorder needs may be only half loaded.
    """

    def __init__(self, read: Callable[[object], None]) -> None:
        self._read, self._loading = read, 0
        self._wanted = self._started = False

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name != "safetensors" and (self._started or not name.startswith(f"{_BACKEND}.")):
            return None
        specs = (finder.find_spec(name, path, target) for finder in sys.meta_path if finder is not self)
        spec = next(filter(None, specs), None)
        if spec is not None and isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: self._load(execute, module)  # type: ignore[method-assign]
        return spec

    def _load(self, execute: Callable[[ModuleType], None], module: ModuleType) -> None:
        self._loading += 1
        try:
            execute(module)
        finally:
            self._loading -= 1
        # A release that has moved or renamed the partitioner must be told so too.
        self._wanted |= module.__name__ == _TRIGGER or "QnnPartitioner" in vars(module)
        if module.__name__ == "safetensors":
            self._watch_safetensors(module)
        elif not self._loading and self._wanted and not self._started:
            self._started = True
            then = _search if _ACCURACY == "search" else None
            also = _traffic if _TRAFFIC else None
            _worker("recorder.attach").start(_JOURNAL, _DEPTH, accuracy=bool(_ACCURACY), then=then, also=also)

    def _watch_safetensors(self, module: ModuleType) -> None:
        """It opens weights from native code, which raises no audit event."""
        original = module.safe_open

        def opening(_kind: type, filename: object, *args: object, **kwargs: object) -> object:
            self._read(filename)
            return original(filename, *args, **kwargs)

        vars(module)["safe_open"] = type("safe_open", (), {"__new__": opening})


def _run_the_one_this_hides() -> None:
    elsewhere = [entry for entry in sys.path if Path(entry) != _HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", elsewhere)
    if spec is not None and spec.loader is not None:
        spec.loader.exec_module(importlib.util.module_from_spec(spec))


if _JOURNAL:
    _watcher = _worker("recorder.access").Watcher(Path(_JOURNAL))
    _watcher.start()
    sys.meta_path.insert(0, _Imports(_watcher.read))
_run_the_one_this_hides()
