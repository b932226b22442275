"""What the recorder and the parent both know of DDR traffic."""

from collections.abc import Sequence

CUT_SHORT = "the second build was killed, or did not start"


def suffixes(socs: Sequence[str]) -> list[str]:
    """What follows a method's name. With several SoCs, each has figures of its own."""
    return [f"@{soc}" for soc in dict.fromkeys(socs)] if len(set(socs)) > 1 else [""]
