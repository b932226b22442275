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
