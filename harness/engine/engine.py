"""The cache, the child processes and the progress reports that one run of the harness shares."""

import copy
import functools
import os
import shutil
import threading
import uuid
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Self, TypeVar, cast

from harness.engine import toolchain
from harness.engine.cache import Cache, default_root, limit_bytes
from harness.engine.devices.leasing import Devices
from harness.engine.pool import Pool
from harness.formats import defaults
from harness.formats.errors import UnprovenError
from harness.formats.files import digest, sha256
from harness.formats.jobs import Job, R

T = TypeVar("T")
_IMPORTS: ContextVar[dict[str, str] | None] = ContextVar("imports", default=None)
"""The digest of each source file that has gone into the cache entry that this thread is building."""
Progress = Callable[[str], AbstractContextManager[object]]


class Engine:
    def __init__(
        self,
        *,
        use_cache: bool = True,
        jobs: int | None = None,
        timeout: float = defaults.TIMEOUT,
        progress: Progress = lambda _label: nullcontext(),
        device: Devices | None = None,
    ) -> None:
        self.device = device
        self.interrupted = threading.Event()
        self.jobs = jobs or min(len(os.sched_getaffinity(0)), 8)
        self.cache = Cache(default_root())
        self._limit, self.timeout, self._progress = limit_bytes(), timeout, progress
        # Without the cache, results go under names of this run's own, so equal bytes still run only once.
        self._salt = "" if use_cache else f"-{uuid.uuid4().hex[:12]}"
        self._remembered: dict[Hashable, object] | None = None

    def __enter__(self) -> Self:
        self._held = ExitStack()
        self._scratch = self._held.enter_context(self.cache.scratch())
        return self

    def __exit__(self, *_exception: object) -> None:
        if "pool" in vars(self):
            self.pool.close()
        self._held.close()
        if self._salt:
            self.cache.discard(self._salt)
        if self.cache.grew:
            self.cache.shrink(self._limit)

    @contextmanager
    def uncached(self) -> Iterator[Self]:
        """A copy of this engine that reads nothing from the cache."""
        twin = self._twin()
        twin._salt, twin._remembered = f"-{uuid.uuid4().hex[:12]}", None
        try:
            yield twin
        finally:
            self.cache.discard(twin._salt)

    def remembering(self) -> Self:
        """A copy of this engine in which `once` remembers results, for the length of one command."""
        twin = self._twin()
        twin._remembered = {} if self._remembered is None else self._remembered
        return twin

    def once(self, key: Hashable, work: Callable[[], T]) -> T:
        """For work that is never cached. The caller holds a lock that covers `key`."""
        if self._remembered is None:
            return work()
        if key not in self._remembered:
            self._remembered[key] = work()
        return cast(T, self._remembered[key])

    def _twin(self) -> Self:
        _ = self.pool
        return copy.copy(self)

    @functools.cached_property
    def pool(self) -> Pool:
        return Pool(toolchain.environment(), size=self.jobs, timeout=self.timeout)

    @functools.cached_property
    def software(self) -> toolchain.Software:
        return toolchain.software(self.cache.root)

    @functools.cached_property
    def machine(self) -> str:
        return toolchain.machine()

    def scratch(self) -> Path:
        """A new folder that lasts until this engine closes."""
        folder = self._scratch / uuid.uuid4().hex[:12]
        folder.mkdir(parents=True)
        return folder

    def run(self, job: Job[R], label: str = "") -> R:
        """A job without a label shows no progress."""
        with self.working(label) as log:
            return self.pool.run(job, log, _IMPORTS.get())

    def cached(self, kind: str, inputs: object, build: Callable[[Path], None]) -> Path:
        """The folder that `build` fills by running jobs.

        Its key holds `inputs`, the toolchain, and each source file that those jobs imported. That list is
        known only afterwards, so it is kept for the next lookup.
        """
        request = self._request(kind, inputs)
        with self.cache.lock(request):
            if found := self.find(kind, inputs):
                return found
            imports: dict[str, str] = {}
            outer, folder = _IMPORTS.set(imports), self.scratch()
            try:
                self.depends_on(build.__code__.co_filename)
                build(folder)
            finally:
                _IMPORTS.reset(outer)
            sources = toolchain.portable(imports)
            name = self._name(request, list(sources))
            if edited := [file for file in sources if toolchain.source_digest(file) != sources[file]]:
                self.pool.close_idle()
                raise UnprovenError(f"{edited[0]} was edited after it was imported; run it again")
            self.cache.note_imports(request, list(sources))
            self.depends_on(*map(toolchain.located, sources))
            return self.cache.entry(
                name, lambda into: shutil.copytree(folder, into, copy_function=os.rename, dirs_exist_ok=True)
            )

    def find(self, kind: str, inputs: object) -> Path | None:
        request = self._request(kind, inputs)
        for sources in self.cache.imports(request):
            if found := self.cache.find(self._name(request, sources)):
                self.depends_on(*map(toolchain.located, sources))
                return found
        return None

    def depends_on(self, *files: str) -> None:
        """Add source files to the key of the entry that this thread is building."""
        if (imports := _IMPORTS.get()) is not None:
            imports |= {file: sha256(Path(file)) for file in files if file not in imports}

    def _request(self, kind: str, inputs: object) -> str:
        return f"{kind}-{digest(self.software.shared, self.machine, inputs)}"

    def _name(self, request: str, sources: list[str]) -> str:
        contents = digest({name: toolchain.source_digest(name) for name in sources})
        return f"{request}-{contents[:16]}{self._salt}"

    @contextmanager
    def working(self, label: str) -> Iterator[Path]:
        """Shows progress, and yields the log file for that piece of work."""
        with self.pool.slot(), self._progress(label) if label else nullcontext():
            yield self.cache.new_log("-".join(filter(str.isalnum, label.replace("-", " ").split()))[:80])

    def each(self, work: Sequence[Callable[[], T]], *, at_once: int | None = None) -> list[T]:
        """Run independent work side by side. Ctrl-C ends its child processes before it is raised again."""
        pool = self.pool
        with ThreadPoolExecutor(at_once or len(work) or 1) as threads:
            try:
                return [future.result() for future in [threads.submit(piece) for piece in work]]
            except KeyboardInterrupt:
                self.interrupted.set()
                pool.close()
                raise
            finally:
                threads.shutdown(cancel_futures=True)
