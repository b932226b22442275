"""The pytest plugin. Until a test asks for one of its fixtures, it imports nothing but pytest.

The launcher loads this module under a private name, since the project under test may have its own `harness`.
"""

import importlib.util
import os
import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

from ...launcher import holds_source
from ..shared import OPTIONS, Option

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter

    from harness.engine.engine import Engine
    from harness.formats.cases.project import Project
    from harness.interfaces.plugin.fixture import Parity

_EVIDENCE = pytest.StashKey[list[tuple[str, str]]]()
_PROJECTS = pytest.StashKey[dict[Path, "Project"]]()


def add_options(parser: pytest.Parser, prefix: str) -> None:
    cases = Option("Only this case. May be repeated.", "NAME", repeats=True)
    for name, option in (OPTIONS | {"case": cases}).items():
        settings: dict[str, object] = {"action": "store_true"}
        if option.default is not False:
            kind = float if isinstance(option.default, float) else str
            action = "append" if option.repeats else "store"
            settings = {"action": action, "type": kind, "metavar": option.metavar}
            settings |= {"default": option.default, "choices": option.choices}
        dest = f"parity_{name.replace('-', '_')}"
        parser.getgroup("qnn-parity").addoption(f"--{prefix}{name}", dest=dest, help=option.help, **settings)


def pytest_addoption(parser: pytest.Parser) -> None:
    # Prefixed, because projects often have a --device of their own.
    add_options(parser, "parity-")


def _name_clash() -> str | None:
    """Why the fixtures cannot work here."""
    module = sys.modules.get("harness")
    spec = module.__spec__ if module else importlib.util.find_spec("harness")
    if spec and spec.origin and holds_source(Path(spec.origin).parent.parent):
        return None
    return (
        f"the parity fixture needs the name `harness`, which here is {spec and spec.origin}; "
        "run `qnn-parity check` instead, or rename that package"
    )


def _project_at(config: pytest.Config, folder: Path) -> Project:
    """That of the test's own folder comes first, since pytest's root may lie above several projects."""
    from harness.formats.cases import project

    known = config.stash.setdefault(_PROJECTS, {})
    if folder not in known:
        found = project.find(folder, config.invocation_params.dir, config.rootpath)
        known[folder] = found.paired(config.option.parity_reference, config.option.parity_candidate)
    return known[folder]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A test with an argument `parity_case` runs once for each case, the longest first."""
    if "parity_case" not in metafunc.fixturenames:
        return
    if _name_clash():
        metafunc.parametrize("parity_case", ["unknown"])
        return
    from harness.formats.errors import UsageError
    from harness.gate import scheduling

    option = metafunc.config.option
    try:
        cases = _project_at(metafunc.config, metafunc.definition.path.parent).select(
            option.parity_case or (), None if option.parity_case else option.parity_tier or "quick"
        )
        chosen = scheduling.longest_first(scheduling.shard(cases, option.parity_shard))
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    metafunc.parametrize("parity_case", [case.name for case in chosen])


@pytest.fixture(scope="session")
def parity_engine(pytestconfig: pytest.Config) -> Iterator[Engine]:
    """The cache and the child processes, shared by one worker's tests."""
    if clash := _name_clash():
        pytest.fail(clash, pytrace=False)
    from harness.interfaces.plugin.fixture import make_engine

    # Under xdist the workers are the parallelism.
    with make_engine(pytestconfig.option, jobs=1 if "PYTEST_XDIST_WORKER" in os.environ else None) as engine:
        yield engine


@pytest.fixture
def parity(request: pytest.FixtureRequest, parity_engine: Engine) -> Parity:
    from harness.interfaces.plugin.fixture import Parity

    folder, config = request.path.parent, request.config

    def keep(evidence: str) -> None:
        request.node.stash.setdefault(_EVIDENCE, []).append(
            (os.path.relpath(folder, config.rootpath), evidence)
        )

    return Parity(request, parity_engine, lambda: _project_at(config, folder), keep)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if call.when == "call" and _EVIDENCE in item.stash:
        # xdist sends a report's attributes to the controller, so this needs no shared file system.
        vars(report)["parity_evidence"] = item.stash[_EVIDENCE]
    return report


class _Collector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for folder, text in getattr(report, "parity_evidence", ()):
            from harness.gate import evidence

            project = _project_at(self._config, Path(os.path.normpath(self._config.rootpath / folder)))
            evidence.save(project, evidence.Evidence.model_validate_json(text))


def pytest_terminal_summary(terminalreporter: TerminalReporter, config: pytest.Config) -> None:
    """A test that fails shows its cost in its failure."""
    for report in terminalreporter.getreports("passed") if config.option.parity_cost else ():
        for table in (value for name, value in report.user_properties if name == "cost"):
            terminalreporter.section(f"cost of {report.nodeid}", sep="-")
            terminalreporter.line(table)


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Collector(config))
