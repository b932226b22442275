"""What a node is, where it comes from in the user's model, and which tensor it stands for."""

import re
from pathlib import PurePath

import torch
from torch.export import ExportedProgram
from torch.fx import Node

_FRAME = re.compile(r'File "([^"]+)", line (\d+)')


def operator_of(node: Node) -> str:
    return getattr(node.target, "__name__", str(node.target)) if node.op == "call_function" else node.op


def place(node: Node) -> dict[str, str]:
    """Its `module` and `source`, where they are known."""
    found = {}
    if stack := node.meta.get("nn_module_stack"):
        found["module"] = list(stack.values())[-1][0]
    frames = _FRAME.findall(node.meta.get("stack_trace") or "")
    if own := [frame for frame in frames if "/torch/" not in frame[0]]:
        found["source"] = f"{PurePath(own[-1][0]).name}:{own[-1][1]}"
    return found


def stored(program: ExportedProgram) -> dict[str, tuple[str, torch.Tensor]]:
    """For each placeholder that is a weight, its key in the program's state, and its value."""
    state = {**program.constants, **program.state_dict}
    return {
        spec.arg.name: (spec.target, value)
        for spec in program.graph_signature.input_specs
        if spec.target and isinstance(value := state.get(spec.target), torch.Tensor)
    }
