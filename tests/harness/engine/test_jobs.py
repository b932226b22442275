"""A job is typed at both ends, and its cache key follows the code that it imports."""

import ast
import shutil
from pathlib import Path

import pytest

from harness.engine import toolchain
from harness.engine.engine import Engine
from harness.formats import jobs
from harness.formats.cases import project
from harness.formats.cases.export import Model
from harness.verify import case_check, exports

ROOT = Path(__file__).parents[3]
JOBS = [job for job in vars(jobs).values() if isinstance(job, type) and "entry" in vars(job)]


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.__name__)
def test_each_entry_point_takes_its_request_and_returns_its_result(job):
    module, _, name = job.entry.partition(":")
    if not (file := ROOT / f"{module.replace('.', '/')}.py").exists() and "legacy" in module:
        pytest.skip("the legacy folder has been deleted")
    [function] = [node for node in ast.parse(file.read_text()).body if getattr(node, "name", "") == name]
    [argument] = function.args.args
    [result] = job.__base__.__pydantic_generic_metadata__["args"]
    assert ast.unparse(argument.annotation) == job.__name__
    assert (eval(ast.unparse(function.returns), vars(jobs)) or type(None)) == (result or type(None))


def test_an_edit_to_any_module_that_a_job_imports_changes_its_key(
    parity_engine, legacy, tmp_path, monkeypatch
):
    asked, cached = {}, Engine.cached

    def noting(engine, kind, inputs, build):
        asked[kind] = inputs
        return cached(engine, kind, inputs, build)

    monkeypatch.setattr(Engine, "cached", noting)
    matrix = project.built_in()
    assert case_check.check(parity_engine, matrix, matrix.case("micro-llama-kv")).passed
    for package in ("harness", "lowering"):
        shutil.copytree(ROOT / package, tmp_path / package)
    monkeypatch.setattr(toolchain, "_ROOT", tmp_path)

    def changes_the_key(kind, name):
        before = (file := tmp_path / name).read_bytes()
        try:
            file.write_bytes(before + b"# edited\n")
            toolchain._digest_at.cache_clear()
            return parity_engine.find(kind, asked[kind]) is None
        finally:
            file.write_bytes(before)
            toolchain._digest_at.cache_clear()

    expected = {
        "model": "harness/worker/models/registry.py",
        "float": "harness/worker/models/registry.py",
        "legacy": "harness/worker/flows/legacy/adaptations.py",
        "new": "lowering/speed/memory.py",
        "outputs": "harness/worker/runners/decoder.py",
    }
    for kind, module in expected.items():
        lists = parity_engine.cache.imports(parity_engine._request(kind, asked[kind]))
        own = [name for name in set.intersection(*map(set, lists)) if not name.startswith("executorch/")]
        assert module in own
        assert [name for name in own if not changes_the_key(kind, name)] == []
        assert not changes_the_key(kind, "harness/interfaces/render/terminal.py")
    assert not changes_the_key("legacy", "lowering/group.py")


def test_a_hub_models_revision_is_in_its_key(parity_engine, monkeypatch):
    revisions = iter(["abc", "def"])
    monkeypatch.setattr(Engine, "run", lambda *_: next(revisions))
    monkeypatch.setattr(Engine, "cached", lambda _engine, _kind, inputs, _build: inputs)
    keys = [exports.fixture(parity_engine, Model(name="smollm2_135m", weights="hub")) for _ in range(2)]
    assert keys[0] != keys[1]


def test_the_checks_outlive_the_legacy_folder(checkout):
    run = checkout()
    shutil.rmtree(run.root / "harness/worker/flows/legacy", ignore_errors=True)
    found = run("check", "convnet", "micro-llama-kv", "--json")
    assert [(each["proof"], each["reference"]) for each in found.json["cases"]] == [("golden", None)] * 2
    assert run("check", "--plant", "scaled-calibration").status == 1


@pytest.mark.slow
def test_a_module_counts_even_if_its_import_raises_or_it_is_deleted_meanwhile(checkout):
    run = checkout()
    flows, row = run.root / "harness/worker/flows", run.root / "harness/formats/flows.py"
    row.write_text(row.read_text() + 'BUILT_IN_FLOWS["mine"] = BuiltIn(module="mine")\n')
    (run.root / "qnn-parity.toml").write_text(
        "flows.own.command = ['sh', '-c', 'echo no such SoC; exit 1']\n"
        "cases.c = { module = {}, reference = 'mine', candidate = 'own', "
        "refusal = { reference = 'no such SoC', candidate = 'no such SoC' } }"
    )
    (flows / "mine.py").write_text("raise ValueError('no such SoC')")
    assert run("check").status == 0
    (flows / "mine.py").write_text("import os\nos.remove(__file__)\nraise ValueError('no such SoC')")
    assert "mine.py was edited after it was imported" in run("check").out
    assert "No module named 'harness.worker.flows.mine'" in run("check").out
