"""Replacing functions for the length of a block, in the threads that are inside such a block."""

import inspect
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import wraps

Function = Callable[..., object]
Swap = tuple[object, str, Function]
"""A class or a module, the name of one of its functions, and the replacement."""


class _ThreadState(threading.local):
    on = False


class Patches:
    """The first thread to enter installs the patches, and the last to leave removes them.

    Meanwhile every other thread's calls go to the originals.
    """

    def __init__(
        self,
        make: Callable[[], Iterable[Swap]],
        setup: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._make, self._setup = make, setup
        self._lock = threading.Lock()
        self._blocks = 0
        self._undo = ExitStack()
        self._thread = _ThreadState()

    @contextmanager
    def applied(self) -> Iterator[None]:
        with self._lock:
            if not self._blocks:
                self._install()
            self._blocks += 1
        try:
            with self._switched(on=True):
                yield
        finally:
            with self._lock:
                self._blocks -= 1
                if not self._blocks:
                    self._undo.close()

    def suspended(self) -> AbstractContextManager[None]:
        """Send this thread's calls to the originals."""
        return self._switched(on=False)

    @contextmanager
    def _switched(self, *, on: bool) -> Iterator[None]:
        before, self._thread.on = self._thread.on, on
        try:
            yield
        finally:
            self._thread.on = before

    def _install(self) -> None:
        with ExitStack() as undo:
            undo.enter_context(self._setup())
            for owner, name, replacement in self._make():
                either = self._either(replacement, getattr(owner, name))
                is_unbound = isinstance(inspect.getattr_static(owner, name), staticmethod | classmethod)
                if (own := vars(owner).get(name)) is None:
                    undo.callback(delattr, owner, name)  # It is inherited.
                else:
                    undo.callback(setattr, owner, name, own)
                setattr(owner, name, staticmethod(either) if is_unbound else either)
            self._undo = undo.pop_all()

    def _either(self, replacement: Function, original: Function) -> Function:
        thread = self._thread

        @wraps(original)
        def either(*args: object, **kwargs: object) -> object:
            return (replacement if thread.on else original)(*args, **kwargs)

        return either
