"""A case that is declared in Python, from two functions or commands."""

import inspect
import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from harness.formats.cases import project
from harness.formats.cases.case import Case, Flow
from harness.formats.cases.project import Declarations, Project
from harness.formats.errors import UsageError

FlowLike = Callable[[], object] | str | Sequence[str | os.PathLike[str]]


def ad_hoc(
    root: Path,
    name: str,
    reference: FlowLike,
    candidate: FlowLike,
    *,
    allow: Sequence[str],
    sqnr: float | None,
    budget: Mapping[str, int | str] | None = None,
) -> tuple[Project, Case]:
    """The flows run in `root`. Its qnn-parity.toml, if it has one, gives the tolerance."""
    own = root / project.FILE_NAME
    base = project.load(own) if os.path.lexists(own) else project.at(root, Declarations())
    case = {
        "name": name,
        "reference": "reference",
        "candidate": "candidate",
        "allow": allow,
        "budget": project.budget_of(budget),
    }
    try:
        declared = Declarations(
            cases={name: Case.model_validate(case | ({} if sqnr is None else {"tolerance": {"sqnr": sqnr}}))},
            flows={"reference": _flow(reference), "candidate": _flow(candidate)},
            tolerance=base.declared.tolerance,
        )
    except ValidationError as error:
        raise UsageError(project.explain(error, Case)) from error
    # Apart from the declared cases' goldens, among which the gate would take these for leftovers.
    return replace(base, declared=declared, goldens=base.goldens / "tests", file=None), declared.cases[name]


def _flow(flow: FlowLike) -> Flow:
    if isinstance(flow, str):
        return Flow(command=tuple(shlex.split(flow)))
    if not callable(flow):
        return Flow(command=tuple(os.fspath(word) for word in flow))
    if not inspect.isfunction(flow) or not flow.__qualname__.isidentifier():
        raise UsageError(
            f"{flow!r} runs in a child process, so it must be a function at the top level of a file"
        )
    written = inspect.unwrap(flow)
    file = Path(inspect.getfile(written)).absolute()
    if not file.is_file() or file.suffix != ".py" or written.__globals__.get(flow.__name__) is not flow:
        raise UsageError(
            f"a child process would look {flow.__name__} up by name in {file.name}, and not find it there; "
            "define it at the top level of a .py file, under a name of its own"
        )
    return Flow(function=f"{file}:{flow.__name__}")
