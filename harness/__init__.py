"""Says whether two export flows give the same QNN program. docs/your-flows.md describes this API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.api import UnprovenError, UsageError, Verdict, check, compare_flows, diff, explain

__all__ = ["UnprovenError", "UsageError", "Verdict", "check", "compare_flows", "diff", "explain"]


def __getattr__(name: str) -> Any:
    # pytest imports this package in every run, for the plugin, so it loads nothing until asked.
    if name not in __all__:
        raise AttributeError(f"module 'harness' has no attribute {name!r}")
    from harness import api

    return getattr(api, name)
