from pathlib import Path

import pytest

from lowering import (
    ChatData,
    EmbeddingQuantization,
    Lookahead,
    LoweringError,
    Quantization,
    Shapes,
    Sink,
    Source,
    Tasks,
    Training,
)


@pytest.mark.parametrize(
    ("shapes", "lengths"),
    [
        (Shapes(mode="kv", prefill=999), {"kv_forward": 1}),
        (Shapes(), {"kv_forward": 1, "prefill_forward": 32}),
        (Shapes(mode="lookahead"), {"kv_forward": 64, "prefill_forward": 32}),
        (Shapes(mode="lookahead", lookahead=Lookahead(4, 2, 1)), {"kv_forward": 16, "prefill_forward": 32}),
        (Shapes(mode="kv", sink=Sink(4, 8), sequence=4096), {"kv_forward": 1}),
    ],
)
def test_each_mode_has_its_graphs(shapes, lengths):
    assert shapes.lengths == lengths


def test_calibration_is_one_file_or_several():
    assert Quantization("a.json").files == [Path("a.json")]
    assert Quantization(["a.json", Path("b.json")]).files == [Path("a.json"), Path("b.json")]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Shapes(mode="bert"), "mode='bert'"),
        (lambda: Shapes(context=0), "context=0"),
        (lambda: Shapes(context=True), "context=True"),
        (lambda: Shapes(prefill=128), "128 tokens fills context=128"),
        (lambda: Shapes(mode="lookahead", context=64), "64 tokens fills"),
        (lambda: Shapes(sequence=129), "add a sink"),
        (lambda: Shapes(sink=Sink(4, 16)), "use 32 or more"),
        (lambda: Shapes(sink=Sink(32, 64)), "nothing of context=128 to keep"),
        (lambda: Sink(-1, 4), "size=-1"),
        (lambda: Lookahead(ngram=1), "ngram=1"),
        (lambda: EmbeddingQuantization(bits=3), "3 bits"),
        (lambda: Quantization("a.json", batch=0), "batch=0"),
        (lambda: Quantization("a.json", skip="text_decoder"), "is a string"),
        (lambda: Source("stories260k", shards=0), "shards=0"),
        (lambda: Source("stories260k", dtype="bf16"), "dtype='bf16'"),
        (lambda: Quantization(), "has no text"),
        (lambda: Tasks("wikitext"), "no list of tasks"),
        (lambda: Tasks(["wikitext"], limit=0), "limit=0"),
        (lambda: Training(), "has no text"),
        (lambda: Training(dataset=ChatData("chats"), share=0), "share=0"),
    ],
)
def test_impossible_options_are_refused(make, message):
    with pytest.raises(LoweringError, match=message):
        make()
