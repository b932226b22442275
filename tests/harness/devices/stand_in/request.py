"""The job that has `emulated.py` do a runner's work."""

from harness.formats.jobs import Job


class Emulate(Job[None]):
    entry = "emulated:run"
    runner: str
    arguments: dict[str, object]
