"""Starts the command line, the pytest plugin and child processes, from one known copy of the source.

A project may have a `harness` or a `lowering` package of its own, so neither is looked up by name here. This
folder is also installed as `qnn_parity`, which the entry points name. It imports nothing of either.
"""

import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest

_PACKAGES = ("harness", "lowering")


def holds_source(folder: Path) -> bool:
    return (folder / "harness/launcher/__init__.py").is_file() and (folder / "lowering").is_dir()


def root() -> Path:
    """The folder with both packages: this file's own or, for the installed module, the first on sys.path."""
    if __name__ != "qnn_parity":
        return Path(__file__).absolute().parents[2]
    return next(folder for folder in (Path(entry).absolute() for entry in sys.path) if holds_source(folder))


def private(package: str, module: str) -> ModuleType:
    """Import a module that has only relative imports, and leave the name of its package free."""
    spec = importlib.machinery.ModuleSpec(f"_qnn_parity_{package}", None, is_package=True)
    spec.submodule_search_locations = [str(root() / package)]
    sys.modules.setdefault(spec.name, importlib.util.module_from_spec(spec))
    return importlib.import_module(f"{spec.name}.{module}")


class _Pinned:
    """Finds both packages in one folder, whatever sys.path holds."""

    def __init__(self) -> None:
        self._folder = str(root())

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        return importlib.machinery.PathFinder.find_spec(name, [self._folder]) if name in _PACKAGES else None


def pin(package: str) -> None:
    """From now on that name means this project's package, even if a user's own was imported under it."""
    if not Path(getattr(sys.modules.get(package), "__file__", None) or "/").is_relative_to(root() / package):
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            del sys.modules[name]
        sys.meta_path.insert(0, _Pinned())


def _start(module: str) -> None:
    sys.meta_path.insert(0, _Pinned())
    importlib.import_module(module).main()


def main() -> None:
    _start("harness.interfaces.cli")


def lower() -> None:
    _start("harness.interfaces.lower")


def pytest_addoption(pluginmanager: "pytest.PytestPluginManager") -> None:
    pluginmanager.register(private("harness", "interfaces.plugin"), "qnn_parity_fixtures")


if __name__ == "__main__":
    _start("harness.engine.zygote")
