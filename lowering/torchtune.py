"""A placeholder for torchtune, whose release fails to import with this torchao.

ExecuTorch's registry imports every weight converter, and four of those import torchtune. None is called.
"""

import importlib.util
import sys
from importlib.machinery import ModuleSpec

_MODULES = ("torchtune", "torchtune.training", "torchtune.models", "torchtune.models.convert_weights")


def install_placeholder() -> tuple[str, ...]:
    """Returns the names that were added to `sys.modules`."""
    added = () if "torchtune" in sys.modules else _MODULES
    for name in added:
        sys.modules[name] = importlib.util.module_from_spec(ModuleSpec(name, None))
        vars(sys.modules[name]).update(get_mapped_key=_refuse, FullModelHFCheckpointer=_refuse)
    return added


def _refuse(*_: object, **__: object) -> None:
    raise ImportError("this weight converter needs torchtune; import torchtune before lowering")
