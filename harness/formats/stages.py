"""The measured errors as a record stores them, and the blame that follows from them."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, TypeAdapter

from harness.formats.errors import UsageError
from harness.formats.record import Record, Stored, _parse
from harness.formats.tensors import Array, sqnr

FILE = "accuracy.json"
LOST_BELOW = 20.0
"""In dB: the error is more than a tenth of the signal."""
_TWICE_THE_ERROR = 3.0
EXACT = 150.0
"""Stands for no error. float32 itself holds about 144 dB."""
Stage = Literal["quantization", "lowering"]
STAGES: tuple[Stage, ...] = ("quantization", "lowering")
Decibels = Annotated[float, Field(ge=-EXACT, le=EXACT)] | None


class Point(Stored):
    """One tensor's SQNR at each stage. None where one side of the stage is missing."""

    name: str
    op: str = ""
    module: str = ""
    source: str = ""
    quantization: Decibels = None
    """Float against fake-quantized."""
    lowering: Decibels = None
    """Fake-quantized, or float if nothing is quantized, against the emulator."""
    total: Decibels = None

    def at(self, stage: Stage) -> float | None:
        return self.quantization if stage == "quantization" else self.lowering

    def lost(self, stage: Stage) -> bool:
        if (value := self.at(stage)) is None or value >= LOST_BELOW:
            return False
        # Where steps are coarse, two correct ways of rounding disagree widely, and neither is the worse.
        if stage == "lowering" and self.quantization is not None and self.total is not None:
            return self.total < self.quantization - _TWICE_THE_ERROR
        return True


class Points(Stored):
    inner: list[Point] = Field(default_factory=list)
    """Operators, or each decoder layer's K and V, in the order of execution."""
    outputs: list[Point] = Field(default_factory=list)
    on_calibration: Decibels = None
    """Quantization at the worst output, on the first calibration sample."""


class Measurement(Points):
    component: str
    method: str
    inputs: str = ""
    notes: list[str] = Field(default_factory=list)

    def worst(self, stage: Stage) -> float | None:
        return min((value for point in self.outputs if (value := point.at(stage)) is not None), default=None)

    def first_loss(self, stage: Stage) -> Point | None:
        """Where the stage's error first passes the limit, if it is past it at an output too."""
        lost = [point for point in (*self.inner, *self.outputs) if point.lost(stage)]
        return lost[0] if any(point.lost(stage) for point in self.outputs) else None

    @property
    def blamed(self) -> list[Stage]:
        """The stages that lose accuracy at an output, the worse one first."""
        return sorted(
            (stage for stage in STAGES if self.first_loss(stage)), key=lambda stage: self.worst(stage) or 0
        )

    @property
    def complete(self) -> bool:
        return self.worst("lowering") is not None


MEASUREMENTS = TypeAdapter(list[Measurement])


def load(record: Record) -> list[Measurement]:
    if record.bare or not (record.folder / FILE).exists():
        raise UsageError(
            f"{record.index.flow if record.bare else record.folder} has no accuracy data; make a record with"
            " `record --accuracy -o DIR -- COMMAND` or `export CASE --record --accuracy -o DIR`"
        )
    return _parse(MEASUREMENTS, record.folder / FILE)


def stage_sqnr(reference: Array | None, candidate: Array | None) -> float | None:
    """None where it cannot be measured."""
    if reference is None or candidate is None or reference.size != candidate.size:
        return None
    # A mask's infinities have no error to measure.
    if not (finite := np.isfinite(reference.ravel())).any():
        return None
    return min(max(sqnr(reference.ravel()[finite], candidate.ravel()[finite]), -EXACT), EXACT)


def point(about: dict[str, str], exact: Array | None, quantized: Array | None, run: Array | None) -> Point:
    lowering = stage_sqnr(exact if quantized is None else quantized, run)
    quantization, total = stage_sqnr(exact, quantized), stage_sqnr(exact, run)
    errors = {"quantization": quantization, "lowering": lowering, "total": total}
    return Point.model_validate(about | errors)
