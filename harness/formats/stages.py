"""The measured errors as a record stores them, and the blame that follows from them."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter

from harness.formats.errors import UsageError
from harness.formats.metrics import EXACT, TWICE_THE_ERROR, Fit
from harness.formats.record import Record, Stored, _parse

FILE = "accuracy.json"
Stage = Literal["quantization", "lowering"]
STAGES: tuple[Stage, ...] = ("quantization", "lowering")
Decibels = Annotated[float, Field(ge=-EXACT, le=EXACT)] | None


class Located(Stored):
    name: str
    op: str = ""
    module: str = ""
    source: str = ""


class Point(Located):
    """One tensor's SQNR at each stage. None where a side of the stage is missing, and for integers."""

    quantization: Decibels = None
    """Float against fake-quantized."""
    lowering: Decibels = None
    """Fake-quantized, or float if nothing is quantized, against the emulator."""
    total: Decibels = None
    fits: dict[str, Fit] = Field(default_factory=dict)
    """All figures, under those three names."""

    def having(self, fits: Mapping[str, Fit]) -> Self:
        figures = {stage: fits[stage].sqnr if stage in fits else None for stage in (*STAGES, "total")}
        return self.model_copy(update={"fits": dict(fits), **figures})

    def at(self, stage: str) -> Fit | None:
        value = getattr(self, stage)
        return self.fits.get(stage, None if value is None else Fit(sqnr=value))

    def lost(self, stage: Stage) -> bool:
        """If only the two stages together lose it, the worse one answers for that."""
        own, total = self.at(stage), self.at("total")
        # QNN fuses operators and so rounds less often: a file can be better than its fake-quantized graph.
        if own and total and not total.lost and total.samples == own.samples:
            return False
        if any(map(self._loses, STAGES)) or not (total and total.lost):
            return self._loses(stage)
        errors = {each: (fit.score, -fit.wrong) for each in STAGES if (fit := self.at(each))}
        return stage == min(errors, key=errors.__getitem__, default=None)

    def _loses(self, stage: Stage) -> bool:
        if (fit := self.at(stage)) is None or not fit.lost:
            return False
        before, total = self.at("quantization"), self.at("total")
        if stage == "quantization" or before is None or total is None:
            return True
        # Where steps are coarse, two correct ways of rounding disagree widely, and neither is the worse.
        return total.score < before.score - TWICE_THE_ERROR


class Cause(Located):
    """A tensor whose error reaches the output."""

    reason: str
    remedy: str
    needs_16_bits: bool = False
    others: list[str] = Field(default_factory=list)
    """The same line of code in other layers. The figures are for all of them together."""
    regain: float | None = None
    """In dB, what the worst output regains when this is left exact."""
    alone: Decibels = None
    """The worst output with no other error of the stage."""


class Points(Stored):
    inner: list[Point] = Field(default_factory=list)
    """Operators, or each decoder layer's K and V, in the order of execution."""
    outputs: list[Point] = Field(default_factory=list)
    """With the state that a call leaves."""
    causes: dict[Stage, list[Cause]] = Field(default_factory=dict)
    """The worst first."""


class Measurement(Points):
    component: str
    method: str
    inputs: str = ""
    sample: int = 0
    """The one that `inner` is measured on."""
    on_calibration: Decibels = None
    """Quantization at the worst output, on samples that calibration saw."""
    failure: str | None = None
    """How the exported file fails, if it does not execute."""
    lacks: str | None = None
    """Why good figures would not be enough."""
    notes: list[str] = Field(default_factory=list)

    def worst(self, stage: Stage) -> Fit | None:
        fits = [(not point.lost(stage), fit) for point in self.outputs if (fit := point.at(stage))]
        return min(fits, key=lambda pair: (pair[0], pair[1].score))[1] if fits else None

    def culprit(self, stage: Stage) -> Located | None:
        """Of a stage that loses accuracy: its worst cause or, with none known, where the loss first shows."""
        if stage == "lowering" and self.failure:
            return next(iter(self.causes.get(stage, [])), Located(name=self.method))
        if not any(point.lost(stage) for point in self.outputs):
            return None
        lost = (x for x in (*self.inner, *self.outputs) if x.lost(stage))
        return next(iter(self.causes.get(stage, [])), next(lost))

    @property
    def blamed(self) -> list[Stage]:
        """The stages that lose accuracy at an output, the worse one first."""
        scores = {stage: fit.score if (fit := self.worst(stage)) else -EXACT for stage in STAGES}
        return sorted(filter(self.culprit, STAGES), key=scores.__getitem__)

    @property
    def unproven(self) -> str | None:
        results = [point for point in self.outputs if not point.name.startswith("state ")]
        if not any(point.at("lowering") for point in results):
            return self.lacks or "lowering was not measured"
        missing = next((point.name for point in results if not point.at("lowering")), None)
        return self.lacks or (missing and f"{missing} was not measured")


MEASUREMENTS = TypeAdapter(list[Measurement])


def load(record: Record) -> list[Measurement]:
    if record.bare or not (record.folder / FILE).exists():
        raise UsageError(
            f"{record.index.flow if record.bare else record.folder} has no accuracy data; make a record with"
            " `record --accuracy -o DIR -- COMMAND` or `export CASE --record --accuracy -o DIR`"
        )
    return _parse(MEASUREMENTS, record.folder / FILE)
