"""Which parts of the toolchain two results do not share."""

from collections.abc import Mapping
from typing import Literal

from harness.formats.verdict import ToolchainChange


def compare(
    reference: Mapping[str, str], candidate: Mapping[str, str], against: Literal["flow", "golden"]
) -> list[ToolchainChange]:
    """A part that only one side names, as a bare .pte file names none, is not known to differ."""
    return [
        ToolchainChange(name=name, reference=version, candidate=candidate[name], against=against)
        for name, version in reference.items()
        if candidate.get(name, version) != version
    ]
