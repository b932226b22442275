"""Stands in for adb. A device is a folder in $STAND_IN_DEVICES, and its shell is this machine's `sh`.

In a device's folder, `tmp` is /data/local/tmp, `bin` holds getprop and uname, `settings.json` says what is
wrong with it, and `calls` lists what it was asked.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

REMOTE = "/data/local/tmp"
_, flag, serial, verb, *words = sys.argv
assert flag == "-s", "every call must name its device"
device = Path(os.environ["STAND_IN_DEVICES"], serial)
if not device.is_dir():
    sys.exit(f"error: device '{serial}' not found")
settings = json.loads((device / "settings.json").read_text())
line = " ".join([verb, *words])
with (device / "calls").open("a") as calls:
    calls.write(json.dumps(line) + "\n")


def local(text):
    return text.replace(REMOTE, str(device / "tmp"))


def disconnects():
    """The first few calls that match are cut short."""
    pattern, times = settings.get("disconnects", ("", 0))
    earlier = map(json.loads, (device / "calls").read_text().splitlines())
    return re.match(pattern, line) and sum(bool(re.match(pattern, each)) for each in earlier) <= times


def copy(source, target):
    if not source.exists():
        sys.exit(f"adb: error: failed to stat '{source}': No such file or directory")
    target = target / source.name if target.is_dir() else target
    shutil.copytree(source, target, dirs_exist_ok=True) if source.is_dir() else shutil.copyfile(
        source, target
    )
    return target


def push(source, target):
    written = copy(Path(source), Path(local(target)))
    full, lost = settings.get("full"), disconnects()
    if (full or lost or settings.get("corrupts")) and written.is_file():
        os.truncate(written, written.stat().st_size // 2)
    if full:
        sys.exit(f"adb: error: failed to copy '{source}' to '{target}': remote No space left on device")
    if lost:
        sys.exit("adb: error: failed to read copy response: EOF")


def shell(command):
    variables = {"PATH": f"{device / 'bin'}:/usr/bin:/bin", "STAND_IN_DEVICE": str(device)}
    done = subprocess.run(["sh", "-c", local(command)], env=variables, cwd=device, capture_output=True)
    # The command has run, and its answer never arrives.
    if disconnects():
        sys.exit(255)
    sys.stdout.buffer.write(done.stdout)
    sys.stderr.buffer.write(done.stderr)
    sys.exit(done.returncode)


if settings.get("state") == "unauthorized":
    sys.exit("error: device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set")
if settings.get("state") == "offline":
    sys.exit("error: device offline")
if settings.get("state") == "hanging":
    time.sleep(600)
VERBS = {
    "get-state": lambda: print("device"),
    "wait-for-device": lambda: None,
    "push": push,
    "pull": lambda source, to: (
        sys.exit("error: closed") if disconnects() else copy(Path(local(source)), Path(to))
    ),
    "shell": shell,
}
VERBS[verb](*words)
