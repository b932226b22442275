"""A case: two flows, what they export, and how closely they must agree."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, JsonValue, StringConstraints, model_validator

from harness import defaults
from harness.cases.export import Declared, Decoder
from harness.cases.module import Module
from harness.layers import Layer, shallowest

Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,99}$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Tier = Literal["quick", "full", "real"]
BUILT_IN_FLOWS = ("legacy", "new", "genai")


class Flow(Declared):
    """A user's own export. It runs in the folder of the file that declares it."""

    command: tuple[Text, ...] = ()
    function: Annotated[str, StringConstraints(pattern=r"^[^:]+:[\w.]+$")] | None = None
    """`module:name` or `path/to/file.py:name`, called with no arguments."""
    env: dict[str, str] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _one_way_to_run(self) -> Self:
        if bool(self.command) == bool(self.function):
            raise ValueError("a flow needs either command or function")
        return self


class Tolerance(Declared):
    sqnr: FiniteFloat = defaults.SQNR
    """Least SQNR in dB between the two sides, for every output at every step."""
    float_sqnr: FiniteFloat = 10.0
    """Least SQNR in dB of each side's result against the float model's."""


class Refusal(Declared):
    """Text that a flow's failure must contain, where the case expects it to fail."""

    reference: Text
    candidate: Text | None = None


class Case(Declared):
    name: Name
    summary: str = ""
    tier: Tier = "quick"
    decoder: Decoder | None = None
    module: Module | None = None
    reference: Name = "legacy"
    candidate: Name = "new"
    depth: Layer = "outputs"
    """The deepest layer to compare."""
    tolerance: Tolerance | None = None
    allow: tuple[Literal["graph", "program", "binary"], ...] = ()
    """Layers that may differ in any way, provided that outputs agree."""
    refusal: Refusal | None = None
    same_outputs_as: Name | None = None
    """Another case, whose reference flow's outputs the candidate's must match too."""

    @property
    def export(self) -> Decoder | Module | None:
        return self.decoder or self.module

    @property
    def reach(self) -> Layer:
        """The deepest layer that this case can be compared at without a device."""
        if self.export is None:
            return self.depth
        if self.export.backend == "gpu":
            return shallowest(self.depth, "graph")
        return shallowest(self.depth, "binary") if self.export.target == "device" else self.depth

    def expected_refusal(self, flow: str) -> str | None:
        if self.refusal is None:
            return None
        return self.refusal.reference if flow == self.reference else self.refusal.candidate

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if self.decoder and self.module:
            raise ValueError("a case has a decoder or a module, not both")
        built_in = [flow for flow in (self.reference, self.candidate) if flow in BUILT_IN_FLOWS]
        if built_in and self.export is None:
            raise ValueError(f"the flow {built_in[0]!r} needs a decoder or a module to export")
        if self.reference == self.candidate:
            raise ValueError(f"reference and candidate are both {self.reference!r}, which would test nothing")
        if self.refusal and not (self.refusal.candidate or self.same_outputs_as):
            raise ValueError(
                "when only the reference refuses, same_outputs_as must name a case to compare with"
            )
        return self


def takes_values(layer: Layer, path: str) -> bool:
    """Digests and sizes of compiled code differ from CPU to CPU, so no waiver could name them."""
    return layer != "binary" and not (layer == "program" and path.endswith("/size"))


class Waiver(Declared):
    """One intended difference. It covers nothing but these two values at this path in these cases."""

    cases: Annotated[tuple[Name, ...], Field(min_length=1)]
    layer: Literal["plan", "graph", "program", "binary"]
    path: Text
    """`*` stands for any part of one segment."""
    reference: JsonValue = None
    candidate: JsonValue = None
    reason: Text
    expires: datetime.date | None = None

    @property
    def names_values(self) -> bool:
        return bool({"reference", "candidate"} & self.model_fields_set)

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires < datetime.date.today()

    @model_validator(mode="after")
    def _is_exact(self) -> Self:
        if takes_values(self.layer, self.path) and not {"reference", "candidate"} <= self.model_fields_set:
            raise ValueError("a waiver needs both expected values, as reference and candidate")
        return self


class Exclusion(Declared):
    """Models or options of the legacy flow that no case covers."""

    names: Annotated[tuple[Text, ...], Field(min_length=1)]
    reason: Text
    lost: bool = False
    """The new flow lacks these, so removing the legacy flow loses them."""


class GatePolicy(Declared):
    tiers: Annotated[tuple[Tier, ...], Field(min_length=1)] = ("quick", "full")
    repeat: Name | None = None
    """The case on which the reference flow is run against itself. By default, the first."""
    device: bool = False
    """Cases that compile for the HTP need outputs from a real device."""
    sources: tuple[str, ...] = ("**/*.py",)
    """Files that your own flows depend on. An edit to one makes their evidence stale."""
    out_of_scope: tuple[Exclusion, ...] = ()
