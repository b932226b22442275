"""The gate on real evidence, in a copy of the source that declares two small cases."""

import shutil
import socket
import subprocess
import sys
import uuid

import pytest

CASES = """
cases.one.module = { model = "convnet" }
cases.two.module = { model = "convnet", keep_float = { nodes = ["conv2d_1"], on = "htp" } }
"""


@pytest.fixture
def small(checkout, exported, tmp_path):
    """Makes copies that have goldens and no evidence."""
    for case in ("convnet", "convnet-mixed"):
        exported(case)

    def copy(name):
        made = checkout(name)
        (made.root / "qnn-parity.toml").write_text(CASES)
        shutil.rmtree(made.root / "golden")
        assert made("golden", "update", "--tier", "quick", "--reason", "first").status == 0
        return made

    return copy


def blockers(found):
    return sorted((each["condition"], each["subject"]) for each in found.json["blockers"])


def outcome(found):
    return blockers(found), [(each["case"], each["verdict"], each["layers"]) for each in found.json["cases"]]


def test_a_fresh_clone_is_closed(checkout, legacy):
    found = checkout()("gate", "--json")
    assert (found.status, found.json["open"], found.json["cases"]) == (1, False, [])
    conditions = {each["condition"] for each in found.json["blockers"]}
    assert conditions == {"case", "repeat", "fault"}


def test_it_opens_and_an_edit_to_lowering_closes_it(small):
    run = small("copy")
    assert run("check", "--layer", "plan").status == 0
    assert blockers(run("gate", "--json")) == [("case", "one"), ("case", "two"), ("repeat", "one")]
    run("golden", "prune").assert_refused("complete pass")
    run("golden", "promote", "--reason", "too soon").assert_refused("must be open")
    assert run("gate", "--run").out.startswith("gate: open")
    assert run("gate", "--run").err == ""

    source = run.root / "lowering" / "group.py"
    before = source.read_text()
    source.write_text(f"{before}# An edit that no earlier run has cached: {uuid.uuid4()}\n")
    assert "stale" in run("gate").out
    assert blockers(run("gate", "--json")) == [("case", "one"), ("case", "two"), ("repeat", "one")]
    rerun = run("check", "one")
    assert rerun.status == 0
    assert {line.split(":")[0] for line in rerun.err.splitlines()} == {"one new"}

    source.write_text(before)
    assert run("check").status == 0
    assert run("golden", "promote", "--reason", "legacy is going").status == 0
    promoted = run("check", "one", "--json")
    assert (promoted.status, promoted.json["basis"], promoted.json["reference"]) == (0, "goldens", None)


@pytest.mark.slow
def test_merged_shards_and_socket_workers_give_what_one_process_gives(small):
    alone = small("alone")
    assert alone("check").status == 0
    expected = outcome(alone("gate", "--json"))
    assert expected[0] == [("repeat", "one")]

    first, second, merger = small("first"), small("second"), small("merger")
    assert [first("check", "--shard", "1/2").status, second("check", "--shard", "2/2").status] == [0, 0]
    assert outcome(first("gate", "--json")) != expected
    folders = [
        word for each in (first, second) for word in ("--evidence", each.root / ".qnn-parity/evidence")
    ]
    assert outcome(merger("gate", "--json", *folders)) == expected

    servers, specs = [], []
    try:
        for host in (first, second):
            with socket.create_server(("127.0.0.1", 0)) as free:
                address = f"127.0.0.1:{free.getsockname()[1]}"
            command = [sys.executable, "-u", "-m", "execnet.script.socketserver", address]
            servers.append(subprocess.Popen(command, cwd=host.root, stdout=subprocess.PIPE, text=True))
            assert any("Accept loop" in line for line in servers[-1].stdout)
            specs += ["--tx", f"socket={address}//chdir={host.root}"]
        chosen = ["-k", "test_parity", "--ignore-glob=*test_new_flow.py"]
        tests = merger("-o", "addopts=", "--dist", "load", *specs, *chosen, module="pytest")
        assert tests.status == 0, tests.out + tests.err
    finally:
        for server in servers:
            server.kill()
            server.communicate()
    assert outcome(merger("gate", "--json")) == expected
