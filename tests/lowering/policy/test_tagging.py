import pytest
from support import lazy_module

from lowering import ModelLayout, model_layout

torch = lazy_module("torch")
dialects = lazy_module("executorch.exir.dialects._ops")
fx_traceback = lazy_module("torch.fx.traceback")
tagging = lazy_module("lowering.policy.tagging")
decoder = lazy_module("support.decoder")


@pytest.fixture
def aten():
    return dialects.ops.edge.aten


@pytest.fixture
def graph():
    return torch.fx.Graph()


def add(graph, target, shape, *inputs):
    node = graph.placeholder(target) if isinstance(target, str) else graph.call_function(target, inputs)
    node.meta["val"] = torch.empty(shape)
    return node


def test_a_decoders_caches_mask_and_logits_are_tagged(graph, aten):
    tokens, mask = add(graph, "tokens", (1, 3)), add(graph, "mask", (1, 1, 3, 20))
    past = add(graph, "args_0", (1, 2, 8, 17))
    key = add(graph, aten.permute_copy.default, (1, 2, 8, 3), tokens)
    joined = add(graph, aten.cat.default, (1, 2, 8, 20), [past, key])
    logits, extra = (add(graph, aten.relu.default, shape, joined) for shape in ((1, 3, 50), (1, 3, 9)))
    graph.output((logits, key, extra))
    tag = tagging.decoder_tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout())
    tagged = {node: tag(node) for node in graph.nodes if tag(node)}
    assert tagged == {
        mask: decoder.ACTIVATION,
        past: decoder.CACHE,
        key: decoder.CACHE,
        logits: decoder.ACTIVATION,
    }


@pytest.mark.parametrize("name", ["decoder_tagger", "encoder_tagger"])
def test_both_sides_of_a_shard_marker_are_tagged(graph, aten, name):
    tagger = getattr(tagging, name)
    before = add(graph, aten.relu.default, (1, 3, 9))
    marker = add(graph, dialects.ops.edge.llama.fallback.default, (1, 3, 9), before)
    add(graph, aten.relu.default, (1, 3, 9), marker)
    assert list(map(tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout()), graph.nodes)) == [
        decoder.ACTIVATION,
        decoder.ACTIVATION,
        None,
    ]


@pytest.mark.parametrize("name", ["select", "select_copy"])
def test_rotary_rows_are_tagged_for_each_head_size_of_the_layout(graph, aten, name):
    select = getattr(aten, name).int
    nodes = [add(graph, select, (3, width)) for width in (4, 6, 5)]
    assert list(map(tagging.decoder_tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout()), nodes)) == [
        decoder.ACTIVATION,
        None,
        None,
    ]
    gemma = tagging.decoder_tagger(decoder.BUNDLE, decoder.TYPES, model_layout("gemma4-e2b"))
    assert list(map(gemma, nodes)) == [decoder.ACTIVATION, decoder.ACTIVATION, None]


def test_gemma4_tags_what_later_shards_read(graph, aten):
    origin = graph.create_node("call_function", aten.cat.default, name="full_k_1")
    between, donated, per_layer, other = (add(graph, aten.relu.default, (5,)) for _ in range(4))
    between.meta["from_node"] = [fx_traceback.NodeSource(origin)]
    donated.meta["from_node"] = [fx_traceback.NodeSource(between)]
    per_layer.meta["stack_trace"] = "layer(hidden_states, per_layer_inputs[i], fc)"
    nodes = (donated, per_layer, other)
    gemma = tagging.decoder_tagger(decoder.BUNDLE, decoder.TYPES, model_layout("gemma4-e2b"))
    assert list(map(gemma, nodes)) == [decoder.ACTIVATION, decoder.ACTIVATION, None]
    assert not any(map(tagging.decoder_tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout()), nodes))


def test_attention_distances_stay_int32_where_the_layout_says_so(graph, aten):
    nodes = [add(graph, aten._to_copy.default, shape) for shape in ((7, 7), (7, 8))]
    speech = tagging.encoder_tagger(decoder.BUNDLE, decoder.TYPES, model_layout("granite_speech_3_3-2b"))
    assert list(map(speech, nodes)) == [torch.int32, None]
    assert not any(map(tagging.encoder_tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout()), nodes))


def test_an_evictors_caches_are_tagged_only_at_its_edges(graph, aten):
    cache = add(graph, "k_caches_0", (1, 2, 8, 17))
    inner = add(graph, aten.relu.default, (1, 2, 8, 17), cache)
    graph.output((add(graph, aten.relu.default, (1, 2, 8, 17), inner),))
    assert list(map(tagging.cache_tagger(decoder.BUNDLE, decoder.TYPES, ModelLayout()), graph.nodes)) == [
        decoder.CACHE,
        None,
        decoder.CACHE,
        None,
    ]
