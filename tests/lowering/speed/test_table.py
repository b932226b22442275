"""Each patch applies only to the upstream source that it was proven on."""

import ast
import json
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import lazy_module

torch = lazy_module("torch")
speed = lazy_module("lowering.speed")
command = lazy_module("lowering.speed.__main__")
scope = lazy_module("lowering.speed.scope")
sources = lazy_module("lowering.speed.sources")
table = lazy_module("lowering.speed.table")

CREATE_NODE = "torch.fx.graph:Graph.create_node"
EDGE_PASS = "executorch.exir.pass_base:_ExportPassBase"
MODULE = '''
class Outer:
    @first(
        argument,
    )
    @second
    def method(
        self,
    ):
        text = """
at the margin, with a ( and def method in it
"""
# A comment at the margin, with a ' in it
        return [
    text + ")"]

    def method_of_another_name(self):
        return 1


def method():
    return 2
'''


@pytest.fixture
def change(monkeypatch):
    """Changes one row of the table for the length of a test."""

    def apply(row, **changes):
        rows = [replace(patch, **changes) if patch.target == row else patch for patch in table.PATCHES]
        monkeypatch.setattr(table, "PATCHES", rows)
        scope._skipped.cache_clear()

    yield apply
    scope._skipped.cache_clear()


def test_no_patch_is_skipped_on_the_pinned_release():
    assert speed.skipped() == {}, "run `python -m lowering.speed`, and see docs/performance.md"


def test_the_table_names_only_what_exists():
    targets = [patch.target for patch in table.PATCHES]
    assert len(set(targets)) == len(targets)
    assert all(set(patch.needs) <= set(targets[:row]) for row, patch in enumerate(table.PATCHES))
    undefined = {each for patch in table.PATCHES for each in patch.covered if not sources.source(each)}
    # It is inherited, and its digest changes if QnnBackend comes to define it.
    assert [each.partition(":")[2] for each in undefined] == [
        "QnnBackend.copy_exported_program_for_preprocess"
    ]


def test_each_definition_is_cut_out_whole():
    compared = 0
    for reference in {each for patch in table.PATCHES for each in patch.covered if ":" in each}:
        module, _, path = reference.partition(":")
        text = Path(find_spec(module).origin).read_text()
        found = [ast.parse(text)]
        for name in path.split("."):
            definitions = (node for outer in found for node in ast.walk(outer))
            found = [
                n for n in definitions if isinstance(n, ast.FunctionDef | ast.ClassDef) and n.name == name
            ]
        for node in found:
            first = min(each.lineno for each in (node, *node.decorator_list))
            assert "\n".join(text.split("\n")[first - 1 : node.end_lineno]) in sources.source(reference)
            compared += 1
    assert compared > len(table.PATCHES)


def test_a_definition_ends_where_python_ends_it():
    start, end = MODULE.index("    @first"), MODULE.index("\n\n    def method_of")
    assert sources.cut(MODULE, "Outer.method") == MODULE[start:end]
    assert sources.cut(MODULE, "Outer.absent") == ""


def test_an_imported_name_is_followed_to_its_definition():
    imported = sources.source("executorch.backends.qualcomm.builders.utils:is_param")
    assert imported == sources.source("torch._export.utils:is_param")
    assert imported.startswith("def is_param(")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"digest": "another"}, "has changed"),
        ({"relies_on": ("torch.fx.graph:Graph.lint",)}, "or code that its patch relies on"),
        ({"target": "torch.fx.graph:Graph.gone"}, "target no longer exists"),
        ({"target": "torch.fx.gone:function"}, "target no longer exists"),
        ({"replacement": "gone.function"}, "uses a name that no longer exists"),
    ],
)
def test_a_patch_that_does_not_fit_is_skipped_alone(change, changes, reason):
    change(CREATE_NODE, **changes)
    ((target, given),) = speed.skipped().items()
    assert target == changes.get("target", CREATE_NODE) and reason in given
    before = dict(vars(torch.fx.Graph))
    with speed.accelerated():
        patched = [name for name, value in vars(torch.fx.Graph).items() if value is not before[name]]
    assert patched == ["eliminate_dead_code"]


def test_a_patch_is_skipped_with_one_that_it_needs(change):
    change(f"{EDGE_PASS}.call_submodule", digest="another")
    assert list(speed.skipped()) == [f"{EDGE_PASS}.call_submodule", f"{EDGE_PASS}._fx"]


def test_capture_falls_back_to_torch_when_export_has_changed(change):
    inputs = (torch.ones(2),)
    module = torch.export.export(torch.nn.ReLU(), inputs).module()

    def is_traced():
        # Only a real trace records under which grad sequence a node was made.
        return any("seq_nr" in node.meta for node in speed.capture(module, inputs).graph.nodes)

    assert not is_traced()
    change(table.EXPORT, digest="another")
    assert is_traced()


def test_the_command_prints_the_digest_to_put_in_the_table(change, capsys):
    proven = next(patch.digest for patch in table.PATCHES if patch.target == CREATE_NODE)
    assert command.main() == 0
    change(CREATE_NODE, digest="another")
    assert command.main() == 1
    assert f"digest: another in the table, {proven} now\n  covers: {CREATE_NODE}\n" in capsys.readouterr().out


@pytest.mark.native
def test_an_edited_target_loses_only_its_patch_and_the_bytes_stay(tmp_path):
    module = "executorch.backends.qualcomm.builders.node_visitor"
    text = Path(find_spec(module).origin).read_text()
    body = text.index(":\n", text.index("def make_qnn_per_channel_config")) + 2
    edit = "        print('edited code got a', type(quant_attrs[QCOM_SCALES]).__name__, flush=True)\n"
    (tmp_path / "edited.py").write_text(text[:body] + edit + text[body:])
    script = Path(__file__).parents[1] / "support/edited.py"
    child = subprocess.run(
        [sys.executable, script, module, "edited.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert child.returncode == 0, child.stderr
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["skipped"] == {
        f"{module}:NodeVisitor.make_qnn_per_channel_config": "the target has changed"
    }
    # The patch would have handed it a list.
    assert "edited code got a Tensor" in child.stdout and "got a list" not in child.stdout
    assert report["patched"] == report["stock"]
