"""A piece as Python source, and the script that a bug report can carry."""

import dataclasses
import enum
import math
import operator
import os
import re
from collections.abc import Iterator
from pathlib import Path

import torch
from executorch.backends.qualcomm.serialization.qc_schema_serialize import flatbuffer_to_option
from executorch.backends.qualcomm.utils import utils
from torch.fx import Node
from torch.utils._pytree import tree_leaves

from ...formats import searches
from ...formats.defaults import DIRTY
from ...formats.redaction import redact
from ...formats.searches import Failure
from ..recorder.accuracy import dumping
from ..recorder.accuracy.graphs import is_call
from ..recorder.attach import executorch_version
from ..recorder.places import place
from .building import Settings
from .pieces import Piece

_ROUNDED = '''def rounded(x, *encoding):
    """Scale, zero point, least and largest integer, and type."""
    ops = torch.ops.quantized_decomposed
    return ops.dequantize_per_tensor.default(ops.quantize_per_tensor.default(x, *encoding), *encoding)


'''
_MODEL = """class Model(torch.nn.Module):
    def __init__(self, stored):
        super().__init__()
        for name, tensor in stored.items():
            self.register_buffer(name, tensor.clone())

    def forward(self, {inputs}):
{body}
"""
_SCRIPT = '''"""{summary}

Seen with ExecuTorch {version}. Set QNN_SDK_ROOT and LD_LIBRARY_PATH as for any export, and run this file.
"""

{imports}

{model}

saved = torch.load(Path(__file__).with_name("{tensors}"))
stored, calls = saved["stored"], saved["calls"]
{specs}

print("step: lowering", flush=True)
{lowering}
program = edge.to_executorch()
'''
_EXECUTING = """
print("step: executing", flush=True)
ctypes.CDLL(None).mallopt(-6, {fill})  # Fills new memory, so that what is never initialised shows.
method = Runtime.get().load_program(program.buffer).load_method("forward")
found = [[each.clone() for each in method.execute([x.clone() for x in call])] for call in calls]
"""
_COMPARING = """
print("step: comparing", flush=True)
model = Model(stored)
for call, outputs in zip(calls, found):
    expected = model(*call)
    for ours, theirs, atol in zip(outputs[-len(expected) :], expected, {tolerances}):
        rtol = 0.05 * theirs.is_floating_point()
        torch.testing.assert_close(ours, theirs, rtol=rtol, atol=atol, check_dtype=False)
"""


def _variable(node: Node) -> str:
    return re.sub(r"(?<=quantize)_per_tensor(_default)?", "", node.name)


def _literal(value: object) -> str:
    match value:
        case Node(op="get_attr"):
            return f"self.{value.target}"
        case Node():
            return _variable(value)
        case list() | tuple():
            return f"[{', '.join(map(_literal, value))}]"
        case float() if not math.isfinite(value):
            return f"float('{value}')"
        case torch.device():
            return f"torch.device('{value}')"
        case enum.Enum():
            return f"qc_schema.{type(value).__name__}.{value.name}"
    return repr(value)


def _is_pair(node: Node) -> bool:
    """A dequantize that undoes the quantize before it."""
    source = node.args[0] if str(node.target).endswith(".dequantize_per_tensor.default") else None
    return isinstance(source, Node) and is_call(source, "quantize") and source.args[1:] == node.args[1:]


def _statements(piece: Piece) -> Iterator[str]:
    for node in piece.graph.module.graph.nodes:
        if node.op == "output":
            yield f"return {_literal(tree_leaves(node.args))}"
        elif node.op != "call_function" or (node.users and all(map(_is_pair, node.users))):
            continue
        elif node.target is operator.getitem:
            yield f"{_variable(node)} = {_literal(node.args[0])}[{node.args[1]}]"
        elif _is_pair(node):
            yield f"{_variable(node)} = rounded({_literal(node.all_input_nodes[0].args)[1:-1]})"
        else:
            given = [*map(_literal, node.args), *(f"{key}={_literal(x)}" for key, x in node.kwargs.items())]
            source = "" if is_call(node, "dequantize") else place(node).get("source", "")
            comment = f"  # {source}" * (bool(source) and source.isprintable())
            yield f"{_variable(node)} = torch.ops.{node.target}({', '.join(given)}){comment}"


def model_source(piece: Piece) -> str:
    body = "\n".join(f"        {line}" for line in _statements(piece))
    model = _MODEL.format(inputs=", ".join(map(_variable, piece.inputs)), body=body)
    return _ROUNDED * ("rounded(" in body) + model


