"""A project: the cases, flows and waivers declared in TOML, and where its goldens and evidence live."""

import difflib
import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from platformdirs import user_cache_path
from pydantic import BaseModel, Field, ValidationError

from harness import launcher
from harness.formats.cases.budget import Budget
from harness.formats.cases.case import (
    AcceptedLoss,
    Case,
    Exclusion,
    Flow,
    GatePolicy,
    Name,
    Tolerance,
    Waiver,
)
from harness.formats.cases.export import Declared
from harness.formats.cases.pairing import Choice
from harness.formats.errors import UsageError
from harness.formats.files import read_limited, sha256
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.layers import Tier

FILE_NAME = "qnn-parity.toml"
_MAX_BYTES = 16 << 20
_HARNESS = launcher.root() / "harness"
# Repairs that an older file may name, each with the release that fixed its fault.
_RETIRED_REPAIRS = {"shard-order": "1.7.0"}


class Declarations(Declared):
    cases: dict[Name, Case] = Field(default_factory=dict)
    flows: dict[Name, Flow] = Field(default_factory=dict)
    tolerance: Tolerance = Tolerance()
    waivers: tuple[Waiver, ...] = ()
    gate: GatePolicy = GatePolicy()


@dataclass(frozen=True)
class Project:
    declared: Declarations
    root: Path
    goldens: Path
    state: Path
    """Evidence and reports. Not for version control."""
    built_in: bool = False
    file: Path | None = None
    """The TOML file, if there is just one."""
    choice: Choice = field(default_factory=Choice)
    shows_cost: bool = False
    """Every case's cost is measured, and not only what a budget needs."""

    def paired(self, reference: str | None, candidate: str | None) -> "Project":
        """The same cases, with these flows."""
        known = [*BUILT_IN_FLOWS, *self.declared.flows]
        for flow in (reference, candidate):
            if flow is not None and flow not in known:
                raise UsageError(
                    f"there is no flow {flow!r}{suggest(flow, known)}; choose from {', '.join(known)}"
                )
        return replace(self, choice=Choice(reference, candidate))

    def with_cost(self, shown: bool) -> "Project":
        return replace(self, shows_cost=shown)

    def wants_traffic(self, case: Case) -> bool:
        return self.shows_cost or (case.budget is not None and case.budget.needs_traffic)

    @property
    def as_declared(self) -> "Project":
        return replace(self, choice=Choice())

    def other_pair(self, name: str) -> str:
        """Empty where the case has the flows that it declares."""
        case = self.declared.cases.get(name)
        return (
            ""
            if case is None or self.choice.of(case) == case.pair
            else ".".join(filter(None, self.choice.of(case)))
        )

    def in_tiers(self, tiers: Sequence[Tier]) -> list[Case]:
        cases = [case for case in self.declared.cases.values() if case.tier in tiers]
        return [self.choice.apply(case) for case in cases if not self.choice.passes_over(case)]

    @property
    def gate(self) -> GatePolicy:
        """With the exclusions and accepted losses of the candidates at stake."""
        policy = self.declared.gate
        cases = self.in_tiers(policy.tiers)
        candidates = {case.candidate for case in cases}
        as_declared = not any(self.other_pair(case.name) for case in cases)
        excluded = [each for each in policy.out_of_scope if each.candidate in {None, *candidates}]
        accepted = [
            each
            for each in policy.accepted_losses
            if (each.candidate in candidates if each.candidate else as_declared)
        ]
        return policy.model_copy(update={"out_of_scope": tuple(excluded), "accepted_losses": tuple(accepted)})

    def case(self, name: str) -> Case:
        if name not in self.declared.cases:
            raise UsageError(
                f"there is no case {name!r}{suggest(name, self.declared.cases)}; see `qnn-parity list`"
            )
        return self.choice.apply(self.declared.cases[name])

    def select(self, names: Sequence[str] = (), tier: Tier | None = None) -> list[Case]:
        """The named cases and those up to `tier`. With neither: tiny-llama, or a user's quick tier."""
        if not names and tier is None:
            names, tier = (["tiny-llama"], None) if self.built_in else ([], "quick")
        tiers = get_args(Tier)[: get_args(Tier).index(tier) + 1] if tier else ()
        in_tier = [case.name for case in self.in_tiers(tiers)]
        if not names and not in_tier:
            raise UsageError(f"no case is in the tier {tier!r}, so nothing would be checked")
        return [self.case(name) for name in dict.fromkeys([*names, *in_tier])]

    def inputs(self, case: Case) -> Path | None:
        return self.root / Path(case.inputs).expanduser() if case.inputs else None

    def waivers(self, case: Case) -> list[Waiver]:
        usual = self.declared.cases.get(case.name, case).pair
        named = (waiver for waiver in self.declared.waivers if case.name in waiver.cases)
        return [waiver for waiver in named if (waiver.pair or usual) == case.pair]

    def tolerance(self, case: Case) -> Tolerance:
        own = case.tolerance.model_dump(exclude_unset=True) if case.tolerance else {}
        return self.declared.tolerance.model_copy(update=own)

    def sets_float_floor(self, case: Case) -> bool:
        """Own flows are measured against their float graphs only if this is asked for."""
        return "float_sqnr" in self.tolerance(case).model_fields_set


