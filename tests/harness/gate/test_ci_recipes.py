"""The recipes in docs/ci.md, as they are written there."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "ci.md").read_text()
[XDIST], [WORKFLOW] = (re.findall(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL) for kind in ("sh", "yaml"))
JOBS = yaml.safe_load(WORKFLOW)["jobs"]
SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
CASES = "".join(
    f"cases.c{n} = {{ module = {{ model = 'convnet' }}, summary = '{n}' }}\n"
    for n in JOBS["shard"]["strategy"]["matrix"]["part"]
)


def program(folder, name, line):
    (folder / name).write_text(f"#!/bin/sh\n{line}\n")
    (folder / name).chmod(0o755)


@pytest.fixture
def shell(tmp_path):
    """Runs as GitHub runs a step. `uv run` takes this environment, which saves installing it again."""
    (tools := tmp_path / "bin").mkdir()
    program(tools, "uv", 'shift; exec "$@"')
    program(tools, "pipx", "true")

    def run(script, folder):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
        environment |= {"CI": "", "GITHUB_STEP_SUMMARY": str(folder / "summary.md")}
        environment["PATH"] = f"{tools}:{Path(sys.executable).parent}:{environment['PATH']}"
        return subprocess.run(
            ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
        )

    return run


@pytest.fixture
def clone(shell, legacy, tmp_path):
    """Makes copies of a user's project, which has goldens and no evidence."""
    (origin := tmp_path / "origin").mkdir()
    (origin / "qnn-parity.toml").write_text(CASES)
    for file in ("conftest.py", "tests/parity/test_matrix.py"):
        shutil.copy(ROOT / file, origin)
    assert shell("qnn-parity golden update --tier quick --reason first", origin).returncode == 0
    return lambda name: shutil.copytree(origin, tmp_path / name)


def job(shell, name, folder, **values):
    """Whether its commands succeed. After one has failed, only those with `if: always()` run."""
    succeeds = True
    for step in JOBS[name]["steps"]:
        if "run" in step and (succeeds or step.get("if") == "always()"):
            script = re.sub(r"\$\{\{ \S+\.(\w+) }}", lambda found: str(values[found[1]]), step["run"])
            succeeds &= shell(script, folder).returncode == 0
    return succeeds


@pytest.mark.parametrize("result", ["success", "failure", "cancelled", "skipped"])
def test_the_gate_job_always_runs_and_fails_unless_every_shard_succeeded(shell, tmp_path, result):
    assert JOBS["gate"]["if"] == "always()"
    assert "continue-on-error" not in WORKFLOW
    program(tmp_path / "bin", "qnn-parity", "true")
    assert job(shell, "gate", tmp_path, result=result) == (result == "success")


def test_the_xdist_command_gives_again_the_options_that_it_clears():
    options = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["pytest"]["ini_options"]
    lost = {word for word in options["addopts"].split() if word.startswith("-")} - set(shlex.split(XDIST))
    assert lost == {"-n", "--maxprocesses", "--strict-markers"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflow():
    done = subprocess.run(["actionlint", "-"], input=WORKFLOW, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
def test_the_workflow_passes_only_with_every_shards_evidence(shell, clone):
    gate = clone("gate")
    assert not job(shell, "gate", gate, result="success")
    for part in JOBS["shard"]["strategy"]["matrix"]["part"]:
        # So far a shard is missing, as if it had died with status 1.
        assert not job(shell, "gate", gate, result="success")
        shard = clone(f"shard{part}")
        assert job(shell, "shard", shard, part=part)
        shutil.copytree(shard / ".qnn-parity/evidence", gate / f"evidence/evidence-{part}")
    assert job(shell, "gate", gate, result="success")
    assert "the gate is open" in (gate / "summary.md").read_text()
    assert (gate / "report.html").exists()


@pytest.fixture
def sshd(shell, tmp_path):
    """A server on loopback with throwaway keys. In `shell`, the hosts `one` and `two` lead to it."""
    if not SSHD or (os.geteuid() == 0 and not Path("/run/sshd").is_dir()):
        pytest.skip("OpenSSH's server is not installed, or /run/sshd is missing")
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nAuthorizedKeysFile {tmp_path}/user.pub\n"
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\nStrictModes no\nPidFile none\n"
    )
    (tmp_path / "known").write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
    (tmp_path / "ssh_config").write_text(
        f"HostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nIdentityFile {tmp_path}/user\n"
        f"IdentitiesOnly yes\nUserKnownHostsFile {tmp_path}/known\nBatchMode yes\n"
    )
    program(tmp_path / "bin", "ssh", f'exec {shutil.which("ssh")} -F {tmp_path}/ssh_config "$@"')
    server = subprocess.Popen(
        [SSHD, "-De", "-f", tmp_path / "sshd_config"], stderr=subprocess.PIPE, text=True
    )
    try:
        assert any("Server listening" in line for line in server.stderr)
        yield server
    finally:
        server.terminate()
        server.communicate()


@pytest.mark.slow
def test_ssh_workers_open_the_gate_and_a_host_that_is_down_fails(shell, clone, sshd):
    controller, host = clone("controller"), clone("worker")
    script = XDIST.replace("/srv/qnn-parity/.venv", sys.prefix).replace("/srv/qnn-parity", str(host))
    done = shell(script, controller)
    assert (done.returncode, "8 passed" in done.stdout, "gate: open" in done.stdout) == (0, True, True), done
    # The workers ran the cases, and the controller has the evidence.
    assert len(list(host.glob(".qnn-parity/evidence/case.*"))) == 4
    assert not list(host.glob("*pytest/*.py"))
    assert shell("qnn-parity gate", controller).returncode == 0
    sshd.terminate()
    sshd.wait()
    assert shell(script, controller).returncode != 0
