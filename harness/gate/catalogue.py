"""Each planted change, the case that it is planted in, and where it must be caught.

The faults are kinds of regression that have happened in ExecuTorch. worker/plants.py makes the changes.
"""

from dataclasses import dataclass
from typing import Literal

from harness.formats.cases.project import suggest
from harness.formats.errors import UsageError
from harness.formats.layers import Layer
from harness.formats.verdict import Verdict
from harness.verify.case_check import Planted


@dataclass(frozen=True)
class Fault:
    name: str
    summary: str
    case: str
    layer: Layer | None
    """Where it first shows. None for a harmless change, which must not show at all."""
    where: Literal["candidate", "both", "runner"] = "candidate"
    """A change to both flows leaves them equal, and only the golden can catch it."""
    inspect_alone: bool = False
    compiled: bool = False
    """It shows in the graph only once the partitioner has asked the backend."""

    @property
    def depth(self) -> Layer:
        return "binary" if self.layer is None or self.compiled or self.inspect_alone else self.layer

    @property
    def planted(self) -> Planted:
        in_flow = self.where != "runner"
        return Planted(self.name, reference=self.where == "both", candidate=in_flow, runner=not in_flow)

    def missed(self, verdict: Verdict, unsound: bool) -> str | None:
        """Why `verdict` is not the one that this change calls for."""
        alone = verdict.basis == "goldens"
        if self.layer is None:
            quiet = verdict.verdict == ("equivalent" if alone else "identical")
            return None if quiet else f"is harmless, and gave {verdict.verdict}"
        if alone:
            # A golden holds no bytes, so a change to them shows only in the outputs.
            return None if verdict.verdict == "different" else f"must be caught, and gave {verdict.verdict}"
        against = "golden" if self.where == "both" else "flow"
        first = [
            each for each in verdict.differences if each.layer == verdict.first_layer and not each.excuse
        ]
        if verdict.first_layer != self.layer or not any(each.against == against for each in first):
            found = f"{verdict.verdict} at {verdict.first_layer}" if verdict.first_layer else verdict.verdict
            return f"must be caught at the {self.layer} layer, and gave {found}"
        return "was not found by `inspect` alone" if self.inspect_alone and not unsound else None


_SHARDED, _KV, _DEVICE = "micro-llama", "micro-llama-kv", "micro-llama-device"

FAULTS = (
    Fault("no-spill-fill", "Spill-fill sizing is skipped", "tiny-llama-spill-fill", "program"),
    Fault("spill-fill-is-blob-length", "The spill-fill size is the blob's length", _SHARDED, "program"),
    Fault("wrong-soc-number", "A SoC has the wrong number under the right name", _KV, "plan"),
    Fault("no-shared-buffer", "Shared buffers are off for a device", _DEVICE, "plan"),
    Fault("no-weight-sharing", "Weight sharing is off for a device", _DEVICE, "plan"),
    Fault("no-split", "The specs ask for several contexts, and the passes do not split", _SHARDED, "plan"),
    Fault("pass-off", "One pass is deactivated", _KV, "plan"),
    Fault("lost-edge", "A dependency edge is lost, and passes change order", _KV, "plan"),
    Fault("marker-not-skipped", "A caller's skip set replaces the shard marker", _SHARDED, "plan"),
    Fault("encoder-io-unallocated", "An encoder gets the decoder's memory plan", "tiny-vlm", "plan"),
    Fault("prefill-constants", "Constant methods come from the prefill graph", _SHARDED, "plan"),
    Fault("select-copy-untagged", "The IO tagger misses select_copy", _SHARDED, "graph"),
    Fault("dead-recipe-pattern", "A recipe's patterns match nothing", _KV, "graph", where="both"),
    Fault("no-rotary", "Rotary embedding is off", _KV, "plan", where="both"),
    Fault("unshared-encodings", "Prefill has its own K/V scales", _SHARDED, "graph", inspect_alone=True),
    Fault("no-block-sizes", "Block quantization never gets its block sizes", "mini-qwen2-1500m", "graph"),
    Fault("builder-zero-point", "An op builder overwrites a zero point", _KV, "binary"),
    Fault("convolutions-rejected", "The backend rejects convolutions", "convnet", "graph", compiled=True),
    Fault("no-build-quant-io", "BuildQuantIo is left out", _KV, "plan"),
    Fault(
        "swapped-binaries", "A delegate gets another graph's binary", _SHARDED, "binary", inspect_alone=True
    ),
    Fault(
        "half-the-cache",
        "The runner drops half of the K/V before decode",
        _SHARDED,
        "outputs",
        "runner",
    ),
    Fault("scaled-calibration", "The calibration data is scaled", "convnet", "graph"),
    Fault("other-seed", "Torch's random numbers differ", _KV, None),
    Fault("tables-reordered", "Policy tables and dependency edges are listed in another order", _KV, None),
    Fault("no-speed-patches", "The flow runs without its speed patches", _KV, None),
    Fault("noisy", "The flow logs verbosely, and exports an unrelated model first", _KV, None),
)
# Not a regression in a flow's result, so the gate does not ask for it.
CRASH = Fault("crash", "The flow dies of a segmentation fault", "convnet", "plan")


def find(name: str) -> Fault:
    known = {fault.name: fault for fault in (*FAULTS, CRASH)}
    if name not in known:
        raise UsageError(f"there is no fault {name!r}{suggest(name, known)}; choose from {', '.join(known)}")
    return known[name]
