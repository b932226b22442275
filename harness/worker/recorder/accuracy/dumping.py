"""Lowers a graph once more, with `dump_intermediate_outputs`, and reads its tensors from the emulator."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from executorch import exir
from executorch.backends.qualcomm.builders.node_visitor import NodeVisitor
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.python.PyQnnManagerAdaptor import PyQnnTensorWrapper
from executorch.backends.qualcomm.serialization import qc_schema_serialize
from executorch.backends.qualcomm.utils import constants, utils
from executorch.exir.backend.compile_spec_schema import CompileSpec
from executorch.exir.backend.utils import DelegateMappingBuilder

from ....formats.metrics import Array
from ...runners import native
from .graphs import Inputs, array

_ORIGIN = "qnn_parity_origin"
# These change how a program is called and cut up, and nothing that an operator computes.
_PASSES_OFF = ("TagQuantIO", "SplitGraph")
_QNN_TYPES = {"UFIXED_POINT": "u", "UINT": "u", "SFIXED_POINT": "i", "INT": "i", "FLOAT": "f", "BOOL": "u"}


@dataclass(frozen=True)
class Dumped:
    """A tensor of a QNN graph."""

    name: str
    origin: str
    """The node of the user's graph that it came from."""
    type: str
    shape: tuple[int, ...]
    expected: tuple[int, ...]
    """The shape that its node has, in the layout that the passes gave it."""
    axis_order: tuple[int, ...]
    encodings: list[tuple[float, int]]

    def read(self, buffer: bytes, offset: int) -> Array:
        kind, _, bits = self.type.removeprefix("QNN_DATATYPE_").rpartition("_")
        dtype = f"{_QNN_TYPES[kind]}{max(int(bits) // 8, 1)}"
        values = np.frombuffer(buffer, dtype, math.prod(self.shape), offset).reshape(self.shape)
        if len(self.axis_order) == values.ndim:
            values = values.transpose(np.argsort(self.axis_order).tolist())
        for scale, shift in self.encodings:
            return (values.astype(np.float32) + shift) * np.float32(scale)
        return values


@dataclass(frozen=True)
class Build:
    file: Path
    operators: list[str]
    tensors: list[Dumped]

    def outputs(self, calls: Sequence[Inputs]) -> list[list[Array]]:
        return self._run(calls, 0)[1]

    def dump(self, calls: Sequence[Inputs]) -> tuple[list[Array], dict[str, list[Array]]]:
        """Of the last call: the outputs, and the real values of the tensors that each operator became."""
        from executorch.devtools.etdump.serialize import deserialize_from_etdump_flatcc

        room = len(calls) * (8 * sum(math.prod(each.shape) for each in self.tensors) + (16 << 20))
        loaded, outputs = self._run(calls, room)
        with TemporaryDirectory() as scratch:
            events, data = Path(scratch, "events"), Path(scratch, "data")
            loaded.write_etdump_result_to_file(str(events), str(data))
            dump, buffer = deserialize_from_etdump_flatcc(events.read_bytes()), data.read_bytes()
        # Names repeat from one delegate to the next.
        places: dict[tuple[str, tuple[int, ...]], list[int]] = {}
        for name, tensor in _dumped_tensors(dump.run_data[-1]):
            places.setdefault((name, tuple(tensor.sizes)), []).append(tensor.offset)
        found: dict[str, list[Array]] = {}
        for each in self.tensors:
            offsets = places.get((each.name, each.shape), []) if len(each.encodings) < 2 else []
            found.setdefault(each.origin, []).extend(each.read(buffer, offset) for offset in offsets)
        return outputs[-1], found

    def _run(self, calls: Sequence[Inputs], room: int) -> tuple[Any, list[list[Array]]]:
        from executorch.runtime import Runtime

        native.load_kernels(self.operators)
        native.fill_heap()
        loaded = Runtime.get().load_program(self.file, enable_etdump=room > 0, debug_buffer_size=room)
        method = loaded.load_method("forward")
        given = ([native.laid_out(x.numpy(), x.dim_order()) for x in call] for call in calls)
        outputs = [[array(each) for each in method.execute(inputs)] for inputs in given]
        native.reuse_heap()
        return loaded, outputs


