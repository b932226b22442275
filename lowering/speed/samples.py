"""Traces sample calls through torch's decompositions, and copies the resulting nodes into other graphs."""

import operator
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._export.verifier import TrainingIRVerifier
from torch._ops import OpOverload
from torch._subclasses.fake_tensor import FakeTensor, FakeTensorMode
from torch.export import ExportedProgram, ModuleCallEntry, ModuleCallSignature
from torch.export.graph_signature import (
    ExportGraphSignature,
    InputKind,
    InputSpec,
    OutputKind,
    TensorArgument,
)
from torch.fx import Graph, Node, map_arg
from torch.fx.node import Argument, map_aggregate
from torch.fx.passes.shape_prop import _extract_tensor_metadata
from torch.utils import _pytree as pytree

from lowering.speed.calls import (
    Unsupported,
    describe,
    has_encoding,
    kind_of_call,
    returns_alias,
    updates_operand,
)
from lowering.speed.programs import finish, inherited_meta

_CLONE = torch.ops.aten.clone.default


@dataclass(frozen=True)
class Call:
    """An operator with fake tensors for operands, and its result."""

    op: OpOverload
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    value: Any

    @classmethod
    def inferred(
        cls, op: OpOverload, args: tuple[Any, ...], kwargs: dict[str, Any], mode: FakeTensorMode
    ) -> Self:
        if torch.Tag.data_dependent_output in op.tags:
            raise Unsupported
        try:
            with mode, enable_python_dispatcher(), torch.no_grad():
                value = op(*args, **kwargs)
        except Exception as error:
            raise Unsupported from error  # Torch's own tracing will say what is wrong, and where.
        describe(value)
        if not all(isinstance(leaf, FakeTensor | None) for leaf in pytree.tree_leaves(value)):
            raise Unsupported
        return cls(op, args, kwargs, value)

    @cached_property
    def form(self) -> Hashable:
        """Equal for calls that differ at most in their encodings, and in the sizes of their operands.

        None for a view, and for a call with several results.
        """
        if returns_alias(self.op) or not isinstance(self.value, FakeTensor):
            return None

        def sizeless(value: Argument) -> Argument:
            if isinstance(value, FakeTensor):
                facts = value.dtype, value.dim(), value.fake_device, value.requires_grad, value.numel() > 0
                return str(facts)
            return value

        args, kwargs = map_aggregate((self.args, self.kwargs), sizeless)
        return kind_of_call(self.op, args, kwargs)


@dataclass(frozen=True)
class Expansion:
    """The nodes that one kind of call decomposes into, in the graph of traced samples."""

    operands: list[Node]
    steps: list[Node]
    result: Argument
    sized: Mapping[str, Any] = field(default_factory=dict)
    """Metadata in place of the step's own, for a call of other sizes than the sample."""

    @cached_property
    def value(self) -> object:
        return map_arg(self.result, lambda node: self.sized.get("val", node.meta["val"]))

    def is_only(self, call: Call) -> bool:
        """Whether tracing gave back the call as it was, with the tensor that was inferred for it."""
        return (
            [step.target for step in self.steps] == [call.op]
            and self.result is self.steps[0]
            and self.steps[0].all_input_nodes == self.operands
            and describe(self.value) == describe(call.value)
        )

    def resized(self, value: FakeTensor) -> Self:
        """The same single step, with another result."""
        return replace(self, sized={"val": value, "tensor_meta": _extract_tensor_metadata(value)})

    def apply(self, node: Node, new: Mapping[Node, Argument], graph: Graph) -> Argument:
        """Add the decomposition of `node` to `graph`. `new` maps earlier nodes to their replacements."""
        operands: list[Argument] = []
        map_arg((node.args, node.kwargs), lambda operand: operands.append(new[operand]))
        made = dict(zip(self.operands, operands, strict=True))
        inherited = inherited_meta(node)
        inherited.pop("original_aten", None)
        for step in self.steps:
            args = map_arg(step.args, made.__getitem__)
            if has_encoding(node.target):
                args = _with_encoding(args, node, step)
            name = graph._target_to_str(getattr(step.target, "overloadpacket", step.target))
            kwargs = map_arg(step.kwargs, made.__getitem__)
            made[step] = call = graph.create_node("call_function", step.target, args, kwargs, name)
            call.meta.update({**step.meta, **self.sized, **inherited})
        return map_arg(self.result, made.__getitem__)


