"""Verdicts, and the gate's decision, as Markdown and as one self-contained HTML page."""

import re
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.formats.files import write_whole
from harness.formats.layers import LAYERS, Layer
from harness.formats.redaction import printable
from harness.formats.verdict import Verdict
from harness.gate.decision import Decision
from harness.interfaces.render import costs, gate, groups, lead, plots, terminal


def cell(verdict: Verdict, layer: Layer) -> str:
    """The state of one case at one layer."""
    found = [each for each in verdict.differences if each.layer == layer]
    if any(each.excuse is None for each in found):
        return "differs"
    if layer not in verdict.layers:
        return "not compared"
    if found:
        return "excused"
    apart = layer == "outputs" and verdict.effect and verdict.effect.first_output
    return "agrees" if apart or verdict.basis == "goldens" else "equal"


def _page_text(content: object) -> str:
    return printable(str(content))


def _markdown_text(content: object) -> str:
    """Escape with HTML entities, which neither Markdown nor a site's auto-links interpret."""
    text = printable(str(content)).replace("\n", " ")
    special = r"[\\`*\[\]<>|&#@~!$]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9])|:(?=//)"
    return re.sub(special, lambda found: f"&#{ord(found[0])};", text)


def _render(template: str, verdicts: Sequence[Verdict], decision: Decision | None) -> str:
    is_page = template.endswith(".html")
    environment = Environment(
        loader=PackageLoader("harness.interfaces.render"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        autoescape=is_page,
        finalize=_page_text if is_page else _markdown_text,
    )
    ordered = sorted(verdicts, key=lambda each: (each.passed, each.verdict == "identical"))
    shared = {"layers": LAYERS, "cell": cell, "text": terminal, "plots": plots, "caveats": gate.caveats}
    return environment.get_template(template).render(
        verdicts=ordered, decision=decision, groups=groups, lead=lead, costs=costs, **shared
    )


def html(verdicts: Sequence[Verdict], decision: Decision | None = None) -> str:
    return _render("report.html", verdicts, decision)


def markdown(verdicts: Sequence[Verdict], decision: Decision | None = None) -> str:
    return _render("report.md", verdicts, decision)


def write(
    verdicts: Sequence[Verdict], decision: Decision | None, page: Path | None, summary: Path | None
) -> None:
    if page:
        write_whole(page, html(verdicts, decision))
    if summary:
        summary.parent.mkdir(parents=True, exist_ok=True)
        # A job's summary file is shared with its other steps.
        with summary.open("a", encoding="utf-8") as file:
            file.write(markdown(verdicts, decision))
