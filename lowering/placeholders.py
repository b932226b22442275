"""Placeholders for packages that ExecuTorch's LLM example imports, and that an export never calls.

Four of the registry's weight converters import torchtune, whose release fails to import with this torchao.
The calibration loaders import lm-eval and datasets, which only the `eval` extra installs.
"""

import importlib.util
import sys
from importlib.machinery import ModuleSpec

_EXTRA = "install qnn-parity's `eval` extra"
# For each package: the remedy, and the names that the example imports from each of its modules.
_PACKAGES: dict[str, tuple[str, dict[str, tuple[str, ...]]]] = {
    "torchtune": (
        "import torchtune before lowering",
        {
            "": (),
            ".training": ("FullModelHFCheckpointer",),
            ".models": (),
            ".models.convert_weights": ("get_mapped_key",),
        },
    ),
    "datasets": (_EXTRA, {"": ("load_dataset",)}),
    "lm_eval": (
        _EXTRA,
        {"": (), ".evaluator": ("simple_evaluate",), ".models": (), ".models.huggingface": ("HFLM",)},
    ),
}


def install() -> tuple[str, ...]:
    """Returns the names that were added to `sys.modules`."""
    added = []
    for package, (remedy, modules) in _PACKAGES.items():
        if package in sys.modules or (package != "torchtune" and _is_installed(package)):
            continue
        for suffix, names in modules.items():
            module = sys.modules[package + suffix] = importlib.util.module_from_spec(
                ModuleSpec(package + suffix, None)
            )
            vars(module).update(dict.fromkeys(names, _refusing(f"this needs {package}; {remedy}")))
            added.append(package + suffix)
    return tuple(added)


def installed() -> list[str]:
    """The packages that are placeholders now."""
    return [name for name in _PACKAGES if name in sys.modules and not hasattr(sys.modules[name], "__file__")]


def _is_installed(package: str) -> bool:
    # A project's own folder of data, named `datasets`, is found as a package with no origin.
    spec = importlib.util.find_spec(package)
    return spec is not None and spec.origin is not None


def _refusing(message: str) -> type:
    """A class, since the example derives one of its own from lm-eval's."""

    class Refusing:
        def __init__(self, *_: object, **__: object) -> None:
            raise ImportError(message)

    return Refusing
