"""Talks to one device through the `adb` command. No call waits, or is repeated, without a limit."""

import contextlib
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from harness.formats.errors import UnprovenError, UsageError

ATTEMPTS = 3
# For calls that move no data and run no model.
_BRIEF_SECONDS = 30.0
# adb's own exit status does not tell a failed command from a lost connection, so commands end with this.
_ENDING = "qnn-parity-status="
_LOST = re.compile(
    r"device offline|device .*not found|no devices|error: closed|protocol fault|connection reset"
    r"|failed to read .*response|broken pipe",
    re.IGNORECASE,
)
_REMEDIES = {
    "unauthorized": "accept the USB debugging prompt on its screen",
    "offline": "plug it in again, or run `adb reconnect offline`",
    "not found": "`adb devices` lists the serials",
    "No space left": "free some space under /data/local/tmp",
}


def find() -> str:
    if (found := shutil.which("adb")) is None:
        raise UsageError("adb is not on PATH; install Android's platform tools")
    return str(Path(found).absolute())


def script(*commands: Iterable[object]) -> str:
    """Commands for the device's shell, with every word quoted. The first to fail ends them."""
    return " && ".join(shlex.join(map(str, words)) for words in commands)


@dataclass(frozen=True)
class Adb:
    """A call is made again after a disconnect, so each must be safe to repeat."""

    program: str
    serial: str
    timeout: float

    def require_online(self) -> None:
        status, said = self._once(["get-state"], brief=True)
        if status or said.split()[-1:] != ["device"]:
            raise self.failure("is not ready", said)

    def shell(self, command: str, doing: str, *, brief: bool = False) -> str:
        """What `command`, which `script` has quoted, printed."""
        _, said = self._call(["shell", f"({command}) 2>&1; echo {_ENDING}$?"], brief=brief)
        output, _, ending = said.rpartition(_ENDING)
        if (status := ending.partition("\n")[0].strip()) != "0":
            raise self.failure(f"failed at {doing}, with status {status}", output)
        return output

    def push(self, local: Path, remote: str) -> None:
        status, said = self._call(["push", str(local.absolute()), remote])
        if status:
            raise self.failure(f"did not take {local.name}", said)

    def pull(self, remote: str, local: Path) -> None:
        status, said = self._call(["pull", remote, str(local.absolute())])
        if status:
            raise self.failure(f"did not give {remote}", said)

    def failure(self, problem: str, said: str = "") -> UnprovenError:
        lines = [line.strip()[:300] for line in said.splitlines() if line.strip()]
        remedy = next((f"; {advice}" for sign, advice in _REMEDIES.items() if sign in said), "")
        quoted = f": {' | '.join(lines[-4:])}" if lines else ""
        return UnprovenError(f"{self.serial} {problem}{quoted}{remedy}")

    def _call(self, words: list[str], *, brief: bool = False) -> tuple[int, str]:
        for attempt in range(ATTEMPTS):
            if attempt:
                # If the device stays away, the next attempt says so.
                with contextlib.suppress(UnprovenError):
                    self._once(["wait-for-device"], brief=True)
            status, said = self._once(words, brief=brief)
            lost = _ENDING not in said if words[0] == "shell" else status and _LOST.search(said)
            if not lost:
                return status, said
        raise self.failure(f"was disconnected in each of {ATTEMPTS} attempts at `adb {words[0]}`", said)

    def _once(self, words: list[str], *, brief: bool) -> tuple[int, str]:
        seconds = min(self.timeout, _BRIEF_SECONDS) if brief else self.timeout
        try:
            done = subprocess.run(
                [self.program, "-s", self.serial, *words],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=seconds,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise self.failure(f"timed out after {seconds:g} s in `adb {words[0]}`") from None
        if done.returncode < 0:
            raise self.failure(f"was left when signal {-done.returncode} ended `adb {words[0]}`")
        return done.returncode, done.stdout.decode(errors="replace").replace("\r\n", "\n")
