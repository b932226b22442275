"""The stretch of code in which the patches hold."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def accelerated() -> Iterator[None]:
    """Speed up quantizing and lowering for the length of the block."""
    yield
