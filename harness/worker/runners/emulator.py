"""Qualcomm's x86 HTP emulator, through ExecuTorch's Python runtime."""

from collections.abc import Sequence
from pathlib import Path

import torch
from executorch.backends.qualcomm.serialization.qc_schema import QcomChipset
from executorch.backends.qualcomm.utils import check_qnn_version, qnn_manager_lifecycle, utils
from executorch.runtime import Program as LoadedProgram
from executorch.runtime import Runtime

from harness.formats.defaults import DIRTY
from harness.formats.errors import CannotRunError
from harness.formats.jobs import Generate, Generated, RunFiles, StartBackend
from harness.formats.pte import program
from harness.formats.pte.emulation import emulator_refusal
from harness.formats.pte.program import Program
from harness.formats.tensors import Array
from harness.worker.runners import native
from harness.worker.runners.decoder import Decoder
from harness.worker.runners.probe import run_files
from harness.worker.runners.text import complete


class Emulator:
    def __init__(self, fill: int = DIRTY) -> None:
        self._loaded: dict[Path, LoadedProgram] = {}
        native.fill_heap(fill)

    def run(self, program: Program, method: str, batch: Sequence[Sequence[Array]]) -> list[list[Array]]:
        loaded, kinds = self._load(program).load_method(method), program.methods[method].inputs
        calls = (
            [native.laid_out(x, kind.dim_order) for x, kind in zip(each, kinds, strict=True)]
            for each in batch
        )
        return [
            [torch.as_tensor([] if x is None else x).numpy() for x in loaded.execute(inputs)]
            for inputs in calls
        ]

    def _load(self, program: Program) -> LoadedProgram:
        if program.path not in self._loaded:
            if reason := emulator_refusal(program):
                raise CannotRunError(reason)
            runtime = Runtime.get()
            operators = [name for method in program.methods.values() for name in method.cpu_operators]
            native.load_kernels(operators)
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


def outputs(job: RunFiles) -> None:
    run_files(Emulator(job.fill), job)


def generate(job: Generate) -> Generated:
    decoder = Decoder(Emulator(), program.read(job.file))
    return complete(job, lambda prompt: Generated(tokens=decoder.generate(prompt, job.steps)))


def start(job: StartBackend) -> str:
    if not job.query_only:
        options = utils.generate_htp_compiler_spec(use_fp16=False)
        specs = utils.generate_qnn_executorch_compiler_spec(QcomChipset.SM8650, options)
        with qnn_manager_lifecycle.QnnManagerContext({"forward": specs}):
            pass
    return str(check_qnn_version.get_sdk_build_id())
