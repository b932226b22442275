"""A one-layer Llama, as a Hugging Face folder and as the files that ExecuTorch's converters write."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest


@dataclass(frozen=True)
class Miniature:
    pretrained: Path
    params: Path
    checkpoint: Path
    calibration: Path


def write_tokenizer(folder, marks=()):
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast

    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    bytewise = Tokenizer(models.BPE({piece: index for index, piece in enumerate(alphabet)}, []))
    bytewise.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    bytewise.add_special_tokens(list(marks))
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=bytewise, eos_token=alphabet[-1])
    tokenizer.chat_template = "{% for m in messages %}[{{ m['content'] }}]{% endfor %}"
    tokenizer.save_pretrained(folder)


TEXT_CONFIG = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "vocab_size": 264,
    "initializer_range": 0.2,
    "pad_token_id": 0,
}


@pytest.fixture(scope="session")
def miniature(tmp_path_factory):
    import torch
    from transformers import LlamaConfig, LlamaForCausalLM

    from lowering.llm import architectures, renaming

    folder = tmp_path_factory.mktemp("miniature")
    files = Miniature(*(folder / name for name in ("hf", "params.json", "weights.pth", "calibration.json")))
    with torch.random.fork_rng():
        torch.manual_seed(0)
        config = LlamaConfig(**TEXT_CONFIG, tie_word_embeddings=True)
        LlamaForCausalLM(config).save_pretrained(files.pretrained)
    write_tokenizer(files.pretrained)
    published = architectures.published(files.pretrained)
    files.params.write_text(json.dumps(published.params))
    weights = renaming.read_weights(published)
    for key, heads in (("layers.0.attention.wq.weight", 2), ("layers.0.attention.wk.weight", 1)):
        weights[key] = weights[key].view(heads, 2, 8, 32).transpose(1, 2).reshape(-1, 32)
    torch.save(weights, files.checkpoint)
    text = "The tide turns twice a day, and the boats come home with it."
    files.calibration.write_text(json.dumps([{"messages": [{"role": "user", "content": text}]}]))
    return files


@pytest.fixture(scope="session")
def source(miniature):
    from lowering import Source

    return Source(
        "stories260k",
        params=miniature.params,
        checkpoint=miniature.checkpoint,
        tokenizer=miniature.pretrained,
    )


@pytest.fixture(scope="session")
def vision_source(miniature, tmp_path_factory):
    """The same decoder behind a one-layer vision encoder that gives four vectors an image."""
    import torch
    from transformers import Idefics3Config, Idefics3Model

    from lowering import Source

    folder = tmp_path_factory.mktemp("vision")
    vision = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = Idefics3Config(
        text_config={**TEXT_CONFIG, "model_type": "llama"},
        vision_config={**vision, "image_size": 16, "patch_size": 4},
        image_token_id=256,
        pad_token_id=0,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        Idefics3Model(config).save_pretrained(folder)
    write_tokenizer(folder, ("<image>", "<global-img>", "<fake_token_around_image>"))
    return Source(
        "smolvlm_500m_instruct",
        pretrained=folder,
        params=miniature.params,
        checkpoint=miniature.checkpoint,
        encoder={"img_seq_len": 4, "img_resized_h": 16, "img_resized_w": 16},
    )
