"""What a user chooses: the model's files, the lengths of its graphs, and how it is quantized."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from lowering.errors import LoweringError
from lowering.tuned.recipe import Recipe

if TYPE_CHECKING:
    from lowering.llm.quantizing import Quantized

Location = Path | str
Mode = Literal["kv", "hybrid", "lookahead"]


def _require_counts(owner: object, least: int, *names: str) -> None:
    for name in names:
        value = getattr(owner, name)
        if isinstance(value, bool) or not isinstance(value, int) or value < least:
            raise LoweringError(f"{name}={value!r} is out of range; give a whole number from {least} up")


@dataclass(frozen=True)
class Source:
    """A model of ExecuTorch's registry, and where its config, weights and tokenizer are."""

    name: str
    """The registry entry, which gives the architecture, the recipe and the shard count."""
    pretrained: Location | None = None
    """A Hugging Face folder or repo id, for whatever the other fields leave out. Default: the entry's."""
    params: Location | None = None
    checkpoint: Location | None = None
    """Decoder weights, as ExecuTorch's converters write them."""
    tokenizer: Location | None = None
    """A sentencepiece or tiktoken file, or a Hugging Face folder."""
    encoder: Mapping[str, int] = field(default_factory=dict)
    """Overrides of the entry's encoder settings, such as `img_seq_len`."""
    shards: int | None = None
    """Overrides the entry's shard count for the decoder."""
    dtype: Literal["fp32", "fp16"] = "fp32"
    """fp16 rounds the decoder's weights and tables to that type first."""

    def __post_init__(self) -> None:
        if self.dtype not in ("fp32", "fp16"):
            raise LoweringError(f"dtype={self.dtype!r} is not known; use fp32 or fp16")
        if self.shards is not None:
            _require_counts(self, 1, "shards")


@dataclass(frozen=True)
class Lookahead:
    ngram: int = 5
    window: int = 8
    gcap: int = 8

    def __post_init__(self) -> None:
        _require_counts(self, 2, "ngram")
        _require_counts(self, 1, "window", "gcap")

    @property
    def length(self) -> int:
        """Tokens in one decode step: those guessed and those verified, up to a power of two."""
        return 1 << ((self.window + self.gcap) * (self.ngram - 1) - 1).bit_length()


@dataclass(frozen=True)
class Sink:
    """When the cache is full, keep its first `size` tokens and drop the next `eviction`."""

    size: int
    eviction: int

    def __post_init__(self) -> None:
        _require_counts(self, 0, "size")
        _require_counts(self, 1, "eviction")


@dataclass(frozen=True, kw_only=True)
class Shapes:
    """Which graphs are made, and how many tokens each takes."""

    mode: Mode = "hybrid"
    context: int = 128
    prefill: int = 32
    lookahead: Lookahead = Lookahead()
    sink: Sink | None = None
    sequence: int | None = None
    """The most tokens that a runner generates. Default: the context, which only a sink lets it exceed."""

    def __post_init__(self) -> None:
        if self.mode not in get_args(Mode):
            raise LoweringError(f"mode={self.mode!r} is not known; use one of {', '.join(get_args(Mode))}")
        _require_counts(self, 1, "context", "prefill")
        longest = max(self.lengths.values())
        if longest >= self.context:
            raise LoweringError(f"a step of {longest} tokens fills context={self.context}; raise the context")
        if self.sequence is not None:
            _require_counts(self, 1, "sequence")
            if self.sequence > self.context and not self.sink:
                raise LoweringError(f"sequence={self.sequence} exceeds context={self.context}; add a sink")
        if self.sink:
            self._check_sink(self.sink, longest)

    def _check_sink(self, sink: Sink, longest: int) -> None:
        if sink.eviction < longest:
            raise LoweringError(f"eviction={sink.eviction} makes no room for a step; use {longest} or more")
        if sink.size + sink.eviction + longest >= self.context:
            raise LoweringError(
                f"sink size {sink.size}, eviction {sink.eviction} and a step of {longest} tokens leave "
                f"nothing of context={self.context} to keep; raise the context"
            )

    @property
    def lengths(self) -> dict[str, int]:
        """Tokens a step, for each deployed graph of the decoder."""
        decode = {"kv_forward": self.lookahead.length if self.mode == "lookahead" else 1}
        return decode if self.mode == "kv" else {**decode, "prefill_forward": self.prefill}


