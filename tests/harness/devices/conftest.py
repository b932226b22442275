"""Stand-in devices: folders, behind a script named adb. No real adb is ever started.

Their runners are stand-ins too, or else ExecuTorch's own, from the folder that QNN_PARITY_RUNNERS names.
"""

import json
import os
import runpy
import shutil
import sys
import threading
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest

from harness.engine import toolchain
from harness.engine.devices.leasing import Devices
from harness.engine.engine import Engine
from harness.engine.pool import Pool
from harness.formats import tensors
from harness.formats.errors import UnprovenError, UsageError
from harness.verify import runs

STAND_IN = Path(__file__).parent / "stand_in"
RUNNERS = (
    "examples/qualcomm/executor_runner/qnn_executor_runner",
    "examples/qualcomm/oss_scripts/llama/qnn_llama_runner",
)
LIBRARIES = (
    "build/backends/qualcomm/libqnn_executorch_backend.so",
    *(f"sdk/lib/aarch64-android/libQnn{name}.so" for name in ("System", "Htp", "HtpPrepare", "HtpV75Stub")),
    "sdk/lib/hexagon-v75/unsigned/libQnnHtpV75Skel.so",
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def python_script(name):
    return f"#!{sys.executable} -IS\n{(STAND_IN / name).read_text()}"


@dataclass(frozen=True)
class Phone:
    folder: Path
    host: Path
    """Holds `build` and `sdk`."""

    @property
    def serial(self):
        return self.folder.name

    @property
    def options(self):
        return "--device", self.serial, "--build-folder", self.host / "build", "--sdk", self.host / "sdk"

    @property
    def devices(self):
        return Devices((self.serial,), self.host / "build", self.host / "sdk")

    def calls(self, word=""):
        return [
            line for line in map(json.loads, (self.folder / "calls").read_text().splitlines()) if word in line
        ]

    @property
    def run_folders(self):
        return list(self.folder.glob("tmp/qnn-parity/run-*"))

    @property
    def stored(self):
        return list(self.folder.glob("tmp/qnn-parity/files/*"))


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """The folder of all stand-in devices. The emulator behind them starts when a runner first needs it."""
    root = tmp_path_factory.mktemp("bench")
    write(root / "bin/adb", python_script("adb.py"))
    (root / "spool").mkdir()
    environment = toolchain.environment()
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(STAND_IN), environment.get("PYTHONPATH")]))
    Emulate = runpy.run_path(str(STAND_IN / "request.py"), run_name="request")["Emulate"]
    pool, closing = Pool(environment, size=1, timeout=600), threading.Event()

    def serve():
        while not closing.wait(0.02):
            for file in root.glob("spool/*.request"):
                request, ending = json.loads(file.read_text()), ""
                try:
                    pool.run(Emulate(**request), file.with_suffix(".log"))
                except (UnprovenError, UsageError) as error:
                    ending = str(error)
                file.write_text(ending)
                file.rename(file.with_suffix(".ending"))

    server = threading.Thread(target=serve)
    server.start()
    yield root
    closing.set()
    pool.close()
    server.join()


@pytest.fixture
def runners():
    """The folder of the real runners, or None for the stand-ins."""


@pytest.fixture
def real_runners():
    if not (folder := os.environ.get("QNN_PARITY_RUNNERS")):
        pytest.skip("QNN_PARITY_RUNNERS does not name a folder of ExecuTorch's runners, built for x86-64")
    missing = [Path(each).name for each in RUNNERS if not Path(folder, Path(each).name).is_file()]
    assert not missing, f"QNN_PARITY_RUNNERS names {folder}, which lacks {' and '.join(missing)}"
    return Path(folder).absolute()


@pytest.fixture
def phone(bench, tmp_path, monkeypatch, runners):
    """Makes devices, which claim all that a Snapdragon phone would. Settings are those of stand_in/."""
    monkeypatch.setenv("PATH", f"{bench / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("STAND_IN_DEVICES", str(bench / "devices"))
    host = tmp_path / "it's a $(folder)"
    for runner in RUNNERS:
        write(host / "build" / runner, python_script("runner.py"))
    for library in LIBRARIES:
        write(host / library, library)
    if runners:
        real = {f"build/{each}": runners for each in RUNNERS}
        for name in ("System", "Htp"):
            real[f"sdk/lib/aarch64-android/libQnn{name}.so"] = toolchain.find_sdk().libraries
        for path, folder in real.items():
            (host / path).unlink()
            (host / path).symlink_to(folder / Path(path).name)
    made = []

    def make(soc="SM8650", maker="QTI", machine="aarch64", virtual="", **settings):
        folder = bench / "devices" / uuid.uuid4().hex[:8]
        properties = {
            "ro.soc.model": soc,
            "ro.soc.manufacturer": maker,
            "ro.product.cpu.abi": "arm64-v8a",
            "ro.kernel.qemu": virtual,
        }
        for name, value in properties.items():
            write(folder / "properties" / name, f"{value}\n")
        write(folder / "bin/getprop", '#!/bin/sh\ncat "$STAND_IN_DEVICE/properties/$1"\n')
        write(folder / "bin/uname", f"#!/bin/sh\necho {machine}\n")
        write(folder / "settings.json", json.dumps(settings))
        write(folder / "calls", "")
        (folder / "tmp").mkdir()
        made.append(folder)
        return Phone(folder, host)

    yield make
    # QNN's real libraries take over 100 MB on each device.
    for folder in made:
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def both(parity_engine, exported):
    """A case's outputs from the emulator, and from a device."""

    def run(case, device):
        files = exported(case).files
        expected = tensors.load(runs.outputs(parity_engine, files, None, case)[0])
        with Engine(device=device.devices) as engine:
            return expected, tensors.load(runs.outputs(engine, files, None, case)[0])

    return run


@pytest.fixture
def pte(exported):
    def only_file(case):
        [file] = exported(case).files.values()
        return file

    return only_file


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait
