"""Files from commit d544d07, the last to write format 1, under ExecuTorch 1.6.0. None is edited.

| In format1/ | How that commit made it |
|---|---|
| `before`, `after`, `other` | `record` of the flows in waivers.toml. `other` stops at the graph |
| `waivers.toml` | `check --waivers`, and a reason for each. With them, both cases were `equivalent` |
| `own.yaml` | `golden update`, from `before` |
| `convnet.yaml` | It is that commit's golden of the built-in case |
| `sharded` | `export --flow legacy --record` of sharded.toml. Only the index is kept |

The .pte files of `before` and `after` are ExecuTorch's format and not ours, so they are built again.
"""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
import yaml

from harness.compare import records, snapshot
from harness.compare.judge import judge
from harness.formats import golden_file, record, tensors
from harness.formats.cases import project
from harness.formats.pte import program
from harness.interfaces.render import waivers

FOLDER = Path(__file__).with_name("format1")


@pytest.fixture
def records_at(recorded, tmp_path):
    """A copy of the records, with their programs."""
    folder = shutil.copytree(FOLDER, tmp_path / "format1")
    for name, words in {"before": (), "after": ("eos", "clipped")}.items():
        shutil.copy(recorded(*words).files["model"], folder / name / "model.pte")
    return folder


def as_read(model):
    return model.model_dump(mode="json", exclude_unset=True)


@pytest.mark.parametrize("name", ["before", "after", "other", "sharded"])
def test_a_records_index_opens_whole(name):
    index = record.load(FOLDER / name).index
    assert as_read(index) == json.loads((FOLDER / name / "record.json").read_text())
    repaired = any(each.startswith("repair shard-order") for each in index.adaptations)
    assert (index.format, repaired) == (1, name == "sharded")


@pytest.mark.parametrize("name", ["before", "after", "other"])
def test_a_records_files_open_whole(records_at, name):
    found = record.load(records_at / name)
    method = found.index.components["model"].methods["forward"]
    assert [as_read(node) for node in found.graph(method)] == json.loads(found.graph_text(method))
    assert [each.shape for each in tensors.read_arrays(found.folder / method.inputs).values()] == [(2, 8)]
    delegates = [len(program.read(file).qnn_delegates) for file in found.files.values()]
    assert delegates == ([] if name == "other" else [1])


@pytest.mark.parametrize("name", ["own", "convnet"])
def test_a_golden_opens_whole(name):
    golden = golden_file.load(FOLDER, name)
    assert as_read(golden) == yaml.safe_load(golden_file.path_of(FOLDER, name).read_text())
    assert golden.format == 1


def test_a_golden_still_matches_the_record_of_its_flow(records_at):
    golden = golden_file.load(FOLDER, "own")
    differing = [
        list(snapshot.compare(golden.snapshot, taken, list(golden.snapshot), 25))
        for name in ("before", "after")
        for taken in [snapshot.take(record.load(records_at / name), {}, depth="binary", format=1)]
    ]
    assert [bool(each) for each in differing] == [False, True]


def test_waivers_open_whole():
    declared = project.load(FOLDER / "waivers.toml").declared
    written = tomllib.loads((FOLDER / "waivers.toml").read_text())
    assert [as_read(waiver) for waiver in declared.waivers] == written["waivers"]
    assert {waiver.layer for waiver in declared.waivers} == {"plan", "graph", "program", "binary"}


def waived(folder, name, file=FOLDER / "waivers.toml"):
    declared = project.load(file)
    case = declared.case(name)
    found = records.compare(*(record.load(folder / flow) for flow in case.flows), case.depth)
    return judge(found, waivers=declared.waivers(case), case=name)


def test_waivers_cover_what_they_covered(records_at):
    assert [(each.layer, each.path, each.excuse) for each in waived(records_at, "own").differences] == [
        ("plan", "model/constants/get_eos_id", "Intended"),
        ("graph", "model/forward/aten_hardtanh_default/args", "Intended"),
        ("program", "model/constants/get_eos_id", "Intended"),
        ("program", "model/size", "Intended"),
        ("binary", "model/program/bytes", "Intended"),
        ("binary", "model/forward/delegate0/bytes", "Intended"),
    ]


def test_a_waiver_that_named_three_of_four_weights_is_redrafted_as_the_changelog_says(records_at, tmp_path):
    verdict = waived(records_at, "other")
    assert [(each.path, each.excuse) for each in verdict.differences] == [
        ("model/forward/spec/shared_buffer", "Intended"),
        ("model/forward/skip/ops", "Intended"),
        ("model/forward/weights", None),
    ]
    redrafted = waivers.drafts([verdict]).replace('reason = ""', 'reason = "Intended"')
    (tmp_path / "new.toml").write_text(f"{(FOLDER / 'waivers.toml').read_text()}\n{redrafted}")
    assert waived(records_at, "other", tmp_path / "new.toml").verdict == "equivalent"


def test_a_repair_that_no_longer_exists_is_refused_with_the_step(cli, tmp_path):
    file = Path(shutil.copy(FOLDER / "sharded.toml", tmp_path))
    cli("list", "--config", file).assert_refused(
        "cases.sharded", "'shard-order'", "1.7.0", "remove that name"
    )
    file.write_text(file.read_text().replace('"shard-order"', ""))
    assert cli("list", "--config", file).status == 0
