"""The measured errors as a record stores them, and the blame that follows from them."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field, TypeAdapter

from harness.errors import UsageError
from harness.records.outputs import Array
from harness.records.record import Record, Stored, _parse

FILE = "accuracy.json"
LOST_BELOW = 20.0
"""In dB: the error is more than a tenth of the signal."""
_TWICE_THE_ERROR = 3.0
EXACT = 150.0
"""Stands for no error. float32 itself holds about 144 dB."""
Hop = Literal["quantization", "lowering"]
HOPS: tuple[Hop, ...] = ("quantization", "lowering")
Decibels = Annotated[float, Field(ge=-EXACT, le=EXACT)] | None


class Point(Stored):
    """One tensor's SQNR at each hop. None where one side of the hop is missing."""

    name: str
    op: str = ""
    module: str = ""
    source: str = ""
    quantization: Decibels = None
    """Float against fake-quantized."""
    lowering: Decibels = None
    """Fake-quantized, or float if nothing is quantized, against the emulator."""
    total: Decibels = None

    def at(self, hop: Hop) -> float | None:
        return self.quantization if hop == "quantization" else self.lowering

    def lost(self, hop: Hop) -> bool:
        if (value := self.at(hop)) is None or value >= LOST_BELOW:
            return False
        # Where steps are coarse, two correct ways of rounding disagree widely, and neither is the worse.
        if hop == "lowering" and self.quantization is not None and self.total is not None:
            return self.total < self.quantization - _TWICE_THE_ERROR
        return True


class Measurement(Stored):
    component: str
    method: str
    inputs: str = ""
    inner: list[Point] = Field(default_factory=list)
    """Operators, or each decoder layer's K and V, in the order of execution."""
    outputs: list[Point] = Field(default_factory=list)
    on_calibration: Decibels = None
    """Quantization at the worst output, on the first calibration sample."""
    notes: list[str] = Field(default_factory=list)

    def worst(self, hop: Hop) -> float | None:
        return min((value for point in self.outputs if (value := point.at(hop)) is not None), default=None)

    def first_loss(self, hop: Hop) -> Point | None:
        """Where the hop's error first passes the limit, if it is past it at an output too."""
        lost = [point for point in (*self.inner, *self.outputs) if point.lost(hop)]
        return lost[0] if any(point.lost(hop) for point in self.outputs) else None

    @property
    def blamed(self) -> list[Hop]:
        """The hops that lose accuracy at an output, the worse one first."""
        return sorted((hop for hop in HOPS if self.first_loss(hop)), key=lambda hop: self.worst(hop) or 0)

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
    found: list[Measurement] = _parse(MEASUREMENTS, record.folder / FILE)
    return found


def sqnr(reference: Array | None, candidate: Array | None) -> float | None:
    if reference is None or candidate is None or reference.size != candidate.size or not reference.size:
        return None
    signal, found = (each.astype(np.float64).ravel() for each in (reference, candidate))
    # A mask's infinities have no error to measure.
    finite = np.isfinite(signal)
    if not finite.any():
        return None
    power, noise = np.square(signal[finite]).sum(), np.square(signal[finite] - found[finite]).sum()
    if noise == 0:
        return EXACT
    if not np.isfinite(noise) or power == 0:
        return -EXACT
    return round(float(np.clip(10 * np.log10(power / noise), -EXACT, EXACT)), 2)


def point(about: dict[str, str], exact: Array | None, quantized: Array | None, run: Array | None) -> Point:
    lowering = sqnr(exact if quantized is None else quantized, run)
    errors = {"quantization": sqnr(exact, quantized), "lowering": lowering, "total": sqnr(exact, run)}
    return Point.model_validate(about | errors)
