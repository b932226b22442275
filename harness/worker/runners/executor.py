"""Runs methods with qnn_executor_runner: one start of it for each batch."""

import hashlib
import math
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from harness.engine.devices import needs
from harness.engine.devices.adb import script
from harness.engine.devices.workspace import Workspace
from harness.formats.errors import UnprovenError
from harness.formats.pte.program import Program, Tensor
from harness.formats.tensors import Array

_NAME = Path(needs.EXECUTOR_RUNNER).name
_INPUTS, _OUTPUTS = "inputs", "outputs"


@dataclass(frozen=True)
class Executor:
    workspace: Workspace
    models: Mapping[Path, str]
    """Each file's name in the workspace."""
    scratch: Path

    def run(self, program: Program, method: str, batch: Sequence[Sequence[Array]]) -> list[list[Array]]:
        declared = program.methods[method]
        if not declared.inputs or not all(isinstance(each, Tensor) for each in declared.outputs):
            raise UnprovenError(f"{_NAME} cannot run {method}: it needs inputs, and outputs that are tensors")
        flags = [
            *("--model_path", self.models[program.path]),
            # ExecuTorch writes the constant methods, which `methods` leaves out, after all others.
            *("--method_index", str(list(program.methods).index(method))),
            *("--input_list_path", f"{_INPUTS}/list.txt"),
            *("--output_folder_path", _OUTPUTS),
            *needs.buffer_flags(program),
        ]
        adb, remote = self.workspace.adb, self.workspace.folder
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            folder = Path(name)
            _write_inputs(folder / _INPUTS, declared.inputs, batch)
            adb.shell(script(["rm", "-rf", f"{remote}/{_INPUTS}"]), "clearing inputs", brief=True)
            adb.push(folder / _INPUTS, remote)
            said = self.workspace.execute(_NAME, flags, _OUTPUTS, folder)
            names = [[f"output_{n}_{k}.raw" for k in range(len(declared.outputs))] for n in range(len(batch))]
            if problem := _shortfall(folder / _OUTPUTS, names, declared.outputs):
                raise adb.failure(f"ran {method} with {_NAME}, which exited 0 and {problem}", said)
            return [
                [
                    _read(folder / _OUTPUTS / file, kind)
                    for file, kind in zip(files, declared.outputs, strict=True)
                ]
                for files in names
            ]


def _read(file: Path, kind: Tensor) -> Array:
    stored = np.fromfile(file, kind.dtype).reshape([kind.shape[axis] for axis in kind.dim_order])
    return stored.transpose(np.argsort(kind.dim_order).tolist())


def _write_inputs(folder: Path, kinds: Sequence[Tensor], batch: Sequence[Sequence[Array]]) -> None:
    """One line for each call. Files are named for their content, so equal tensors are sent once."""

    def write(array: Array, kind: Tensor) -> str:
        # The runner copies a file into the tensor before it looks at its size, and never sees its type.
        if (given := Tensor(str(array.dtype), array.shape)) != kind:
            raise UnprovenError(f"an input is {given}, and the file takes {kind}")
        data = array.transpose(kind.dim_order or None).tobytes()
        name = f"{hashlib.sha256(data).hexdigest()[:32]}.raw"
        (folder / name).write_bytes(data)
        return f"{_INPUTS}/{name}"

    folder.mkdir()
    lines = (" ".join(write(*pair) for pair in zip(inputs, kinds, strict=True)) for inputs in batch)
    (folder / "list.txt").write_text("".join(f"{line}\n" for line in lines))


def _shortfall(folder: Path, names: list[list[str]], kinds: Sequence[Tensor]) -> str | None:
    """The runner checks none of its writes, and succeeds without any if it cannot open the list."""
    expected = {
        name: math.prod(kind.shape) * np.dtype(kind.dtype).itemsize
        for call in names
        for name, kind in zip(call, kinds, strict=True)
    }
    sizes = {file.name: file.stat().st_size for file in folder.glob("output_*.raw")}
    if sizes.keys() != expected.keys():
        others = len(sizes.keys() - expected.keys())
        wrote = f"wrote {len(sizes) - others} of {len(expected)} outputs"
        return f"{wrote}, and {others} that the method does not have" if others else wrote
    for name, size in expected.items():
        if sizes[name] != size:
            hint = " (is its disk full?)" if sizes[name] < size else ""
            return f"wrote {sizes[name]:,} bytes to {name} in place of {size:,}{hint}"
    return None
