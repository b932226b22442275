import pytest
import torch
from executorch.exir.dialects._ops import ops
from torch.fx.traceback import NodeSource

from lowering import Bundle, IoTypes, ModelLayout, model_layout
from lowering.policy.tagging import cache_tagger, decoder_tagger, encoder_tagger

ACTIVATION, CACHE = torch.uint16, torch.uint8
TYPES = IoTypes(activations=ACTIVATION, caches=CACHE)
META = {
    "get_max_batch_size": 1,
    "get_ar_len": 3,
    "get_max_context_len": 20,
    "get_head_dim": 8,
    "get_global_head_dim": 12,
    "get_vocab_size": 50,
    "get_context_size": 7,
}
BUNDLE = Bundle(torch.nn.Identity(), (), META, cache_shapes=((1, 2, 8, 17),))
ATEN = ops.edge.aten


@pytest.fixture
def graph():
    return torch.fx.Graph()


def add(graph, target, shape, *inputs):
    node = graph.placeholder(target) if isinstance(target, str) else graph.call_function(target, inputs)
    node.meta["val"] = torch.empty(shape)
    return node


def test_a_decoders_caches_mask_and_logits_are_tagged(graph):
    tokens, mask = add(graph, "tokens", (1, 3)), add(graph, "mask", (1, 1, 3, 20))
    past = add(graph, "args_0", (1, 2, 8, 17))
    key = add(graph, ATEN.permute_copy.default, (1, 2, 8, 3), tokens)
    joined = add(graph, ATEN.cat.default, (1, 2, 8, 20), [past, key])
    logits, extra = (add(graph, ATEN.relu.default, shape, joined) for shape in ((1, 3, 50), (1, 3, 9)))
    graph.output((logits, key, extra))
    tag = decoder_tagger(BUNDLE, TYPES, ModelLayout())
    tagged = {node: tag(node) for node in graph.nodes if tag(node)}
    assert tagged == {mask: ACTIVATION, past: CACHE, key: CACHE, logits: ACTIVATION}


@pytest.mark.parametrize("tagger", [decoder_tagger, encoder_tagger])
def test_both_sides_of_a_shard_marker_are_tagged(graph, tagger):
    before = add(graph, ATEN.relu.default, (1, 3, 9))
    marker = add(graph, ops.edge.llama.fallback.default, (1, 3, 9), before)
    add(graph, ATEN.relu.default, (1, 3, 9), marker)
    assert list(map(tagger(BUNDLE, TYPES, ModelLayout()), graph.nodes)) == [ACTIVATION, ACTIVATION, None]


@pytest.mark.parametrize("select", [ATEN.select.int, ATEN.select_copy.int])
def test_rotary_rows_are_tagged_for_each_head_size_of_the_layout(graph, select):
    nodes = [add(graph, select, (3, width)) for width in (4, 6, 5)]
    assert list(map(decoder_tagger(BUNDLE, TYPES, ModelLayout()), nodes)) == [ACTIVATION, None, None]
    gemma = decoder_tagger(BUNDLE, TYPES, model_layout("gemma4-e2b"))
    assert list(map(gemma, nodes)) == [ACTIVATION, ACTIVATION, None]


def test_gemma4_tags_what_later_shards_read(graph):
    origin = graph.create_node("call_function", ATEN.cat.default, name="full_k_1")
    between, donated, per_layer, other = (add(graph, ATEN.relu.default, (5,)) for _ in range(4))
    between.meta["from_node"] = [NodeSource(origin)]
    donated.meta["from_node"] = [NodeSource(between)]
    per_layer.meta["stack_trace"] = "layer(hidden_states, per_layer_inputs[i], fc)"
    nodes = (donated, per_layer, other)
    gemma = decoder_tagger(BUNDLE, TYPES, model_layout("gemma4-e2b"))
    assert list(map(gemma, nodes)) == [ACTIVATION, ACTIVATION, None]
    assert not any(map(decoder_tagger(BUNDLE, TYPES, ModelLayout()), nodes))


def test_attention_distances_stay_int32_where_the_layout_says_so(graph):
    nodes = [add(graph, ATEN._to_copy.default, shape) for shape in ((7, 7), (7, 8))]
    speech = encoder_tagger(BUNDLE, TYPES, model_layout("granite_speech_3_3-2b"))
    assert list(map(speech, nodes)) == [torch.int32, None]
    assert not any(map(encoder_tagger(BUNDLE, TYPES, ModelLayout()), nodes))


def test_an_evictors_caches_are_tagged_only_at_its_edges(graph):
    cache = add(graph, "k_caches_0", (1, 2, 8, 17))
    inner = add(graph, ATEN.relu.default, (1, 2, 8, 17), cache)
    graph.output((add(graph, ATEN.relu.default, (1, 2, 8, 17), inner),))
    assert list(map(cache_tagger(BUNDLE, TYPES, ModelLayout()), graph.nodes)) == [CACHE, None, CACHE, None]
