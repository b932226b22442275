"""The files that a recorded process leaves, one for each event, so that a crash loses nothing seen."""

import json
import os
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STAND_IN = "qnn_parity_stand_in"
"""The constant method that marks a program as a stand-in for one that was not compiled."""
FOLDER = "accuracy"
"""Within the journal's folder. It holds `<trace>.json` and `<trace>.<group>.npz` for each graph."""
GIVEN, OUTPUTS_ONLY = "given.npz", "outputs-only"
"""Files in that folder: the user's inputs, and the request to measure no operator."""
DUMPING = ".dumping"
"""The suffix of a graph's second build. The recorder would take a .pte file for the user's own."""
OVERHEARD = "stderr"
"""The kind of file that holds a process's standard error while QNN checks one operator."""


@dataclass(frozen=True)
class Journal:
    folder: Path

    @staticmethod
    def new_id() -> str:
        """Unique among the processes of one command, and sorts by time."""
        return f"{time.time_ns()}-{os.getpid()}"

    def path(self, event: str, kind: str) -> Path:
        return self.folder / f"{event}.{kind}"

    def write(self, event: str, kind: str, content: object) -> None:
        partial = self.path(event, f"{kind}.partial")
        partial.write_text(json.dumps(content))
        partial.replace(self.path(event, f"{kind}.json"))

    def read(self, kind: str) -> dict[str, Any]:
        """Each event of one kind, oldest first."""
        files = sorted(self.folder.glob(f"*.{kind}.json"))
        return {file.name.partition(".")[0]: json.loads(file.read_bytes()) for file in files}
