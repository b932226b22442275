"""The Python API. It gives the verdicts that the commands give."""

from collections.abc import Sequence
from pathlib import Path

from harness import defaults
from harness.cases import project
from harness.cases.ad_hoc import FlowLike, ad_hoc
from harness.checks import cases, pairs
from harness.compare.verdict import Verdict
from harness.errors import UnprovenError, UsageError
from harness.gate.proving import prove_cases
from harness.layers import Layer, checked
from harness.records import record
from harness.render.terminal import render as explain
from harness.work.engine import Engine

__all__ = ["UnprovenError", "UsageError", "Verdict", "check", "compare_flows", "diff", "explain"]


def check(case: str, *, layer: Layer = "outputs", config: Path | str | None = None) -> Verdict:
    """A case of the nearest qnn-parity.toml, of `config`, or else of the built-in matrix."""
    declared = project.load(Path(config)) if config else project.find()
    with Engine() as engine:
        return prove_cases(engine, declared, [declared.case(case)], checked(layer))[0]


def compare_flows(
    reference: FlowLike,
    candidate: FlowLike,
    *,
    name: str = "compare",
    layer: Layer = "outputs",
    allow: Sequence[Layer] = (),
    sqnr: float | None = None,
) -> Verdict:
    """Record two flows and compare them. Each is a module-level function, or a command as a list of words."""
    declared, case = ad_hoc(Path.cwd(), name, reference, candidate, allow=allow, sqnr=sqnr)
    pairs.refuse_empty_allow(case.allow, checked(layer))
    with Engine() as engine:
        return cases.check(engine, declared, case, layer=checked(layer))


def diff(
    reference: Path | str,
    candidate: Path | str,
    *,
    layer: Layer | None = None,
    allow: Sequence[Layer] = (),
    inputs: Path | str | None = None,
    sqnr: float = defaults.SQNR,
) -> Verdict:
    """Two records, or two .pte files."""
    sides = record.load(Path(reference)), record.load(Path(candidate))
    with Engine() as engine:
        given = Path(inputs) if inputs else None
        allowed = tuple(map(checked, allow))
        return pairs.diff(
            engine, *sides, depth=layer and checked(layer), allow=allowed, given=given, tolerance=sqnr
        )
