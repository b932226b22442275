import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from support import lazy_module

import lowering
from lowering import EmbeddingQuantization, LoweringError, Quantization, Shapes, Sink

torch = lazy_module("torch")
batches = lazy_module("lowering.llm.batches")
conversations = lazy_module("lowering.llm.conversations")
decoders = lazy_module("lowering.llm.decoder")
tokenizers = lazy_module("lowering.llm.tokenizer")
quantizing = lazy_module("lowering.llm.quantizing")

SHAPES = Shapes(context=32, prefill=8, sink=Sink(2, 8))


@pytest.fixture(scope="module")
def components(source, miniature):
    return lowering.prepare_llm(
        replace(source, name="smollm2_135m"), SHAPES, Quantization(miniature.calibration)
    )


def cache_encodings(module):
    """Scale and zero point of K and V, going in and coming out."""
    inputs = [next(iter(node.users)) for node in module.graph.find_nodes(op="placeholder")[-2:]]
    return [[node.args[1:3] for node in nodes] for nodes in (inputs, module.graph.output_node().args[0][-2:])]


def test_caches_have_one_encoding_in_and_out_of_both_graphs(components):
    decode, prefill = (
        cache_encodings(bundle.module) for bundle in components["text_decoder"].graphs.values()
    )
    assert decode[0] == decode[1] == prefill[0] == prefill[1]
    assert decode[0][0] != decode[0][1]


def test_constant_methods_give_the_encodings_of_the_outputs(components):
    bundle = components["text_decoder"].graphs["kv_forward"]
    logits, keys, values = (node.args[1:3] for node in bundle.module.graph.output_node().args[0])
    assert (bundle.meta["get_logits_scale"], bundle.meta["get_logits_zero_point"]) == logits
    assert [tuple(bundle.meta[f"get_kv_output_{n}_quant_attr"][:2]) for n in (0, 1)] == [values, keys]
    assert bundle.io_types == lowering.IoTypes(activations=torch.uint16, caches=torch.uint16)


@pytest.mark.parametrize("graph", ["kv_forward", "prefill_forward"])
def test_a_resized_graph_stays_close_to_the_float_model(components, source, graph):
    exact = lowering.prepare_llm(replace(source, name="smollm2_135m"), SHAPES, None)["text_decoder"].graphs[
        graph
    ]
    tokens, mask, positions, *caches = exact.inputs
    places = torch.arange(tokens.shape[1], dtype=torch.int32)
    # The start of the calibration text, so that no value is out of range.
    text = tokenizers.load_tokenizer(source.tokenizer, source.name).encode("[The tide")[: len(places)]
    inputs = (torch.tensor([text], dtype=tokens.dtype), mask, positions + places, *caches)
    expected = exact.module(*inputs)[0]
    error = components["text_decoder"].graphs[graph].module(*inputs)[0] - expected
    assert 0 < error.norm() < 0.05 * expected.norm()


def test_the_evictor_keeps_the_sink_and_closes_the_gap(components):
    bundle = components["attention_sink_evictor"].graphs["kv_forward"]
    assert bundle.cache_shapes == ((1, 1, 16, 31), (1, 1, 31, 16))
    values = torch.linspace(0, 0.5, 31)[:, None].expand(1, 1, 31, 16)
    _, (kept,) = bundle.module(bundle.inputs[0], [values])
    expected = torch.cat([values[:, :, :2], values[:, :, 10:], torch.zeros(1, 1, 8, 16)], dim=2)
    torch.testing.assert_close(kept, expected, atol=1e-3, rtol=0)


def test_skipping_the_decoder_leaves_its_evictor_in_float(source, miniature):
    skipped = lowering.prepare_llm(
        source, SHAPES, Quantization(miniature.calibration, skip=("text_decoder",))
    )
    assert [bundle.quantized for each in skipped.values() for bundle in each.graphs.values()] == [False] * 4


def test_a_quantized_embedding_is_looked_up_by_a_cpu_kernel(source, miniature):
    quantization = Quantization(miniature.calibration, batch=2)
    searched = replace(source, name="llama3_2-1b_instruct")
    decoder = lowering.prepare_llm(
        searched, Shapes(mode="kv", context=16), quantization, embedding=EmbeddingQuantization(4, 16)
    )["text_decoder"]
    bundle = decoder.graphs["kv_forward"]
    assert decoder.int64_tokens and "embedding_4bit" in bundle.module.code
    assert bundle.module(*bundle.inputs)[0].shape == (1, 1, 264)


