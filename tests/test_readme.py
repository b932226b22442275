"""The README's commands, and the package as it is installed."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


def shell(command, folder, *, bin_folder=Path(sys.executable).parent):
    environment = {name: value for name, value in os.environ.items() if name not in ("CI", "PYTHONPATH")}
    environment["PATH"] = f"{bin_folder}:{environment['PATH']}"
    return subprocess.run(shlex.split(command), cwd=folder, env=environment, capture_output=True, text=True)


def test_the_first_command_gives_the_verdict_shown(tmp_path):
    assert "pip install uv && uv run qnn-parity check\n" in blocks("sh")[0]
    assert "\nuv run pytest" in blocks("sh")[0]
    assert "\nuv run pytest\n" in (ROOT / ".ci/run").read_text()
    done = shell("qnn-parity check", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.splitlines()[0] in blocks("console")[0]


def test_the_commands_for_a_flow_of_ones_own(tmp_path):
    folder = shutil.copytree(ROOT / "docs" / "examples", tmp_path / "examples")
    (folder / "qnn-parity.toml").write_text(blocks("toml")[0])
    [commands] = [block for block in blocks("sh") if "golden update" in block]
    results = [shell(line.partition("#")[0], folder) for line in commands.splitlines()]
    assert [done.returncode for done in results] == [0] * len(results), results
    assert results[-1].stdout.startswith("gate: open")


def test_every_link_in_the_docs_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            file = page.parent / target if target else page
            assert file.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                assert anchor in anchors, f"{page.name}: {target}#{anchor}"


def test_the_wheel_works_outside_the_checkout(tmp_path):
    """Its dependencies are borrowed from this environment, which saves installing 6 GB again."""
    if not (uv := os.environ.get("UV") or shutil.which("uv")):
        pytest.skip("uv, which builds the wheel, is not installed")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "venv")
    [packages], [wheel] = tmp_path.glob("venv/lib/*/site-packages"), tmp_path.glob("*.whl")
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"))
    subprocess.run(
        [uv, "pip", "install", "--quiet", "--no-deps", "--python", tmp_path / "venv", wheel], check=True
    )
    (empty := tmp_path / "empty").mkdir()
    done = shell(f"qnn-parity check --html {tmp_path / 'page.html'}", empty, bin_folder=tmp_path / "venv/bin")
    assert done.stdout.startswith("tiny-llama: identical"), done.stdout + done.stderr
    assert "no golden" not in done.stdout
    assert list(empty.iterdir()) == []