def find(*starts: Path) -> Project:
    """The project of the nearest qnn-parity.toml at or above one of `starts`, or else the built-in one."""
    folders = [
        folder for start in starts or [Path.cwd()] for folder in (start.absolute(), *start.absolute().parents)
    ]
    for folder in folders:
        # A broken link is an error, and no reason to check another project.
        if os.path.lexists(folder / FILE_NAME):
            return load(folder / FILE_NAME)
    checkout, running = next(filter(launcher.holds_source, folders), None), _HARNESS.parent
    if checkout and not checkout.samefile(running) and _source(checkout) != _source(running):
        raise UsageError(
            f"{checkout} is a checkout of qnn-parity, and the code that would be checked is another, in "
            f"{running}; install this checkout, or set PYTHONPATH={checkout}"
        )
    return built_in()


def _source(root: Path) -> list[str]:
    files = [*root.glob("harness/**/*.py"), *root.glob("lowering/**/*.py")]
    # A wheel has golden/ inside the package.
    files += [file for golden in ("golden", "harness/golden") for file in (root / golden).rglob("*.*ml")]
    return sorted(map(sha256, files))


def load(file: Path) -> Project:
    return replace(at(file.absolute().parent, _declarations([file])), file=file.absolute())


def neighbours(project: Project, also: str | None = None) -> dict[str, list[Path]]:
    """The cases of the other TOML files in the project's folder, which share its goldens' folder."""
    files = (
        {*project.root.glob("*.toml"), *([project.root / also] if also else [])} if project.file else set()
    )
    found: dict[str, list[Path]] = {}
    for file in sorted(files - {project.file}):
        with suppress(OSError, ValueError, TypeError):
            for name in tomllib.loads(file.read_text("utf-8-sig")).get("cases", ()):
                found.setdefault(name, []).append(file)
    return found


def at(root: Path, declared: Declarations) -> Project:
    return Project(declared, root, root / "golden", root / ".qnn-parity")


def built_in() -> Project:
    """The matrix of legacy against new: in golden/ of a checkout, and inside the package in a wheel."""
    packaged = (_HARNESS / "golden").is_dir()
    root = _HARNESS if packaged else _HARNESS.parent
    state = user_cache_path("qnn-parity") / "state" if packaged else root / ".qnn-parity"
    declared = _declarations(sorted((root / "golden").glob("*.toml")))
    return Project(declared, root, root / "golden" / "snapshots", state, built_in=True)


