"""Asks the new flow which of its speed patches it skips here."""

from harness.formats.jobs import ListSkippedPatches
from lowering import speed


def skipped(_job: ListSkippedPatches) -> dict[str, str]:
    return speed.skipped()
