"""The quantized graph is written beside the compilation, and appears whole or not at all."""

import pytest
from support import lazy_module

torch = lazy_module("torch")
bundles = lazy_module("lowering.bundles")
exporting = lazy_module("lowering.command.exporting")


def bundle():
    return bundles.Bundle(torch.export.export(torch.nn.ReLU(), (torch.ones(2),)).module(), (torch.ones(2),))


def test_the_file_has_no_name_until_the_block_has_ended(tmp_path):
    with exporting._saving(bundle(), tmp_path / "graph.pt2"):
        assert not any(tmp_path.iterdir())
    [file] = tmp_path.iterdir()
    assert torch.export.load(file).module()(torch.tensor([-1.0, 3.0])).tolist() == [0, 3]


def test_a_failed_compilation_leaves_the_earlier_file(tmp_path):
    (file := tmp_path / "graph.pt2").write_text("earlier")
    with pytest.raises(ZeroDivisionError), exporting._saving(bundle(), file):
        raise ZeroDivisionError
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


def test_an_error_in_saving_reaches_the_caller(tmp_path):
    faulty = bundles.Bundle(torch.nn.ReLU(), (torch.ones(2),))
    with pytest.raises(AssertionError), exporting._saving(faulty, tmp_path / "graph.pt2"):
        pass
    assert not any(tmp_path.iterdir())
