"""A decoder from the user's own four files."""

import pickle
import shutil
from pathlib import Path

import pytest

from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.verify import case_check, exports

DECLARED = """
[cases.mine.decoder]
mode = "kv"
model.name = "stories260k"
model.weights.params = "params.json"
model.weights.checkpoint = "checkpoint.pth"
model.weights.tokenizer = "tokenizer.model"
model.weights.calibration = "calibration.json"
"""


class Payload:
    def __init__(self, marker):
        self.marker = marker

    def __reduce__(self):
        return Path.touch, (self.marker,)


@pytest.fixture
def folder(own_project, parity_engine):
    miniature = exports.fixture(parity_engine, project.built_in().case("micro-llama-kv").decoder.model)
    return shutil.copytree(miniature, own_project(DECLARED), dirs_exist_ok=True)


def check(engine):
    own = project.find()
    return case_check.check(engine, own, own.case("mine"))


@pytest.mark.slow
def test_files_saved_on_windows_give_the_same_verdict(folder, parity_engine, legacy):
    for name in ("params.json", "calibration.json"):
        (folder / name).write_text((folder / name).read_text(), encoding="utf-16", newline="\r\n")
    found = check(parity_engine)
    assert (found.verdict, found.layers[-1]) == ("identical", "outputs")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("params.json", '{"n_layer": 1}', "n_layer"),
        ("params.json", '{"dim": 64,}', "not JSON"),
        ("calibration.json", "[]", "list of conversations"),
        ("tokenizer.model", "not one", "as the tokenizer"),
        ("checkpoint.pth", "", "as the checkpoint"),
    ],
)
def test_a_bad_file_is_named_before_any_export(folder, parity_engine, name, content, cause):
    (folder / name).write_text(content)
    with pytest.raises(UsageError, match=f"{name} .*{cause}"):
        check(parity_engine)


def test_a_checkpoint_runs_no_code(folder, parity_engine):
    (folder / "checkpoint.pth").write_bytes(pickle.dumps(Payload(folder / "ran")))
    with pytest.raises(UsageError, match="as the checkpoint"):
        check(parity_engine)
    assert not (folder / "ran").exists()
