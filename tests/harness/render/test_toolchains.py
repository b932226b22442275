"""Another toolchain can explain any difference, so every form of a verdict names it before the first."""

import json
import shutil
from pathlib import Path

import pytest

from harness.compare import toolchains
from harness.formats import golden_file
from harness.formats.installed import executorch_version
from harness.formats.verdict import Verdict
from harness.gate.decision import Decision
from harness.interfaces.render import gate, reports
from harness.verify import sides

HOME = Path.home()
OLD = "0.9.0"
SINCE = (
    f"The golden is from another toolchain: it has executorch {OLD}; "
    f"this run has executorch {executorch_version()}."
)
PATH = "model/forward/spec/htp_options/use_dlbc"


@pytest.fixture
def rewrite(cli, own_project, recorded, monkeypatch):
    """Writes the golden of case `c` as another release would have. Its flow is a stored record."""
    folder = own_project("flows.ours.command = ['true']\ncases.c.flow = 'ours'")
    stored = recorded()
    monkeypatch.setattr(sides, "_own", lambda _engine, _project, flow, *_: sides.Result(flow, stored))
    assert cli("golden", "update", "c", "--reason", "first").status == 0
    file = golden_file.path_of(folder / "golden", "c")
    text = file.read_text()

    def write(*, release=OLD, differs=True):
        changed = text.replace(f"executorch: {executorch_version()}", f"executorch: {release}")
        file.write_text(changed.replace("use_dlbc: false", "use_dlbc: true") if differs else changed)

    return write


@pytest.fixture
def at_home(pytester, monkeypatch):
    """pytester moves the home folder, and with it the cache."""
    monkeypatch.setenv("HOME", str(HOME))


def comes_first(text):
    return 0 <= text.find(SINCE) < text.replace("&#95;", "_").find("use_dlbc")


def test_every_form_of_a_verdict_says_it_first(cli, rewrite, tmp_path):
    rewrite()
    found = cli("check", "--html", "page.html", "--markdown", "page.md")
    assert (found.status, found.out.splitlines()[1].strip()) == (1, SINCE)
    assert comes_first((tmp_path / "page.html").read_text())
    assert comes_first((tmp_path / "page.md").read_text())

    document = cli("check", "--json").json
    change = {"name": "executorch", "reference": OLD, "candidate": executorch_version(), "against": "golden"}
    assert document["toolchain_changes"] == [change]
    assert [each["path"] for each in document["differences"]] == [PATH]

    verdict = Verdict.model_validate(document)
    closed = Decision(open=False, required=["c"], cases=[verdict, verdict], blockers=[])
    assert [line.strip() for line in gate.render(closed).splitlines()[1:2]] == [SINCE]
    assert all(comes_first(page(closed.cases, closed)) for page in (reports.html, reports.markdown))


def test_a_review_says_it_first(cli, rewrite):
    rewrite()
    assert cli("golden", "review", "c").out.splitlines()[:2] == [SINCE, "  in c"]
    assert [
        each["reference"] for each in cli("golden", "review", "c", "--json").json["toolchain_changes"]["c"]
    ] == [OLD]


@pytest.mark.parametrize(
    ("change", "status"), [({"differs": False}, 0), ({"release": executorch_version()}, 1)]
)
def test_it_is_said_only_of_a_golden_that_differs_and_is_from_elsewhere(cli, rewrite, change, status):
    rewrite(**change)
    for command in (["check"], ["golden", "review", "c"]):
        found = cli(*command)
        assert (found.status, "toolchain" in found.out) == (status, False)


def test_pytests_message_says_it_first(at_home, pytester, monkeypatch, rewrite, own_project):
    rewrite()
    folder = own_project(
        "flows.ours.command = ['true']\nflows.next.command = ['true']\n"
        "cases.c = { reference = 'ours', candidate = 'next' }"
    )
    (folder / "test_it.py").write_text(
        "def test_check(parity): parity.check('c')\ndef test_golden(parity): parity.golden('c')"
    )
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
    messages = [
        each.longreprtext for each in pytester.inline_run(folder, "-p", "no:hypothesispytest").getfailures()
    ]
    assert [message.splitlines()[1].strip() for message in messages] == [SINCE, SINCE]
    assert all(map(comes_first, messages))


def test_a_diff_names_both_versions_even_when_it_passes(cli, recorded, tmp_path):
    old = shutil.copytree(recorded().folder, tmp_path / "old")
    index = json.loads((old / "record.json").read_text())
    index["flow"], index["toolchain"]["executorch"] = "old", OLD
    (old / "record.json").write_text(json.dumps(index))
    found = cli("diff", old, recorded().folder, "--layer", "binary")
    assert [line.strip() for line in found.out.splitlines()[:2]] == [
        "identical",
        f"The toolchains differ: old has executorch {OLD}; plain has executorch {executorch_version()}.",
    ]


def test_a_part_that_one_side_does_not_name_is_no_change():
    assert toolchains.compare({"torch": "2.15.0"}, {"qnn": "2.51"}, "flow") == []
