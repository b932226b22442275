"""`run_decompositions` that traces one call of each kind instead of the whole graph.

Where shapes are static, and nothing is mutated that another node reads, what a node decomposes into depends
on that node alone. So one sample of each kind of call goes through torch's own `run_decompositions`, and the
outcome is copied to every call of that kind. Any other program falls back to torch.

Node names may differ from torch's. The edge passes that follow rename every node.
"""

import copy
import operator
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import torch
from torch._export.utils import _is_cia_op, _is_preservable_cia_op
from torch._subclasses.fake_tensor import FakeTensor, unset_fake_temporarily
from torch.export import ExportedProgram
from torch.export.graph_signature import ExportGraphSignature, InputKind, InputSpec, OutputKind
from torch.fx import Graph, Node, map_arg

from lowering.speed.calls import (
    Unsupported,
    describe,
    is_pure,
    is_temporary,
    kind_of_call,
    updates_operand,
)
from lowering.speed.programs import (
    add_input,
    copy_meta_to_weights,
    finish,
    in_module_order,
    placeholder_name,
    verified,
)
from lowering.speed.samples import Call, Expansion, trace_samples

Table = Mapping[torch._ops.OperatorBase, Callable[..., object]]
Decompose = Callable[..., ExportedProgram]
_Expansions = dict[Hashable, Expansion]

_WEIGHTS = (InputKind.PARAMETER, InputKind.BUFFER)
_TENSORS = (*_WEIGHTS, InputKind.CONSTANT_TENSOR, InputKind.USER_INPUT)
# How these decompose depends on whether an operand is a view of a trainable weight. A sample's never is.
_SEES_GRADIENTS = (torch.ops.aten.matmul.default, torch.ops.aten.linear.default)
# A decomposition that changes strides makes new kinds of call downstream, and those need another round.
_ROUNDS = 5


def _layout(value: object) -> object:
    return (value.shape, value.stride(), value.dtype) if isinstance(value, torch.Tensor) else None


def _require_supported(program: ExportedProgram) -> None:
    signature = program.graph_signature
    if (
        any(spec.kind not in _TENSORS for spec in signature.input_specs)
        or any(spec.kind != OutputKind.USER_OUTPUT for spec in signature.output_specs)
        or any(entry.signature for entry in program.module_call_graph[1:])
        or not signature.user_inputs
        or program.range_constraints
    ):
        raise Unsupported
    # Torch traces with the weights themselves, and a pass may have changed one without updating its node.
    state = {**program.constants, **program.state_dict}
    for node, spec in zip(program.graph.find_nodes(op="placeholder"), signature.input_specs, strict=False):
        if spec.target is not None and _layout(state.get(spec.target)) != _layout(node.meta.get("val")):
            raise Unsupported
    for node in program.graph.nodes:
        if node.op == "placeholder":
            supported = isinstance(node.meta.get("val"), FakeTensor)
            describe(node.meta.get("val"))
        elif node.op == "call_function":
            is_aten = isinstance(node.target, torch._ops.OpOverload)
            supported = node.target is operator.getitem or (is_aten and is_pure(node.target))
            supported = supported or (updates_operand(node.target) and bool(node.args))
        else:
            supported = node.op == "output"
        if not supported:
            raise Unsupported


@dataclass(frozen=True)
class _Preserved:
    """The calls that stay whole, which are the same for any table that preserves them."""

    by_kind: _Expansions = field(default_factory=dict)
    by_form: _Expansions = field(default_factory=dict)