def test_an_embedding_group_must_divide_the_width(source, miniature):
    with pytest.raises(LoweringError, match="width 32 does not divide by 24"):
        lowering.prepare_llm(
            source, SHAPES, Quantization(miniature.calibration), embedding=EmbeddingQuantization(4, 24)
        )


def test_a_recipe_with_float_logits_is_refused():
    recipe = SimpleNamespace(get_kv_io_bit_width=lambda: 8, get_logits_output_bit_width=lambda: 32)
    with pytest.raises(LoweringError, match="32-bit logits"):
        quantizing.io_types(recipe)


def said(content, **rest):
    return [{"messages": [{"role": "user", "content": content}], **rest}]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ({}, {}, "is not a list"),
        ([], {}, "holds no conversation"),
        (["hello"], {}, "conversation 0 of .* is not an object"),
        ([{"messages": []}], {}, 'no list of "messages"'),
        ([{"messages": [{"content": "hello"}]}], {}, 'without "role"'),
        (said("hello", files="a.npy"), {}, "not a list of paths"),
        (said(""), {}, "has no text"),
        (said([{"type": "image"}]), {}, "a part that is not text"),
        (said("hello"), {"batch": 2}, "fewer than batch=2"),
        (said("hello"), {"skip": ("vision_encoder",)}, "no 'vision_encoder' to skip"),
    ],
)
def test_bad_calibration_is_named(source, tmp_path, content, options, message):
    (tmp_path / "calibration.json").write_text(json.dumps(content), encoding="utf-8-sig")
    with pytest.raises(LoweringError, match=message):
        lowering.prepare_llm(source, SHAPES, Quantization(tmp_path / "calibration.json", **options))


def test_a_missing_or_broken_tokenizer_is_named(source, miniature, tmp_path):
    broken = replace(source, tokenizer=tmp_path / "tokenizer.model")
    with pytest.raises(LoweringError, match=r"tokenizer .* is not a file"):
        lowering.prepare_llm(broken, SHAPES, Quantization(miniature.calibration))
    broken.tokenizer.write_text("neither sentencepiece nor tiktoken")
    with pytest.raises(LoweringError, match=r"tokenizer .* cannot be loaded"):
        lowering.prepare_llm(broken, SHAPES, Quantization(miniature.calibration))


def test_only_an_instruct_model_gets_the_chat_template(miniature):
    conversation = conversations.Conversation("here", said("ab")[0]["messages"])
    plain, chat = (
        tokenizers.load_tokenizer(miniature.pretrained, n) for n in ("stories260k", "smollm2_135m")
    )
    assert conversations.tokenize(conversation, plain, "any") == plain.encode("ab")
    assert conversations.tokenize(conversation, chat, "any") == plain.encode("[ab]")


def test_text_is_cut_into_contexts_and_must_fit_the_vocabulary():
    spoken = [conversations.Conversation("here", said("abcde")[0]["messages"])]
    letters = SimpleNamespace(encode=lambda text: list(text.encode()), template=None)
    rows = batches.make_rows(spoken, letters, [], model="any", context=2)
    assert [bytes(row.tokens) for row in rows] == [b"ab", b"cd", b"e"]
    assert batches.full_batches(rows, 2) == [range(2)]
    with pytest.raises(LoweringError, match="has token 101, but the vocabulary holds 101"):
        batches.require_known(rows, 101)


def test_padding_attends_to_nothing():
    rows = [batches.Row([7, 8])]
    tokens = batches.padded_tokens(rows, 3, torch.int32)
    causal = torch.full((1, 1, 3, 3), -255.0).triu(1)
    mask, positions = batches.other_inputs(
        rows, decoders.Signature((tokens, causal, torch.zeros_like(tokens)), {})
    )
    assert tokens.tolist() == [[7, 8, 0]] and positions.tolist() == [[0, 1, 2]]
    assert (mask[0, 0] == 0).tolist() == [[True, False, False], [True, True, False], [False] * 3]
