"""Caches for look-ups that torch and ExecuTorch repeat: graph signatures and composite operators."""

import copy
from collections.abc import Callable
from functools import lru_cache

import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, InputSpec
from torch.fx import Node

from lowering.speed.patch import Function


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

    def tester(self, kind: InputKind) -> Callable[[ExportedProgram, Node], bool]:
        return lambda program, node: (spec := self.spec(program, node)) is not None and spec.kind == kind


def is_parameter(_original: Function) -> Function:
    return _Inputs().tester(InputKind.PARAMETER)


def is_buffer(_original: Function) -> Function:
    return _Inputs().tester(InputKind.BUFFER)


def is_constant(_original: Function) -> Function:
    return _Inputs().tester(InputKind.CONSTANT_TENSOR)


def is_mutated(original: Function) -> Function:
    inputs = _Inputs()

    def is_mutable_buffer_input(node: Node, edge_program: ExportedProgram) -> object:
        # ExecuTorch looks a buffer up by its node's target here, and by its name everywhere else.
        if node.op == "placeholder" and node.target != node.name:
            return original(node, edge_program)
        spec = inputs.spec(edge_program, node)
        if spec is None or spec.kind != InputKind.BUFFER:
            return None
        return spec.target in edge_program.graph_signature.buffers_to_mutate.values()

    return is_mutable_buffer_input


def per_set_of_composites(scan: Callable[[], object]) -> Callable[[], object]:
    """Each decomposition scans every operator, and reloads every composite one for each namespace."""
    scanned = lru_cache(maxsize=1)(lambda _registered: scan())

    def scan_if_changed() -> object:
        registered = torch._C._dispatch_get_registrations_for_dispatch_key("CompositeImplicitAutograd")
        return copy.copy(scanned(tuple(registered)))

    return scan_if_changed
