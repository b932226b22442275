"""What a comparison has gathered. `judge` decides what it amounts to."""

from dataclasses import dataclass, field

from harness.formats.layers import Layer
from harness.formats.verdict import Basis, Costed, Difference, Effect, Place, QuantizerChange, ToolchainChange


@dataclass
class Findings:
    """With its defaults, `judge` gives `unproven`."""

    layers: list[Layer] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    toolchain_changes: list[ToolchainChange] = field(default_factory=list)
    """Since the golden, if that does not match."""
    quantizer_changes: list[QuantizerChange] = field(default_factory=list)
    asked: Layer = "outputs"
    """The layer at which the user asked to stop."""
    basis: Basis = "flows"
    delegated: bool = False
    """Each side's files hold a QNN delegate."""
    equal_bytes: bool = False
    """The sides left the same files, with the same bytes apart from timestamps."""
    gpu: bool = False
    """Every graph is for the GPU, whose backend does not start on x86."""
    ran: bool = False
    cannot_run: bool = False
    """The emulator is known not to run such files."""
    exercised: bool = False
    """Outputs were compared, on inputs that made them vary."""
    unrun: str | None = None
    """Why they were not."""
    all_refused: bool = False
    """Every flow that ran refused, as the case expects."""
    effect: Effect | None = None
    cost: list[Costed] = field(default_factory=list)
    places: set[Place] = field(default_factory=set)
