"""Takes a device, furnishes a workspace and has a child process use it. Nothing of this is cached.

The parent holds the lock and the workspace, so both are given up however the child ends.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from harness.devices import llama, needs, pool, workspace
from harness.pte.program import Program
from harness.work.engine import Engine


def outputs(engine: Engine, programs: list[Program], label: str, request: dict[str, Any]) -> tuple[Path, str]:
    """The file of outputs, and what they ran on."""
    out = engine.scratch() / "outputs.npz"
    return out, _job(engine, "outputs", needs.EXECUTOR_RUNNER, programs, label, request | {"out": str(out)})[
        1
    ]


def generate(engine: Engine, decoder: Program, **request: Any) -> dict[str, Any]:
    llama.flags(decoder)  # Refuses what the runner cannot drive, before anything is pushed.
    answer, ran_on = _job(engine, "generate", needs.LLAMA_RUNNER, [decoder], decoder.path.name, request)
    return {**answer, "ran_on": ran_on}


def _job(
    engine: Engine, job: str, runner: str, programs: list[Program], label: str, request: dict[str, Any]
) -> tuple[Any, str]:
    assert engine.device is not None
    needed = needs.of(programs)
    files = engine.device.files([runner, needs.BACKEND], needed.libraries)
    # Users' file names never reach the device.
    models = {str(each.path): f"model{n}.pte" for n, each in enumerate(programs)}
    files |= {name: Path(file) for file, name in models.items()}
    with (
        pool.lease(engine.device, needed.soc, engine.timeout, engine.interrupted) as (adb, identity),
        engine.working(f"{label} on {adb.serial}") as log,
        workspace.opened(adb, files) as place,
    ):
        arguments = {"place": asdict(place), "models": models, "scratch": str(engine.scratch()), **request}
        answer = engine.pool.run(f"harness.devices.jobs:{job}", arguments, log, preload=False)
    return answer, identity.ran_on(files[Path(runner).name])