def suggest(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f" (did you mean {close[0]!r}?)" if close else ""


def _declarations(files: Sequence[Path]) -> Declarations:
    merged: dict[str, Any] = {}
    for file in files:
        part = _parse(file)
        for key in part.model_fields_set:
            value, earlier = getattr(part, key), merged.get(key)
            if isinstance(earlier, dict) and (twice := earlier.keys() & value.keys()):
                raise UsageError(f"{file}: {min(twice)!r} is declared in another file too")
            merged[key] = (
                earlier | value if isinstance(earlier, dict) else earlier + value if earlier else value
            )
    declared = Declarations(**merged)
    _check_names(declared, files[0].parent if len(files) > 1 else files[0])
    return declared


def _parse(file: Path) -> Declarations:
    try:
        data = tomllib.loads(read_limited(file, _MAX_BYTES).decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise UsageError(f"{file} is not UTF-8, which TOML requires; save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{file} is not valid TOML: {error}") from error
    if isinstance(data.get("flows"), dict) and (taken := data["flows"].keys() & BUILT_IN_FLOWS):
        raise UsageError(f"{file}: {min(taken)!r} is the name of a built-in flow; choose another")
    cases = data.get("cases")
    for name, case in cases.items() if isinstance(cases, dict) else ():
        if isinstance(case, dict):
            case["name"] = name
    try:
        return Declarations.model_validate(data, context=file.absolute().parent)
    except ValidationError as error:
        raise UsageError(f"{file}: {explain(error, Declarations)}") from error


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """One line on the most telling problem. A mistyped key comes first, since it causes the others."""
    problem = min(error.errors(), key=lambda found: (found["type"] != "extra_forbidden", -len(found["loc"])))
    where = ".".join(str(part) for part in problem["loc"] if "[" not in str(part))
    if problem["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        tables = [schema, *schema.get("$defs", {}).values()]
        keys = {key for table in tables for key in table.get("properties", ())} - {problem["loc"][-1]}
        return f"unknown key {where}{suggest(str(problem['loc'][-1]), keys)}"
    if "repairs" in problem["loc"] and (fixed_in := _RETIRED_REPAIRS.get(str(problem["input"]))):
        return (
            f"{where}: the repair {problem['input']!r} no longer exists, since ExecuTorch {fixed_in} "
            "fixed its fault; remove that name"
        )
    given = f", not {problem['input']!r:.60}" if isinstance(problem["input"], str | int | float) else ""
    return f"{where}: {problem['msg'].removeprefix('Value error, ')}{given}".removeprefix(": ")


def budget_of(given: Mapping[str, int | str] | None) -> Budget | None:
    """One that is not declared in TOML."""
    try:
        return None if given is None else Budget.model_validate(given)
    except ValidationError as error:
        raise UsageError(f"budget: {explain(error, Budget)}") from error


def _check_names(declared: Declarations, where: Path) -> None:
    def require(name: str | None, known: Iterable[str], kind: str, user: str) -> None:
        if name is not None and name not in known:
            raise UsageError(
                f"{where}: {user} names the {kind} {name!r}, which is not declared{suggest(name, known)}"
            )

    flows = [*BUILT_IN_FLOWS, *declared.flows]
    for case in declared.cases.values():
        for flow in case.flows:
            require(flow, flows, "flow", f"cases.{case.name}")
        require(case.same_outputs_as, declared.cases, "case", f"cases.{case.name}")
    for waiver in declared.waivers:
        for name in waiver.cases:
            require(name, declared.cases, "case", f"the waiver for {waiver.path}")
        for flow in waiver.pair or ():
            require(flow, flows, "flow", f"the waiver for {waiver.path}")
    entries: list[Exclusion | AcceptedLoss] = [*declared.gate.out_of_scope, *declared.gate.accepted_losses]
    for entry in entries:
        require(entry.candidate, flows, "flow", f"the gate's entry for {entry.names[0]}")
