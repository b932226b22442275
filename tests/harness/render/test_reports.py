import json
from html.parser import HTMLParser
from pathlib import Path

from harness.formats.verdict import Difference, Effect, Side, Verdict
from harness.gate.decision import Blocker, Decision
from harness.interfaces.render import reports, terminal

HOSTILE = "<script>alert(1)</script> | [a](https://example.com) @all \x1b[2J"
FAILED = Verdict(
    case="broken",
    verdict="different",
    first_layer="graph",
    layers=["plan", "graph", "outputs"],
    differences=[Difference(layer="graph", path=HOSTILE, reference=HOSTILE, candidate=n) for n in range(500)],
    failures=[HOSTILE],
    effect=Effect(first_output=HOSTILE, sqnr=3, sqnr_by_step=[None, 3, -999], sqnr_by_layer=[7]),
    reference=Side(flow=HOSTILE, toolchain={HOSTILE: HOSTILE}),
    candidate=Side(flow="new"),
)
CLOSED = Decision(
    open=False,
    required=["broken"],
    cases=[FAILED],
    blockers=[Blocker(condition="case", subject=HOSTILE, problem=HOSTILE, remedy=HOSTILE)],
)


def elements(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_the_page_is_self_contained_and_text_stays_text():
    page = reports.html([FAILED], CLOSED)
    tags = [tag for tag, _ in elements(page)]
    assert ("script" in tags, tags.count("svg")) == (False, 2)
    assert all(each.get("href", "#").startswith("#") and "src" not in each for _, each in elements(page))
    assert "&lt;script&gt;alert(1)" in page


def test_markdown_keeps_text_as_text():
    text = reports.markdown([FAILED], CLOSED)
    assert not any(piece in text for piece in ("<script", "[a]", "@all", "https://", "\x1b"))
    assert "| broken | **different** | equal | differs | not compared | not compared | agrees |" in text


def test_a_verdict_fits_one_screen_and_cannot_drive_the_terminal():
    text = terminal.render(FAILED)
    assert len(text.splitlines()) <= 24
    assert "cause: changed nodes: 500 differences" in text
    assert "\x1b" not in text


def test_a_report_replaces_only_an_earlier_report(cli, exported, tmp_path):
    file, page = exported("convnet").files["model"], tmp_path / "page.html"
    assert [cli("diff", file, file, "--html", page).status for _ in range(2)] == [0, 0]
    page.write_text("my own page")
    cli("diff", file, file, "--html", page).assert_refused("not a report")
    assert page.read_text() == "my own page"


def test_the_documented_schema_is_the_real_one():
    documented = json.loads((Path(__file__).parents[3] / "docs" / "schema.json").read_text())
    assert documented == Decision.model_json_schema(mode="serialization")
