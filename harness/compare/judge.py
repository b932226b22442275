"""The one place where findings become a verdict."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from harness.cases.case import Waiver
from harness.compare.data import exactly
from harness.compare.records import Findings
from harness.compare.verdict import Difference, Status, Verdict
from harness.layers import LAYERS, Layer


def as_toml(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: as_toml(inner) for key, inner in value.items()}
    return (
        [as_toml(inner) for inner in value]
        if isinstance(value, list)
        else "(null)"
        if value is None
        else value
    )


def covers(waiver: Waiver, found: Difference) -> bool:
    pattern = "[^/]*".join(map(re.escape, waiver.path.split("*")))
    # A setting shows again inside the program, and is still the one difference.
    echo = (waiver.layer, found.layer) == ("plan", "program")
    path = re.sub(r"/delegate\d+/spec/", "/spec/", found.path) if echo else found.path
    if not (echo or waiver.layer == found.layer) or not re.fullmatch(pattern, path):
        return False
    values = [waiver.reference, waiver.candidate], as_toml([found.reference, found.candidate])
    return not waiver.names_values or exactly("", *values)


def _excuse(found: Difference, waivers: Sequence[Waiver], allow: Collection[Layer]) -> str | None:
    if found.against != "flow":
        return None
    # Other bytes come in another size, so allowing the one allows the other.
    if found.layer in allow or (
        "binary" in allow and found.layer == "program" and found.path.endswith("/size")
    ):
        return f"allowed: {found.layer if found.layer in allow else 'binary'}"
    return next((waiver.reason for waiver in waivers if not waiver.expired and covers(waiver, found)), None)


def judge(
    found: Findings, *, waivers: Sequence[Waiver] = (), allow: Collection[Layer] = (), **about: Any
) -> Verdict:
    differences = [
        each.model_copy(update={"excuse": each.excuse or _excuse(each, waivers, allow)})
        for each in sorted(found.differences, key=lambda each: LAYERS.index(each.layer))
    ]
    standing = [each for each in differences if each.excuse is None]
    failures, notes = list(found.failures), list(dict.fromkeys(found.notes))
    other_bytes = any(each.layer in ("program", "binary") for each in differences)
    if not standing and not failures:
        if not found.layers and about.get("basis") != "refusal":
            failures.append("nothing was compared")
        elif other_bytes and "outputs" not in found.layers:
            failures.append(
                "the files differ, so only their outputs could show them equivalent, and none were compared"
            )
    if standing and standing[0].layer == "binary":
        notes.append("The bytes differ for a reason that no earlier layer shows.")
    status: Status = (
        "different" if standing else "unproven" if failures else "equivalent" if differences else "identical"
    )
    return Verdict(
        verdict=status,
        first_layer=standing[0].layer if standing else None,
        layers=found.layers,
        differences=differences,
        failures=failures,
        notes=notes,
        **about,
    )
