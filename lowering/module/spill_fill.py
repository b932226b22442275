"""One spill-fill buffer for programs that an application loads together."""

from collections.abc import Sequence
from dataclasses import replace

from executorch.backends.qualcomm.serialization.qc_schema import QnnExecuTorchBackendType
from executorch.backends.qualcomm.serialization.qc_schema_serialize import (
    flatbuffer_to_option,
    option_to_flatbuffer,
)
from executorch.backends.qualcomm.utils import utils as qnn
from executorch.exir import ExecutorchProgramManager
from executorch.exir.lowered_backend_module import LoweredBackendModule

from lowering import process
from lowering.errors import LoweringError
from lowering.group import Lowered


def share_spill_fill(programs: Sequence[Lowered]) -> list[Lowered]:
    """Copies in which every HTP context asks for one shared buffer, of the largest size that any needs."""
    modules = [
        module
        for each in programs
        for method in each.program.methods
        for module in each.program.exported_program(method).graph_module.children()
        if isinstance(module, LoweredBackendModule) and module.backend_id == "QnnBackend"
    ]
    if not modules:
        raise LoweringError("The programs hold no QNN delegate, so they have no buffer to share.")
    before = [module.compile_specs[0] for module in modules]
    options = [flatbuffer_to_option(spec.value) for spec in before]
    for each in options:
        if each.online_prepare or each.backend_options.backend_type != QnnExecuTorchBackendType.kHtpBackend:
            raise LoweringError(
                "Spill-fill sizes need contexts that are compiled for the HTP. Pass only such."
            )
    with process.compiling():
        try:
            # Given a list, ExecuTorch returns the largest size and writes it to the last module alone.
            size = qnn.update_spill_fill_size(modules)
            for module, spec, each in zip(modules, before, options, strict=True):
                htp = each.backend_options.htp_options
                htp.use_multi_contexts, htp.max_sf_buf_size = True, size
                module.compile_specs[0] = replace(spec, value=option_to_flatbuffer(each))
            return [replace(each, program=_emitted_again(each)) for each in programs]
        finally:
            for module, spec in zip(modules, before, strict=True):
                module.compile_specs[0] = spec


def _emitted_again(lowered: Lowered) -> ExecutorchProgramManager:
    old = lowered.program
    methods = old._execution_programs
    return ExecutorchProgramManager(methods, old._config_methods, lowered.config, old._named_data)
