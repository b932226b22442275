"""Cost from QNN's real compiler."""

import json
import sys
from pathlib import Path

import pytest

import harness
from harness.formats import golden_file

SCRIPT = Path(__file__).with_name("exports.py")
HOME = Path.home()


def command(*words):
    return [sys.executable, str(SCRIPT), *words]


def moved(cost, method="model/forward"):
    traffic = cost["methods"][method]["traffic"]
    return traffic["read"] + traffic["written"]


def test_twice_the_traffic_with_the_same_outputs_fails_its_budget(cli, own_project):
    folder = own_project(
        f"flows.before.command = {json.dumps(command())}\n"
        f"flows.after.command = {json.dumps(command('padded'))}\n"
        "[cases.c]\nreference = 'before'\ncandidate = 'after'\n"
        "allow = ['graph', 'program', 'binary']\nbudget = { ddr = '10%', delegates = 0 }"
    )
    found = cli("check", "--json")
    before, after = map(moved, found.json["cost"])
    assert after >= 2 * before > 2 * 2 * 256 * 512 * 2
    assert (found.status, found.json["effect"]["first_output"]) == (1, None)
    assert "outputs" in found.json["layers"]
    standing = [each for each in found.json["differences"] if not each["excuse"]]
    assert [(each["path"], each["candidate"]) for each in standing] == [("model/forward/ddr", after)]
    # The second build did not run the script again, and left nothing.
    assert (folder / "runs.txt").read_text() == "\npadded\n"
    assert {x.name for x in folder.iterdir()} == {".qnn-parity", "qnn-parity.toml", "runs.txt", "model.pte"}


@pytest.mark.slow
def test_one_flow_is_held_to_the_cost_in_its_golden(cli, own_project, exported):
    case = "cases.c = {{ flow = 'new', module.model = 'convnet'{} }}"
    folder = own_project(case.format("")) / "golden"
    assert cli("golden", "update", "c", "--reason", "first").status == 0
    own_project(case.format(", budget.ddr = '5%'"))
    lacking = cli("check")
    assert (lacking.status, "the golden lacks its cost" in lacking.out) == (3, True)
    assert "would store today's cost" in cli("golden", "review").out
    assert cli("golden", "update", "c", "--reason", "budget").status == 0
    assert cli("check").status == 0
    assert cli("check", "--layer", "graph").status == 3

    golden = golden_file.load(folder, "c").model_dump()
    golden["cost"]["methods"]["model/forward"]["traffic"]["read"] //= 2
    golden_file.save(folder, "c", golden_file.Golden(**golden))
    assert harness.check("c").causes == ["over budget in DDR bytes read and written"]
    assert cli("golden", "review").status == 1
    assert cli("golden", "update", "c", "--reason", "dearer").status == 0
    assert cli("check").status == 0

    assert cli("export", "c", "--record", "--cost", "-o", "measured").status == 0
    plain = exported("convnet")
    assert harness.diff(plain.folder, "measured", budget={"size": 0}).verdict == "identical"
    assert cli("diff", "measured", "measured", "--budget", "ddr=0").status == 0
    unmeasured = cli("diff", plain.files["model"], "measured", "--budget", "ddr=900%")
    assert (unmeasured.status, "record --cost" in unmeasured.out) == (3, True)
    assert cli("diff", plain.files["model"], "measured", "--cost").status == 0
    cli("diff", "measured", "measured", "--budget", "ddr").assert_refused("as a percentage")

    # Figures count only for the bytes that they were heard for.
    heard = Path("measured/traffic.json")
    heard.write_text(heard.read_text().replace('"binary": "', '"binary": "0'))
    assert cli("diff", "measured", "measured", "--budget", "ddr=0").status == 3
    heard.write_text("[1]")
    cli("diff", "measured", "measured", "--cost").assert_refused("traffic.json is damaged")


@pytest.mark.slow
@pytest.mark.parametrize("words", [["two", "split", "shared"], ["two", "socs"]], ids="-".join)
def test_each_method_gets_its_own_figures_and_keeps_its_bytes(cli, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    assert cli("record", "-o", "plain", "--", *command(*words)).status == 0
    assert "DDR bytes read" in cli("record", "--cost", "-o", "measured", "--", *command(*words)).out
    found = cli("diff", "plain", "measured", "--cost", "--json").json
    assert found["verdict"] == "identical"
    for method, width in (("wide", 2048), ("narrow", 512)):
        weights = 2 * 256 * width * 2
        for soc in ("@SM8650", "@SM8750") if "socs" in words else [""]:
            assert weights < moved(found["cost"][1], f"model/{method}{soc}") < 1.3 * weights


@pytest.mark.slow
def test_a_script_that_holds_a_loaded_program_goes_on_unmeasured(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("record", "--cost", "-o", "r", "--", *command("held")).status == 0
    methods = cli("diff", "r", "r", "--cost", "--layer", "binary", "--json").json["cost"][0]["methods"]
    lacking = {name: each["unmeasured"] for name, each in methods.items() if not each["traffic"]}
    assert (len(methods), list(lacking)) == (3, ["held/forward"])
    assert "holds a loaded program" in lacking["held/forward"]


@pytest.mark.slow
def test_accuracy_and_reduce_do_not_hang_on_such_a_script(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = cli("record", "--accuracy", "-o", "r", "--timeout", "300", "--", *command("held"))
    assert done.status == 0 and "accuracy of held/forward: no stage loses" in done.out
    done = cli("reduce", "-o", "bug", "--timeout", "300", "--", *command("held"))
    assert done.status == 3 and "holds a loaded program" in done.err, done


@pytest.mark.slow
def test_online_prepare_cannot_pass_a_budget(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = harness.compare_flows(command("online"), command("online"), budget={"ddr": "10%"})
    assert (found.verdict, "the device compiles" in found.failures[0]) == ("unproven", True)


@pytest.mark.slow
def test_both_built_in_flows_keep_their_bytes(legacy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = harness.check("micro-llama", cost=True)
    before, after = found.cost
    assert (found.verdict, before.methods) == ("identical", after.methods)
    assert [(each.delegates, each.traffic.read > 0) for each in after.methods.values()] == [(2, True)] * 2


@pytest.mark.slow
def test_pytest_shows_cost_and_holds_a_budget(pytester, monkeypatch):
    monkeypatch.setenv("HOME", str(HOME))
    pytester.makefile(".toml", **{"qnn-parity": "cases.c.module.model = 'convnet'"})
    pytester.makepyfile(
        f"""
        def test_shown(parity):
            parity.check("c")

        def test_over(parity):
            allow = ["graph", "program", "binary"]
            parity.compare({command()}, {command("padded")}, allow=allow, budget={{"ddr": "50%"}})
        """
    )
    found = pytester.runpytest_subprocess("--parity-cost", "-n", "1")
    found.assert_outcomes(passed=1, failed=1)
    found.stdout.fnmatch_lines(["*over budget in DDR*", "*cost of *test_shown*", "*DDR bytes read*"])
