"""What a command leaves on disk is what is compared, and nothing of the user's is lost or leaked."""

import json
import os
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.engine.backups import Backups
from harness.formats.journal import STAND_IN
from harness.formats.redaction import redact

PRELUDE = "import os, pathlib, shutil, subprocess, tempfile\nfrom pathlib import Path\ndata = b'....ET12'\n"


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("Path('a.tmp').write_bytes(data); os.replace('a.tmp', 'a.pte')", {"a": "a.pte"}),
        (
            "fd, name = tempfile.mkstemp(dir='.'); os.write(fd, data); shutil.move(name, 'a.pte')",
            {"a": "a.pte"},
        ),
        ("os.mkdir('t'); Path('t/a.pte').write_bytes(data); os.rename('t', 'out')", {"a": "out/a.pte"}),
        ("Path('t.pte').write_bytes(data); subprocess.run(['mv', 't.pte', 'a.pte'])", {"a": "a.pte"}),
        ("Path('a.bin').write_bytes(data); Path('notes.txt').write_text('x')", {"a.bin": "a.bin"}),
        ("Path('gone.pte').write_bytes(data); os.remove('gone.pte'); open('old.pte', 'r+b').close()", {}),
        ("os.replace('old.pte', 'prev.pte'); Path('old.pte').write_bytes(data)", {"old": "old.pte"}),
        ("os.system('mv old.pte old.pte.bak'); Path('old.pte').write_bytes(data)", {"old": "old.pte"}),
        ("shutil.copy2('old.pte', 'shipped.pte')", {"shipped": "shipped.pte"}),
        (
            "for soc in 'xy': os.makedirs(f'out/{soc}'); Path(f'out/{soc}/m.pte').write_bytes(data)",
            {"x/m": "out/x/m.pte", "y/m": "out/y/m.pte"},
        ),
        (
            "Path(tempfile.mkdtemp(dir='.'), 's.pte').write_bytes(data)\n"
            "Path('a.pte').write_bytes(data); Path('a.ptd').write_bytes(b'w')",
            {"a": "a.pte", "a.ptd": "a.ptd"},
        ),
    ],
)
def test_each_file_is_found_under_its_final_path(run_flow, tmp_path, code, left):
    (tmp_path / "old.pte").write_bytes(b"....ET12")
    found = run_flow("python", "-c", PRELUDE + code).usage.left
    assert {name: os.path.relpath(file, tmp_path) for name, file in found.items()} == left


TWO = """
import os, pathlib, runpy, sys
lower = runpy.run_path(sys.argv[1])["lower"]
for name, words in {"decoder": ["clipped"], "encoder": []}.items():
    pathlib.Path("part").write_bytes(bytes(lower(*words).buffer) + b"signed" * (name == "decoder"))
    os.replace("part", f"{name}.pte")
"""


def test_a_record_holds_the_file_as_it_was_left_with_the_graph_that_made_it(run_flow, script, tmp_path):
    # Another process's export, which a script that starts no other program cannot have written.
    writer = threading.Timer(3, (tmp_path / "other.pte").write_bytes, [b"....ET12"])
    writer.start()
    record = run_flow("python", "-c", TWO, script).record
    writer.join()
    assert {name: file.read_bytes() for name, file in record.files.items()} == {
        name: (tmp_path / f"{name}.pte").read_bytes() for name in ("decoder", "encoder")
    }
    graphs = {name: record.graph(part.methods["forward"]) for name, part in record.index.components.items()}
    tops = {name: node.args[2] for name, graph in graphs.items() for node in graph if "hardtanh" in node.op}
    assert tops == {"decoder": 2.0, "encoder": 1000.0}


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    "code",
    [
        "Path('out/model.pte').write_bytes(data)",
        "Path('t').write_bytes(data); os.replace('t', 'out/model.pte')",
        "Path('t').write_bytes(data); shutil.copy('t', 'out/model.pte'); open('out/model.json', 'w')",
        "shutil.rmtree('out'); os.mkdir('out'); Path('out/new.pte').write_bytes(data)",
        "Path('t').write_bytes(data); os.system('mv t out/model.pte')",
        "Path('out/model.pte').write_bytes(data); os.kill(os.getpid(), 9)",
    ],
)
def test_a_run_that_compiles_nothing_leaves_the_users_files_as_they_were(run_flow, tmp_path, code):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/model.pte").write_text("the last good export")
    (tmp_path / "out/model.json").write_text("its checksum")
    before = contents(tmp_path)
    run_flow("python", "-c", f"{PRELUDE}data += b'{STAND_IN}'\n{code}", depth="plan")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "line",
    [
        'cp model.pte "$DEST/model.pte"',
        "tar cf release.tar model.pte",
        "kill -9 $PPID; sleep 60",
    ],
    ids=["a folder in a variable", "an archive", "its supervisor is killed"],
)
def test_so_does_a_shell_script(run_flow, tmp_path, tmp_path_factory, monkeypatch, line):
    monkeypatch.setenv("DEST", str(deployed := tmp_path_factory.mktemp("deployed")))
    for file in (deployed / "model.pte", tmp_path / "model.pte", tmp_path / "release.tar"):
        file.write_text("the last good export")
    (tmp_path / "v1.pte").hardlink_to(tmp_path / "model.pte")
    (tmp_path / "export.sh").write_text(f"echo ....ET12{STAND_IN} > model.pte\n{line}")
    before = contents(tmp_path), contents(deployed)
    run_flow("sh", "export.sh", depth="plan")
    assert (contents(tmp_path), contents(deployed)) == before


