"""Calibration and probe text, and tokenizers that are made on the spot."""

import base64
import io
from pathlib import Path

from harness.formats.miniatures import VOCABULARY

CALIBRATION = (
    "The harbour town woke early. Fishing boats slid past the lighthouse while the baker stacked warm loaves "
    "in her window, and a boy on a red bicycle carried letters up the hill. By noon the market was loud with "
    "people who had come to trade apples, rope and news from the city. An old teacher sat by the fountain "
    "and explained to anyone who would listen why the tide turns twice a day, how far away the moon is, and "
    "what 17 times 23 comes to. Is Rome the capital of Italy? Yes, he said, and Madrid is the capital of "
    "Spain. When evening came the wind dropped, the lamps were lit one after another, and the boats returned "
    "with gulls circling behind them."
)
# Never calibrated on.
PROBE = (
    "The river rises in the mountains and runs north through a wide green valley until it reaches the sea. "
    "People have lived along its banks for thousands of years, because the soil is rich and the water is "
    "clean. In spring, when the snow melts, the river can flood the fields, so the farmers have built long "
    "walls of earth and stone to protect their homes. Every summer the children learn to swim near the old "
    "bridge, and every winter they skate on the ice beneath it until the light is gone."
)

# What each multimodal model calls the place of an image or a sound, and the marks around it.
MEDIA_TOKENS = {
    "smolvlm_500m_instruct": ("<image>", "<global-img>", "<fake_token_around_image>"),
    "internvl3_1b": ("<IMG_CONTEXT>", "<img>", "</img>"),
    "granite_speech_3_3-2b": ("<|audio|>",),
    "lfm3-2b_vl": ("<|image|>",),
    "lfm3-2b_omni": ("<|image|>", "<|audio|>"),
}
_CHAT = "{% for m in messages %}<s>{{ m['role'] }}: {{ m['content'] }}</s>{% endfor %}"


def write_tokenizer(model: str, file: Path, folder: Path) -> None:
    """Write the kind of tokenizer that the legacy flow insists on for `model`."""
    if model.startswith("stories"):
        file.write_bytes(_sentencepiece())
    elif model.startswith("llama3"):
        file.write_bytes(b"".join(b"%s %d\n" % (base64.b64encode(bytes([n])), n) for n in range(256)))
    else:
        _write_byte_level(folder, MEDIA_TOKENS.get(model, ()))


def _sentencepiece() -> bytes:
    from sentencepiece import SentencePieceTrainer

    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter([CALIBRATION]),
        model_writer=model,
        model_type="bpe",
        vocab_size=VOCABULARY,
        byte_fallback=True,
        num_threads=1,
    )
    return model.getvalue()


def _write_byte_level(folder: Path, marks: tuple[str, ...]) -> None:
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import PreTrainedTokenizerFast

    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({piece: index for index, piece in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<s>", "</s>", *marks])
    wrapped = PreTrainedTokenizerFast(tokenizer_object=tokenizer, bos_token="<s>", eos_token="</s>")
    wrapped.pad_token = wrapped.eos_token
    wrapped.chat_template = _CHAT
    wrapped.save_pretrained(folder)


def encode(tokenizer: Path, text: str) -> list[int]:
    """Token ids of `text`, by a tokenizer file or a Hugging Face folder."""
    from pytorch_tokenizers import get_tokenizer

    file = tokenizer / "tokenizer.json" if tokenizer.is_dir() else tokenizer
    return list(get_tokenizer(str(file)).encode(text, bos=True, eos=False))
