"""Qualcomm's x86 HTP emulator, through ExecuTorch's Python runtime. Only for child processes."""

import importlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from executorch.runtime import Runtime

from harness.errors import CannotRunError
from harness.pte.program import Program
from harness.records.outputs import Array
from harness.runners.runner import emulator_refusal

# Kernels that the runtime has only once these are imported, by their namespace.
_KERNELS = {
    "llama::": "executorch.extension.llm.custom_ops.custom_ops",
    "quantized_decomposed::": "executorch.kernels.quantized",
}


class Emulator:
    def __init__(self) -> None:
        self._loaded: dict[Path, Any] = {}

    def run(self, program: Program, method: str, batch: Sequence[Sequence[Array]]) -> list[list[Array]]:
        loaded = self._load(program).load_method(method)
        # A copy has the strides that the runtime expects, even along axes of length one.
        layouts = [
            torch.channels_last if kind.dim_order == (0, 2, 3, 1) else torch.contiguous_format
            for kind in program.methods[method].inputs
        ]
        calls = (
            [torch.tensor(x).clone(memory_format=layout) for x, layout in zip(each, layouts, strict=True)]
            for each in batch
        )
        return [[torch.as_tensor(output).numpy() for output in loaded.execute(inputs)] for inputs in calls]

    def _load(self, program: Program) -> Any:
        if program.path not in self._loaded:
            if reason := emulator_refusal(program):
                raise CannotRunError(reason)
            runtime = Runtime.get()
            operators = [name for method in program.methods.values() for name in method.cpu_operators]
            for namespace, module in _KERNELS.items():
                if any(name.startswith(namespace) for name in operators):
                    importlib.import_module(module)
            backends = {each.backend for method in program.methods.values() for each in method.delegates}
            known = {
                *runtime.operator_registry.operator_names,
                *runtime.backend_registry.registered_backend_names,
            }
            if missing := {name.rstrip(".") for name in (*operators, *backends)} - known:
                raise CannotRunError(
                    f"{program.path.name} needs {min(missing)}, which ExecuTorch's Python runtime lacks"
                )
            self._loaded[program.path] = runtime.load_program(program.path)
        return self._loaded[program.path]
