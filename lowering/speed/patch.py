"""Replacing an attribute for the length of a block."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

Patch = tuple[object, str, object]
"""A class or a module, the name of one of its attributes, and what stands in for that."""


@contextmanager
def applied(*patches: Patch) -> Iterator[None]:
    with ExitStack() as stack:
        for owner, name, value in patches:
            if name in vars(owner):
                stack.callback(setattr, owner, name, vars(owner)[name])
            else:
                getattr(owner, name)  # It must at least be inherited, or the patch would go unused.
                stack.callback(delattr, owner, name)
            setattr(owner, name, value)
        yield
