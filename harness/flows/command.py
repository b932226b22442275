"""Runs a user's own export, unmodified."""

import importlib
import operator
import subprocess
import sys
from pathlib import Path


def run(words: list[str], folder: str, environment: dict[str, str]) -> int | str:
    """The command's exit code, or why it did not start."""
    try:
        return subprocess.run(words, cwd=folder, env=environment, check=False).returncode
    except OSError as error:
        return f"{words[0]} cannot be run: {error.strerror}"


def call(function: str) -> None:
    where, _, name = function.rpartition(":")
    if where.endswith(".py"):
        sys.path.insert(0, str(Path(where).absolute().parent))
        where = Path(where).stem
    operator.attrgetter(name)(importlib.import_module(where))()


if __name__ == "__main__":
    call(sys.argv[1])
