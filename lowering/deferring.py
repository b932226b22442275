"""Puts off imports that torch and ExecuTorch make at once, of code that most exports never call."""

import operator
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

Load = Callable[[str], ModuleType]


class _DeferredClass:
    """Stands for a class, whose module is imported when it is first used."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self._find = find

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._find()(*args, **kwargs)

    def __getattr__(self, name: str) -> object:
        # An abstract class asks this of each of its attributes.
        if name == "__isabstractmethod__":
            raise AttributeError(name)
        return getattr(self._find(), name)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (self._find(),)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._find())

    def __subclasscheck__(self, kind: type) -> bool:
        return issubclass(kind, self._find())

    def __reduce__(self) -> tuple[object, ...]:
        return operator.getitem, ([self._find()], 0)


def _stand_in(name: str, find: Callable[[], Any]) -> object:
    return _DeferredClass(find) if name[0].isupper() else lambda *args, **kwargs: find()(*args, **kwargs)


@contextmanager
def deferred(names: Mapping[str, str], load: Load = import_module) -> Iterator[None]:
    """In this block, `from module import name` imports nothing for the `names` listed under each module."""
    stand_ins = {module: ModuleType(module) for module in names if module not in sys.modules}

    def withdraw(module: str) -> None:
        if sys.modules.get(module) is stand_ins[module]:
            del sys.modules[module]

    def member(module: str, name: str) -> object:
        # Python probes a module for special names, which is no use of it.
        if name.startswith("__"):
            raise AttributeError(name)
        withdraw(module)
        return getattr(load(module), name)

    for module, stand_in in stand_ins.items():
        vars(stand_in).update(
            {name: _stand_in(name, partial(member, module, name)) for name in names[module].split()},
            __getattr__=partial(member, module),
        )
    sys.modules.update(stand_ins)
    try:
        yield
    finally:
        for module in stand_ins:
            withdraw(module)


def import_exir() -> None:
    """ExecuTorch's core, without most of Inductor: only an operator that mutates its operands needs that."""
    if "executorch.exir" not in sys.modules:
        with deferred({"torch._inductor.fx_passes.post_grad": "decompose_auto_functionalized"}):
            import_module("executorch.exir")
