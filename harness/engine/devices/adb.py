"""Talks to one device through the `adb` command. No call waits, or is repeated, without a limit."""

import contextlib
import re
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Mapping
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
# For what adb itself says. A command on the device may print the same words about something else.
_LINK_REMEDIES = {
    r"device (still )?(unauthorized|authorizing)": "accept the USB debugging prompt on its screen",
    r"device offline": "plug it in again, or run `adb reconnect offline`",
    r"device \S+ not found": "`adb devices` lists the serials",
}
_REMEDIES = {
    r"No space left": "free some space under /data/local/tmp",
    r"Missing operator": "link that operator's kernel into the runner",
    r"CANNOT LINK EXECUTABLE": "check that the runner and its libraries come from one Android build",
}
# ExecuTorch's errors and aborts, QNN's, the linker's, gflags' and the C++ library's.
_TELLING = re.compile(r"\b[EF] [\d:.]+ |\[ERROR\]|<E>|CANNOT LINK|^ERROR: |terminat(e called|ing)")
# A missing operator comes with a line for each kernel that the runner does have.
_LISTING = re.compile(r"operator_registry\.cpp")
_QUOTED = 6
_SIGNALS = {"134": " (aborted)", "137": " (killed, for lack of memory or time)", "139": " (crashed)"}


def find() -> str:
    if (found := shutil.which("adb")) is None:
        raise UsageError("adb is not on PATH; install Android's platform tools")
    return str(Path(found).absolute())


def script(*commands: Iterable[object]) -> str:
    """Commands for the device's shell, with every word quoted. The first to fail ends them."""
    return " && ".join(shlex.join(map(str, words)) for words in commands)


def _cause(said: str) -> list[str]:
    """The first errors, which name the cause, and the last, which name the effect. Else the last lines."""
    lines = [line.strip()[:300] for line in said.splitlines() if line.strip()]
    errors = [line for line in lines if _TELLING.search(line) and not _LISTING.search(line)]
    distinct = list({re.sub(r"[\d:.]{8,} ", "", line): None for line in errors}) or lines[-4:]
    return distinct if len(distinct) <= _QUOTED else [*distinct[: _QUOTED - 2], "...", *distinct[-2:]]


@dataclass(frozen=True)
class Adb:
    """A call is made again after a disconnect, so each must be safe to repeat."""

    program: str
    serial: str
    timeout: float

    def require_online(self) -> None:
        status, said = self._once(["get-state"], brief=True)
        if status or said.split()[-1:] != ["device"]:
            raise self._refusal("is not ready", said)

    def shell(self, command: str, doing: str, *, brief: bool = False) -> str:
        """What `command`, which `script` has quoted, printed."""
        status, output = self.attempt(command, brief=brief)
        self.require_success(status, doing, output)
        return output

    def attempt(self, command: str, *, brief: bool = False) -> tuple[str, str]:
        """Its exit status, and what it printed."""
        _, said = self._call(["shell", f"({command}) 2>&1; echo {_ENDING}$?"], brief=brief)
        output, _, ending = said.rpartition(_ENDING)
        return ending.partition("\n")[0].strip(), output

    def require_success(self, status: str, doing: str, output: str) -> None:
        if status != "0":
            raise self.failure(f"failed at {doing}, with status {status}{_SIGNALS.get(status, '')}", output)

    def push(self, local: Path, remote: str) -> None:
        status, said = self._call(["push", str(local.absolute()), remote])
        if status:
            raise self._refusal(f"did not take {local.name}", said)

    def pull(self, remote: str, local: Path) -> None:
        status, said = self._call(["pull", remote, str(local.absolute())])
        if status:
            raise self._refusal(f"did not give {remote}", said)

    def failure(self, problem: str, said: str = "", remedies: Mapping[str, str] = _REMEDIES) -> UnprovenError:
        """`said` is what a command on the device printed."""
        remedy = next((f"; {advice}" for sign, advice in remedies.items() if re.search(sign, said)), "")
        quoted = f": {' | '.join(lines)}" if (lines := _cause(said)) else ""
        return UnprovenError(f"{self.serial} {problem}{quoted}{remedy}")

    def _refusal(self, problem: str, said: str) -> UnprovenError:
        return self.failure(problem, said, _LINK_REMEDIES | _REMEDIES)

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
        raise self._refusal(f"was disconnected in each of {ATTEMPTS} attempts at `adb {words[0]}`", said)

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
