"""The recorder and the cache on an ExecuTorch that is older, newer, or being edited."""

import pytest

from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.formats import release
from harness.formats.assemble import assemble
from harness.formats.errors import UnprovenError
from harness.formats.installed import executorch_version
from harness.formats.journal import Journal
from harness.formats.record import Index
from harness.verify import exports, sides

LACKING = """
from executorch.exir.backend import backend_api
from executorch.exir.program import _program
del backend_api.update_to_real_program
_program.ExirExportedProgram.to_executorch = lambda self, settings=None: None
from executorch.backends.qualcomm.partition.qnn_partitioner import QnnPartitioner
assert not hasattr(QnnPartitioner.partition, "__wrapped__")
open("ended", "w").close()
"""

PARTIAL = """
import functools, torch
from executorch.backends.qualcomm._passes import FoldQDQ, TagQuantIO
from executorch.backends.qualcomm._passes.qnn_pass_manager import QnnPassManager
from executorch.backends.qualcomm.partition import qnn_partitioner
program = torch.export.export(torch.nn.ReLU(), (torch.ones(2),))
job = QnnPassManager.get_capture_program_passes()
key = functools.partial(FoldQDQ, force_fold=True)
job[key] = job.pop(FoldQDQ)
del job[key]["args_kwargs_defaults"]["force_fold"]
QnnPassManager().get_to_edge_transform_passes(program, job, {TagQuantIO: [key]})
"""


def test_a_script_outlives_a_recorder_that_cannot_attach(run_flow, tmp_path):
    index = run_flow("python", "-c", LACKING).record.index
    assert (tmp_path / "ended").exists()
    assert index.failure.startswith(
        f"the recorder cannot attach to ExecuTorch {executorch_version()}: it lacks update_to_real_program, "
        "the parameter config of ExirExportedProgram.to_executorch."
    )


def test_a_pass_that_is_named_by_a_partial_keeps_its_arguments(run_flow):
    index = run_flow("python", "-c", PARTIAL, depth="plan").record.index
    passes = index.components["unfinished"].methods["forward"].plan["passes"]
    assert passes["arguments"]["FoldQDQ"] == {"force_fold": True}
    assert passes["after"] == {"TagQuantIO": ["FoldQDQ"]}


def test_a_graph_that_no_hook_saw_is_a_failure(tmp_path):
    journal = Journal(tmp_path)
    journal.write("1", "toolchain", {"executorch": "9.0"})
    journal.write("1", "partitioner", {"spec": {}})
    journal.write("2", "program", {"methods": {"forward": "1"}})
    failures = [
        assemble(journal, tmp_path, Index(flow="f", depth=depth, components={}), {}).failure
        for depth in ("plan", "graph")
    ]
    assert failures[0] is None
    assert "ExecuTorch 9.0: program0/forward was partitioned" in failures[1]


@pytest.mark.parametrize(
    ("version", "tried", "cause"),
    [
        ("1.6.0", False, "and this is 1.6.0; upgrade it, or declare your own flows"),
        ("1.10.0a0", True, "and this is 1.10.0a0, where it fails:\nno such name"),
        (release.UNKNOWN, True, "and this is unknown, where it fails:\nno such name"),
    ],
)
def test_built_in_flows_on_another_release_say_why_they_are_unproven(cli, monkeypatch, version, tried, cause):
    calls = []

    def fail(*arguments, **_):
        calls.append(arguments)
        raise UnprovenError("no such name")

    monkeypatch.setattr(sides, "executorch_version", lambda: version)
    monkeypatch.setattr(exports, "built_in", fail)
    found = cli("check", "convnet", "--json")
    assert (found.status, found.json["verdict"], bool(calls)) == (3, "unproven", tried)
    assert f"the built-in flows are made for ExecuTorch 1.7, {cause}" in found.json["failures"][0]


@pytest.mark.parametrize(
    ("version", "remedy"),
    [
        ("1.5.1", "record with --layer graph"),
        ("1.6.0", "install onnxruntime-qnn 2.7.0"),
        (release.UNKNOWN, "install onnxruntime-qnn 2.7.0"),
    ],
)
def test_doctor_names_an_sdk_that_starts_with_this_release(cli, monkeypatch, version, remedy):
    def fail(*_):
        raise UnprovenError("no backend")

    versions = toolchain.versions() | {"executorch": version}
    monkeypatch.setattr(toolchain, "versions", lambda: versions)
    monkeypatch.setattr(Engine, "run", fail)
    found = cli("doctor")
    assert (found.status, remedy in found.out) == (3, True)
    assert ("install onnxruntime-qnn" in found.out) == (version != "1.5.1")


def write(file, text=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


@pytest.fixture(params=["wheel", "top", "src"])
def package(request, tmp_path, monkeypatch):
    """The folder that is edited, and the one that Python imports as `executorch`."""
    edited = imported = tmp_path / "executorch"
    for folder in ("exir", "backends", "examples", "extension"):
        write(edited / folder / "__init__.py")
    if request.param == "wheel":
        write(tmp_path / "executorch-1.8.0a0.dist-info/METADATA", "Name: executorch\nVersion: 1.8.0a0\n")
    else:
        write(edited / "version.txt", "1.8.0a0\n")
    if request.param == "src":
        imported = edited / "src/executorch"
        imported.mkdir(parents=True)
        for folder in ("exir", "backends", "examples", "extension"):
            (imported / folder).symlink_to(f"../../{folder}")
    (edited / "extension/loop").symlink_to("..")
    monkeypatch.setattr(toolchain, "executorch_folder", lambda: imported)
    return edited, imported


def test_the_version_is_that_of_the_folder_in_use(package):
    assert release.of_executorch(package[1]) == "1.8.0a0"
    assert release.of_package("no-such-package") == release.UNKNOWN


def test_every_edit_is_in_each_key_or_in_the_keys_of_its_importers(package, parity_engine):
    edited, imported = package
    in_every_key = {
        "exir/passes/new.py": True,
        "backends/qualcomm/python/PyQnn.so": True,
        "examples/models/smollm2/config.json": True,
        "backends/qualcomm/genai_pipeline/cli.py": False,
        "extension/pytree/tree.py": False,
    }
    for name, expected in in_every_key.items():
        write(edited / name, "1")
        before = toolchain.software(parity_engine.cache.root)
        write(edited / name, "2")
        after = toolchain.software(parity_engine.cache.root)
        assert (after.shared != before.shared, after.modules != before.modules) == (expected, not expected)
        assert bool(toolchain.portable({str(imported / name): ""})) != expected
    assert toolchain.portable({str(imported / "backends/qualcomm/tests/models.py"): ""})
