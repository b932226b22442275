"""An open gate means that the reference can be deleted, and its golden then guards the candidate."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from harness.formats import golden_file
from harness.formats.cases import project
from harness.verify import hiding, sides, sources

PYTHON = json.dumps(sys.executable)
CASE = "cases.c = { reference = 'before', candidate = 'after' }\n"


@pytest.mark.slow
def test_from_the_first_golden_to_the_deletion(cli, own_project, script):
    folder = own_project(
        f"flows.before.command = [{PYTHON}, 'before.py']\nflows.after.command = ['sh', 'after.sh']\n{CASE}"
    )
    shutil.copy(script, folder)
    (folder / "before.py").write_text("import export\nexport.lower().save('old.pte')")
    (folder / "after.sh").write_text(f"{PYTHON} export.py $(cat words.txt) new.pte")
    (folder / "words.txt").touch()
    assert cli("golden", "update", "c", "--reason", "first").status == 0
    assert cli("gate", "--run", "--html", "report.html").out.startswith("gate: open")
    assert cli("gate").status == 0

    (folder / "words.txt").write_text("reseeded")
    assert "words.txt has changed" in cli("gate").out
    cli("golden", "promote", "--reason", "stale").assert_refused("must be open")
    (folder / "words.txt").write_text("")
    assert cli("golden", "promote", "--reason", "done").status == 0
    assert (
        golden_file.load(folder / "golden", "c").replaces,
        golden_file.load(folder / "golden", "c").flow,
    ) == (
        "before",
        "after",
    )

    (folder / "before.py").unlink()
    found = cli("check", "--json").json
    assert (found["verdict"], found["proof"], found["reference"]) == ("equivalent", "golden", None)
    assert "no case that still has a reference" in cli("gate").out


def test_run_and_promote_do_not_trust_the_evidence_of_an_own_flow(cli, own_project, monkeypatch):
    fails = json.dumps(["sh", "-c", "echo Error: $WHY; exit 1"])
    own_project(
        f"flows.before.command = {fails}\nflows.after.command = {fails}\n"
        "cases.c = { reference = 'before', candidate = 'after', "
        "refusal = { reference = 'r: known', candidate = 'r: known' } }"
    )

    def problems(*words):
        return [
            each["problem"].partition(":")[0]
            for each in cli("gate", *words, "--json").json["blockers"]
            if each["subject"] == "c"
        ]

    monkeypatch.setenv("WHY", "known")
    assert problems("--run") == []
    monkeypatch.setenv("WHY", "other")
    assert (problems(), problems("--run")) == ([], ["is unproven"])
    monkeypatch.setenv("WHY", "known")
    assert problems("--run") == []
    monkeypatch.setenv("PATH", "/nowhere")
    cli("check").assert_refused("cannot be run")
    assert problems() == ["is unproven"]


@pytest.fixture
def own(tmp_path, parity_engine):
    """A project below `tmp_path`, and what a flow of it that exports nothing does with files."""
    root = tmp_path / "project"
    root.mkdir()

    def make(files, before="command = ['true']", after="command = ['true']", more=""):
        flows = f"flows.before = {{ {before} }}\nflows.after = {{ {after} }}\n".replace("'python'", PYTHON)
        for name, text in {"qnn-parity.toml": flows + CASE + more, **files}.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_text(text.replace("python ", f"{PYTHON} "))
        found = project.find(root)
        return found, lambda flow, **options: sides.export(
            parity_engine, found, found.case("c"), flow, "binary", **options
        )

    return make


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("weights.bin", True),
        ("new/override.json", True),
        ("../outside/run.sh", True),
        ("../outside/settings.sh", True),
        ("../outside/lib.py", True),
        ("../outside/data.json", True),
        ("../outside/native.bin", True),
        ("../outside/unread.json", False),
        ("made.txt", True),
        ("linked/another.npy", True),
        ("export.log", False),
        ("model.pte", False),
        ("docs/notes.txt", False),
    ],
)
def test_evidence_goes_stale_when_a_file_that_the_flow_may_have_read_changes(own, edited, stale):
    files = {
        "weights.bin": "",
        "../outside/run.sh": '. "$(dirname "$0")/settings.sh"\ndate +%N > made.txt\npython after.py',
        "after.py": "import os, sys; sys.path.append('../outside'); import lib\n"
        "open('../outside/data.json'); os.listdir('linked'); os.listdir('/proc')",
        "../calibration/first.npy": "",
        **{
            f"../outside/{name}": ""
            for name in ("settings.sh", "lib.py", "data.json", "native.bin", "unread.json")
        },
    }
    policy = "gate = { sources = ['../outside/*.bin'], ignore = ['docs'] }"
    declared, run = own(files, after="command = ['sh', '../outside/run.sh']", more=policy)
    (declared.root / "linked").symlink_to("../calibration")
    stamp = run("after").sources
    run("after")
    with sources.opened(declared) as now:
        assert now.changed(stamp) is None
    (declared.root / edited).parent.mkdir(exist_ok=True)
    (declared.root / edited).write_text("# edited")
    with sources.opened(declared) as now:
        assert now.changed(stamp) == (edited.removesuffix("/another.npy") if stale else None)


def test_a_file_that_the_flow_rewrites_is_no_change_on_another_machine(own):
    declared, run = own(
        {"after.py": "open('state.json', 'w').write('1')"}, after="command = ['python', 'after.py']"
    )
    stamp = run("after").sources
    shutil.rmtree(declared.state)
    with sources.opened(declared) as now:
        assert now.changed(stamp) is None


OLD = "command = ['python', 'before.py']"
UNNAMED = "command = ['sh', '-c', '$0 $1.py; true', 'python', '{}']"


@pytest.mark.parametrize(
    ("before", "after", "code", "needed"),
    [
        (OLD, "command = ['python', 'after.py']", "import before", "before.py"),
        (OLD, "command = ['python', 'after.py']", "open('made.json')", "made.json"),
        (OLD, "command = ['python', 'after.py']", "import os; os.system('cat before.py')", "before.py"),
        (OLD, "command = ['sh', 'after.sh']", "", "before.py"),
        (
            UNNAMED.format("before"),
            UNNAMED.format("after"),
            "import os; os.system('python before.py')",
            "before.py",
        ),
        (OLD, "command = ['python', 'after.py', 'before.py']", "", "before.py"),
        (OLD, "command = ['python', 'after.py']", "open('../native.db')", "../native.db"),
        (OLD, "command = ['python', 'after.py']", "open('cache.bin')", "cache.bin"),
        (OLD, "command = ['python', 'after.py']", "import shared", None),
        (
            f"{OLD}, files = ['before.py', 'sh*.py']",
            "command = ['python', 'after.py']",
            "import shared",
            "shared.py",
        ),
        ("command = ['python', '-m', 'before']", "function = 'after.py:main'", "import before", "before.py"),
        ("command = ['python', 'after.py', '--old']", "command = ['python', 'after.py']", "", None),
    ],
)
def test_a_candidate_cannot_use_what_goes_with_the_reference(own, before, after, code, needed):
    files = {
        "before.py": "import os, shared, sqlite3\nif __name__ == '__main__':\n"
        " open('made.json', 'w'); sqlite3.connect('../native.db').execute('pragma user_version = 1')\n"
        " os.path.exists('cache.bin') or open('cache.bin', 'w')",
        "after.py": f"{code}\ndef main(): pass",
        "after.sh": "cp before.py /dev/null",
        "shared.py": "",
    }
    declared, run = own(files, before, after)
    if "cache" in code:
        run("before")
    hidden = hiding.of_reference(declared, run("before"), run("after"))
    found = hiding.needed(declared, declared.case("c"), hidden, run("after", hidden=hidden))
    assert found == ([f"after needs {needed}, which goes with before"] if needed else [])


def test_a_reference_that_is_another_function_of_the_candidates_file_is_hidden(own):
    files = {"flows.py": "def old(): pass\ndef new(): old()"}
    declared, run = own(files, "function = 'flows.py:old'", "function = 'flows.py:new'")
    hidden = hiding.of_reference(declared, run("before"), run("after"))
    assert "NameError: name 'old'" in run("after", hidden=hidden).problem


def test_prune_spares_the_goldens_of_another_file_in_the_folder(own):
    from harness.gate.golden_updates import left_over

    declared, _ = own({"nightly.toml": "cases.nightly.flow = 'x'", "broken.toml": "[cases"})
    golden = golden_file.load(Path(__file__).parent.parent / "format1", "convnet")
    for name, config in {"nightly": None, "unreadable": "broken.toml", "gone": "qnn-parity.toml"}.items():
        golden_file.save(declared.goldens, name, golden.model_copy(update={"config": config}))
    assert left_over(declared) == ["gone"]
