"""Says whether two export flows give the same QNN program. docs/your-flows.md describes this API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harness.interfaces.api import (
        UnprovenError,
        UsageError,
        Verdict,
        check,
        compare_flows,
        diff,
        explain,
        inspect,
    )

__all__ = ["UnprovenError", "UsageError", "Verdict", "check", "compare_flows", "diff", "explain", "inspect"]


def __getattr__(name: str) -> object:
    # Every child process and command imports this package, so the API is loaded on first use.
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    from harness.interfaces import api

    return getattr(api, name)
