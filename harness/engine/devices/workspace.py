"""One run's private folder on a device.

Runners, libraries and models are kept under their digests in a store that outlives the run, so that they
cross the cable once. Nothing but the run's folder is ever removed. It links to models, and has plain copies
of the rest, as ExecuTorch's scripts do: no loader is promised to take a link to a file of another name.
"""

import contextlib
import math
import shlex
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from harness.engine.devices.adb import Adb, script
from harness.formats.errors import UnprovenError
from harness.formats.files import sha256

ROOT = "/data/local/tmp/qnn-parity"
STORE = f"{ROOT}/files"
_PID = "runner.pid"


@dataclass(frozen=True)
class Workspace:
    adb: Adb
    folder: str

    def execute(self, runner: str, flags: list[str], outputs: str, into: Path) -> str:
        """Run, pull the new folder `outputs` to within `into`, and return what the runner printed."""
        # The device enforces the timeout too, in case adb has lost the connection by then.
        limit = ["timeout", "-s", "KILL", math.ceil(self.adb.timeout) + 1]
        command = script(
            ["cd", self.folder],
            ["rm", "-rf", outputs],
            ["mkdir", outputs],
            ["export", "LD_LIBRARY_PATH=.", "ADSP_LIBRARY_PATH=."],
            [*limit, "sh", "-c", f'echo $$ > {_PID} && exec "$@"', "sh", f"./{runner}", *flags],
        )
        status, said = self.adb.attempt(f"{_stop(self.folder)}; {command}")
        # This runs in a job, whose output is its log.
        print(f"$ {shlex.join([runner, *flags])}\n{said}", flush=True)
        self.adb.require_success(status, f"running {runner}", said)
        self.adb.pull(f"{self.folder}/{outputs}", into)
        return said


@contextlib.contextmanager
def opened(adb: Adb, files: Mapping[str, Path]) -> Iterator[Workspace]:
    """A new folder that holds `files` under the names given."""
    folder = f"{ROOT}/run-{uuid.uuid4().hex}"
    try:
        adb.shell(script(["mkdir", "-p", STORE, folder]), "making a folder", brief=True)
        _furnish(adb, folder, files)
        yield Workspace(adb, folder)
    finally:
        # Whatever made the device unreachable is the error to report, and results already pulled stand.
        with contextlib.suppress(UnprovenError):
            adb.shell(f"{_stop(folder)}; {script(['rm', '-rf', folder])}", "cleaning up", brief=True)


def _stop(folder: str) -> str:
    """Ends a runner that a disconnect or an interrupt left behind, unless its id has passed to another."""
    here = shlex.quote(folder)
    return f'pid=$(cat {here}/{_PID} 2>/dev/null) && test "/proc/$pid/cwd" -ef {here} && kill -9 "$pid"'


def _furnish(adb: Adb, folder: str, files: Mapping[str, Path]) -> None:
    digests = {name: sha256(file) for name, file in files.items()}
    sources = {digest: files[name] for name, digest in digests.items()}
    missing = _not_in_store(adb, set(sources))
    for digest in missing:
        # A push that is cut short leaves its remains in the run's folder, and never in the store.
        arriving = f"{folder}/{digest}"
        adb.push(sources[digest], arriving)
        moving = script(["chmod", "755", arriving], ["mv", "-f", arriving, STORE])
        adb.shell(f"{script(['test', '!', '-e', arriving])} || {{ {moving}; }}", "storing a file", brief=True)
    if missing and (damaged := _not_in_store(adb, set(missing))):
        raise adb.failure(f"holds other bytes than were pushed for {sources[damaged[0]].name}")
    placing = (
        [*(("ln", "-sf") if name.endswith(".pte") else ("cp", "-f")), f"{STORE}/{digest}", f"{folder}/{name}"]
        for name, digest in digests.items()
    )
    adb.shell(script(*placing), "placing files")


def _not_in_store(adb: Adb, digests: set[str]) -> list[str]:
    said = adb.shell(f"{script(['cd', STORE], ['sha256sum', *sorted(digests)])}; true", "checking files")
    lines = [line.split() for line in said.splitlines()]
    return sorted(digest for digest in digests if [digest, digest] not in lines)
