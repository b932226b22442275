"""The waivers that would cover a verdict's differences, as TOML to be read, justified and pasted."""

import json
from collections.abc import Sequence

from harness.compare.judge import as_toml, covers
from harness.formats.cases.case import Waiver, takes_values
from harness.formats.cases.project import Project
from harness.formats.redaction import printable
from harness.formats.verdict import Verdict
from harness.interfaces.render import lead


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(key)} = {_toml(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def drafts(verdicts: Sequence[Verdict], project: Project | None = None) -> str:
    """Each reason is left empty, so the TOML is refused until the user writes one."""
    blocks = []
    for verdict in verdicts:
        if lead.plainly_wrong(verdict):
            reasons = [f"No waiver is offered for {_toml(verdict.case)}.", *lead.lines(verdict)]
            blocks.append("\n".join(f"# {line}" for line in printable("\n".join(reasons)).splitlines()))
            continue
        drafted: list[Waiver] = []
        for found in verdict.differences:
            if found.excuse or any(covers(waiver, found) for waiver in drafted):
                continue
            if found.against == "budget":
                blocks.append(f"# No waiver can cover {_toml(found.path)}: raise the case's budget.")
                continue
            if found.against != "flow" or found.layer == "outputs":
                blocks.append(f"# No waiver can cover {_toml(found.path)}: it is a golden's or an output's.")
                continue
            fields: dict[str, object] = {"cases": [verdict.case]}
            if project and project.other_pair(str(verdict.case)):
                fields["pair"] = project.case(str(verdict.case)).pair
            fields |= {"layer": found.layer, "path": found.path}
            if takes_values(found.layer, found.path):
                fields |= {"reference": as_toml(found.reference), "candidate": as_toml(found.candidate)}
            drafted.append(Waiver.model_validate(fields | {"reason": "draft"}))
            lines = (f"{key} = {_toml(value)}" for key, value in (fields | {"reason": ""}).items())
            blocks.append("\n".join(["[[waivers]]", *lines]))
    return "\n\n".join(blocks) or "# There is nothing to waive."
