"""Answers that torch and ExecuTorch work out afresh each time, from things that have not changed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import torch
from executorch.backends.qualcomm.builders import utils as builder_utils
from torch._export import utils as export_utils
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, InputSpec
from torch.fx import Node

from lowering.speed.patch import replaced


class _Inputs:
    """Finds a placeholder's entry in a signature, of which torch makes a new dict for every question."""

    def __init__(self) -> None:
        self._positions: dict[str, int] = {}

    def spec(self, program: ExportedProgram, node: Node) -> InputSpec | None:
        if node.op != "placeholder":
            return None
        specs, name = program.graph_signature.input_specs, node.name
        # Passes edit signatures in place, so a remembered position is only a hint.
        position = self._positions.get(name, len(specs))
        if position >= len(specs) or specs[position].arg.name != name:
            self._positions = {spec.arg.name: index for index, spec in enumerate(specs)}
            position = self._positions.get(name, len(specs))
        return specs[position] if position < len(specs) else None

    def tester(self, kind: InputKind) -> Callable[[ExportedProgram, Node], bool]:
        return lambda program, node: (spec := self.spec(program, node)) is not None and spec.kind == kind

    def getter(self, kind: InputKind) -> Callable[[ExportedProgram, Node], object]:
        def get(program: ExportedProgram, node: Node) -> object:
            spec = self.spec(program, node)
            if spec is None or spec.kind != kind or spec.target is None:
                return None
            is_saved = kind == InputKind.PARAMETER or (
                kind == InputKind.BUFFER and spec.persistent is not False
            )
            return (program.state_dict if is_saved else program.constants)[spec.target]

        return get


def _once_per_survey() -> Callable[[], None]:
    """Listing composite operators loads them all anew for each namespace, though once would do."""
    load = export_utils._materialize_cpp_cia_ops
    loaded: list[str] = []

    def load_if_changed() -> None:
        registered = torch._C._dispatch_get_registrations_for_dispatch_key("CompositeImplicitAutograd")
        if registered != loaded:
            load()
            loaded[:] = registered

    return load_if_changed


@contextmanager
def patches() -> Iterator[None]:
    inputs = _Inputs()
    kinds = {
        "param": InputKind.PARAMETER,
        "buffer": InputKind.BUFFER,
        "lifted_tensor_constant": InputKind.CONSTANT_TENSOR,
    }
    with ExitStack() as stack:
        for noun, kind in kinds.items():
            stack.enter_context(replaced(builder_utils, f"is_{noun}", inputs.tester(kind)))
            stack.enter_context(replaced(builder_utils, f"get_{noun}", inputs.getter(kind)))
        stack.enter_context(replaced(export_utils, "_materialize_cpp_cia_ops", _once_per_survey()))
        yield
