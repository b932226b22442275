"""Lowers a graph once more, with `dump_intermediate_outputs`, and notes what each dumped tensor is."""

from dataclasses import replace
from typing import Any

import torch
from executorch.backends.qualcomm.builders.node_visitor import NodeVisitor
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
from executorch.backends.qualcomm.python.PyQnnManagerAdaptor import PyQnnTensorWrapper
from executorch.backends.qualcomm.serialization import qc_schema_serialize
from executorch.backends.qualcomm.utils import constants, utils
from executorch.exir.backend.compile_spec_schema import CompileSpec

_ORIGIN = "qnn_parity_origin"
# These change how a program is called and cut up, and nothing that an operator computes.
_PASSES_OFF = ("TagQuantIO", "SplitGraph")


def lower(
    module: torch.fx.GraphModule,
    inputs: tuple[torch.Tensor, ...],
    partitioner: QnnPartitioner,
    passes: dict[str, Any],
) -> tuple[bytes, list[dict[str, object]]]:
    """The program, and for each of its QNN tensors the node of `module` that it came from."""
    for node in module.graph.nodes:
        node.meta["custom"] = {**node.meta.get("custom", {}), _ORIGIN: node.name}
    tensors: dict[int, tuple[object, dict[str, object]]] = {}
    define = NodeVisitor.define_tensor

    def noting(
        visitor: NodeVisitor, tensor_source_node: torch.fx.Node, *args: object, **kwargs: object
    ) -> object:
        wrapper = define(visitor, node := tensor_source_node, *args, **kwargs)
        origin = node.meta.get("custom", {}).get(_ORIGIN)
        if visitor.enable_tensor_dump and origin and node.op == "call_function":
            # Keeping the wrapper alive stops Python from reusing its id.
            tensors.setdefault(id(wrapper), (wrapper, _tensor(wrapper, node, origin)))
        return wrapper

    job = passes.get("passes_job") and {
        kind: entry | ({constants.QCOM_PASS_ACTIVATE_KEY: False} if kind.__name__ in _PASSES_OFF else {})
        for kind, entry in passes["passes_job"].items()
    }
    NodeVisitor.define_tensor = noting
    try:
        edge = utils.to_edge_transform_and_lower_to_qnn(
            module,
            inputs,
            [_dumping(partitioner.compiler_specs_snapshot[0])],
            skip_node_id_set=partitioner.skip_node_id_set,
            skip_node_op_set=partitioner.skip_node_op_set,
            **passes | {"passes_job": job},
        )
    finally:
        NodeVisitor.define_tensor = define
    return edge.to_executorch().buffer, [entry for _, entry in tensors.values()]


def _dumping(spec: CompileSpec) -> CompileSpec:
    """The same spec, with the dump on and with whatever the emulator cannot load off."""
    options = qc_schema_serialize.flatbuffer_to_option(spec.value)
    options.dump_intermediate_outputs = True
    options.shared_buffer = options.online_prepare = False
    htp = options.backend_options.htp_options
    htp.use_weight_sharing = htp.use_multi_contexts = False
    return replace(spec, value=qc_schema_serialize.option_to_flatbuffer(options))


def _tensor(wrapper: object, node: torch.fx.Node, origin: str) -> dict[str, object]:
    tensor = PyQnnTensorWrapper(wrapper)
    kind = tensor.GetDataType().name
    return {
        "name": tensor.GetName(),
        "origin": origin,
        "type": kind,
        "shape": [int(size) for size in tensor.GetDims()],
        "axis_order": list(node.meta.get(constants.QCOM_AXIS_ORDER, ())),
        "encodings": tensor.GetEncodings().data.tolist() if "FIXED_POINT" in kind else [],
    }
