"""What a device is, and whether what it gives counts as a device's evidence."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness.engine.devices.adb import Adb, script
from harness.formats.verdict import Place

_PROPERTIES = ("ro.soc.model", "ro.soc.manufacturer", "ro.product.cpu.abi", "ro.kernel.qemu")
# 64 bits and little-endian; and, at byte 18, the machine.
_ELF, _AARCH64 = b"\x7fELF\x02\x01", b"\xb7\x00"


@dataclass(frozen=True)
class Identity:
    serial: str
    soc: str
    snapdragon: bool
    """It says that it is an ARM Android device with a Qualcomm SoC, and not a virtual one."""

    def has(self, soc: str) -> bool:
        """Variants of one chip add a suffix to its name, as in SM8650-AB."""
        return re.match(rf"{re.escape(soc)}(?!\d)", self.soc, re.IGNORECASE) is not None

    def place(self, runner: Path) -> Place:
        """A stand-in can fake its properties, so the runner must also be an ARM executable."""
        with runner.open("rb") as file:
            header = file.read(20)
        real = self.snapdragon and header.startswith(_ELF) and header[18:] == _AARCH64
        return Place("device" if real else "stand-in", f"{self.serial}, {self.soc or 'unknown SoC'}")


def identify(adb: Adb) -> Identity:
    adb.require_online()
    questions = script(*(["getprop", name] for name in _PROPERTIES), ["uname", "-m"])
    said = adb.shell(questions, "reading its properties", brief=True)
    answers = [line.strip()[:80] for line in said.splitlines()]
    if len(answers) <= len(_PROPERTIES):
        raise adb.failure("does not answer as Android does", said)
    soc, maker, abi, virtual, machine = answers[-len(_PROPERTIES) - 1 :]
    arm = abi == "arm64-v8a" and machine == "aarch64" and virtual != "1"
    return Identity(adb.serial, soc, arm and maker.lower().startswith(("qti", "qualcomm")))
