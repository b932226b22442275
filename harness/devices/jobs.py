"""What the child processes that drive a device are asked to do, in a workspace that the parent holds."""

from pathlib import Path
from typing import Any

from harness.devices import llama
from harness.devices.adb import Adb
from harness.devices.executor import Executor
from harness.devices.replay import replay
from harness.devices.workspace import Workspace
from harness.pte import program
from harness.runners.probe import probe_files
from harness.runners.text import complete


def _workspace(place: dict[str, Any]) -> Workspace:
    return Workspace(Adb(**place["adb"]), place["folder"])


def outputs(place: dict[str, Any], models: dict[str, str], scratch: str, **request: Any) -> None:
    runner = Executor(_workspace(place), {Path(file): name for file, name in models.items()}, Path(scratch))
    probe_files(runner, feed=replay, **request)


def generate(
    place: dict[str, Any], models: dict[str, str], scratch: str, steps: int, **request: Any
) -> dict[str, Any]:
    [(file, model)] = models.items()
    measured = {}

    def continuation(prompt: list[int]) -> list[int]:
        found = llama.generate(
            _workspace(place), program.read(Path(file)), model, Path(scratch), prompt, steps
        )
        measured["tokens_per_second"] = found.tokens_per_second
        return found.tokens

    return complete(continuation, **request) | measured
