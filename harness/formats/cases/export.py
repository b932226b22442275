"""What a built-in flow is asked to export. Every field here can change the bytes."""

import os
from pathlib import Path
from typing import Literal, Self, cast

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

from harness.formats.cases import command_line

Repair = Literal[
    "shard-count",
    "decoder-specs",
    "sink-encodings",
    "speech-encoder",
    "float-kv-width",
    "sink-rotary",
    "r3-matmul",
    "long-rope",
    "bias-sign",
    "dtype-override",
]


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
    calibration: Path | None = None
    """By default, the text that miniatures are calibrated on."""

    @field_validator("*")
    @classmethod
    def _beside_the_declaration(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        return path and Path(info.context or "") / path.expanduser()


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
    media: Literal["arrays", "files"] = "arrays"
    """A multimodal model is calibrated on preprocessed arrays, or on a PNG or WAV file."""

    @property
    def has_seeded_speech(self) -> bool:
        """It is fed its own speech, which no text covers, so its fixture has embeddings to calibrate on."""
        return (self.name, self.weights) == ("lfm3-2b_omni", "seeded")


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
    sequence: PositiveInt | None = None
    """--max_seq_len. By default, the context."""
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
    flags: tuple[str, ...] = ()
    """More of llama.py's command line, which each flow is given as it stands."""
    files: tuple[str, ...] = ()
    """Files and folders that the flags need. They are copied to where the flows run."""
    folder: Path = Field(Path(), exclude=True)
    """Where those are."""

    @model_validator(mode="before")
    @classmethod
    def _from_a_command(cls, given: object, info: ValidationInfo) -> object:
        given = {"command": given} if isinstance(given, str) else given
        if not isinstance(given, dict):
            return given
        keys = {key: value for key, value in given.items() if key != "command"}
        if "command" in given:
            if not isinstance(given["command"], str) or not isinstance(model := keys.get("model", {}), dict):
                raise ValueError("command is one string, and model a table")
            typed = command_line.fields(given["command"])
            named = cast(dict[str, object], typed.pop("model"))
            if twice := keys.keys() & typed.keys() | model.keys() & named.keys():
                raise ValueError(f"command sets {min(twice)} already; drop the key, and give its flag")
            keys |= typed | {"model": {"weights": "hub"} | named | model}
        return keys | {"folder": info.context} if info.context else keys

    @model_validator(mode="after")
    def _files_are_below(self, info: ValidationInfo) -> Self:
        for name in self.needed if info.context else ():
            if Path(name).is_absolute() or ".." in Path(name).parts or not Path(name).parts:
                raise ValueError(
                    f"{name} is not below the file that declares the case; move it, or link to it"
                )
            if not (self.folder / name).exists():
                raise ValueError(f"files names {name}, which does not exist")
        return self

    @property
    def needed(self) -> list[str]:
        """`files`, and each word of `flags` that is a path."""
        words = (word.partition("=")[2] if word.startswith("--") else word for word in self.flags)
        return sorted({*self.files, *(word for word in words if word and os.path.exists(self.folder / word))})  # noqa: PTH110

    @model_validator(mode="after")
    def _prefill_fits(self) -> Self:
        if self.mode != "kv" and self.prefill >= self.context:
            raise ValueError(f"prefill ({self.prefill}) must be less than context ({self.context})")
        return self
