"""What a user should hear of an export whose own output went to a log."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness.formats.record import ExportWarning, Record
from harness.formats.redaction import printable
from harness.verify.inspection import without_qnn_passes
from harness.verify.soundness import count

WITHOUT_PASSES = (
    "QNN's passes never ran, so QNN may reject or misread operators that it supports. "
    "Lower with to_edge_transform_and_lower_to_qnn, which runs them"
)
_NAMED = 3
_LONGEST = 240


def notes(record: Record, folder: Path) -> list[str]:
    """For `record` to print. `folder` is where the user finds the record."""
    lines = []
    for name, part in record.index.components.items():
        for key, method in part.methods.items():
            if without_qnn_passes(record, method):
                lines.append(f"{name}/{key}: {WITHOUT_PASSES}")
        if left := Counter(each.op for method in part.methods.values() for each in method.fallbacks):
            kinds = [op + (f" x{times}" if times > 1 else "") for op, times in left.most_common()]
            # A weight's dequantize only follows the operator that reads it.
            kinds.sort(key=lambda kind: "dequantize" in kind)
            named = ", ".join(kinds[:_NAMED] + ["..."] * (len(kinds) > _NAMED))
            why = f"; `qnn-parity inspect {folder}` says why" if part.pte else ""
            lines.append(f"{name}: {count(left.total(), 'operator')} fell to the CPU ({named}){why}")
    return [*map(printable, lines), *warnings(record.index.warnings)]


def warnings(found: Sequence[ExportWarning], *, everything: bool = False) -> list[str]:
    """Unless `everything`, each is cut short, and those from one line of ExecuTorch are counted."""
    if everything:
        return [printable(f"warning: {each.text} ({each.origin})") for each in found]
    origins: dict[str, list[str]] = {}
    for each in found:
        origins.setdefault(each.origin, []).append(each.text)
    return [
        printable(f"warning: {textwrap.shorten(first, _LONGEST, placeholder=' ...')} ({origin}{more})")
        for origin, (first, *others) in origins.items()
        for more in [f", and {len(others)} more from there" if others else ""]
    ]
