"""The cache, the child processes and the progress reports that one run of the harness shares."""

import copy
import functools
import os
import threading
import uuid
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, Self, TypeVar, cast

from harness import defaults
from harness.devices import Devices
from harness.files import digest
from harness.work import toolchain
from harness.work.cache import Cache, default_root, limit_bytes
from harness.work.pool import Pool

T = TypeVar("T")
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
        """This engine, but with nothing of earlier runs."""
        twin = self._twin()
        twin._salt, twin._remembered = f"-{uuid.uuid4().hex[:12]}", None
        try:
            yield twin
        finally:
            self.cache.discard(twin._salt)

    def remembering(self) -> Self:
        """This engine, for one question of the user's, during which their files are taken not to change."""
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
    def software(self) -> str:
        return toolchain.software(self.cache.root)

    def scratch(self) -> Path:
        """A new folder that lasts until this engine closes."""
        folder = self._scratch / uuid.uuid4().hex[:12]
        folder.mkdir(parents=True)
        return folder

    def name(self, kind: str, *depends_on: Any) -> str:
        return f"{kind}-{digest(self.software, toolchain.machine(), *depends_on)}{self._salt}"

    @contextmanager
    def working(self, label: str) -> Iterator[Path]:
        """Shows progress, and yields the log file for that piece of work."""
        with self.pool.slot(), self._progress(label):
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