def module(piece: Piece) -> torch.nn.Module:
    """Made from its source, so that a trial lowers just what the repro will."""
    scope = {"torch": torch, "__name__": "__main__"}
    exec(compile(model_source(piece), searches.REPRO, "exec"), scope)
    made: torch.nn.Module = scope["Model"]({name: x.detach() for name, x in piece.stored.items()})  # type: ignore[operator]
    return made


def _changes(path: str, ours: object, usual: object) -> Iterator[str]:
    if dataclasses.is_dataclass(ours) and type(ours) is type(usual):
        for name in vars(ours):
            yield from _changes(f"{path}.{name}", getattr(ours, name), getattr(usual, name))
    elif ours != usual and isinstance(ours, int | float | str):
        yield f"{path} = {_literal(ours)}"


def _specs(settings: Settings) -> str:
    options = flatbuffer_to_option(dumping.runnable(settings.partitioner.compiler_specs_snapshot[0]).value)
    soc, half = options.soc_info.soc_model, bool(options.backend_options.htp_options.precision)
    [usual] = utils.generate_qnn_executorch_compiler_spec(soc, utils.generate_htp_compiler_spec(half))
    lines = [
        f"htp = utils.generate_htp_compiler_spec(use_fp16={half})",
        f"specs = utils.generate_qnn_executorch_compiler_spec({_literal(soc)}, htp)",
    ]
    if changes := list(_changes("options", options, flatbuffer_to_option(usual.value))):
        lines += ["options = utils.flatbuffer_to_option(specs[0].value)", *changes]
        lines += ["specs[0].value = utils.option_to_flatbuffer(options)"]
    return "\n".join(lines)


def _lowering(settings: Settings) -> str:
    given = {
        name: getattr(settings.partitioner, name) for name in ("skip_node_op_set", "skip_mutable_buffer")
    }
    given["convert_linear_to_conv2d"] = (settings.passes or {}).get("convert_linear_to_conv2d")
    more = "".join(f", {name}={value!r}" for name, value in given.items() if value)
    if settings.passes is not None:
        return f"edge = utils.to_edge_transform_and_lower_to_qnn(Model(stored), calls[0], specs{more})"
    return (
        "exported = torch.export.export(Model(stored), calls[0])\n"
        f"edge = utils.to_edge_transform_and_lower(exported, partitioner=[utils.QnnPartitioner(specs{more})])"
    )


def steps(piece: Piece) -> list[float]:
    """The scale of each output, or 0."""
    results = tree_leaves(piece.graph.module.graph.output_node().args)
    scales = (each.args[1] if is_call(each, "dequantize") else 0 for each in results)
    return [each if isinstance(each, float) else 0 for each in scales]


def _tolerances(piece: Piece) -> list[float]:
    found = []
    for values, step in zip(piece.graph.run(piece.calls)[-1], steps(piece), strict=True):
        sizes = torch.tensor(values).abs().nan_to_num(0, 0) if values.dtype.kind == "f" else torch.zeros(1)
        usual = float(sizes[sizes > 0].quantile(0.1)) if 0 < sizes.count_nonzero() < 1 << 24 else 0
        found.append(float(f"{max(1.5 * step, 0.05 * usual):.3g}"))
    return found


def write(piece: Piece, settings: Settings, failure: Failure, folder: Path) -> None:
    runs = failure.step in (searches.EXECUTING, searches.COMPARING)
    model = model_source(piece)
    imports = [
        *["import ctypes"] * runs,
        "from pathlib import Path\n",
        "import torch",
        *["import executorch.backends.qualcomm.quantizer.quantizer  # Defines the operators that round."]
        * ("quantize" in model),
        "from executorch.backends.qualcomm.serialization import qc_schema",
        "from executorch.backends.qualcomm.utils import utils",
        *["from executorch.kernels import quantized"] * (runs and "quantize" in model),
        *["from executorch.runtime import Runtime"] * runs,
    ]
    said = str(failure).partition(":")[0] if failure.step == searches.COMPARING else str(failure)
    said = redact(said, os.environ)
    text = _SCRIPT.format(
        summary=f"On QNN's HTP, {said}".encode("unicode_escape").decode().replace('"', "'"),
        version=executorch_version(),
        imports="\n".join(imports) + "\n",
        model=model,
        tensors=searches.TENSORS,
        specs=_specs(settings),
        lowering=_lowering(settings),
    )
    text += _EXECUTING.format(fill=DIRTY ^ 0xFF) * runs
    if failure.step == searches.COMPARING:
        text += _COMPARING.format(tolerances=_tolerances(piece))
    # A view would be saved with all of the tensor that it is part of.
    stored = {name: value.detach().clone() for name, value in piece.stored.items()}
    calls = [tuple(each.clone() for each in call) for call in piece.calls]
    torch.save({"stored": stored, "calls": calls}, folder / searches.TENSORS)
    (folder / searches.REPRO).write_text(text, encoding="utf-8")
