"""A fixture: the folder of weights, tokenizer and calibration set that both flows of a case are given."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fixture:
    folder: Path

    @property
    def params(self) -> Path:
        return self.folder / "params.json"

    @property
    def checkpoint(self) -> Path:
        """Weights as ExecuTorch's converters write them: not yet permuted, scaled or offset."""
        return self.folder / "checkpoint.pth"

    @property
    def pretrained(self) -> Path:
        """A Hugging Face model folder: the tokenizer and, for a multimodal model, config and weights."""
        return self.folder / "pretrained"

    @property
    def tokenizer(self) -> Path:
        """A sentencepiece or tiktoken file where the model has one, and else the Hugging Face folder."""
        file = self.folder / "tokenizer.model"
        return file if file.exists() else self.pretrained

    @property
    def calibration(self) -> Path:
        """Conversations, as llama.py's --calib_samples. `files` are preprocessed .npy arrays beside it."""
        return self.folder / "calibration.json"

    @property
    def embeddings(self) -> Path:
        """llama.py's --calib_embeddings. Only a seeded model that is fed its own speech has them."""
        return self.folder / "embeddings.pt"

    @property
    def probe(self) -> Path:
        """Held-out input for the outputs layer: `tokens` and, for a multimodal model, `media`."""
        return self.folder / "probe.npz"

    @property
    def encoder(self) -> dict[str, int]:
        """Attributes of the registry's encoder config that this model overrides, such as `img_seq_len`."""
        overrides: dict[str, int] = json.loads((self.folder / "encoder.json").read_bytes())
        return overrides
