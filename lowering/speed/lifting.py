"""Exporting a graph that is already made of ATen operators, without tracing it again.

For such a graph, strict export turns attributes into inputs, infers shapes and otherwise gives back what it
was given. Operator nodes keep their names here, where export renumbers them; the edge passes rename them all.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from torch._dispatch.python import enable_python_dispatcher
from torch._export.verifier import TrainingIRVerifier
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.export import ExportedProgram, ModuleCallEntry, ModuleCallSignature
from torch.export._trace import _get_non_persistent_buffers, _get_original_state_dict
from torch.export._unlift import _StatefulGraphModule
from torch.export.graph_signature import ExportGraphSignature, InputKind, InputSpec, TensorArgument
from torch.fx import Graph, GraphModule, Node, map_arg
from torch.fx.experimental.symbolic_shapes import ShapeEnv
from torch.fx.graph import _PyTreeCodeGen
from torch.fx.node import Target
from torch.nn.modules.module import _has_any_global_hook
from torch.utils import _pytree as pytree

from lowering.speed.calls import FakeResults, Unsupported, describe, is_pure, is_temporary, updates_operand
from lowering.speed.programs import (
    add_input,
    copy_meta_to_weights,
    finish,
    inherited_meta,
    placeholder_name,
    verified,
)


def _operator(node: Node) -> Target:
    target = node.target
    if isinstance(target, torch._ops.OpOverloadPacket) and target.overloads() == ["default"]:
        target = target.default
    if updates_operand(target):
        # Export would point the operand's later users at this node.
        operand = next(iter(node.args), None)
        if not isinstance(operand, Node) or not is_temporary(operand) or len(operand.users) > 1:
            raise Unsupported
    elif target is not operator.getitem and not (
        isinstance(target, torch._ops.OpOverload) and is_pure(target)
    ):
        raise Unsupported
    return target


def _require_plain_forward(module: GraphModule) -> None:
    """Export traces a call of the module, so it also sees hooks, overrides and source that is out of date."""
    hooks = (*module._forward_pre_hooks.values(), *module._forward_hooks.values())
    codegen = module.graph._codegen
    if (
        not {GraphModule, _StatefulGraphModule}.intersection(type(module).__bases__)
        or "forward" in vars(module)
        or any(getattr(hook, "__module__", None) != _StatefulGraphModule.__module__ for hook in hooks)
        or _has_any_global_hook()
        or codegen._body_transformer
        or ("_code" in vars(module) and module.code != module.graph.python_code("self").src)
        or torch.is_autocast_enabled("cpu")
        or torch._C._len_torch_function_stack()
    ):
        raise Unsupported


def _calls(module: GraphModule, inputs: dict[Node, Any]) -> list[Node]:
    """The call_function nodes. Also runs the module's input guards on `inputs`."""
    calls = []
    for node in module.graph.nodes:
        if node.op == "call_function":
            calls.append(node)
        elif node.op == "call_module" and node.target == "_guards_fn":
            try:
                module.get_submodule(node.target)(*map_arg(node.args, inputs.__getitem__))
            except Exception as error:
                raise Unsupported from error  # Export will say which guard fails.
        elif node.op not in ("placeholder", "get_attr", "output"):
            raise Unsupported
    return calls


def _state(module: GraphModule) -> list[tuple[InputSpec, torch.Tensor]]:
    """The tensors that the graph reads: parameters first, and otherwise in the order that it fetches them."""
    parameters = dict(module.named_parameters(remove_duplicate=False))
    buffers = dict(module.named_buffers(remove_duplicate=False))
    transient = _get_non_persistent_buffers(module)
    paths = [str(node.target) for node in module.graph.find_nodes(op="get_attr") if node.users]
    state = []
    for path in sorted(dict.fromkeys(paths), key=lambda path: path not in parameters):
        if path in parameters:
            kind, persistent = InputKind.PARAMETER, None
        elif path in buffers:
            kind, persistent = InputKind.BUFFER, path not in transient
        else:
            kind, persistent = InputKind.CONSTANT_TENSOR, None
        spec = InputSpec(kind, TensorArgument(placeholder_name(kind, path)), path, persistent)
        state.append((spec, operator.attrgetter(path)(module)))
    return state


