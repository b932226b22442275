"""What one .pte file holds, and whether it is sound."""

from harness.inspection.report import Inspection, inspect

__all__ = ["Inspection", "inspect"]
