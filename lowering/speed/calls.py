"""Cache keys for operator calls, so that shape inference and decomposition run once for equivalent calls.

A decoder has thousands of nodes and about a hundred kinds of call, however many layers it has.
"""

import operator
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from typing import Any

import torch
from torch._ops import OpOverload
from torch._subclasses.fake_tensor import FakeTensor
from torch.fx import Node
from torch.fx.immutable_collections import immutable_list

LITERALS = frozenset(
    {int, bool, str, type(None), torch.dtype, torch.device, torch.layout, torch.memory_format}
)
SEQUENCES = frozenset({list, tuple, immutable_list})

# Arguments 1 and 2 of these, the scale and the zero point, affect the values of the result and nothing else.
_PER_TENSOR = frozenset(
    {"quantized_decomposed::quantize_per_tensor", "quantized_decomposed::dequantize_per_tensor"}
)
_UNUSUAL = frozenset({torch.Tag.inplace_view, torch.Tag.nondeterministic_seeded})


class Unsupported(Exception):
    """The fast path does not cover this graph or call. The caller falls back to torch's own code."""


def describe(value: Any) -> Hashable:
    """Everything about a value that a fake kernel or a decomposition can see."""
    kind = type(value)
    if kind is FakeTensor:
        if value._has_symbolic_sizes_strides or value.layout != torch.strided or value.dtype.is_complex:
            raise Unsupported
        geometry = value.shape, value.stride(), value.storage_offset()
        return geometry, value.dtype, value.fake_device, value.requires_grad, value.fake_mode
    if kind in LITERALS:
        return kind.__name__, value  # 1 == True, so the key includes the type.
    if kind is float:
        return value.hex()  # type: ignore[no-any-return]
    if kind in SEQUENCES:
        # As an index, a tuple selects along several dimensions and a list along one.
        return kind is tuple, *[describe(item) for item in value]
    if kind is slice:
        return "slice", describe((value.start, value.stop, value.step))
    raise Unsupported


@cache
def has_encoding(op: OpOverload) -> bool:
    return op._schema.name in _PER_TENSOR and op._schema.overload_name == ""


def kind_of_call(op: OpOverload, args: Sequence[object], kwargs: Mapping[str, object]) -> Hashable:
    """Equal for calls that differ at most in the contents of their tensors and in their encodings."""
    if _reads_storage(op) or holds_data(args) or (kwargs and holds_data(list(kwargs.values()))):
        raise Unsupported
    if has_encoding(op) and len(args) > 2 and type(args[1]) is float and type(args[2]) is int:
        args = (args[0], 1.0, 0, *args[3:])
    settings = torch.get_default_dtype(), torch.is_autocast_enabled("cpu") and torch.get_autocast_dtype("cpu")
    return op, describe(args), describe(list(kwargs.items())) if kwargs else (), settings


@cache
def _reads_storage(op: OpOverload) -> bool:
    """Whether the call is checked against the size of its operand's storage, which `describe` leaves out."""
    return bool(op._schema.name.startswith("aten::as_strided"))


@cache
def is_pure(op: object) -> bool:
    """Whether `op`, an ATen or edge operator, writes to no argument."""
    aten = op if isinstance(op, OpOverload) else getattr(op, "_op", None)
    return isinstance(aten, OpOverload) and not aten._schema.is_mutable


@cache
def updates_operand(op: object) -> bool:
    """Whether `op`, like `relu_`, overwrites the values of its first argument alone, and returns that."""
    if not isinstance(op, OpOverload) or op.namespace != "aten" or _UNUSUAL.intersection(op.tags):
        return False
    written = [each for each in op._schema.arguments if each.alias_info]
    return (
        [each.name for each in written] == ["self"]
        and op._schema.is_mutable
        and [each.alias_info is not None for each in op._schema.returns] == [True]
    )


def is_temporary(operand: object) -> bool:
    """Whether the operand is the result of a call, and no view of another tensor."""
    if not isinstance(operand, Node) or operand.op != "call_function":
        return False
    if operand.target is operator.getitem:
        return is_temporary(operand.args[0])
    op = operand.target
    return isinstance(op, OpOverload) and (updates_operand(op) or not returns_alias(op))


@cache
def returns_alias(op: OpOverload) -> bool:
    # Its schema hides from autograd that _unsafe_view is a view.
    return any(each.alias_info for each in op._schema.returns) or op._schema.name == "aten::_unsafe_view"


def holds_data(value: Any) -> bool:
    """Whether a fake tensor in `value` carries its contents, which fake kernels then compute with."""
    if type(value) in SEQUENCES:
        return any(map(holds_data, value))
    return getattr(value, "constant", None) is not None


class FakeResults:
    """Runs pure operators on fake tensors, once for each kind of call.

    Calls of one kind get the same tensor object back. That is safe because a node's value is only ever
    read: a pass that changes a shape or a type assigns a new tensor.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, object] = {}

    def of(
        self, op: OpOverload, args: Sequence[object], kwargs: Mapping[str, object], mode: object
    ) -> object:
        """The result of the call under the fake mode `mode`, which the caller has entered."""
        try:
            key = kind_of_call(op, args, kwargs), mode, torch.is_grad_enabled()
        except Unsupported:
            return op(*args, **kwargs)
        if key in self._known:
            return self._known[key]
        result = op(*args, **kwargs)
        if is_static(result) and not holds_data(result):
            self._known[key] = result
        return result


def is_static(value: object) -> bool:
    try:
        describe(value)
    except Unsupported:
        return False
    return True
