"""Each thing that can be wrong with a device ends in a message, and never in a pass."""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness.engine.devices import adb
from harness.formats.errors import UnprovenError


@pytest.fixture
def unproven(cli, pte):
    """Why a file could not be compared with itself."""

    def diff(device, *words):
        found = cli("diff", pte("convnet"), pte("convnet"), "--json", *device.options, *words)
        assert (found.status, found.json["verdict"], found.json["ran_on"]) == (3, "unproven", None)
        assert "outputs" not in found.json["layers"]
        assert not device.run_folders
        return "\n".join(found.json["failures"])

    return diff


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"state": "offline"}, ["offline", "adb reconnect"]),
        ({"state": "unauthorized"}, ["unauthorized", "USB debugging prompt"]),
        ({"soc": "SM8550"}, ["has the SoC SM8550", "compiled for SM8650"]),
        ({"soc": ""}, ["does not name its SoC"]),
    ],
    ids=["offline", "unauthorized", "wrong-soc", "unnamed-soc"],
)
def test_nothing_is_pushed_to_a_device_that_cannot_run_the_file(phone, unproven, settings, words):
    device = phone(**settings)
    failure = unproven(device)
    assert all(word in failure for word in [device.serial, *words]), failure
    assert not device.calls("push")


def test_an_unknown_serial(phone, unproven):
    device = phone()
    shutil.rmtree(device.folder)
    assert "`adb devices`" in unproven(device)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"full": True}, "free some space"),
        ({"disconnects": ["push", 99]}, "disconnected in each of 3 attempts"),
    ],
    ids=["full-disk", "always-disconnecting"],
)
def test_a_failed_push_leaves_no_part_of_a_file(phone, unproven, settings, words):
    device = phone(**settings)
    assert words in unproven(device)
    assert not device.stored
    assert len(device.calls("push ")) == 2 * (1 if "full" in settings else adb.ATTEMPTS)


def test_a_file_that_arrives_damaged_is_not_run(phone, unproven):
    device = phone(corrupts=True)
    assert "other bytes than were pushed" in unproven(device)
    assert not device.calls("--model_path")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("silent", "exited 0 and wrote 0 of 1 outputs"),
        ("short", "wrote 1 bytes to output_0_0.raw in place of"),
    ],
)
def test_a_runner_that_gives_no_whole_outputs(phone, unproven, fault, words):
    assert words in unproven(phone(runner=fault))


def test_a_failing_runner_is_quoted_as_text(cli, phone, pte):
    found = cli("diff", pte("convnet"), pte("convnet"), *phone(runner="failing").options)
    assert found.status == 3
    assert r"with status 1: \x1b[2JF executorch: Loading of method forward failed" in found.out


def test_a_runners_words_bring_no_advice_about_adb_and_its_log_is_kept(phone, unproven):
    failure = unproven(phone(runner="unlinked"))
    assert 'library "libc++_shared.so" not found' in failure and "adb devices" not in failure
    log = Path(failure.rpartition("log: ")[2]).read_text()
    assert "$ qnn_executor_runner --model_path" in log and "CANNOT LINK" in log


@pytest.mark.parametrize("words", ["device offline", "device unauthorized", "device 'x' not found"])
def test_a_command_that_speaks_as_adb_does_is_only_quoted(phone, words):
    link = adb.Adb(adb.find(), phone().serial, 20)
    with pytest.raises(UnprovenError, match=f"status 1: {words}$"):
        link.shell(adb.script(["echo", words], ["false"]), "a command")


def test_the_first_error_is_quoted_however_much_follows():
    errors = ["E 00:00:00.1 the cause", *(f"[ERROR] effect {n}" for n in range(50)), "F 00:00:00.2 the end"]
    said = "\n".join(["I 00:00:00.0 loading", *errors, *["[INFO] closing"] * 50])
    message = str(adb.Adb("adb", "1a", 1).failure("failed", said))
    assert "the cause" in message and "the end" in message and len(message) < 200


def test_a_silent_llama_runner(cli, phone, pte):
    found = cli("run", pte("micro-llama-kv"), "--tokens", "1,2", *phone(runner="silent").options)
    assert (found.status, found.out) == (3, "")
    assert "exited 0 and wrote 0 of 16 tokens" in found.err


def test_a_hanging_device(phone, unproven):
    assert "timed out after 0.5 s in `adb get-state`" in unproven(phone(state="hanging"), "--timeout", 0.5)


def test_a_hanging_runner_is_ended(cli, phone, pte, eventually):
    device = phone(runner="hanging")
    found = cli("run", pte("micro-llama-kv"), "--tokens", "1,2", "--timeout", 4, *device.options)
    assert found.status == 3
    assert "timed out after 4 s" in found.err
    assert not device.run_folders
    eventually(lambda: not any(map(running, device.folder.glob("*.pid"))))


def running(pid_file):
    try:
        return bool(Path("/proc", pid_file.stem, "cmdline").read_bytes())
    except OSError:
        return False


def test_an_interrupt_cleans_the_device(phone, pte, eventually):
    device = phone(runner="hanging")
    words = ["diff", pte("convnet"), pte("convnet"), *device.options]
    with subprocess.Popen([sys.executable, "-m", "harness", *words]) as process:
        eventually(lambda: any(device.folder.glob("*.pid")))
        process.send_signal(signal.SIGTERM)
        assert process.wait(10) == 130
    assert not device.run_folders
    eventually(lambda: not any(map(running, device.folder.glob("*.pid"))))
    assert len(device.calls("mkdir -p")) == 1, "the side that waited for the device must not start"


@pytest.mark.parametrize(
    "missing",
    [
        "build/examples/qualcomm/executor_runner/qnn_executor_runner",
        "build/backends/qualcomm/libqnn_executorch_backend.so",
        "sdk/lib/hexagon-v75/unsigned/libQnnHtpV75Skel.so",
    ],
)
def test_a_missing_file_is_named_before_the_device_is_touched(cli, phone, pte, missing):
    device = phone()
    (device.host / missing).unlink()
    cli("diff", pte("convnet"), pte("convnet"), *device.options).assert_refused(missing.partition("/")[2])
    assert not device.calls()


def test_options_that_cannot_work(cli, phone, monkeypatch, tmp_path):
    device = phone()
    cli("check", "--device", device.serial).assert_refused("--build-folder")
    cli("check", "--build-folder", tmp_path).assert_refused("--device")
    cli("check", *device.options, "--device", "a,,b").assert_refused("'' is not a device's serial")
    monkeypatch.delenv("QNN_SDK_ROOT", raising=False)
    cli("check", *device.options[:4]).assert_refused("QNN_SDK_ROOT")
    monkeypatch.setenv("PATH", str(tmp_path))
    cli("check", *device.options).assert_refused("adb is not on PATH")