def _add_call(graph: Graph, node: Node, new: dict[Node, Node], root: tuple[str, str]) -> Node:
    target = _operator(node)
    args, kwargs = map_arg(node.args, new.__getitem__), map_arg(node.kwargs, new.__getitem__)
    call = graph.create_node("call_function", target, args, kwargs, node.name)
    call.meta.update(inherited_meta(node))
    call.meta["nn_module_stack"] = {"L__self__": root, **node.meta.get("nn_module_stack", {})}
    call.meta.setdefault("source_fn_stack", [(node.name, node.target)])
    return call


def _infer(graph: Graph, mode: FakeTensorMode) -> None:
    results = FakeResults()
    with mode, enable_python_dispatcher(), torch.no_grad():
        for node in graph.nodes:
            if node.op != "call_function":
                continue
            args, kwargs = map_arg((node.args, node.kwargs), lambda operand: operand.meta["val"])
            try:
                is_item = node.target is operator.getitem
                value = args[0][args[1]] if is_item else results.of(node.target, args, kwargs, mode)
            except Exception as error:
                raise Unsupported from error  # Export will say what is wrong, and where.
            describe(value)
            if not all(isinstance(leaf, torch.Tensor | None) for leaf in pytree.tree_leaves(value)):
                raise Unsupported  # Export folds a size into the calls that use it.
            node.meta["val"] = value


def _lift(module: GraphModule, inputs: tuple[Any, ...]) -> ExportedProgram:
    codegen = module.graph._codegen
    arguments = module.graph.find_nodes(op="placeholder")
    if type(codegen) is not _PyTreeCodeGen:
        raise Unsupported
    _require_plain_forward(module)
    names, in_spec, out_spec = codegen.pytree_info
    if out_spec is None or in_spec != pytree.tree_structure((inputs, {})):
        raise Unsupported
    if not len(names) == len(arguments) == len(inputs) or any(name != name.lower() for name in names):
        raise Unsupported
    calls = _calls(module, dict(zip(arguments, inputs, strict=True)))
    state = _state(module)
    user_specs = [InputSpec(InputKind.USER_INPUT, TensorArgument(name), None) for name in names]
    lifted = [*state, *zip(user_specs, inputs, strict=True)]
    # Export merges the inputs that are one tensor.
    if len({id(tensor) for _, tensor in lifted}) < len(lifted):
        raise Unsupported

    graph = Graph()
    mode = FakeTensorMode(shape_env=ShapeEnv(tracked_fakes=[]), export=True)
    placeholders = {}
    for spec, tensor in lifted:
        placeholder = placeholders[spec.target or spec.arg.name] = add_input(graph, spec.arg.name)
        if type(tensor) not in (torch.Tensor, torch.nn.Parameter):
            raise Unsupported
        placeholder.meta["val"] = mode.from_tensor(tensor, static_shapes=True)
        describe(placeholder.meta["val"])
    if len(placeholders) < len(lifted):
        raise Unsupported
    attributes = {
        node: placeholders[node.target] for node in module.graph.find_nodes(op="get_attr") if node.users
    }
    new = attributes | {node: placeholders[name] for node, name in zip(arguments, names, strict=True)}
    root = "", f"{type(module).__module__}.{type(module).__qualname__}"
    weights = {node: node for node in attributes.values()}
    for node in calls:
        new[node] = _add_call(graph, node, new, root)
        copy_meta_to_weights(new[node], weights)
    _infer(graph, mode)
    results = pytree.tree_leaves(map_arg(module.graph.output_node().args[0], new.__getitem__))
    if len(results) != out_spec.num_leaves:
        raise Unsupported

    program = ExportedProgram(
        root=torch.nn.Module(),
        graph=graph,
        graph_signature=ExportGraphSignature([spec for spec, _ in lifted], finish(graph, results)),
        state_dict=_get_original_state_dict(module),
        range_constraints={},
        module_call_graph=[ModuleCallEntry("", ModuleCallSignature([], [], in_spec, out_spec, list(names)))],
        example_inputs=(inputs, {}),
        constants={spec.target: tensor for spec, tensor in state if spec.target and not _is_saved(spec)},
        verifiers=[TrainingIRVerifier],
    )
    return verified(program)


def _is_saved(spec: InputSpec) -> bool:
    return spec.kind == InputKind.PARAMETER or bool(spec.persistent)


def without_tracing(export: Callable[..., ExportedProgram]) -> Callable[..., ExportedProgram]:
    def lifted(module: GraphModule, inputs: tuple[object, ...], *, strict: bool) -> ExportedProgram:
        if strict:
            with suppress(Unsupported):
                return _lift(module, inputs)
        return export(module, inputs, strict=strict)

    return lifted
