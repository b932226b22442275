"""The one place where findings become a verdict."""

import re
from collections.abc import Collection, Sequence
from typing import get_args

from pydantic import JsonValue

from harness.compare import causes, toolchains
from harness.compare.data import exactly
from harness.compare.findings import Findings
from harness.formats.cases.case import Waiver
from harness.formats.errors import UnprovenError
from harness.formats.layers import Layer, down_to, shallowest
from harness.formats.verdict import Difference, Hardware, Proof, Side, Status, Verdict


def as_toml(value: JsonValue) -> JsonValue:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: as_toml(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_toml(inner) for inner in value]
    return "(null)" if value is None else value


def covers(waiver: Waiver, found: Difference) -> bool:
    pattern = "[^/]*".join(map(re.escape, waiver.path.split("*")))
    # The program repeats the plan's compile spec, so a waiver for the plan covers both.
    echo = (waiver.layer, found.layer) == ("plan", "program")
    path = re.sub(r"/delegate\d+/spec/", "/spec/", found.path) if echo else found.path
    if not (echo or waiver.layer == found.layer) or not re.fullmatch(pattern, path):
        return False
    actual = as_toml([found.reference, found.candidate])
    return not waiver.names_values or exactly("", [waiver.reference, waiver.candidate], actual)


def is_constant_result(found: Difference) -> bool:
    """No run shows what a constant method returns. Encodings apart, it is a result like any other."""
    return "/constants/" in found.path and not re.search("scale|zero_point|_quant_attr", found.path)


def _excuse(found: Difference, waivers: Sequence[Waiver], allow: Collection[Layer]) -> str | None:
    if found.against != "flow" or found.layer == "outputs":
        return None
    # Allowing other bytes also allows another file size.
    size = "binary" in allow and found.layer == "program" and found.path.endswith("/size")
    if size or (found.layer in allow and not is_constant_result(found)):
        return f"allowed: {found.layer if found.layer in allow else 'binary'}"
    return next((waiver.reason for waiver in waivers if not waiver.expired and covers(waiver, found)), None)


def _fails_to_execute(flow: str, failures: Sequence[str]) -> bool:
    """By the runtime's own words. A run may also fail for want of time, memory or a device."""
    words = rf"running {re.escape(flow)}: .*(execute\(\) failed|fail(ed)? to execute|execute failed)"
    return any(re.match(words, failure, re.IGNORECASE | re.DOTALL) for failure in failures)


def judge(
    found: Findings,
    *,
    waivers: Sequence[Waiver] = (),
    allow: Collection[Layer] = (),
    case: str | None = None,
    reference: Side | None = None,
    candidate: Side | None = None,
) -> Verdict:
    """Finding no difference is not enough. A verdict passes only with a proof."""
    excused = [
        each.model_copy(update={"excuse": each.excuse or _excuse(each, waivers, allow)})
        for each in found.differences
    ]
    differences = causes.explain(excused, equal_bytes=found.equal_bytes)
    standing = [each for each in differences if each.excuse is None]
    failures, notes, proof = list(found.failures), list(found.notes), None
    if not standing and not failures:
        unwaived = any(not (each.excuse or _excuse(each, waivers, ())) for each in found.differences)
        try:
            proof = _proof(found, relies_on_allow=unwaived)
        except UnprovenError as lack:
            failures.append(str(lack))
    if standing and standing[0].layer == "binary" and standing[0].against != "budget":
        notes.append("The bytes differ for a reason that no earlier layer shows.")
    if proof in ("layers", "gpu") and (differences or found.basis != "flows"):
        notes.append("No bytes were compared, and nothing was run.")
    places = sorted(found.places, key=lambda place: (get_args(Hardware).index(place.hardware), place.name))
    same = not differences and found.basis == "flows"
    status: Status = (
        "different" if standing else "unproven" if not proof else "identical" if same else "equivalent"
    )
    apart = (
        toolchains.compare(reference.toolchain, candidate.toolchain, "flow")
        if reference and candidate
        else []
    )
    return Verdict(
        case=case,
        verdict=status,
        toolchain_changes=[*found.toolchain_changes, *apart],
        first_layer=standing[0].layer if standing else None,
        layers=found.layers,
        basis=found.basis,
        proof=proof,
        equal_bytes=found.equal_bytes,
        not_executing=[
            side.flow for side in (reference, candidate) if side and _fails_to_execute(side.flow, failures)
        ],
        causes=list(dict.fromkeys(group.what for group in causes.grouped(standing))),
        quantizer_changes=found.quantizer_changes,
        differences=differences,
        failures=list(dict.fromkeys(failures)),
        notes=list(dict.fromkeys(notes)),
        effect=found.effect,
        cost=found.cost,
        ran_on=" and ".join(map(str, places)) or None,
        hardware=places[0].hardware if places else None,
        reference=reference,
        candidate=candidate,
    )


def _proof(found: Findings, *, relies_on_allow: bool) -> Proof:
    """What shows that the findings are a pass, given that every difference is excused."""
    if found.basis == "refusal":
        if found.all_refused or found.exercised:
            return "refusal"
        if found.asked == "plan":
            return "layers"
        raise UnprovenError(
            found.unrun or "the flow that exported was not run, so it was compared with nothing"
        )
    if not found.layers:
        raise UnprovenError("nothing was compared")
    # A golden holds no bytes to compare.
    needed = shallowest(found.asked, "program" if found.basis == "goldens" else "binary")
    if needed not in found.layers:
        raise UnprovenError(
            f"the {needed} layer was not compared, since a side does not have it; "
            f"record both sides to that depth, or ask for --layer {found.layers[-1]}"
        )
    if "program" in found.layers and not found.delegated:
        raise UnprovenError("nothing was delegated to QNN")
    if "binary" not in down_to(found.asked) or (found.basis == "goldens" and found.asked == "binary"):
        if relies_on_allow:
            raise UnprovenError(
                f"a difference is allowed only if outputs agree, and this stops at {found.asked}"
            )
        return "gpu" if found.gpu and found.asked == "graph" else "layers"
    if found.equal_bytes and (found.asked == "binary" or found.ran or found.cannot_run):
        return "bytes"
    if found.exercised:
        return "golden" if found.basis == "goldens" else "outputs"
    if found.equal_bytes or found.basis == "goldens":
        raise UnprovenError(found.unrun or "the files were not run")
    lack = found.unrun or "none were compared"
    raise UnprovenError(f"the files differ, so only their outputs could show them equivalent, and {lack}")
