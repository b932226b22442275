"""Locks, the pool, the folder on the device, and what counts as a device."""

import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from harness.compare.findings import Findings
from harness.compare.judge import judge
from harness.engine.devices import adb, leasing, needs, workspace
from harness.engine.devices.identity import identify
from harness.engine.devices.leasing import Devices
from harness.formats.errors import UnprovenError
from harness.formats.pte import program
from harness.formats.verdict import Place

HOLD = "import sys; from harness.engine.devices.leasing import lock\n"
HOLD += "with lock(sys.argv[1]): print(flush=True); input()"
AARCH64, X86 = (b"\x7fELF\x02\x01".ljust(18, b"\0") + machine for machine in (b"\xb7\0", b"\x3e\0"))


def lease(*phones, timeout=20):
    serials = [",".join(each.serial for each in phones)]
    devices = Devices.from_options(serials, phones[0].host / "build", phones[0].host / "sdk")
    return leasing.lease(devices, "SM8650", timeout, threading.Event())


def link(device):
    return adb.Adb(adb.find(), device.serial, 20)


def test_a_pool_passes_over_devices_that_are_taken_or_unfit(phone):
    first, second = phone(), phone(soc="SM8650-AB")
    with lease(first), lease(phone(state="offline"), first, phone(soc="SM86500"), second) as (_, found):
        assert found.serial == second.serial


def test_another_process_holds_a_device_until_it_dies(phone):
    device, pipe = phone(), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLD, device.serial], stdin=pipe, stdout=pipe) as holder:
        holder.stdout.readline()
        with pytest.raises(UnprovenError, match="in use by another run"), lease(device, timeout=0.2):
            pass
        assert not device.calls()
        threading.Timer(0.2, holder.kill).start()
        with lease(device) as (_, found):
            assert found.serial == device.serial


def test_a_file_is_pushed_again_only_if_the_device_has_other_bytes(phone, tmp_path):
    device, file = phone(), tmp_path / "file"
    file.write_text("content")

    def pushes():
        with workspace.opened(link(device), {"name": file}):
            assert (device.run_folders[0] / "name").read_text() == file.read_text()
        return len(device.calls("push "))

    assert [pushes(), pushes()] == [1, 1]
    device.stored[0].write_text("damaged")
    assert pushes() == 2
    file.write_text("changed")
    assert pushes() == 3


def test_a_run_removes_its_own_folder_and_no_other(phone, tmp_path):
    device, file = phone(), tmp_path / "file"
    file.write_text("content")
    with workspace.opened(link(device), {"name": file}):
        [outer] = device.run_folders
        with workspace.opened(link(device), {"name": file}):
            assert len(device.run_folders) == 2
        assert device.run_folders == [outer]
        assert (outer / "name").read_text() == "content"
    assert not device.run_folders


def test_libraries_and_runners_are_plain_files_and_models_are_links(phone, tmp_path):
    device, file = phone(), tmp_path / "file"
    file.write_text("content")
    with workspace.opened(link(device), dict.fromkeys(["libQnnHtp.so", "runner", "model0.pte"], file)):
        placed = list(device.run_folders[0].iterdir())
        assert [each.name for each in placed if each.is_symlink()] == ["model0.pte"]
        assert [os.access(each, os.X_OK) for each in placed] == [True] * 3


def test_words_reach_the_device_as_they_are(phone):
    words = ["two words", "it's", "$(echo x)", "a;b", "*", '"', "\\"]
    assert link(phone()).shell(adb.script(["printf", r"%s\n", *words]), "printing").splitlines() == words


@pytest.mark.parametrize("call", ["push", "shell .*mkdir", "shell .* mv ", "shell .*cp -f"])
def test_furnishing_survives_a_disconnect_at_any_step(phone, tmp_path, call):
    device, file = phone(disconnects=[call, adb.ATTEMPTS - 1]), tmp_path / "file"
    file.write_text("content")
    with workspace.opened(link(device), {"name": file}):
        assert (device.run_folders[0] / "name").read_text() == "content"
    assert len(device.calls("wait-for-device")) == adb.ATTEMPTS - 1


@pytest.mark.parametrize(
    ("runner", "claims", "kind"),
    [
        (AARCH64, {}, "device"),
        (X86, {}, "stand-in"),
        (b"#!/bin/sh\n", {}, "stand-in"),
        (AARCH64, {"maker": "Mediatek"}, "stand-in"),
        (AARCH64, {"machine": "x86_64"}, "stand-in"),
        (AARCH64, {"virtual": "1"}, "stand-in"),
    ],
    ids=["phone", "x86-runner", "script", "other-maker", "x86-kernel", "virtual"],
)
def test_what_counts_as_a_device(phone, tmp_path, runner, claims, kind):
    device = phone(**claims)
    (tmp_path / "runner").write_bytes(runner)
    assert identify(link(device)).place(tmp_path / "runner") == (kind, f"{device.serial}, SM8650")


def test_one_side_on_a_stand_in_is_no_device_evidence():
    found = judge(Findings(places={Place("device", "1, SM8650"), Place("stand-in", "2, SM8650")}))
    assert (found.hardware, found.ran_on) == ("stand-in", "stand-in 2, SM8650 and device 1, SM8650")


def test_shared_buffers_are_used_where_the_spec_asks_for_them(pte):
    plain = program.read(pte("convnet"))
    method = plain.methods["forward"]
    delegates = tuple(replace(each, spec=each.spec | {"shared_buffer": True}) for each in method.delegates)
    shared = replace(plain, methods={"forward": replace(method, delegates=delegates)})
    assert [needs.buffer_flags(each) for each in (plain, shared)] == [[], ["--shared_buffer"]]
