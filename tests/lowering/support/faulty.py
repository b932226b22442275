"""Calls that stock torch and ExecuTorch refuse, or that a shortcut could get wrong.

Each function is run with the speed patches and without, and must end the same way.
"""

import itertools
from importlib import import_module

import torch
from executorch.backends.qualcomm.builders import node_visitor
from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer
from executorch.backends.qualcomm.serialization import qc_schema_serialize
from executorch.exir import to_edge
from executorch.exir.pass_base import ExportPass
from executorch.exir.passes import NormalizeTransposePass, ScalarToTensorPass
from torch import fx, nn
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.export import Dim, export
from torch.export._remove_auto_functionalized_pass import unsafe_remove_auto_functionalized_pass
from torchao.quantization.pt2e.constant_fold import constant_fold
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from lowering import speed
from lowering.speed import delegating

aten, qd = torch.ops.aten, torch.ops.quantized_decomposed
X = torch.linspace(-1, 1, 12).view(4, 3)


class Function(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


class Scaled(nn.Module):
    def forward(self, x, factor):
        return x * factor


def mean(**options):
    return export(Function(lambda x: x.sum(0) / x.shape[0]), (X,), strict=True, **options).module()


def result(module, *inputs):
    return speed.capture(module, inputs).module()(*inputs).tolist()


def calls(graph):
    return [(str(node.target), str(node.meta["val"])) for node in graph.nodes if node.op == "call_function"]


def chain():
    return fx.symbolic_trace(lambda x: torch.neg(torch.relu(x)))


# Refused.


def other_shape():
    result(mean(), X[:2])


def other_rank():
    result(mean(), X[:, 0])


def size_outside_dynamic_range():
    result(mean(dynamic_shapes={"x": {0: Dim("rows", min=3, max=8)}}), X.repeat(3, 1))


def other_dtype():
    result(export(Function(lambda x: x.to(torch.float16)), (X,), strict=True).module(), X.double())


def other_constant():
    result(export(Scaled(), (X, 2), strict=True).module(), X, 3)


def too_many_inputs():
    result(mean(), X, X + 1)


def inputs_in_a_list():
    speed.capture(mean(), [X])


def more_outputs_than_declared():
    module = mean()
    output = module.graph.output_node()
    output.args = ([*output.args[0]] * 2,)
    module.recompile()
    speed.capture(module, (X,))


def hook_that_refuses():
    def refuse(module, args):
        raise ValueError

    module = mean()
    module.register_forward_pre_hook(refuse)
    speed.capture(module, (X,))


def dynamic_size_of_one():
    export(Function(torch.relu), (X[:1],), dynamic_shapes={"x": {0: Dim("rows")}}, strict=True)


def use_before_definition():
    graph = chain().graph
    _, relu, neg, _ = graph.nodes
    relu.prepend(neg)
    graph.eliminate_dead_code()


def arguments_in_a_list():
    graph = fx.Graph()
    graph.create_node("call_function", torch.relu, [graph.placeholder("x")])


def keywords_in_a_list():
    graph = fx.Graph()
    graph.create_node("call_function", torch.relu, (), [("input", graph.placeholder("x"))])


def two_inputs_of_one_name():
    graph = fx.Graph()
    graph.output((graph.placeholder("x"), graph.placeholder("x")))
    fx.GraphModule({}, graph)


def weight_that_no_longer_fits():
    program = export(nn.Linear(3, 2), (X,), strict=True)
    program.state_dict["weight"] = nn.Parameter(torch.ones(2, 5))
    program.run_decompositions({})


def method_call_in_an_idle_pass():
    module = export(Function(torch.relu), (X,), strict=True).graph_module
    (relu,) = module.graph.find_nodes(op="call_function", target=aten.relu.default)
    relu.op, relu.target = "call_method", "relu"
    NormalizeTransposePass()(module)


def delegate_called_with_another_shape():
    delegate = import_module("torch._higher_order_ops.executorch_call_delegate")
    lowered = nn.Module()
    lowered.original_module = export(Function(torch.relu), (X,), strict=True)
    with FakeTensorMode():
        delegate.call_delegate_cpu(lowered, torch.ones(2, 3))


def too_few_scales():
    module = nn.Module()
    module.weight, module.scales = torch.ones(4, 3, dtype=torch.int8), torch.ones(2)
    graph = fx.Graph()
    operands = graph.get_attr("weight"), graph.get_attr("scales"), None, 0, -128, 127, torch.int8
    graph.output(graph.call_function(qd.dequantize_per_channel.default, operands))
    constant_fold(fx.GraphModule(module, graph))


def spec_that_is_not_bytes():
    qc_schema_serialize.flatbuffer_to_option([0] * 8)


def buffer_under_another_target():
    program = export(nn.BatchNorm1d(3).eval(), (X,), strict=True)
    buffer = next(node for node in program.graph.nodes if node.name == "b_running_mean")
    buffer.target = "renamed"
    node_visitor.is_mutable_buffer_input(buffer, program)


def pass_with_arguments_in_a_list():
    class Listing(ExportPass):
        def call_operator(self, op, args, kwargs, meta):
            return super().call_operator(op, list(args), kwargs, meta)

    Listing()(export(Function(torch.relu), (X,), strict=True).graph_module)


def own_quantized_graph_at_another_shape():
    observed = prepare_pt2e(mean(), QnnQuantizer())
    observed(X)
    speed.capture(convert_pt2e(observed), (X[:2],))


def pass_that_reads_a_later_node():
    module = export(Function(lambda x: x.relu().neg()), (X,), strict=True).graph_module
    _, relu, neg, _ = module.graph.nodes
    relu.prepend(neg)
    ExportPass()(module)


def fewer_zero_points_than_scales():
    encoding = {"dtype": torch.int8, "quant_min": -127, "quant_max": 127, "scales": torch.ones(3)}
    encoding["zero_points"] = torch.zeros(2, dtype=torch.int32)
    node_visitor.NodeVisitor({}, None, False).make_qnn_per_channel_config(None, encoding)


# Accepted.


def tensor_for_a_list():
    return result(export(Function(lambda x: x[0] + 1), ([X],), strict=True).module(check_guards=False), X)


def hook_that_changes_the_result():
    module = mean()
    module.register_forward_hook(lambda module, args, output: output + 1)
    return result(module, X)


def graph_edited_without_recompiling():
    module = export(Function(torch.relu), (X,), strict=True).module()
    module(X)
    module.graph.find_nodes(op="call_function", target=aten.relu.default)[0].target = aten.neg.default
    return result(module, X)


def size_inside_dynamic_range():
    module = mean(dynamic_shapes={"x": {0: Dim("rows", min=3, max=8)}})
    return [target for target, _ in calls(speed.capture(module, (X.repeat(2, 1),)).graph)]


def batch_norm_in_training():
    model = nn.BatchNorm1d(3)
    model.num_batches_tracked = None
    program = export(model, (X,), strict=True).run_decompositions({})
    return str(program.graph_signature.output_specs), program.module()(X).tolist()


def parameter_written_in_forward():
    model = Function(lambda x: x + model.weight.add_(1))
    model.weight = nn.Parameter(torch.ones(3), requires_grad=False)
    program = export(model, (X,), strict=True)
    return model.weight.tolist(), program.module()(X).tolist()


def reshaping_in_place():
    program = export(Function(lambda x: (x.relu().t_(), x.relu() + 1)), (X,), strict=True)
    return calls(ExportPass()(program.graph_module).graph_module.graph)


def default_dtype_changed_between_passes():
    module = export(Function(lambda x: x / 2), (X.int(),), strict=True).graph_module
    ExportPass()(module)
    torch.set_default_dtype(torch.float64)
    try:
        return calls(ExportPass()(module).graph_module.graph)
    finally:
        torch.set_default_dtype(torch.float32)


def pass_that_brings_in_a_symbol():
    class ToNonzero(ExportPass):
        def call_operator(self, op, args, kwargs, meta):
            return super().call_operator(aten.nonzero.default, args, kwargs, meta)

    module = ToNonzero()(export(Function(torch.relu), (X,), strict=True).graph_module).graph_module
    return ["unbacked_bindings" in node.meta for node in module.graph.nodes]


def scalar_in_an_edge_graph():
    module = to_edge(export(Function(lambda x: x + x), (X,), strict=True)).exported_program().graph_module
    next(node for node in module.graph.nodes if node.op == "call_function").update_arg(1, 2.0)
    return [node.op for node in ScalarToTensorPass()(module).graph_module.graph.nodes]


def own_test_for_side_effects():
    graph = fx.symbolic_trace(lambda x, unused: x + 1).graph
    return graph.eliminate_dead_code(lambda node: node.op == "output"), len(graph.nodes)


def hook_on_new_nodes():
    module, seen = chain(), []
    module._register_create_node_hook(lambda node: seen.append(node.args))
    module.graph.call_function(torch.ones, (3,))
    return seen


def tuple_and_list_as_index():
    def index():
        return [tensor[0, 1].shape, tensor[[0, 1]].shape]

    tensor = FakeTensorMode(allow_non_fake_inputs=True).from_tensor(X)
    return delegating.with_memoized_views(index)() if speed.scope.enabled() else index()


def later_reader_of_an_overwritten_result():
    """Export never makes such a graph: it points later readers at the operator that wrote."""
    module = export(Function(lambda x: (x + 1).neg_() * 2), (X,), strict=True).module()
    [product] = module.graph.find_nodes(op="call_function", target=aten.mul.Tensor)
    product.update_arg(0, product.args[0].args[0])
    module.recompile()
    program = export(module, (X,), strict=True)
    [product] = program.graph.find_nodes(op="call_function", target=aten.mul.Tensor)
    product.update_arg(0, product.args[0].args[0])
    return result(module, X), program.run_decompositions({}).module()(X).tolist()


def weights_beyond_fp16():
    found = []
    for value in (1.0, 65504.0, -65504.0, float("-inf"), float("nan")):
        model = nn.Linear(3, 1, bias=False)
        model.weight.data = torch.tensor([[0.5, value, 65503.0]])
        found.append(str(prepare_pt2e(export(model, (X,)).module(), QnnQuantizer()).weight.tolist()))
    return found


def encodings_by_channel():
    graph, found = chain().graph, []
    visitor = node_visitor.NodeVisitor.__new__(node_visitor.NodeVisitor)
    for scales, zero_points in itertools.product((torch.float32, torch.float64), (torch.int8, torch.int64)):
        encoding = {
            "scales": torch.tensor([0.1, 1e-50, 3.0], dtype=scales),
            "zero_points": torch.tensor([-128, 0, 7], dtype=zero_points),
            **{"dtype": torch.int8, "quant_min": -7, "quant_max": 7, "axis": 0},
        }
        found.append(repr(visitor.make_qnn_per_channel_config(next(iter(graph.nodes)), encoding)))
    return found


@torch.library.custom_op("faulty::double_", mutates_args=["x"])
def double_(x: torch.Tensor) -> None:
    x.mul_(2)


def custom_operator_that_mutates():
    program = export(Function(lambda x: (double_(y := x + 1), y)[1]), (X,)).run_decompositions({})
    return calls(unsafe_remove_auto_functionalized_pass(program).graph)
