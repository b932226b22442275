"""The devices that a run may use, and how processes take turns on them."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from harness.engine.devices import adb, needs
from harness.engine.devices.adb import Adb
from harness.engine.devices.identity import Identity, identify
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.files import digest

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Devices:
    serials: tuple[str, ...]
    build_folder: Path
    """ExecuTorch, built for Android with the QNN backend."""
    sdk: Path | None = None
    """A full QNN SDK. Default: QNN_SDK_ROOT."""

    def __post_init__(self) -> None:
        if isinstance(self.serials, str) or not self.serials:
            raise UsageError("name the devices by a list of one or more serials; `adb devices` shows them")
        for serial in self.serials:
            if not re.fullmatch(r"[^\s-].*", serial) or not serial.isprintable():
                raise UsageError(f"{serial!r} is not a device's serial; `adb devices` lists them")

    @classmethod
    def from_options(
        cls, serials: Iterable[str] | None, build_folder: Path | None, sdk: Path | None = None
    ) -> Self | None:
        """None without a serial. What any file needs is checked now, and not after a long export."""
        if not (named := tuple(serial.strip() for each in serials or () for serial in each.split(","))):
            if build_folder or sdk:
                raise UsageError("--build-folder and --sdk are for a device; add --device SERIAL")
            return None
        if build_folder is None:
            raise UsageError("--device needs --build-folder, a build of ExecuTorch for Android")
        devices = cls(named, build_folder.absolute(), sdk and sdk.absolute())
        adb.find()
        devices.files([needs.BACKEND], [needs.SYSTEM])
        return devices

    def files(self, built: Iterable[str], libraries: Iterable[str]) -> dict[str, Path]:
        """Files of the build folder and of the SDK, by name. All that are missing are reported at once."""
        if not (sdk := self.sdk or os.environ.get("QNN_SDK_ROOT")):
            raise UsageError("a device needs a full QNN SDK; give --sdk, or set QNN_SDK_ROOT")
        places = (
            (self.build_folder, list(built), "give an Android build of ExecuTorch as --build-folder"),
            (Path(sdk), list(libraries), "give a full QNN SDK as --sdk"),
        )
        problems = [
            f"{root} lacks {', '.join(missing)}; {remedy}"
            for root, paths, remedy in places
            if (missing := [path for path in paths if not (root / path).is_file()])
        ]
        if problems:
            raise UsageError(". ".join(problems))
        return {Path(path).name: root / path for root, paths, _ in places for path in paths}


def lock(serial: str) -> FileLock:
    """Kept outside the cache, since runs with different caches still share the devices."""
    folder = Path(tempfile.gettempdir(), f"qnn-parity-devices-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    return FileLock(folder / digest(serial))


@contextmanager
def lease(
    devices: Devices, soc: str | None, timeout: float, interrupted: threading.Event
) -> Iterator[tuple[Adb, Identity]]:
    """The first free device that is ready and has this SoC, for the caller alone."""
    program, deadline = adb.find(), time.monotonic() + timeout
    left, refusals = list(dict.fromkeys(devices.serials)), []
    while True:
        for serial in tuple(left):
            try:
                held = lock(serial).acquire(timeout=0)
            except Timeout:
                continue
            with held:
                link = Adb(program, serial, timeout)
                try:
                    identity = _fitting(link, [soc] if soc else [])
                except UnprovenError as error:
                    left.remove(serial)
                    refusals.append(str(error))
                    continue
                yield link, identity
                return
        if left and time.monotonic() > deadline:
            refusals += [f"{serial} was in use by another run for {timeout:g} s" for serial in left]
            left.clear()
        if not left:
            raise UnprovenError("\n".join(refusals))
        if interrupted.wait(_POLL_SECONDS):
            raise UnprovenError("interrupted")


def choose_soc(devices: Devices, socs: Sequence[str | None], timeout: float) -> str | None:
    """Of a file's SoCs, that of the first device listed, free or not, so that both sides get the same."""
    if len(socs) == 1:
        return socs[0]
    named, refusals = list(filter(None, socs)), []
    for serial in dict.fromkeys(devices.serials):
        try:
            return next(filter(_fitting(Adb(adb.find(), serial, timeout), named).has, named))
        except UnprovenError as error:
            refusals.append(str(error))
    raise UnprovenError("\n".join(refusals))


def _fitting(link: Adb, socs: Sequence[str]) -> Identity:
    identity, wanted = identify(link), " or ".join(socs)
    if socs and not identity.soc:
        raise link.failure(f"does not name its SoC in ro.soc.model, so it is not known to be an {wanted}")
    if socs and not any(map(identity.has, socs)):
        raise link.failure(
            f"has the SoC {identity.soc}, and the file is compiled for {wanted}; export for it"
        )
    return identity