def _dumped_tensors(run: Any) -> Iterator[tuple[str, Any]]:
    for event in (event.debug_event for event in run.events or ()):
        if event and event.delegate_debug_id_str and event.debug_entry.tensor:
            yield event.delegate_debug_id_str, event.debug_entry.tensor


def lower(
    module: torch.fx.GraphModule,
    inputs: object,
    partitioner: QnnPartitioner,
    passes: Mapping[str, Any] | None,
    file: Path,
) -> Build:
    """`passes` is None for a flow that does not run QNN's."""
    for node in module.graph.nodes:
        node.meta["custom"] = {**node.meta.get("custom", {}), _ORIGIN: node.name}
    tensors: dict[int, tuple[object, Dumped]] = {}
    define = NodeVisitor.define_tensor

    def noting(
        visitor: NodeVisitor, tensor_source_node: torch.fx.Node, *args: object, **kwargs: object
    ) -> object:
        wrapper = define(visitor, node := tensor_source_node, *args, **kwargs)
        origin = node.meta.get("custom", {}).get(_ORIGIN)
        if visitor.enable_tensor_dump and origin and node.op == "call_function":
            # Keeping the wrapper alive stops Python from reusing its id.
            tensors.setdefault(id(wrapper), (wrapper, _dumped(wrapper, node, origin)))
        return wrapper

    # Nothing here reads that map, and it refuses a graph in which two nodes share a tensor, as BERT's do.
    with (
        patch.object(NodeVisitor, "define_tensor", noting),
        patch.object(DelegateMappingBuilder, "insert_delegate_mapping_entry"),
    ):
        program = lowered(module, inputs, partitioner, passes, dump=True).to_executorch()
    file.write_bytes(program.buffer)
    operators = [each.name for each in program.executorch_program.execution_plan[0].operators]
    return Build(file, operators, [entry for _, entry in tensors.values()])


def lowered(
    module: torch.nn.Module,
    inputs: Any,
    partitioner: QnnPartitioner,
    passes: Mapping[str, Any] | None,
    *,
    dump: bool,
) -> exir.EdgeProgramManager:
    specs = [runnable(partitioner.compiler_specs_snapshot[0], dump=dump)]
    names = ("skip_node_id_set", "skip_node_op_set", "skip_mutable_buffer")
    skips = {name: getattr(partitioner, name) for name in names}
    if passes is None:
        program = torch.export.export(module, inputs)
        return exir.to_edge_transform_and_lower(program, partitioner=[QnnPartitioner(specs, **skips)])
    job = passes.get("passes_job") and {
        kind: entry | ({constants.QCOM_PASS_ACTIVATE_KEY: False} if _is_off(kind) else {})
        for kind, entry in passes["passes_job"].items()
    }
    settings = {**passes, **skips, "passes_job": job}
    return utils.to_edge_transform_and_lower_to_qnn(module, inputs, specs, **settings)


def _is_off(kind: object) -> bool:
    return getattr(getattr(kind, "func", kind), "__name__", "") in _PASSES_OFF


def runnable(spec: CompileSpec, *, dump: bool = False) -> CompileSpec:
    """The same spec, with whatever the emulator cannot load off."""
    options = qc_schema_serialize.flatbuffer_to_option(spec.value)
    options.dump_intermediate_outputs = dump
    options.shared_buffer = options.online_prepare = False
    # Of several SoCs, that leaves the first.
    options.target_options = None
    htp = options.backend_options.htp_options
    htp.use_weight_sharing = htp.use_multi_contexts = htp.use_slc_allocator = False
    return replace(spec, value=qc_schema_serialize.option_to_flatbuffer(options))


def _dumped(wrapper: object, node: torch.fx.Node, origin: str) -> Dumped:
    tensor = PyQnnTensorWrapper(wrapper)
    kind, order = tensor.GetDataType().name, tuple(node.meta.get(constants.QCOM_AXIS_ORDER, ()))
    shape = tuple(map(int, tensor.GetDims()))
    own = tuple(getattr(node.meta.get("val"), "shape", ()))
    return Dumped(
        name=tensor.GetName(),
        origin=origin,
        type=kind,
        shape=shape,
        expected=tuple(own[axis] for axis in order) if order and len(order) == len(own) else shape,
        axis_order=order,
        encodings=tensor.GetEncodings().data.tolist() if "FIXED_POINT" in kind else [],
    )
