"""Patches for building QNN's op wrappers, and for inferring a delegate's output shapes."""

import copy
import operator
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch
from executorch.backends.qualcomm.utils.constants import QCOM_SCALE_OFFSET, QCOM_SCALES, QCOM_ZERO_POINTS
from executorch.exir.lowered_backend_module import LoweredBackendModule
from torch._guards import active_fake_mode
from torch._higher_order_ops.executorch_call_delegate import executorch_call_delegate
from torch._ops import HigherOrderOperator
from torch._subclasses.fake_tensor import FakeTensor
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Graph, Node, map_arg
from torch.utils import _pytree as pytree

from lowering.speed.calls import FakeResults, Unsupported, describe, holds_data, is_pure
from lowering.speed.patch import Patches

_CPU_INFO = Path("/proc/cpuinfo")


def _memoized(method: Callable[..., object]) -> Callable[..., object]:
    """Cache a FakeTensor method by the metadata of its arguments."""
    known: dict[Hashable, object] = {}

    def call(tensor: FakeTensor, *args: object, **kwargs: object) -> object:
        try:
            # An active dispatch mode may be a tracer, which must see every call.
            if torch._C._len_torch_dispatch_stack() or holds_data((tensor, args)):
                raise Unsupported
            key = describe((tensor, args, list(kwargs.items())))
        except Unsupported:
            return method(tensor, *args, **kwargs)
        if key not in known:
            known[key] = method(tensor, *args, **kwargs)
        return known[key]

    return call


def with_memoized_views(build: Callable[..., object]) -> Callable[..., object]:
    """ConvertMhaToSha and LayoutTransform repeat the same few FakeTensor calls for every node."""

    names = "clone", "contiguous", "permute", "__getitem__"
    methods = Patches(lambda: [(FakeTensor, name, _memoized(getattr(FakeTensor, name))) for name in names])

    def build_op_wrappers(*args: object, **kwargs: object) -> object:
        with methods.applied():
            return build(*args, **kwargs)

    return build_op_wrappers


def with_whole_columns(configure: Callable[..., Any]) -> Callable[..., object]:
    """The builder fills its table of encodings a channel at a time. Give it one, and fill in the rest."""

    def filling(visitor: object, node: Node, encoding: dict[str, Any]) -> object:
        scales, zero_points = encoding[QCOM_SCALES], encoding[QCOM_ZERO_POINTS]
        if not (
            all(type(part) is torch.Tensor and part.dim() == 1 for part in (scales, zero_points))
            and len(scales) == len(zero_points)
            and scales.dtype in (torch.float32, torch.float64)
            # The builder negates zero points, which wraps around in a narrow type.
            and zero_points.dtype in (torch.int32, torch.int64)
            and bool((zero_points.double().abs() < 2**31).all())
        ):
            return configure(visitor, node, encoding)
        first = {QCOM_SCALES: scales[:1], QCOM_ZERO_POINTS: zero_points[:1]}
        kind, config = configure(visitor, node, encoding | first)
        table = config[QCOM_SCALE_OFFSET] = np.empty(len(scales), config[QCOM_SCALE_OFFSET].dtype)
        table["scale"], table["offset"] = scales.numpy(force=True), -zero_points.numpy(force=True)
        return kind, config

    return filling


def _distinct(value: object) -> torch.Tensor:
    """The caller may be tracing, and a tracer tells tensors apart by identity."""
    if not isinstance(value, FakeTensor) or value.storage_offset():
        raise Unsupported
    describe(value)
    return torch.empty_strided(value.shape, value.stride(), dtype=value.dtype, device=value.device)


def _shape(value: object) -> torch.Size:
    if not isinstance(value, FakeTensor) or value._has_symbolic_sizes_strides:
        raise Unsupported
    return value.shape


def _infer(program: ExportedProgram, operands: tuple[object, ...], results: FakeResults) -> object:
    signature, mode = program.graph_signature, active_fake_mode()
    if (
        mode is None
        or len(operands) != len(signature.user_inputs)
        or program.call_spec.in_spec != pytree.tree_structure((operands, {}))
        or any(spec.kind != OutputKind.USER_OUTPUT for spec in signature.output_specs)
    ):
        raise Unsupported
    describe(operands)
    given, state = iter(operands), {**program.constants, **program.state_dict}
    values: dict[Node, Any] = {}
    for node, spec in zip(program.graph.find_nodes(op="placeholder"), signature.input_specs, strict=True):
        is_given = spec.kind == InputKind.USER_INPUT
        values[node] = (
            next(given) if is_given else mode.from_tensor(state[str(spec.target)], static_shapes=True)
        )
        # Calling the module checks each operand's shape against the one that it was lowered for.
        if is_given and _shape(values[node]) != _shape(node.meta.get("val")):
            raise Unsupported
    # The results' requires_grad would depend on the caller's grad mode.
    if any(getattr(value, "requires_grad", False) for value in values.values()):
        raise Unsupported
    for node in program.graph.nodes:
        if node.op in ("placeholder", "output"):
            continue
        args, kwargs = map_arg((node.args, node.kwargs), values.__getitem__)
        if node.target is operator.getitem:
            values[node] = args[0][args[1]]
        elif node.op == "call_function" and is_pure(node.target):
            values[node] = results.of(node.target, args, kwargs, mode)
        else:
            raise Unsupported
    outputs = map_arg(program.graph.output_node().args[0], lambda node: _distinct(values[node]))
    return pytree.tree_unflatten(outputs, program.call_spec.out_spec)


def inferring(run: Callable[..., object]) -> Callable[..., object]:
    """To learn a delegate's output types, passes copy its whole graph into a module and call that."""
    results = FakeResults()

    def call(lowered: LoweredBackendModule, *operands: object) -> object:
        with suppress(Unsupported):
            return _infer(lowered.original_module, operands, results)
        return run(lowered, *operands)

    return call


def decoding_once(decode: Callable[..., object]) -> Callable[..., object]:
    """Decoding a compile spec starts flatc, and one lowering decodes the same spec dozens of times."""
    decoded = cache(decode)
    return lambda spec, *schema: copy.deepcopy(decoded(bytes(memoryview(spec)), *schema))


def vendor_from_kernel(ask_cpuinfo: Callable[[], str]) -> Callable[[], str]:
    """py-cpuinfo spends a second timing the processor, and ExecuTorch needs only the vendor."""

    def vendor() -> str:
        # Without py-cpuinfo the answer is "unknown", and the answer decides which kernels calibrate.
        listed = _CPU_INFO.read_text() if find_spec("cpuinfo") and _CPU_INFO.exists() else ""
        found = re.search(r"^vendor_id\s*: (.+)$", listed, re.MULTILINE)
        return found[1] if found else ask_cpuinfo()

    return vendor


def unless_functional(decompose: Callable[[Graph], None]) -> Callable[[Graph], None]:
    """The pass imports most of Inductor, and changes only higher-order operators and unused attributes."""

    def decompose_if_needed(graph: Graph) -> None:
        for node in graph.nodes:
            is_other = (
                isinstance(node.target, HigherOrderOperator) and node.target is not executorch_call_delegate
            )
            if is_other or (node.op == "get_attr" and not node.users):
                return decompose(graph)
        return graph.lint()

    return decompose_if_needed
