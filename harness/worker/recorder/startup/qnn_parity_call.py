"""Calls a function flow: `module:name` or `file.py:name`. The script imports nothing of the harness."""

import importlib
import importlib.util
import operator
import os
import sys
from pathlib import Path
from types import ModuleType


def _load(file: Path) -> ModuleType:
    """This very file, even where another module has its name. Within a package it may import relatively."""
    packages: list[str] = []
    root = file.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        packages.insert(0, root.name)
        root = root.parent
    sys.path[:0] = dict.fromkeys([str(file.parent), str(root)])
    spec = importlib.util.spec_from_file_location(".".join([*packages, file.stem]), file)
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)
    spec.loader.exec_module(module)
    return module


def main() -> None:
    where, _, name = sys.argv.pop().rpartition(":")
    sys.path.insert(0, str(Path.cwd()))
    module = _load(Path(where).absolute()) if where.endswith(".py") else importlib.import_module(where)
    # The gate hides a reference flow that is another function of this module.
    vars(module).pop(os.environ.get("QNN_PARITY_HIDDEN_FUNCTION", ""), None)
    vars(sys.modules["__main__"])["qnn_parity_entry"] = module.__file__
    operator.attrgetter(name)(module)()


if __name__ == "__main__":
    main()
