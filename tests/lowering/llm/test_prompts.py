"""From a conversation to its tokens."""

import base64
import shutil

import pytest
from support import lazy_module

from lowering import LoweringError

conversations = lazy_module("lowering.llm.conversations")
tokenizer = lazy_module("lowering.llm.tokenizer")
tokenizers = lazy_module("tokenizers")


def tokens(content, location, model, **options):
    said = conversations.Conversation("it", [{"role": "user", "content": content}])
    return conversations.tokenize(said, tokenizer.load_tokenizer(location, model), model, **options)


def test_a_list_of_text_parts_is_that_text(miniature):
    parts = [{"type": "text", "text": "Low "}, {"type": "text", "text": "tide"}]
    where = miniature.pretrained, "smollm2_135m"
    assert tokens(parts, *where) == tokens("Low tide", *where)
    with pytest.raises(LoweringError, match="a part that is not text"):
        tokens([{"type": "image"}], *where)


def test_a_prompt_begins_once_when_template_and_tokenizer_both_begin_it(miniature, tmp_path):
    folder = shutil.copytree(miniature.pretrained, tmp_path / "hf")
    loaded = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
    loaded.post_processor = tokenizers.processors.TemplateProcessing(
        single="[ $A", special_tokens=[("[", begin := loaded.token_to_id("["))]
    )
    loaded.save(str(folder / "tokenizer.json"))
    assert tokens("a", folder, "gemma2-2b", to_answer=True)[:2] == [begin, loaded.token_to_id("a")]


def test_llama3_is_prompted_in_its_chat_format_and_calibrated_on_plain_text(tmp_path):
    file = tmp_path / "tokenizer.model"
    file.write_text("".join(f"{base64.b64encode(bytes([n])).decode()} {n}\n" for n in range(256)))
    loaded = tokenizer.load_tokenizer(file, model := "llama3_2-1b_instruct")
    prompt = tokens("Hi", file, model, to_answer=True)
    assert loaded.decode(prompt) == (
        "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\nHi<|eot_id|>"
        "<|start_header_id|>assistant<|end_header_id|>\n\n"
    )
    assert "<|eot_id|>" in [loaded.decode([each]) for each in prompt if each in loaded.stops]
    assert tokens("Hi", file, model) == [loaded.begin, *b"Hi"]
