import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def assert_refused(self, *words):
        """Bad input: status 2, and one line that names the cause."""
        lines = [line for line in self.err.splitlines() if line.startswith("qnn-parity:")]
        assert (self.status, self.out, len(lines)) == (2, "", 1), self
        assert "Traceback" not in self.err
        assert all(word in lines[0] for word in words), lines[0]


@pytest.fixture
def cli(capsys):
    """The command line, in this process."""
    from harness.interfaces.cli import run

    def call(*words):
        capsys.readouterr()
        status = run([str(word) for word in words])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def artifacts():
    folder = ROOT.parent / "shared" / "artifacts"
    if not folder.is_dir():
        pytest.skip("../shared/artifacts, which holds real .pte files, is absent")
    return folder


@pytest.fixture
def exported(parity_engine):
    """The record of a built-in case, through the cache."""
    from harness.formats.cases import project
    from harness.verify import sides

    def export(case, flow="new", plant=None):
        matrix = project.built_in()
        result = sides.export(parity_engine, matrix, matrix.case(case), flow, "binary", plant=plant)
        if result.absent:
            pytest.skip("the legacy flow has been removed")
        assert result.record, result.failure
        return result.record

    return export


@pytest.fixture
def legacy(exported):
    """Skips a test that needs the legacy flow, once that is gone."""
    exported("micro-llama-kv", "legacy")


@dataclass
class Checkout:
    """A copy of the source with no evidence. The cache goes by content, so it shares the real one."""

    root: Path

    def __call__(self, *words, module="harness", **variables):
        environment = os.environ | {"PYTHONPATH": str(self.root), "CI": ""} | variables
        environment = {name: value for name, value in environment.items() if not name.startswith("PYTEST_")}
        command = [sys.executable, "-m", module, *map(str, words)]
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)
        return Outcome(done.returncode, done.stdout, done.stderr)


@pytest.fixture
def checkout(tmp_path):
    def copy(name="checkout"):
        for part in ("harness", "lowering", "golden", "tests/parity"):
            shutil.copytree(ROOT / part, tmp_path / name / part)
        for file in ("conftest.py", "pyproject.toml", "tests/conftest.py"):
            shutil.copy(ROOT / file, tmp_path / name / file)
        return Checkout(tmp_path / name)

    return copy
