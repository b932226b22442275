"""What a command did with files."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

_FILE = "usage.json"


@dataclass
class Usage:
    """Every path is absolute."""

    began: int = 0
    """In the nanoseconds of a file's timestamps."""
    ended: int = 0
    left: dict[str, str] = field(default_factory=dict)
    """The .pte and .ptd files that it left, oldest first, by their names in a record."""
    read: dict[str, int] = field(default_factory=dict)
    """With the time at which each had last changed."""
    written: list[str] = field(default_factory=list)
    listed: list[str] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """By a command line or a shell script. Programs other than Python may have read or written them."""
    edited: list[str] = field(default_factory=list)
    """Changed by something else after the command had read them."""
    entry: list[str] = field(default_factory=list)
    """The script or module that the command itself ran."""
    scripts: dict[str, int] = field(default_factory=dict)
    """Those that its child processes ran, each with the number of Python processes above it."""
    refused: list[str] = field(default_factory=list)
    """The hidden files that it asked for."""

    def save(self, journal: Path) -> None:
        (journal / _FILE).write_text(json.dumps(asdict(self)))

    @staticmethod
    def load(journal: Path) -> Usage:
        return Usage(**json.loads((journal / _FILE).read_bytes())) if (journal / _FILE).exists() else Usage()