def _with_encoding(args: tuple[Argument, ...], node: Node, step: Node) -> tuple[Argument, ...]:
    """Calls of one kind may differ in encoding, which can be swapped only if the operator is preserved."""
    if step.target is not node.target or len(node.args) < 3:
        raise Unsupported
    return args[0], float(node.args[1]), node.args[2], *args[3:]  # type: ignore[arg-type]


def _unaliased(tensor: FakeTensor) -> FakeTensor:
    """A tensor like this one with a storage of its own, since tracing treats aliased inputs specially."""
    size = tensor.untyped_storage().nbytes() // tensor.element_size()
    storage = torch.empty(size, dtype=tensor.dtype, device="meta")
    layout = storage.as_strided(tensor.shape, tensor.stride(), tensor.storage_offset()).detach()
    return FakeTensor(tensor.fake_mode, layout, tensor.fake_device, requires_grad=tensor.requires_grad)


def _sample_program(calls: list[Call]) -> tuple[ExportedProgram, list[int]]:
    """A program that makes each call on inputs of its own, and where each call's inputs end."""
    graph = Graph()
    inputs: list[Node] = []

    def as_input(value: Argument) -> Argument:
        if not isinstance(value, FakeTensor):
            return value
        inputs.append(graph.placeholder(f"operand_{len(inputs)}"))
        inputs[-1].meta["val"] = _unaliased(value)
        return inputs[-1]

    arguments, ends, results = [], [], []
    for call in calls:
        arguments.append(map_aggregate((call.args, call.kwargs), as_input))
        ends.append(len(inputs))
    if not inputs:
        raise Unsupported
    for index, (call, (args, kwargs)) in enumerate(zip(calls, arguments, strict=True)):
        if updates_operand(call.op):
            # Writing to an input would be a side effect of the program.
            own = graph.create_node("call_function", _CLONE, args[:1], {}, f"own_{index}")
            own.meta["val"] = _unaliased(call.value)
            args = own, *args[1:]
        node = graph.create_node("call_function", call.op, args, kwargs, f"sample_{index}")
        node.meta["val"] = call.value
        if isinstance(call.value, FakeTensor):
            results.append(node)
            continue
        for position, value in enumerate(call.value or ()):
            results.append(graph.call_function(operator.getitem, (node, position)))
            results[-1].meta["val"] = value
    names = [node.name for node in inputs]
    signature = ModuleCallSignature(
        [], [], pytree.tree_structure((tuple(names), {})), pytree.tree_structure(tuple(results)), names
    )
    input_specs = [InputSpec(InputKind.USER_INPUT, TensorArgument(name), None) for name in names]
    program = ExportedProgram(
        root=torch.nn.Module(),
        graph=graph,
        graph_signature=ExportGraphSignature(input_specs, finish(graph, results)),
        state_dict={},
        range_constraints={},
        module_call_graph=[ModuleCallEntry("", signature)],
        verifiers=[TrainingIRVerifier],
    )
    return program, ends


def _is_exact_copy(node: Node) -> bool:
    return node.target is _CLONE and describe(node.meta["val"]) == describe(
        node.all_input_nodes[0].meta["val"]
    )


def trace_samples(
    calls: list[Call], decompose: Callable[[ExportedProgram], ExportedProgram]
) -> list[Expansion]:
    if not calls:
        return []
    samples, ends = _sample_program(calls)
    traced = decompose(samples)
    inputs = traced.graph.find_nodes(op="placeholder")
    if len(inputs) != ends[-1]:
        raise Unsupported  # A decomposition made a constant, which each call would need its own copy of.
    if any(spec.kind != OutputKind.USER_OUTPUT for spec in traced.graph_signature.output_specs):
        raise Unsupported  # Batch norm, for one, updates its statistics although its schema does not say so.
    steps: dict[str, list[Node]] = {f"sample_{index}": [] for index in range(len(calls))}
    for node in traced.graph.nodes:
        if node.op == "call_function":
            describe(node.meta.get("val"))
            sources = node.meta.get("from_node")
            if sources and sources[0].name in steps:
                steps[sources[0].name].append(node)
            elif sources and sources[0].name.startswith("own_") and _is_exact_copy(node):
                node.replace_all_uses_with(node.args[0])
            else:
                raise Unsupported
    outputs = iter(traced.graph.output_node().args[0])
    return [
        Expansion(
            inputs[start:end], own, pytree.tree_map_only(FakeTensor, lambda _: next(outputs), call.value)
        )
        for call, own, start, end in zip(calls, steps.values(), [0, *ends], ends, strict=False)
    ]
