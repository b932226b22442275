import os
import platform
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

import pytest

from lowering import sdk
from lowering.errors import LoweringError


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in ("QNN_SDK_ROOT", "LD_LIBRARY_PATH"):
        # Set first, so that monkeypatch also undoes what activate() writes.
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def own_sdk(monkeypatch, tmp_path):
    library = tmp_path / "own/lib/x86_64-linux-clang/libQnnHtp.so"
    library.parent.mkdir(parents=True)
    library.touch()
    monkeypatch.setenv("QNN_SDK_ROOT", str(tmp_path / "own"))
    return tmp_path / "own"


def python(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_wheel_is_linked_under_the_cache(tmp_path):
    found = sdk.find()
    assert found.origin == f"onnxruntime-qnn {version('onnxruntime-qnn')}"
    assert found.root.is_relative_to(tmp_path / "cache/qnn-parity")
    assert (found.libraries / "libQnnHtp.so").is_file()


def test_racing_callers_agree():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: sdk.find(), range(8)))) == 1


def test_a_child_finds_what_its_parent_found(monkeypatch):
    parent = sdk.find()
    for name, value in parent.environment().items():
        monkeypatch.setenv(name, value)
    assert sdk.find() == parent


def test_the_users_sdk_wins(own_sdk):
    assert sdk.find() == sdk.Sdk(own_sdk, "QNN_SDK_ROOT")


def test_environment_puts_the_libraries_first_and_once(own_sdk, monkeypatch):
    libraries = sdk.find().libraries
    monkeypatch.setenv("LD_LIBRARY_PATH", f"/other::{libraries}")
    assert sdk.find().environment() == {
        "QNN_SDK_ROOT": str(own_sdk),
        "LD_LIBRARY_PATH": f"{libraries}:/other",
    }


def test_a_root_without_the_library_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("QNN_SDK_ROOT", str(tmp_path))
    with pytest.raises(LoweringError, match=r"libQnnHtp\.so does not exist.*unset it"):
        sdk.find()


def test_a_library_that_does_not_load_is_explained(own_sdk):
    with pytest.raises(LoweringError, match=r"libQnnHtp\.so does not load"):
        sdk.activate()


def test_an_sdk_with_the_compiler_alone_is_enough(own_sdk, monkeypatch):
    library = sdk.find().libraries / "libQnnHtp.so"
    library.unlink()
    with monkeypatch.context() as wheel:
        wheel.delenv("QNN_SDK_ROOT")
        library.symlink_to((sdk.activate().libraries / library.name).resolve())
    assert sdk.activate().root == own_sdk


def test_a_missing_wheel_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime_qnn", None)
    with pytest.raises(LoweringError, match="onnxruntime-qnn is not installed"):
        sdk.find()


def test_an_unwritable_cache_is_explained():
    Path(os.environ["XDG_CACHE_HOME"]).touch()
    with pytest.raises(LoweringError, match="Set XDG_CACHE_HOME"):
        sdk.find()


def test_another_platform_is_refused(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    with pytest.raises(LoweringError, match="this is Linux aarch64"):
        sdk.find()


def test_finding_imports_nothing_slow():
    code = "import sys; from lowering import sdk; sdk.find(); print(*sys.modules)"
    assert not {"torch", "numpy", "executorch", "onnxruntime_qnn"} & set(python(code).split())


def test_a_process_with_no_variables_compiles_and_runs():
    code = """
import torch
from executorch.runtime import Runtime
from lowering.group import Graph
from lowering.module import lower_module

x = torch.tensor([[-1.0, 2.0]])
lowered = lower_module(Graph(torch.nn.Sequential(torch.nn.ReLU()), (x,)))
(delegate,) = lowered.program.executorch_program.execution_plan[0].delegates
program = Runtime.get().load_program(lowered.program.buffer)
print(delegate.id, program.load_method("forward").execute([x])[0].round().tolist())

import soundfile
print("cffi works:", soundfile.check_format("WAV", "PCM_16"))
"""
    printed = python(code)
    assert "QnnBackend [[0.0, 2.0]]" in printed and "cffi works: True" in printed


def test_the_file_loads_under_another_package_name():
    code = f"""
import importlib, sys, types
sys.modules["private"] = types.ModuleType("private")
sys.modules["private"].__path__ = [{str(Path(sdk.__file__).parent)!r}]
print(importlib.import_module("private.sdk").find().origin.split()[0])
print(*sorted(name for name in sys.modules if name.startswith(("private.", "lowering"))))
"""
    assert python(code).split() == ["onnxruntime-qnn", "private.errors", "private.sdk"]