class _Decomposer:
    """Decomposes one program with one table."""

    def __init__(
        self, program: ExportedProgram, table: Table, preserved: _Preserved, own: _Expansions
    ) -> None:
        """`own` holds the calls that this table does not preserve."""
        self._program = program
        self._table = table
        self._shared, self._by_form = preserved.by_kind, preserved.by_form
        self._own = own
        self._kept: dict[torch._ops.OpOverload, bool] = {}
        self._varied: set[Hashable] = set()
        self._inputs = program.graph.find_nodes(op="placeholder")
        self._trainable = any(node.meta["val"].requires_grad for node in self._inputs)
        self._mode = self._inputs[0].meta["val"].fake_mode

    def _is_kept(self, op: torch._ops.OpOverload) -> bool:
        """Whether the table preserves `op`. The expansion of such a call can be shared between tables."""
        if op not in self._kept:
            self._kept[op] = op not in self._table and (not _is_cia_op(op) or _is_preservable_cia_op(op))
            if self._trainable and op in _SEES_GRADIENTS and not self._kept[op]:
                raise Unsupported
        return self._kept[op]

    def _match(self) -> tuple[dict[Node, Expansion], dict[Hashable, Call]]:
        """An expansion for each node that has one, and a sample of each kind of call that has none."""
        matched: dict[Node, Expansion] = {}
        missing: dict[Hashable, Call] = {}
        values: dict[Node, Any] = {node: node.meta["val"] for node in self._inputs}
        for node in self._program.graph.nodes:
            if node.op != "call_function":
                continue
            args, kwargs = map_arg(node.args, values.__getitem__), map_arg(node.kwargs, values.__getitem__)
            if node.target is operator.getitem:
                values[node] = args[0][args[1]]
                continue
            kind = kind_of_call(node.target, args, kwargs), self._mode
            if expansion := (self._is_kept(node.target) and self._shared.get(kind)) or self._own.get(kind):
                matched[node] = expansion
                values[node] = expansion.value
            else:
                if kind not in missing:
                    missing[kind] = Call.inferred(node.target, args, kwargs, self._mode)
                values[node] = missing[kind].value
        return matched, missing

    def run(self, decompose: Decompose) -> ExportedProgram:
        for _ in range(_ROUNDS):
            matched, missing = self._match()
            if not missing:
                return verified(self._build(matched))
            self._expand(missing, decompose)
        raise Unsupported

    def _expand(self, calls: Mapping[Hashable, Call], decompose: Decompose) -> None:
        """Preserved calls of one form share a sample. Any that this leaves out wait for the next round."""
        forms = {kind: call.form for kind, call in calls.items() if self._is_kept(call.op) and call.form}
        samples, seen = {}, set[Hashable]()
        for kind, call in calls.items():
            form = forms.get(kind)
            if form is None or form in self._varied or (form not in self._by_form and form not in seen):
                samples[kind] = call
                seen.add(form)
        expansions = trace_samples(list(samples.values()), lambda each: decompose(each, self._table))
        for (kind, call), expansion in zip(samples.items(), expansions, strict=True):
            is_whole = all(step.target in (call.op, operator.getitem) for step in expansion.steps)
            (self._shared if is_whole and self._is_kept(call.op) else self._own)[kind] = expansion
            if kind in forms and forms[kind] not in self._varied and expansion.is_only(call):
                self._by_form[forms[kind]] = expansion
            elif kind in forms:
                self._varied.add(forms[kind])
        for kind, form in forms.items():
            if kind not in samples and form in self._by_form:
                self._shared[kind] = self._by_form[form].resized(calls[kind].value)

    def _build(self, matched: Mapping[Node, Expansion]) -> ExportedProgram:
        program, graph = self._program, Graph()
        specs = dict(zip(self._inputs, program.graph_signature.input_specs, strict=True))
        new: dict[Node, Any] = {}
        input_specs = []
        for node in self._inputs_in_order(specs):
            spec = specs[node]
            name = node.name if spec.target is None else placeholder_name(spec.kind, spec.target)
            new[node] = add_input(graph, name)
            new[node].meta.update(node.meta if spec.kind in _WEIGHTS else {"val": node.meta["val"]})
            input_specs.append(replace(spec, arg=replace(spec.arg, name=name)))
        overwritten: dict[Node, int] = {}
        state = {node: new[node] for node in new if specs[node].kind in _WEIGHTS}
        for node in program.graph.nodes:
            if node.op == "call_function":
                copy_meta_to_weights(node, state)
                if node.target is operator.getitem:
                    new[node] = new[node.args[0]][node.args[1]]
                elif updates_operand(node.target):
                    if not is_temporary(operand := new[node.args[0]]) or operand.users:
                        raise Unsupported
                    # Torch decomposes later calls by the operand's strides, whatever the new result's are.
                    if _layout(operand.meta["val"]) != _layout(matched[node].value):
                        raise Unsupported
                    new[node] = matched[node].apply(node, new, graph)
                    overwritten[operand] = len(operand.users)
                else:
                    new[node] = matched[node].apply(node, new, graph)
        output = program.graph.output_node()
        output_specs = finish(graph, map_arg(output.args[0], new.__getitem__))
        if any(len(operand.users) != readers for operand, readers in overwritten.items()):
            raise Unsupported  # A later reader would have to see the new values.
        graph.output_node().meta.update(output.meta)
        if any(not node.users for node in graph.nodes if node.op == "call_function"):
            graph.eliminate_dead_code(lambda node: node.is_impure(impure_random=False))
        return ExportedProgram(
            root=program.graph_module,
            graph=graph,
            graph_signature=ExportGraphSignature(input_specs, output_specs),
            state_dict=dict(program.state_dict),
            range_constraints={},
            module_call_graph=copy.deepcopy(program.module_call_graph),
            example_inputs=program.example_inputs,
            constants=dict(program.constants),
        )

    def _inputs_in_order(self, specs: Mapping[Node, InputSpec]) -> list[Node]:
        """Torch makes a module of the program and lists its parameters, then buffers and constants."""
        state = {spec.target: node for node, spec in specs.items() if spec.target is not None}
        constants = [path for path, node in state.items() if specs[node].kind == InputKind.CONSTANT_TENSOR]
        listed = [state[path] for path in in_module_order(state, last=constants)]
        listed.sort(key=lambda node: specs[node].kind != InputKind.PARAMETER)
        return listed + [node for node, spec in specs.items() if spec.target is None]


def by_samples(decompose: Decompose) -> Decompose:
    preserved = _Preserved()
    # ConstantFolding and to_edge each begin by decomposing the same program with an empty table.
    of_empty_table: _Expansions = {}

    def run_decompositions(
        program: ExportedProgram, decomp_table: Table | None = None, decompose_custom_triton_ops: bool = False
    ) -> ExportedProgram:
        if decomp_table is not None and not decompose_custom_triton_ops:
            with suppress(Unsupported), unset_fake_temporarily():
                _require_supported(program)
                table = dict(decomp_table)
                return _Decomposer(program, table, preserved, {} if table else of_empty_table).run(decompose)
        return decompose(program, decomp_table, decompose_custom_triton_ops)

    return run_decompositions
