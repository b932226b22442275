"""The plugin and the Python API, in a repository of the user's own."""

import shutil
from pathlib import Path

import pytest

import harness

EXAMPLES = Path(__file__).parent.parent.parent / "docs" / "examples"
MATRIX = "def test_case(parity, parity_case):\n    parity.check(parity_case)\n"


@pytest.fixture
def repository(pytester, monkeypatch):
    # pytester moves the home folder, and with it the cache.
    for name in ("CI", "PYTEST_XDIST_WORKER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(HOME))
    return pytester


HOME = Path.home()


def test_it_costs_nothing_in_tests_that_do_not_use_it(repository):
    repository.makeconftest("def pytest_addoption(parser):\n    parser.addoption('--device')")
    repository.makepyfile(
        """
        import sys
        def test_other():
            assert not {"torch", "numpy", "pydantic", "harness.formats.cases"} & set(sys.modules)
        """
    )
    repository.runpytest_subprocess("-p", "no:hypothesispytest").assert_outcomes(passed=1)


def test_goldens_change_only_on_purpose_and_are_never_lost(repository, exported, monkeypatch):
    exported("convnet")
    repository.makefile(".toml", **{"qnn-parity": "cases.one.module = { model = 'convnet' }"})
    repository.makepyfile(MATRIX + "def test_golden(parity, parity_case):\n    parity.golden(parity_case)")
    golden, other = (repository.path / "golden" / name for name in ("one.yaml", "other.yaml"))
    repository.runpytest_subprocess().assert_outcomes(passed=1, failed=1)
    repository.runpytest_subprocess("--snapshot-update", "--parity-reason", "first").assert_outcomes(passed=2)
    assert "reason: first" in golden.read_text()

    golden.write_text(spoiled := golden.read_text().replace("use_dlbc: false", "use_dlbc: true"))
    other.write_text(spoiled)
    failed = repository.runpytest_subprocess("--junitxml", "junit.xml")
    failed.assert_outcomes(failed=2)
    failed.stdout.fnmatch_lines(
        ["one: different, first at the plan layer", "*model/forward/spec/htp_options/use_dlbc"]
    )
    assert '<property name="verdict" value="different"' in (repository.path / "junit.xml").read_text()

    repository.runpytest_subprocess("--snapshot-update", "-k", "nothing")
    monkeypatch.setenv("CI", "true")
    refused = repository.runpytest_subprocess("--snapshot-update")
    refused.assert_outcomes(failed=2)
    refused.stdout.fnmatch_lines(["*CI is set*"])
    assert golden.read_text() == other.read_text() == spoiled


@pytest.mark.slow
def test_two_functions_in_a_few_lines(repository):
    shutil.copytree(EXAMPLES, repository.path, dirs_exist_ok=True)
    repository.makepyfile(
        """
        import runpy, sys

        def old():
            runpy.run_path("before.py")

        def new():
            sys.argv.append("--relu6")
            runpy.run_path("after.py")

        def test_refactor(parity):
            parity.compare(old, new)
        """
    )
    found = repository.runpytest_subprocess()
    found.assert_outcomes(failed=1)
    found.stdout.fnmatch_lines(
        ["*different, first at the graph layer", "*in activation (network.py:*", "*effect:*"]
    )


def test_each_test_and_each_call_has_a_golden_of_its_own(repository):
    repository.makeconftest(
        """
        from harness.interfaces.plugin.fixture import Parity
        Parity._update_if_asked = lambda self, project, case: print("GOLDEN", case.name)
        """
    )
    body = """
        import pytest
        class TestEncoder:
            @pytest.mark.parametrize("size", ["a.b", "a-b"])
            def test_export(self, parity, size):
                for _ in range(2):
                    with pytest.raises(pytest.fail.Exception, match="cannot be run"):
                        parity.compare("no-such-program", "no-such-program")
        class TestDecoder(TestEncoder):
            pass
        """
    repository.makepyfile(**{"one/test_x": body, "two/test_x": body})
    found = repository.runpytest_subprocess("-s", "--import-mode=importlib")
    found.assert_outcomes(passed=8)
    assert len({line.partition("GOLDEN")[2] for line in found.outlines if "GOLDEN" in line}) == 16


def test_the_golden_of_a_refusal_case_asserts_the_refusal(repository):
    repository.makefile(
        ".toml",
        **{
            "qnn-parity": "flows.a.command = ['true']\nflows.b.command = ['true']\n"
            "cases.c = { reference = 'a', candidate = 'b', refusal = { reference = 'no', candidate = 'no' } }"
        },
    )
    repository.makepyfile("def test_golden(parity):\n    parity.golden('c')")
    repository.runpytest_subprocess().assert_outcomes(failed=1)


def test_the_api_gives_the_same_verdicts(exported, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert harness.explain(harness.check("convnet")).startswith("convnet: identical")
    assert harness.diff(exported("convnet").folder, exported("convnet").files["model"]).passed
    assert harness.inspect(exported("convnet").files["model"]).sound
    assert harness.compare_flows(["true"], "true").verdict == "unproven"
    with pytest.raises(harness.UsageError, match="top level"):
        harness.compare_flows(lambda: None, "true")
    with pytest.raises(harness.UsageError, match="no layer 'bytes'"):
        harness.check("convnet", layer="bytes")
