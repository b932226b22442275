"""The oldest ExecuTorch that this package works with. The harness also runs beside older ones."""

import re
from functools import cache
from importlib import import_module

from lowering.errors import LoweringError

NEEDED = (1, 7, 0)


@cache
def installed() -> str | None:
    """The version of the ExecuTorch that Python imports. A checkout that was never built has none."""
    try:
        return str(import_module("executorch.version").__version__)
    except ImportError:
        return None


def require() -> None:
    # Only the numbers count: a build of the main branch calls itself 1.7.0a0.
    found = re.match(r"(\d+)\.(\d+)\.(\d+)", installed() or "")
    if found and tuple(map(int, found.groups())) < NEEDED:
        raise LoweringError(
            f"lowering needs ExecuTorch {'.'.join(map(str, NEEDED))} or later, and {found[0]} is installed. "
            "Upgrade ExecuTorch."
        )
