"""A case: two flows, what they export, and how closely they must agree."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, FiniteFloat, JsonValue, StringConstraints, model_validator

from harness.formats import defaults
from harness.formats.cases.budget import Budget
from harness.formats.cases.export import Declared, Decoder
from harness.formats.cases.module import Module
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.layers import Layer, Tier, down_to, shallowest

Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,99}$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Flow(Declared):
    """A user's own export. It runs in the folder of the file that declares it."""

    command: tuple[Text, ...] = ()
    function: Annotated[str, StringConstraints(pattern=r"^[^:]+:[\w.]+$")] | None = None
    """`module:name` or `path/to/file.py:name`, called with no arguments."""
    env: dict[str, str] = Field(default_factory=dict)
    files: tuple[Text, ...] | None = None
    """Patterns of what would be deleted with this flow. By default, the scripts that it runs."""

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
    golden_sqnr: FiniteFloat = defaults.GOLDEN_SQNR
    """Least SQNR in dB of each output against its golden, which may come from another CPU."""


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
    flow: Name | None = None
    """One flow against its golden. It is the candidate, and there is no reference."""
    reference: Name | None = "legacy"
    candidate: Name = "new"
    depth: Layer = "outputs"
    """The deepest layer to compare."""
    inputs: Text | None = None
    """An .npz file of inputs to run the programs on."""
    tolerance: Tolerance | None = None
    allow: tuple[Literal["graph", "program", "binary"], ...] = ()
    """Layers that may differ in any way, provided that outputs agree."""
    budget: Budget | None = None
    refusal: Refusal | None = None
    same_outputs_as: Name | None = None
    """Another case, whose reference flow's outputs the candidate's must match too."""

    @property
    def export(self) -> Decoder | Module | None:
        return self.decoder or self.module

    @property
    def pair(self) -> tuple[str | None, str]:
        return self.reference, self.candidate

    @property
    def flows(self) -> list[str]:
        return [flow for flow in (self.reference, self.candidate) if flow]

    @property
    def own_flows(self) -> list[str]:
        return [flow for flow in self.flows if flow not in BUILT_IN_FLOWS]

    @property
    def deepest(self) -> Layer:
        """The deepest layer that this case can be compared at."""
        return shallowest(self.depth, "graph") if self.export and self.export.backend == "gpu" else self.depth

    @property
    def reach(self) -> Layer:
        """The same, without a device."""
        shares_weights = self.decoder and self.decoder.target == "device" and self.decoder.mode != "kv"
        options = self.module.options if self.module else {}
        two_graphs = self.module and self.module.model == "two-graphs"
        if shares_weights or (two_graphs and options.get("weight_sharing")) or options.get("slc_allocator"):
            return shallowest(self.deepest, "binary")
        return self.deepest

    def expected_refusal(self, flow: str) -> str | None:
        if self.refusal is None:
            return None
        return self.refusal.reference if flow == self.reference else self.refusal.candidate

    @model_validator(mode="before")
    @classmethod
    def _one_flow(cls, given: object) -> object:
        if not isinstance(given, dict) or not given.get("flow"):
            return given
        if both := given.keys() & {"reference", "candidate", "refusal", "allow"}:
            raise ValueError(f"flow holds one flow to its golden, and {min(both)} is for two flows; drop one")
        return given | {"reference": None, "candidate": given["flow"]}

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if self.decoder and self.module:
            raise ValueError("a case has a decoder or a module, not both")
        built_in = [flow for flow in self.flows if flow in BUILT_IN_FLOWS]
        if built_in and self.export is None:
            raise ValueError(f"the flow {built_in[0]!r} needs a decoder or a module to export")
        if self.reference == self.candidate:
            raise ValueError(f"reference and candidate are both {self.reference!r}, which would test nothing")
        if self.same_outputs_as == self.name:
            raise ValueError("same_outputs_as names this very case, which would test nothing")
        if self.depth != "outputs" and (self.same_outputs_as or self.inputs):
            raise ValueError(f"same_outputs_as and inputs need outputs, and depth is {self.depth}; drop one")
        if self.allow and "binary" not in down_to(self.depth):
            raise ValueError(f"allow holds only if outputs agree, and depth is {self.depth}; drop one")
        if self.budget and "program" not in down_to(self.deepest):
            raise ValueError(
                f"a budget needs compiled files, and this case stops at {self.deepest}; drop one"
            )
        if self.budget and self.refusal:
            raise ValueError("a budget needs the reference's files, and a refusal leaves none; drop one")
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
    pair: tuple[Name, Name] | None = None
    """The reference flow and the candidate. By default, those that each case declares."""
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
    """The candidate lacks these, so removing the reference flow loses them."""
    candidate: Name | None = None
    """The flow that this is about. By default, any."""


class AcceptedLoss(Declared):
    """Capabilities of the reference flow that the project agrees to do without."""

    names: Annotated[tuple[Text, ...], Field(min_length=1)]
    reason: Text
    candidate: Name | None = None
    """The flow that may lack them. By default, those that the cases declare."""


class GatePolicy(Declared):
    tiers: Annotated[tuple[Tier, ...], Field(min_length=1)] = ("quick", "full")
    repeat: Name | None = None
    """The case on which the reference flow is run against itself. By default, the first."""
    device: bool = False
    """Cases that compile for the HTP need outputs from a real device."""
    sources: tuple[Text, ...] = ()
    """Patterns of files that own flows read, outside the project and unseen by Python."""
    ignore: tuple[Text, ...] = ()
    """Patterns of the project's files that no flow reads."""
    out_of_scope: tuple[Exclusion, ...] = ()
    accepted_losses: tuple[AcceptedLoss, ...] = ()
