"""The Python API. It gives the verdicts that the commands give."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.engine.engine import Engine
from harness.formats import defaults, record
from harness.formats.cases import project
from harness.formats.cases.ad_hoc import FlowLike, ad_hoc
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.layers import Layer, checked
from harness.formats.verdict import Verdict
from harness.gate.proving import prove_cases
from harness.interfaces.render.terminal import render as explain
from harness.verify import case_check, inspection, pairs
from harness.verify.inspection import Inspection

__all__ = ["UnprovenError", "UsageError", "Verdict", "check", "compare_flows", "diff", "explain", "inspect"]


def check(
    case: str,
    *,
    layer: Layer = defaults.LAYER,
    config: Path | str | None = None,
    reference: str | None = None,
    candidate: str | None = None,
    cost: bool = False,
) -> Verdict:
    """A case of the nearest qnn-parity.toml, of `config`, or else of the built-in matrix."""
    declared = (project.load(Path(config)) if config else project.find()).paired(reference, candidate)
    with Engine() as engine:
        return prove_cases(engine, declared.with_cost(cost), [declared.case(case)], checked(layer))[0]


def compare_flows(
    reference: FlowLike,
    candidate: FlowLike,
    *,
    name: str = "compare",
    layer: Layer = defaults.LAYER,
    allow: Sequence[Layer] = (),
    sqnr: float | None = None,
    cost: bool = False,
    budget: Mapping[str, int | str] | None = None,
) -> Verdict:
    """Record two flows and compare them. Each is a module-level function, or a command as a list of words."""
    declared, case = ad_hoc(Path.cwd(), name, reference, candidate, allow=allow, sqnr=sqnr, budget=budget)
    pairs.refuse_empty_allow(case.allow, checked(layer))
    with Engine() as engine:
        return case_check.check(engine, declared.with_cost(cost), case, layer=checked(layer))


def diff(
    reference: Path | str,
    candidate: Path | str,
    *,
    layer: Layer | None = None,
    allow: Sequence[Layer] = (),
    inputs: Path | str | None = None,
    sqnr: float = defaults.SQNR,
    cost: bool = False,
    budget: Mapping[str, int | str] | None = None,
) -> Verdict:
    """Two records, or two .pte files."""
    sides = record.load(Path(reference)), record.load(Path(candidate))
    with Engine() as engine:
        given = Path(inputs) if inputs else None
        allowed = tuple(map(checked, allow))
        return pairs.diff(
            engine,
            *sides,
            depth=layer and checked(layer),
            allow=allowed,
            given=given,
            tolerance=sqnr,
            cost=cost,
            budget=project.budget_of(budget),
        )


def inspect(path: Path | str) -> Inspection:
    """What a .pte file holds, and whether it is sound."""
    with Engine() as engine:
        return inspection.inspect(engine, Path(path))
