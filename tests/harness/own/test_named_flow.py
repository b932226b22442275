"""The flow that runs is the one that was named, from the source that was hashed."""

import functools
import os
import subprocess
import sys
from pathlib import Path

import pytest

import harness
from harness.formats.cases.case import Flow
from harness.verify import commands

BIN = Path(sys.executable).parent


def shell(*words, cwd, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return subprocess.run(words, cwd=cwd, env=environment | variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    "flow",
    [
        "function = 'gone/json.py:dump'",
        "command = ['python', 'gone.py']",
        "command = ['./gone.sh']",
        "command = ['python', '-u', 'gone.py']",
    ],
)
def test_a_missing_script_is_an_error_even_where_a_failure_is_expected(cli, own_project, flow):
    own_project(
        f"flows.a.{flow}\nflows.b.{flow}\n"
        "cases.c = { reference = 'a', candidate = 'b', refusal = { reference = 'o', candidate = 'o' } }"
    )
    cli("check").assert_refused("gone", "does not exist")


def test_behind_a_wrapper_it_is_no_refusal_either(run_flow):
    for words in (["env", "python", "gone.py"], ["env", "sh", "gone.sh"], ["env", "python", "-m", "gone"]):
        assert not run_flow(*words).record.index.refused


def test_a_function_comes_from_its_file_whatever_else_has_that_name(run_flow, tmp_path):
    (tmp_path / "new").mkdir()
    for place in ("new/json.py", "new/export.py", "export.py"):
        (tmp_path / place).write_text(f"def main(): raise ValueError('ran {place}')")
    assert (
        "ran new/export.py"
        in run_flow(*commands.words_of(Flow(function="new/export.py:main"))).record.index.failure
    )
    assert (
        "ran new/json.py"
        in run_flow(*commands.words_of(Flow(function="new/json.py:main"))).record.index.failure
    )


def test_a_function_s_file_may_have_a_dot_in_its_name(run_flow, tmp_path):
    (tmp_path / "qwen2.5.py").write_text("def main(): raise ValueError('it ran')")
    assert "it ran" in run_flow(*commands.words_of(Flow(function="qwen2.5.py:main"))).record.index.failure


def export():
    raise AssertionError


def test_a_function_that_its_name_does_not_lead_to_is_refused():
    with pytest.raises(harness.UsageError, match="look export up by name"):
        harness.compare_flows(functools.wraps(export)(lambda: None), "true")


def test_a_broken_link_to_the_toml_file_is_no_reason_to_check_another_project(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "qnn-parity.toml").symlink_to("moved.toml")
    cli("check").assert_refused("qnn-parity.toml does not exist")


def test_packages_named_harness_and_lowering_break_only_the_fixture(tmp_path):
    for package in ("harness", "lowering"):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text("ANSWER = 42")
    (tmp_path / "flow.py").write_text(
        "import harness, lowering\ndef main(): raise ValueError(harness.ANSWER + lowering.ANSWER)"
    )
    (tmp_path / "qnn-parity.toml").write_text(
        "flows.a.function = 'flow.py:main'\nflows.b.function = 'flow:main'\n"
        "cases.c = { reference = 'a', candidate = 'b', "
        "refusal = { reference = 'Error: 84', candidate = 'Error: 84' } }"
    )
    (tmp_path / "test_mine.py").write_text(
        "def test_case(parity, parity_case): parity.check(parity_case)\n"
        "def test_mine():\n import harness, lowering\n assert harness.ANSWER == lowering.ANSWER"
    )
    assert shell(BIN / "qnn-parity", "check", cwd=tmp_path, PYTHONPATH=".").stdout.startswith("c: equivalent")
    tested = shell(sys.executable, "-m", "pytest", "-q", cwd=tmp_path).stdout
    assert "1 passed, 1 error" in tested
    assert "the parity fixture needs the name `harness`" in tested

    (tmp_path / "harness").rename(tmp_path / "other")
    (tmp_path / "test_mine.py").write_text("import lowering\ndef test_case(parity): parity.check('c')")
    (tmp_path / "flow.py").write_text("def main(): raise ValueError(84)")
    assert "1 passed" in shell(sys.executable, "-m", "pytest", "-q", cwd=tmp_path).stdout


def test_children_import_the_checkout_that_their_parent_did(checkout):
    root = checkout().root
    with (root / "lowering/module/__init__.py").open("a") as source:
        source.write("raise RuntimeError('this copy is broken')\n")
    found = shell(sys.executable, "-m", "harness", "check", "convnet", cwd=root)
    assert (found.returncode, "this copy is broken" in found.stdout) == (3, True)
    installed = shell(BIN / "qnn-parity", "check", "convnet", cwd=root)
    assert (installed.returncode, "the code that would be checked is another" in installed.stderr) == (
        2,
        True,
    )


def test_pytest_takes_the_toml_file_that_is_nearest_to_the_test(tmp_path):
    (tmp_path / "pytest.ini").touch()
    (tmp_path / "models").mkdir()
    (tmp_path / "models/qnn-parity.toml").write_text("cases.mine.module.model = 'mlp'")
    (tmp_path / "models/test_it.py").write_text(
        "def test_case(parity, parity_case): parity.check(parity_case)"
    )
    listed = shell(sys.executable, "-m", "pytest", "-q", "--collect-only", cwd=tmp_path).stdout
    assert listed.splitlines()[:2] == ["models/test_it.py::test_case[mine]", ""]


def test_a_fault_is_not_planted_where_it_would_change_nothing(cli, own_project):
    own_project("flows.a.command = ['true']\ncases.c = { flow = 'a' }")
    cli("check", "c", "--plant", "no-rotary").assert_refused("--plant", "'a'")
