"""Runs jobs in child processes, where native code may crash, hang or print thousands of lines."""

import contextlib
import errno
import json
import os
import re
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

from pydantic import TypeAdapter

from harness import launcher
from harness.engine import toolchain
from harness.formats import errors
from harness.formats.errors import RefusedError, UnprovenError
from harness.formats.files import sha256
from harness.formats.installed import executorch_folder
from harness.formats.jobs import Job, R
from harness.formats.redaction import redact

_PRELOAD = ("harness.worker.warm_up",)
_TELLING = re.compile(r"\[ERROR\]|<E>|Fatal Python error|terminate called|^\w*(Error|Exception)\b|^E \d")
_HARMLESS = "GraphHtpSettings option"
_LOG = "log: "


class _Zygote:
    def __init__(self, environment: Mapping[str, str], preload: tuple[str, ...], log: Path) -> None:
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                # -P: a folder named harness or executorch in the user's directory must not be imported.
                [sys.executable, "-P", launcher.__file__, *preload],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                env=environment,
                start_new_session=True,
                bufsize=0,
            )

    def request(self, request: dict[str, str], timeout: float) -> int | None:
        """The job's exit code, or None if it ran out of time."""
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
        if not select.select([self.process.stdout], [], [], timeout)[0]:
            return None
        line = self.process.stdout.readline()
        return int(line) if line else self.process.wait()

    def kill(self) -> None:
        """It ends every process below it, and then itself."""
        self.process.terminate()

    def close(self) -> None:
        self.kill()
        self.process.communicate()


class Pool:
    """At most `size` jobs at once, from any number of threads."""

    def __init__(self, environment: Mapping[str, str], *, size: int, timeout: float) -> None:
        self._environment, self._timeout = environment, timeout
        self._slots = threading.Semaphore(size)
        self._holders: set[int] = set()
        self._lock = threading.Lock()
        self._idle: list[_Zygote] = []
        self._busy: set[_Zygote] = set()
        self._closed = False

    @contextlib.contextmanager
    def slot(self) -> Iterator[None]:
        """Wait for a turn. A thread that has one keeps it, for any number of jobs."""
        if threading.get_ident() in self._holders:
            yield
            return
        with self._slots:
            self._holders.add(threading.get_ident())
            try:
                yield
            finally:
                self._holders.remove(threading.get_ident())

    def run(self, job: Job[R], log: Path, imports: dict[str, str] | None = None) -> R:
        """The job's output goes to `log`. The source files that it imported are added to `imports`."""
        environment, preload = getattr(job, "environment", self._environment), job.needs_torch
        imports, reply = {} if imports is None else imports, log.with_suffix(".reply")
        request = {
            "kind": f"{type(job).__module__}:{type(job).__name__}",
            "entry": job.entry,
            "job": json.dumps(job.model_dump(), default=str),
            "log": str(log),
            "reply": str(reply),
            "executorch": str(executorch_folder()),
        }
        with self.slot():
            log.touch()
            zygote, code = self._take(log, preload), None
            try:
                code = zygote.request(request, self._timeout)
            finally:
                self._give_back(zygote, reusable=preload and code == 0)
        if code != 0 and self._closed:
            # We killed it, which says nothing about the flow and must not become a verdict.
            raise KeyboardInterrupt
        if code != 0 or not reply.exists():
            reply.unlink(missing_ok=True)
            # A crash may be the refusal that a case expects, and is then cached under every source file.
            modules = [Path(file) for file in toolchain.executorch_files() if file.endswith(".py")]
            imports |= {str(file): sha256(file) for file in (*toolchain.own_files(), *modules)} | imports
            kind = UnprovenError if code in (None, -signal.SIGKILL, errno.ENOSPC) else RefusedError
            raise kind(quote(self._ending(code), log, environment))
        answer = json.loads(reply.read_bytes())
        reply.unlink()
        imports |= answer["imports"] | imports
        if "error" not in answer:
            [kind] = type(job).__mro__[1].__pydantic_generic_metadata__["args"]  # type: ignore[attr-defined]
            result: R = TypeAdapter(kind).validate_python(answer["result"])
            return result
        messages = [redact(message, environment) for message in answer["messages"]]
        if own := getattr(errors, answer["error"], None):
            raise own(messages[0].partition(": ")[2])
        raise RefusedError(quote("\n".join(message[:500] for message in messages), log, environment))

    def _ending(self, code: int | None) -> str:
        if code is None:
            return f"timed out after {self._timeout:g} s; raise --timeout if it needs longer"
        return os.strerror(code) if code == errno.ENOSPC else describe_exit(code)

    def _take(self, log: Path, preload: bool) -> _Zygote:
        with self._lock:
            if self._closed:
                raise KeyboardInterrupt
            reuse = preload and self._idle
            zygote = (
                self._idle.pop() if reuse else _Zygote(self._environment, _PRELOAD if preload else (), log)
            )
            self._busy.add(zygote)
            return zygote

    def _give_back(self, zygote: _Zygote, *, reusable: bool) -> None:
        with self._lock:
            self._busy.remove(zygote)
            if reusable and not self._closed:
                self._idle.append(zygote)
                return
        zygote.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for zygote in self._busy:
                zygote.kill()
        self.close_idle()

    def close_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()


def describe_exit(code: int) -> str:
    if code == -signal.SIGKILL:
        return "was killed (SIGKILL), most likely for lack of memory; try --jobs 1"
    if code < 0:
        return f"crashed: {signal.strsignal(-code)} ({signal.Signals(-code).name})"
    return f"exited with status {code}"


def redact_log(log: Path, environment: Mapping[str, str]) -> str:
    """Logs are kept in the cache, which CI systems upload."""
    written = log.read_text(errors="replace")
    if (text := redact(written, environment)) != written:
        log.write_text(text)
    return text


def quote(ending: str, log: Path, environment: Mapping[str, str]) -> str:
    """`ending`, the lines of the log that explain it, and where the rest is."""
    lines = [line.strip()[:300] for line in redact_log(log, environment).splitlines() if line.strip()]
    telling = list(dict.fromkeys(line for line in lines if _TELLING.search(line) and _HARMLESS not in line))
    if len(telling) > 4:
        telling = telling[:2] + telling[-2:]
    shown = [line for line in telling or lines[-2:] if line not in ending]
    return "\n".join([ending, *shown, f"{_LOG}{log}"])


def says(failure: str, expected: str, environment: Mapping[str, str]) -> bool:
    """Whether a quoted failure has this text. The log's path, which holds the case's name, does not count."""
    cause = failure.rpartition(f"\n{_LOG}")[0] or failure
    return expected in cause or redact(expected, environment) in cause
