"""What a comparison finds. This is the JSON that the commands print, and the evidence that the gate reads."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Self

from pydantic import Field, JsonValue, model_validator

from harness.formats.cost import Cost
from harness.formats.layers import Layer
from harness.formats.metrics import Fit
from harness.formats.record import Stored

Status = Literal["identical", "equivalent", "different", "unproven"]
EXIT_STATUS: dict[Status, int] = {"identical": 0, "equivalent": 0, "different": 1, "unproven": 3}
ABSENT = "(absent)"
Hardware = Literal["stand-in", "emulator", "device"]
Against = Literal["flow", "golden", "float", "budget"]
Basis = Literal["flows", "goldens", "refusal"]
Proof = Literal["bytes", "outputs", "golden", "refusal", "layers", "gpu"]
"""The kinds of evidence that can pass a verdict. docs/concepts.md defines each."""


class Place(NamedTuple):
    """Where outputs came from."""

    hardware: Hardware
    name: str = ""

    def __str__(self) -> str:
        return f"{self.hardware} {self.name}".strip()


class Change(Stored):
    """What a difference amounts to. One that sums up several nodes has a change for each."""

    what: str
    """In words. Changes with the same words are shown as one group."""
    follows: str | None = None
    """The `what` of a cause that can explain it. Null if it is a cause itself."""
    name: str = ""
    """Of the node, or the user's name for a weight."""
    module: str = ""
    place: str = ""
    """The operator or weight, its module and its source line."""
    values: tuple[str, str] | None = None
    """The node's two values, in words."""


class Difference(Stored):
    layer: Layer
    path: str
    reference: JsonValue
    candidate: JsonValue
    detail: str = ""
    against: Against = "flow"
    """What `reference` comes from: the reference flow, the golden, the float floor, or a budget's limit."""
    excuse: str | None = None
    """Why this difference is waived or allowed."""
    changes: list[Change] = Field(default_factory=list)
    """They explain the difference, and no waiver matches on them."""
    golden_sqnr: float | None = None
    """Of an output against its golden, in dB, as estimated from projections."""


def difference(
    layer: Layer,
    path: str,
    reference: JsonValue,
    candidate: JsonValue,
    detail: str = "",
    against: Against = "flow",
) -> Difference:
    return Difference(
        layer=layer, path=path, reference=reference, candidate=candidate, detail=detail, against=against
    )


class Effect(Stored):
    """How far two runs' outputs are apart. An SQNR of null means that they are equal."""

    first_output: str | None = None
    first_step: int | None = None
    first_decoder_layer: int | None = None
    sqnr: float | None = None
    """The worst of any output at any step, in dB. A tolerance at or below it would pass."""
    largest_error_steps: float | None = None
    """In quantization steps."""
    sqnr_by_step: list[float | None] = Field(default_factory=list)
    sqnr_by_layer: list[float | None] = Field(default_factory=list)
    outputs: dict[str, Fit] = Field(default_factory=dict)
    """Each output that differs, over all samples. A decoder's are given by step and layer."""


class Score(Stored):
    """One output against the float model's."""

    output: str
    sqnr: float | None
    top1: float | None = None
    sqnr_by_step: list[float | None] = Field(default_factory=list)
    sqnr_by_layer: list[float | None] = Field(default_factory=list)
    """Of each decoder layer's K and V."""


class Side(Stored):
    flow: str
    toolchain: dict[str, str] = Field(default_factory=dict)
    adaptations: list[str] = Field(default_factory=list)
    repairs: list[str] = Field(default_factory=list)
    scores: list[Score] = Field(default_factory=list)


class Costed(Cost):
    name: str
    """A flow's, or `golden`."""


class ToolchainChange(Stored):
    """A package, the SDK or the CPU that two results do not share."""

    name: str
    reference: str
    candidate: str
    against: Literal["flow", "golden"] = "flow"
    """With `golden`, `reference` is what the golden was written with, and `candidate` what this run used."""


class QuantizerChange(Stored):
    """A setting that the two flows' quantizers do not share. It explains differences, and is not one."""

    name: str
    reference: JsonValue
    candidate: JsonValue


class Verdict(Stored):
    case: str | None = None
    verdict: Status
    toolchain_changes: list[ToolchainChange] = Field(default_factory=list)
    """Between the two flows, and from a golden that differs. Any difference may come from these alone."""
    first_layer: Layer | None = None
    """The first layer with a difference that is not excused."""
    layers: list[Layer] = Field(default_factory=list)
    """The layers that were compared, and so all that this verdict rests on."""
    basis: Basis = "flows"
    proof: Proof | None = None
    """The evidence for a pass. Null for any other verdict."""
    equal_bytes: bool = False
    """The files were compared, and have the same bytes apart from timestamps."""
    not_executing: list[str] = Field(default_factory=list)
    """The flows whose files were loaded and failed to execute."""
    causes: list[str] = Field(default_factory=list)
    """What the differences that stand follow from, in the words of their `changes`."""
    quantizer_changes: list[QuantizerChange] = Field(default_factory=list)
    differences: list[Difference] = Field(default_factory=list)
    """By layer, and within a layer causes first."""
    failures: list[str] = Field(default_factory=list)
    """What could not be done."""
    notes: list[str] = Field(default_factory=list)
    effect: Effect | None = None
    cost: list[Costed] = Field(default_factory=list)
    """Of the reference or the golden, and then of the candidate. Empty unless it was asked for."""
    ran_on: str | None = None
    """Where the outputs came from: `emulator`, or a device."""
    hardware: Hardware | None = None
    """If the sides ran on different kinds, the first of: stand-in, emulator, device."""
    reference: Side | None = None
    candidate: Side | None = None

    @property
    def passed(self) -> bool:
        return EXIT_STATUS[self.verdict] == 0

    @model_validator(mode="after")
    def _a_pass_has_a_proof(self) -> Self:
        if self.passed != (self.proof is not None):
            raise ValueError("a verdict has a proof if it passes, and only then")
        return self


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """A difference that was found outranks a case that proved nothing."""
    order = ("identical", "equivalent", "unproven", "different")
    return max(verdicts, key=lambda found: order.index(found.verdict))