@dataclass(frozen=True)
class EmbeddingQuantization:
    """Store the embedding table in `bits` bits and look tokens up on the CPU."""

    bits: int = 4
    group: int = 32
    """Columns that share a scale. 0: a whole row."""

    def __post_init__(self) -> None:
        if self.bits not in (2, 4, 8):
            raise LoweringError(f"an embedding cannot have {self.bits!r} bits; use 2, 4 or 8")
        _require_counts(self, 0, "group")


@dataclass(frozen=True)
class Tasks:
    """Tasks of lm-eval, each by its name or as a YAML file."""

    names: Sequence[Location]
    limit: int = 1
    """Documents of each task."""
    fewshot: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.names, Location) or not self.names:
            raise LoweringError(f"names={self.names!r} is no list of tasks; pass one such as ['wikitext']")
        _require_counts(self, 1, "limit")
        if self.fewshot is not None:
            _require_counts(self, 0, "fewshot")


@dataclass(frozen=True)
class ChatData:
    """A Hugging Face data set, on the hub or in a folder, whose `train` split has a column of `messages`."""

    name: Location
    limit: int = 1

    def __post_init__(self) -> None:
        _require_counts(self, 1, "limit")


@dataclass(frozen=True, kw_only=True)
class Training:
    """Quantization-aware training, after calibration."""

    tasks: Tasks | None = None
    dataset: ChatData | None = None
    config: Location | None = None
    """YAML of ExecuTorch's TrainingArgs. Default: its qad.yaml."""
    rates: Location | None = None
    """YAML of optimizer settings by parameter pattern. Default: its lr_config.yaml."""
    share: float = 1.0
    """The part of the text that is trained on. The rest is held out, for a validation loss."""
    freeze: bool = False
    seed: int = 0
    """Decides the order of the batches."""

    def __post_init__(self) -> None:
        if not (self.tasks or self.dataset):
            raise LoweringError("training has no text; give it tasks or a dataset")
        if not 0 < self.share <= 1:
            raise LoweringError(f"share={self.share!r} is out of range; give more than 0, up to 1")
        _require_counts(self, 0, "seed")


@dataclass(frozen=True)
class Quantization:
    calibration: Location | Sequence[Location] = ()
    """JSON files of conversations."""
    batch: int = 1
    recipe: type | None = None
    """A subclass of ExecuTorch's StaticLLMQuantRecipe, in place of the entry's."""
    skip: tuple[str, ...] = ()
    """Components to leave in float. The token embedding and the evictor follow the decoder."""
    _: KW_ONLY
    tasks: Tasks | None = None
    dataset: ChatData | None = None
    embeddings: Location | None = None
    """A list of [1, n, dim] tensors from torch.save, for a decoder that takes embeddings."""
    training: Training | None = None
    changes: Sequence[Recipe] = ()
    """Tuned recipes, which apply in turn on top of the decoder's own."""
    examine: "Callable[[Quantized], None] | None" = None
    """Is shown the quantized decoder. qnn-lower's recipe suggestion uses this."""

    def __post_init__(self) -> None:
        _require_counts(self, 1, "batch")
        if isinstance(self.skip, str):
            raise LoweringError(f"skip={self.skip!r} is a string; pass a tuple of component names")
        if not (self.files or self.tasks or self.dataset):
            raise LoweringError("quantization has no text; give calibration files, tasks or a dataset")

    @property
    def files(self) -> list[Path]:
        several = [self.calibration] if isinstance(self.calibration, Location) else self.calibration
        return [Path(file) for file in several]
