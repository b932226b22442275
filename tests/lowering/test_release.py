"""Beside an ExecuTorch that is too old, using `lowering` is one clear error."""

import subprocess
import sys

import pytest

import lowering
from lowering import LoweringError, release


@pytest.mark.parametrize("version", ["1.5.1", "1.6.0+cpu", "0.7.0"])
def test_an_older_release_is_named_with_the_needed_one(version, monkeypatch):
    monkeypatch.setattr(release, "installed", lambda: version)
    number = version.partition("+")[0]
    with pytest.raises(LoweringError, match=f"needs ExecuTorch 1.7.0 or later, and {number} is installed"):
        lowering.export_llm  # noqa: B018
    assert lowering.LoweringError is LoweringError


@pytest.mark.parametrize("version", ["1.7.0+cu132", "1.7.0a0+4cf3601", "1.10.0", "2.0.0.dev20270101", None])
def test_later_releases_and_checkouts_are_let_through(version, monkeypatch):
    monkeypatch.setattr(release, "installed", lambda: version)
    assert lowering.Source("stories260k").name == "stories260k"


def test_importing_a_submodule_is_refused_too():
    script = (
        "import executorch.version; executorch.version.__version__ = '1.6.0'\n"
        "import lowering.sdk, lowering.placeholders; print('these serve the harness')\n"
        "from lowering.group import Graph"
    )
    child = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert child.stdout == "these serve the harness\n"
    assert "LoweringError: lowering needs ExecuTorch 1.7.0" in child.stderr.splitlines()[-1]
