"""Caches for look-ups that torch and ExecuTorch repeat: graph signatures, composite operators, fake modes."""

from collections.abc import Callable
from importlib import import_module

import torch
from executorch.backends.qualcomm.builders import node_visitor, node_visitor_manager
from executorch.backends.qualcomm.builders import utils as builder_utils
from executorch.backends.qualcomm.partition import qnn_partitioner
from executorch.exir.backend import backend_api
from executorch.exir.passes.constant_prop_pass import is_constant_buffer
from torch._export import utils as export_utils
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, InputSpec
from torch.fx import Node

from lowering.speed.patch import Patch


class _Inputs:
    """Finds a placeholder's InputSpec. Torch rebuilds a dict of the whole signature for each look-up."""

    def __init__(self) -> None:
        self._positions: dict[str, int] = {}

    def spec(self, program: ExportedProgram, node: Node) -> InputSpec | None:
        if node.op != "placeholder":
            return None
        specs, name = program.graph_signature.input_specs, node.name
        # Passes edit signatures in place, so a remembered position is only a hint.
        position = self._positions.get(name, len(specs))
        if position >= len(specs) or specs[position].arg.name != name:
            positions = self._positions = {spec.arg.name: index for index, spec in enumerate(specs)}
            position = positions.get(name, len(specs))
        return specs[position] if position < len(specs) else None

    def _is_mutated(self, program: ExportedProgram, node: Node) -> bool | None:
        """None for anything but a buffer."""
        spec = self.spec(program, node)
        if spec is None or spec.kind != InputKind.BUFFER:
            return None
        return spec.target in program.graph_signature.buffers_to_mutate.values()

    # ExecuTorch looks a buffer up by its node's target in these two, and by its name everywhere else.
    def is_mutated_buffer(self, node: Node, program: ExportedProgram) -> bool:
        if node.op == "placeholder" and node.target != node.name:
            return bool(builder_utils.is_mutable_buffer_input(node, program))
        return self._is_mutated(program, node) is True

    def is_constant_buffer(self, program: ExportedProgram, node: Node) -> bool:
        if node.op == "placeholder" and node.target != node.name:
            return bool(is_constant_buffer(program, node))
        return self._is_mutated(program, node) is False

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


def _loading_composites_once() -> Callable[[], None]:
    """Torch reloads every composite operator for each namespace that it lists. Reload only on a change."""
    load = export_utils._materialize_cpp_cia_ops
    loaded: list[str] = []

    def load_if_changed() -> None:
        registered = torch._C._dispatch_get_registrations_for_dispatch_key("CompositeImplicitAutograd")
        if registered != loaded:
            load()
            loaded[:] = registered

    return load_if_changed


def _among_distinct(detect: Callable[..., object]) -> Callable[..., object]:
    """After every pass, each node's value is asked for its fake mode. Many nodes share a value."""

    def detect_fake_mode(inputs: object = None) -> object:
        return detect(
            list({id(value): value for value in inputs}.values()) if type(inputs) is list else inputs
        )

    return detect_fake_mode


def patches() -> list[Patch]:
    inputs = _Inputs()
    constant_folding = import_module("executorch.exir.passes.constant_prop_pass")
    lookups = {
        "is_param": inputs.tester(InputKind.PARAMETER),
        "is_lifted_tensor_constant": inputs.tester(InputKind.CONSTANT_TENSOR),
        "get_param": inputs.getter(InputKind.PARAMETER),
        "get_buffer": inputs.getter(InputKind.BUFFER),
        "get_lifted_tensor_constant": inputs.getter(InputKind.CONSTANT_TENSOR),
    }
    return [
        *[(user, name, lookups[name]) for user in (builder_utils, constant_folding) for name in lookups],
        *[(user, "is_buffer", inputs.tester(InputKind.BUFFER)) for user in (builder_utils, backend_api)],
        *[
            (user, "is_mutable_buffer_input", inputs.is_mutated_buffer)
            for user in (node_visitor, node_visitor_manager, qnn_partitioner)
        ],
        (constant_folding, "is_constant_buffer", inputs.is_constant_buffer),
        (export_utils, "_materialize_cpp_cia_ops", _loading_composites_once()),
        (torch._guards, "detect_fake_mode", _among_distinct(torch._guards.detect_fake_mode)),
    ]
