"""Puts a wrapper around a function of ExecuTorch or torchao."""

import functools
import inspect
import sys
from collections.abc import Callable
from typing import Any

Wrapper = Callable[..., Any]


def _around(owner: object, name: str) -> Callable[[Wrapper], None]:
    """Decorator: calls of `owner.name` go to the wrapper, with the original as its first argument."""

    def install(wrapper: Wrapper) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def replacement(*args: object, **kwargs: object) -> object:
            return wrapper(original, *args, **kwargs)

        setattr(owner, name, replacement)
        if inspect.ismodule(owner):
            for module in list(sys.modules.values()):
                if inspect.ismodule(module) and vars(module).get(name) is original:
                    setattr(module, name, replacement)

    return install
