"""Ends every process that this one started, also those in a process group or a session of their own."""

import contextlib
import ctypes
import os

_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """A process whose parent ends now becomes this one's child, where `end_descendants` finds it."""
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_descendants() -> None:
    import psutil

    spared: set[psutil.Process] = set()
    # A process may start another between being listed and being killed.
    while found := set(psutil.Process().children(recursive=True)) - spared:
        for process in found:
            try:
                process.kill()
            except psutil.AccessDenied:
                spared.add(process)
            except psutil.NoSuchProcess:
                continue
        for process in found - spared:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(process.pid, 0)
