"""Turns a failure of QNN's compiler into a CompilerError that names the operator.

QNN gives its reason only on standard error, and ExecuTorch then fails an assertion.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from lowering.errors import CompilerError

_FAILED = re.compile(
    r"Failed to generate Qnn context binary|Failed to (compile|get) |Fail(ed)? to (init|load) "
)
_NO_KERNEL = re.compile(r"Missing out variants: \{(.+?)\}")
_ERROR = re.compile(r"^\[ERROR\] \[Qnn ExecuTorch\]:\s*(?:<E>\s*)?(.+)$", re.MULTILINE)
_HARMLESS = "GraphHtpSettings option"
_MOST_NODES = 8


@contextmanager
def explained() -> Iterator[None]:
    with tempfile.TemporaryFile() as log:
        try:
            with _copying_stderr(log):
                yield
        except (AssertionError, RuntimeError) as error:
            log.seek(0)
            if reason := describe(str(error), log.read().decode(errors="replace")):
                raise CompilerError(reason) from error
            raise


def describe(raised: str, log: str) -> str | None:
    """None if the exception is not the compiler's."""
    if missing := _NO_KERNEL.search(raised):
        return f"QNN refuses {missing[1]}, and the CPU has no kernel for it. Use another precision or SoC."
    if not _FAILED.search(raised):
        return None
    errors = [line.strip() for line in _ERROR.findall(log) if _HARMLESS not in line]
    text = "\n".join(errors)
    nodes = list(dict.fromkeys(re.findall(r'"([\w.@]+)" generated', text) or re.findall(r"\baten_\w+", text)))
    listed = ", ".join(nodes[:_MOST_NODES]) + (" and more" if len(nodes) > _MOST_NODES else "")
    kernel = re.search(r"\bq::[\w.*]*\w", text)
    culprit = (
        f"{kernel[0]}, which it made from {listed}" if kernel and nodes else kernel[0] if kernel else listed
    )
    said = re.sub(r"^\S+:\d+::?(ERROR:)?", "", errors[0]).strip() if errors else raised.strip().rstrip(".")
    return (
        f"QNN's compiler failed{f' on {culprit}' if culprit else ''}: {said[:200]}. "
        "Try another precision, SoC or version of QNN."
    )


@contextmanager
def _copying_stderr(log: IO[bytes]) -> Iterator[None]:
    """A process copies, since the compiler holds the GIL and its last lines must survive a crash."""
    sys.stderr.flush()
    original = os.dup(2)
    tee = subprocess.Popen(
        ["tee", "-i", f"/dev/fd/{log.fileno()}"],
        stdin=subprocess.PIPE,
        stdout=original,
        pass_fds=[log.fileno()],
    )
    assert tee.stdin
    try:
        os.dup2(tee.stdin.fileno(), 2)
        yield
    finally:
        sys.stderr.flush()
        os.dup2(original, 2)
        os.close(original)
        tee.stdin.close()
        # A process that another thread started meanwhile may still hold the pipe.
        with suppress(subprocess.TimeoutExpired):
            tee.wait(5)
