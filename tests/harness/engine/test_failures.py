"""Each way of going wrong ends in a clear message, and leaves no process and no half-written record."""

import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

# Starts a grandchild, says who both are, and then hangs.
HANG = """
import os, pathlib, subprocess, time
child = subprocess.Popen(["sleep", "600"], start_new_session=True)
pathlib.Path("pids.partial").write_text(f"{os.getpid()} {child.pid}")
os.rename("pids.partial", "pids")
time.sleep(600)
"""


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def assert_no_stray_process(folder):
    wait_for(lambda: all(map(gone, (folder / "pids").read_text().split())))


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import ctypes; ctypes.string_at(0)", "Segmentation fault"),
        ("import os; os.kill(os.getpid(), 9)", "lack of memory"),
        ("open('/dev/full', 'wb', 0).write(b'x')", "No space left on device"),
        ("raise ValueError('no such layer')", "ValueError: no such layer"),
        ("print('all done')", "lowered nothing"),
    ],
)
def test_a_command_that_fails_is_unproven(cli, tmp_path, code, cause):
    found = cli("record", "-o", tmp_path / "record", "--", sys.executable, "-c", code)
    assert found.status == 3
    assert cause in json.loads((tmp_path / "record" / "record.json").read_text())["failure"]
    both = cli("diff", tmp_path / "record", tmp_path / "record")
    assert (both.status, cause in both.out) == (3, True)


def test_a_hang_times_out(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = cli("record", "-o", "record", "--timeout", "5", "--", sys.executable, "-c", HANG)
    assert (found.status, "timed out after 5 s" in found.out) == (3, True)
    assert_no_stray_process(tmp_path)


@pytest.mark.parametrize(
    ("how", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
@pytest.mark.parametrize("command", ["record", "check"])
def test_an_interrupt_ends_every_process(own_project, how, status, command):
    hang = json.dumps([sys.executable, "hang.py"])
    folder = own_project(
        f"flows.a.command = {hang}\nflows.b.command = ['true']\n"
        "cases.c = { reference = 'a', candidate = 'b' }"
    )
    (folder / "hang.py").write_text(HANG)
    words = ["record", "-o", "record", "--", sys.executable, "hang.py"] if command == "record" else ["check"]
    run = subprocess.Popen(
        [sys.executable, "-m", "harness", *words],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job starts with SIGINT ignored, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for((folder / "pids").exists)
    run.send_signal(how)
    assert "Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode == status
    assert_no_stray_process(folder)
    assert not (folder / "record").exists()
    assert not (folder / ".qnn-parity").exists()


def test_other_cases_finish_when_one_crashes(cli, own_project):
    crash = json.dumps([sys.executable, "-c", "import ctypes; ctypes.string_at(0)"])
    own_project(
        f"flows.crash.command = {crash}\n"
        "cases.sound.module = { model = 'convnet' }\n"
        "cases.broken = { module.model = 'convnet', candidate = 'crash' }\n"
    )
    found = cli("check", "--json")
    assert (found.status, found.json["verdict"]) == (3, "unproven")
    assert {each["case"]: each["verdict"] for each in found.json["cases"]} == {
        "sound": "identical",
        "broken": "unproven",
    }


def test_a_full_disk_is_unproven_and_writes_nothing(cli, exported, tmp_path):
    exported("convnet")
    limited = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN)\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)); import harness.__main__"
    )
    done = subprocess.run(
        [sys.executable, "-c", limited, "export", "convnet", "-o", tmp_path / "out"],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)
    assert list(tmp_path.iterdir()) == []


def test_a_corrupted_record_in_the_cache_gives_no_wrong_verdict(cli, own_project, parity_engine):
    from harness.formats.cases import project
    from harness.verify import case_check, sides

    own = project.find(own_project("cases.mine.module = { model = 'mlp', soc = 'SM8550' }"))
    file = sides.export(parity_engine, own, own.case("mine"), "new", "binary").record.files["model"]
    file.write_bytes(file.read_bytes()[:-64] + b"\xaa" * 64)
    assert case_check.check(parity_engine, own, own.case("mine"), layer="binary").verdict == "identical"


@pytest.mark.parametrize("words", [("export", "convnet"), ("record",)])
def test_an_output_folder_is_never_overwritten(cli, tmp_path, words):
    (tmp_path / "model.pte").write_text("mine")
    cli(*words, "-o", tmp_path, *(["--", "true"] if words == ("record",) else [])).assert_refused(
        "already holds"
    )
    assert (tmp_path / "model.pte").read_text() == "mine"


def test_a_command_that_does_not_exist_is_bad_input(cli, tmp_path):
    cli("record", "-o", tmp_path / "out", "--", "no-such-program").assert_refused("no-such-program")
    assert list(tmp_path.iterdir()) == []


def test_doctor(cli, tmp_path, monkeypatch):
    found = cli("doctor", "--json")
    assert (found.status, found.json["found"]["HTP backend"]) == (0, "starts")
    monkeypatch.setenv("QNN_SDK_ROOT", str(tmp_path))
    found = cli("doctor")
    assert (found.status, "libQnnHtp.so does not exist" in found.out) == (2, True)
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    assert "need Linux x86_64" in cli("doctor").out
