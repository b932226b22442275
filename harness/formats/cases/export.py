"""What a built-in flow is asked to export. Every field here can change the bytes."""

from pathlib import Path
from typing import Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

Repair = Literal["shard-count", "decoder-specs", "sink-encodings", "speech-encoder"]


class Declared(BaseModel):
    """Base of everything that users write in TOML."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Hardware(Declared):
    soc: str = "SM8650"
    backend: Literal["htp", "gpu"] = "htp"
    target: Literal["emulator", "device"] = "emulator"
    online_prepare: bool = False


class Files(Declared):
    """A user's own decoder, in the formats that llama.py reads."""

    params: Path
    checkpoint: Path
    tokenizer: Path
    calibration: Path

    @field_validator("*")
    @classmethod
    def _beside_the_declaration(cls, path: Path, info: ValidationInfo) -> Path:
        return Path(info.context or "") / path.expanduser()


class Model(Declared):
    """An entry of ExecuTorch's model registry, and where its weights come from."""

    name: str
    weights: Literal["seeded", "hub"] | Files = "seeded"
    layers: PositiveInt | None = None
    """Keep this many layers, in the decoder and in a downloaded encoder."""
    params: dict[str, JsonValue] = Field(default_factory=dict)
    """Overrides of a miniature's geometry."""
    images: PositiveInt = 1
    """Images that a prompt will have. With several, the encoder is not quantized."""


class Lookahead(Declared):
    ngram: PositiveInt = 3
    window: PositiveInt = 2
    gcap: PositiveInt = 2


class Sink(Declared):
    size: NonNegativeInt
    eviction: PositiveInt


class Decoder(Hardware):
    model: Model
    mode: Literal["kv", "hybrid", "lookahead"] = "hybrid"
    prefill: PositiveInt = 32
    context: PositiveInt = 128
    precision: Literal["recipe", "fp16", "8a8w"] = "recipe"
    shards: PositiveInt | None = None
    """None keeps the registry's count."""
    embedding: tuple[PositiveInt, NonNegativeInt] | None = None
    """Bits and group size of an embedding that is quantized for the CPU."""
    lookahead: Lookahead = Lookahead()
    sink: Sink | None = None
    calibration_batch: PositiveInt = 1
    repairs: tuple[Repair, ...] = ()
    """Named fixes without which ExecuTorch's flows cannot export this rightly."""

    @model_validator(mode="after")
    def _prefill_fits(self) -> Self:
        if self.mode != "kv" and self.prefill >= self.context:
            raise ValueError(f"prefill ({self.prefill}) must be less than context ({self.context})")
        return self
