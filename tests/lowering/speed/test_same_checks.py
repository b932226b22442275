"""Where stock torch or ExecuTorch raises, so does the patched code. Where it does not, the results agree."""

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

speed = lazy_module("lowering.speed")
faulty = lazy_module("support.faulty")

REFUSED = """
    other_shape other_rank size_outside_dynamic_range other_dtype other_constant too_many_inputs
    inputs_in_a_list more_outputs_than_declared hook_that_refuses dynamic_size_of_one
    use_before_definition arguments_in_a_list keywords_in_a_list two_inputs_of_one_name
    weight_that_no_longer_fits method_call_in_an_idle_pass delegate_called_with_another_shape too_few_scales
    spec_that_is_not_bytes buffer_under_another_target pass_with_arguments_in_a_list
    own_quantized_graph_at_another_shape pass_that_reads_a_later_node fewer_zero_points_than_scales
"""
ACCEPTED = """
    hook_that_changes_the_result graph_edited_without_recompiling size_inside_dynamic_range
    batch_norm_in_training parameter_written_in_forward reshaping_in_place
    default_dtype_changed_between_passes pass_that_brings_in_a_symbol scalar_in_an_edge_graph
    own_test_for_side_effects hook_on_new_nodes tuple_and_list_as_index tensor_for_a_list
    later_reader_of_an_overwritten_result weights_beyond_fp16 encodings_by_channel
    custom_operator_that_mutates
"""


@pytest.mark.parametrize("name", REFUSED.split())
def test_raises_what_stock_raises(name):
    call = getattr(faulty, name)
    with speed.disabled(), pytest.raises(Exception) as stock:
        call()
    assert stock.type not in (NameError, AttributeError), "the test itself is broken"
    with speed.accelerated(), pytest.raises(stock.type):
        call()


@pytest.mark.parametrize("name", ACCEPTED.split())
def test_gives_what_stock_gives(name):
    call = getattr(faulty, name)
    with speed.disabled():
        expected = call()
    with speed.accelerated():
        assert call() == expected


@pytest.mark.native
@pytest.mark.parametrize("caller", ["export.py", "executorch/export.py"])
def test_a_quantized_graph_is_refused_at_another_shape(caller):
    """Under a path with "executorch" in it, torch gives the module no guards of its own."""
    graph = lowering.Graph(faulty.Function(lambda x: x.sum(0) / x.shape[0]), (faulty.X,))
    script = compile("lowering.quantize_module(graph, [graph.inputs])", caller, "eval")
    quantized = eval(script, {"lowering": lowering, "graph": graph})
    with pytest.raises(LoweringError, match=r"shapes \[\[4, 3\]\], not \[\[2, 3\]\]"):
        lowering.lower_module(lowering.Graph(quantized.module, (faulty.X[:2],)))
