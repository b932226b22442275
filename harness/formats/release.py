"""The versions of installed packages. The recorder imports this in environments without qnn-parity."""

import importlib.metadata
import re
from pathlib import Path

UNKNOWN = "unknown"


def of_package(name: str) -> str:
    try:
        return importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        return UNKNOWN


def of_executorch(folder: Path) -> str:
    """The version of the package in `folder`. A checkout on PYTHONPATH may hide a wheel of another."""
    for wheel in importlib.metadata.distributions(name="executorch", path=[str(folder.parent)]):
        return wheel.version
    # In a checkout, src/executorch holds links to the folders at the top, where version.txt is.
    for file in ((folder / "exir").resolve().with_name("version.txt"), folder / "version.py"):
        if file.is_file() and (found := re.search(r"\d+\.\d+[\w.]*", file.read_text("latin-1"))):
            return found[0]
    return of_package("executorch")


def series(version: str) -> tuple[int, ...]:
    """(1, 7) for 1.7.0a0, and nothing for an unknown version."""
    found = re.match(r"(\d+)\.(\d+)", version)
    return tuple(map(int, found.groups())) if found else ()
