"""What a file needs of a device and of the runners."""

import subprocess
import sys
from dataclasses import replace

import pytest

from harness.engine import toolchain
from harness.engine.devices import fallback, leasing, needs
from harness.formats.errors import UnprovenError
from harness.formats.pte import program
from harness.formats.pte.lookahead import Tree

EXPORT = """
import pathlib, torch, lowering
graph = lowering.Graph(torch.nn.Linear(8, 8).eval(), (torch.rand(1, 8),))
lowering.lower_module(graph, options={"extra_socs": ["SM8750"]}).save(pathlib.Path("two.pte"))
"""


@pytest.fixture(scope="module")
def for_two_socs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("two-socs")
    subprocess.run([sys.executable, "-c", EXPORT], cwd=folder, env=toolchain.environment(), check=True)
    return folder / "two.pte"


def test_a_file_for_two_socs_goes_to_its_second_with_that_ones_libraries(cli, phone, for_two_socs):
    second = phone(soc="SM8750", runner="silent")
    for old in list(second.host.rglob("*V75*")):
        new = second.host / str(old.relative_to(second.host)).replace("75", "79")
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
    # The emulator cannot run such a file, so this goes as far as the start of the runner.
    assert "exited 0 and wrote 0 of" in cli("diff", for_two_socs, for_two_socs, *second.options).out
    assert second.calls("libQnnHtpV79Skel.so") and not second.calls("libQnnHtpV75")
    found = cli("diff", for_two_socs, for_two_socs, *phone(soc="SM8550").options)
    assert found.status == 3 and "compiled for SM8650 or SM8750" in found.out


def test_both_sides_get_one_soc_even_while_its_device_is_taken(phone):
    pool = [phone(state="offline"), phone(soc="SM8550"), phone(soc="SM8750"), phone()]
    devices = replace(pool[0].devices, serials=tuple(each.serial for each in pool))
    with leasing.lock(pool[2].serial):
        assert leasing.choose_soc(devices, ["SM8650", "SM8750"], 20) == "SM8750"


@pytest.mark.slow
def test_files_that_run_together_need_a_soc_in_common(pte, for_two_socs):
    one, two = program.read(pte("convnet")), program.read(for_two_socs)
    assert [list(needs.of(files)) for files in ([two], [two, one])] == [["SM8650", "SM8750"], ["SM8650"]]
    [delegate] = one.qnn_delegates
    spec = delegate.spec | {"soc_info": delegate.spec["soc_info"] | {"soc_model": "SM8550 (43)"}}
    other = replace(
        one, methods={"f": replace(one.methods["forward"], delegates=(replace(delegate, spec=spec),))}
    )
    with pytest.raises(UnprovenError, match="for SM8550 and for SM8650 or SM8750"):
        needs.of([two, other])


def test_the_copy_of_a_sharded_file_differs_in_one_operator_alone(pte, tmp_path):
    before = program.read(pte("micro-llama"))
    fallback.write_without(before, tmp_path / "copy.pte")
    after = program.read(tmp_path / "copy.pte")
    assert [fallback.is_in(before), fallback.is_in(after)] == [True, False]
    assert (after.constants, list(after.methods)) == (before.constants, list(before.methods))
    for old, new in zip(before.methods.values(), after.methods.values(), strict=True):
        renamed = tuple(name.replace(fallback.FALLBACK, fallback.COPY) for name in old.instructions)
        assert replace(new, delegates=()) == replace(old, delegates=(), instructions=renamed)
    blobs = [
        [(each.blob.start % 16384, file.path.read_bytes()[each.blob.start : each.blob.end]) for each in found]
        for file, found in ((before, before.qnn_delegates), (after, after.qnn_delegates))
    ]
    assert blobs[0] == blobs[1]


def widened(file, width):
    """The file as if it had a wider decode graph."""
    tokens, *rest = (decode := file.methods["kv_forward"]).inputs
    decode = replace(decode, inputs=(replace(tokens, shape=(1, width)), *rest))
    return replace(file, methods={**file.methods, "kv_forward": decode})


@pytest.mark.parametrize(
    ("asked", "sizes"), [(None, "3 4 4"), (Tree(5, 3, 1), "5 3 1"), (Tree(4, 2, 1), "3 4 4")]
)
def test_the_runner_gets_a_tree_that_leaves_no_row_over(pte, asked, sizes):
    flags = needs.llama_flags(widened(program.read(pte("micro-llama")), width=16), asked)
    assert " ".join(flags[1:8:2]) == f"2 {sizes}"
