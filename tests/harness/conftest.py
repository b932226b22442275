import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def own_project(tmp_path, monkeypatch):
    """Writes a qnn-parity.toml in a new folder, and goes there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CI", raising=False)

    def write(text):
        (tmp_path / "qnn-parity.toml").write_text(text)
        return tmp_path

    return write


@pytest.fixture
def script():
    return Path(__file__).with_name("export.py")


@pytest.fixture
def recorded(parity_engine, tmp_path_factory, script, worker_id):
    """The record of export.py with these words. Workers share them, since each takes seconds."""
    from filelock import FileLock

    from harness.formats import record
    from harness.formats.files import whole_folder
    from harness.verify import commands

    base = tmp_path_factory.getbasetemp()
    shared = base if worker_id == "master" else base.parent

    def run(*words, depth="binary"):
        folder = shared / "-".join(["recorded", depth, *words])
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                with whole_folder(folder) as into:
                    command, place = (
                        [sys.executable, str(script), *words, "model.pte"],
                        parity_engine.scratch(),
                    )
                    label = "-".join(words) or "plain"
                    commands.run(parity_engine, command, into, depth, label=label, folder=place, variables={})
        return record.load(folder)

    return run


@pytest.fixture
def run_flow(parity_engine, tmp_path):
    """Runs a command under the recorder in `tmp_path`. One that exports nothing takes under a second."""
    from harness.verify import commands

    def run(*words, depth="binary", **options):
        words = [sys.executable if word == "python" else str(word) for word in words]
        into = parity_engine.scratch()
        return commands.run(
            parity_engine, words, into, depth, label="flow", folder=tmp_path, variables={}, **options
        )

    return run