def test_it_leaves_a_log_and_another_process_s_export_alone(run_flow, tmp_path):
    (tmp_path / "export.log").write_text("yesterday ")
    (tmp_path / "other.pte").write_text("....ET12 old")
    code = f"open('export.log', 'a').write('{STAND_IN}'); os.system('echo ....ET12 new > oth\"\"er.pte')"
    run_flow("python", "-c", PRELUDE + code, depth="plan")
    assert contents(tmp_path) == {
        "export.log": f"yesterday {STAND_IN}".encode(),
        "other.pte": b"....ET12 new\n",
    }


def test_a_file_that_a_killed_run_replaced_is_put_back_by_the_next(run_flow, tmp_path, parity_engine):
    (file := tmp_path / "model.pte").write_text("the last good export")
    with parity_engine.cache.lock("backups"):
        (folder := parity_engine.cache.root / "qnn-parity-backups").mkdir()
        Backups(folder, time.time_ns()).keep(file)
        file.write_text(STAND_IN)
    run_flow("true", depth="plan")
    assert file.read_text() == "the last good export"


def test_the_files_are_put_back_after_an_interrupt(tmp_path):
    (tmp_path / "model.pte").write_text("the last good export")
    command = ["sh", "-c", "echo half > model.pte; touch ready; exec sleep 600"]
    run = subprocess.Popen(
        [sys.executable, "-m", "harness", "record", "-o", "r", "--layer", "plan", "--", *command],
        cwd=tmp_path,
    )
    while not (tmp_path / "ready").exists() and run.poll() is None:
        time.sleep(0.05)
    run.terminate()
    assert (run.wait(), (tmp_path / "model.pte").read_text()) == (130, "the last good export")


def test_no_process_outlives_a_run_even_in_a_session_of_its_own(run_flow, tmp_path):
    run_flow(
        "sh", "-c", "setsid sh -c 'echo $$ > pid; exec sleep 600' & while [ ! -s pid ]; do sleep 0.05; done"
    )
    assert not Path("/proc", (tmp_path / "pid").read_text().strip()).exists()


def test_no_secret_reaches_a_record_evidence_a_report_or_a_log(cli, own_project, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_CANARY1")
    monkeypatch.setenv("STORE", "https://me:CANARY2pw@example.invalid/x")
    code = (
        "import os, urllib.parse as url; e = os.environ\n"
        "raise ValueError(['.' * 280, e['HF_TOKEN'], url.urlsplit(e['STORE']).password, e.get('OWN')])"
    )
    command = json.dumps([sys.executable, "-c", code])
    folder = own_project(
        f"flows.a = {{ command = {command}, env.OWN = 'my-CANARY3' }}\nflows.b.command = {command}\n"
        "cases.c = { reference = 'a', candidate = 'b' }"
    )
    shown = cli("check", "--html", "r.html", "--markdown", "r.md", "--all").out
    shown += cli("record", "-o", "record", "--", sys.executable, "-c", code, os.environ["HF_TOKEN"]).out
    logs = [Path(line.split("log: ")[1]).read_text() for line in shown.splitlines() if "log: " in line]
    assert len(logs) == 3
    assert all("${HF_TOKEN}" in log for log in logs)
    kept = [text.decode() for name, text in contents(folder).items() if name != "qnn-parity.toml"]
    assert not [text for text in (shown, *logs, *kept) if "CAN" in text.replace("CANCEL", "")]


@given(
    st.text("abcXYZ019/+=-_.\\ é\"'", min_size=8, max_size=40).map(lambda text: f"k{text}k"),
    st.text("ab {}$\n"),
)
def test_no_value_of_a_variable_survives(value, around):
    for shown in (value, repr(value), json.dumps(value), repr(json.dumps(value)), shlex.quote(value)):
        assert "k" not in redact(f"{around}{shown}{around}{shown}", {"SETTING": value})


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("['get', '--token', 'abc123']", "['get', '--token', '***']"),
        ("https://u:pw@host/m?X-Amz-Signature=abc&v=1", "https://***@host/m?X-Amz-Signature=***&v=1"),
        (
            "File /usr/bin/x.py, --tokenizer tok.model, 1 false",
            "File /usr/bin/x.py, --tokenizer tok.model, 1 false",
        ),
    ],
)
def test_secrets_are_also_known_by_their_form_and_the_rest_stays_readable(text, shown):
    assert (
        redact(text, {"PATH": "/usr/bin", "OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}) == shown
    )


@pytest.mark.parametrize(
    ("change", "edited"),
    [
        ("ln data link", False),
        ("ln data link; echo b > data", True),
        ("ln -f twin data", True),
        ("cp -p twin data", True),
    ],
)
def test_a_new_link_to_a_file_that_was_read_is_no_edit(run_flow, tmp_path, change, edited):
    for name, text in (("data", "a\n"), ("twin", "b\n")):
        (tmp_path / name).write_text(text)
        os.utime(tmp_path / name, (1, 1))
    (tmp_path / "earlier").hardlink_to(tmp_path / "data")
    usage = run_flow(
        "python", "-c", f"import os; open('data').read(); os.system('sleep 0.1; {change}')"
    ).usage
    assert (str(tmp_path / "data") in usage.edited) == edited
