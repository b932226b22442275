"""The pytest plugin. Until a test asks for one of its fixtures, it imports nothing but pytest."""

import os
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

import pytest

from harness import defaults
from harness.layers import LAYERS

if TYPE_CHECKING:
    from harness.cases.project import Project
    from harness.plugin.fixture import Parity
    from harness.work.engine import Engine

EVIDENCE = pytest.StashKey[list[str]]()
_PROJECT = pytest.StashKey["Project"]()

# Prefixed, because projects often have a --device of their own.
OPTIONS: dict[str, dict[str, Any]] = {
    "tier": {"choices": ("quick", "full", "real"), "default": "quick", "help": "every case up to this tier"},
    "case": {"action": "append", "metavar": "NAME", "help": "only this case; may be repeated"},
    "layer": {"choices": LAYERS, "default": "outputs", "help": "go no deeper than this layer"},
    "shard": {"metavar": "I/N", "help": "only the I-th of N equal parts of the cases"},
    "no-cache": {"action": "store_true", "help": "do all the work again"},
    "timeout": {
        "type": float,
        "default": defaults.TIMEOUT,
        "help": "seconds that one export or run may take",
    },
    "device": {
        "action": "append",
        "metavar": "SERIAL",
        "help": "run outputs on this device; may be repeated",
    },
    "build-folder": {"metavar": "DIR", "help": "ExecuTorch's Android build, with the runners"},
    "sdk": {"metavar": "DIR", "help": "with a device: a full QNN SDK, if QNN_SDK_ROOT is not one"},
    "reason": {"metavar": "TEXT", "help": "with --snapshot-update: why goldens change"},
}


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("qnn-parity")
    for name, settings in OPTIONS.items():
        group.addoption(f"--parity-{name}", **settings)


def project_of(config: pytest.Config) -> "Project":
    from harness.cases import project
    from harness.errors import UsageError

    if _PROJECT not in config.stash:
        try:
            config.stash[_PROJECT] = project.find(config.rootpath)
        except UsageError as error:
            raise pytest.UsageError(str(error)) from None
    return config.stash[_PROJECT]


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    """A test with an argument `parity_case` runs once for each case, the longest first."""
    if "parity_case" not in metafunc.fixturenames:
        return
    from harness.errors import UsageError
    from harness.gate import scheduling

    option = metafunc.config.option
    try:
        cases = project_of(metafunc.config).select(
            option.parity_case or (), None if option.parity_case else option.parity_tier
        )
        chosen = scheduling.longest_first(scheduling.shard(cases, option.parity_shard))
    except UsageError as error:
        raise pytest.UsageError(str(error)) from None
    metafunc.parametrize("parity_case", [case.name for case in chosen])


@pytest.fixture(scope="session")
def parity_engine(pytestconfig: pytest.Config) -> "Iterator[Engine]":
    """The cache and the child processes, shared by one worker's tests."""
    from harness.plugin.fixture import make_engine

    # Under xdist the workers are the parallelism.
    with make_engine(pytestconfig.option, jobs=1 if "PYTEST_XDIST_WORKER" in os.environ else None) as engine:
        yield engine


@pytest.fixture
def parity(request: pytest.FixtureRequest, parity_engine: "Engine") -> "Parity":
    from harness.plugin.fixture import Parity

    return Parity(request, parity_engine)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, Any]:
    report = yield
    if call.when == "call" and EVIDENCE in item.stash:
        # xdist sends a report's attributes to the controller, so this needs no shared file system.
        report.parity_evidence = item.stash[EVIDENCE]
    return report


class _Collector:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for text in getattr(report, "parity_evidence", ()):
            from harness.gate import evidence

            evidence.save(project_of(self._config), evidence.Evidence.model_validate_json(text))


def pytest_configure(config: pytest.Config) -> None:
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Collector(config))
