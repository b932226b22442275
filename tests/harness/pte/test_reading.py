import datetime
import runpy
import struct
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.compare import binary, views
from harness.formats.errors import UsageError
from harness.formats.installed import executorch_folder
from harness.formats.pte import program
from harness.formats.pte.flatbuffer import MalformedError, decode, schema
from harness.formats.pte.program import decode_spec, flatten
from harness.formats.pte.regions import identity, regions


@pytest.fixture
def file(exported):
    return exported("convnet").files["model"]


def test_specs_decode_as_executorch_decodes_them(exported):
    record = exported("micro-llama")
    plan = record.index.components["text_decoder"].methods["kv_forward"].plan
    assert decode_spec(bytes.fromhex(plan["spec_bytes"])) == flatten(plan["spec"])


def test_constant_methods_are_those_that_the_flow_gave(exported):
    record = exported("micro-llama")
    assert (
        program.read(record.files["text_decoder"]).constants
        == record.index.components["text_decoder"].constants
    )


def test_real_artifacts(artifacts):
    old, middle, new = (program.read(path) for path in sorted(artifacts.glob("*.pte")))
    assert [each.spec for each in old.qnn_delegates] == [None, None]
    assert new.qnn_delegates[0].spec["soc_info"]["soc_model"] == "SM8650 (57)"
    assert [str(each.methods["kv_forward"].inputs[1]) for each in (middle, new)] == [
        "uint16[1,1,128]",
        "uint16[1,1,1,128]",
    ]


def test_diff_names_what_changed_between_real_artifacts(cli, artifacts):
    old, middle, new = sorted(artifacts.glob("*.pte"))
    found = cli("diff", middle, new, "--layer", "binary", "--json")
    assert (found.status, found.json["first_layer"]) == (1, "program")
    assert "model/kv_forward/inputs" in [each["path"] for each in found.json["differences"]]
    found = cli("diff", old, new)
    assert found.status == 1
    assert "older schema" in found.out
    assert cli("diff", old, old).status == 0


def test_regions_cover_every_byte_but_the_timestamps(exported):
    sharded = program.read(exported("micro-llama").files["text_decoder"])
    found = regions(sharded)
    assert list(found) == ["program", "kv_forward/delegate0", "kv_forward/delegate1"]
    assert sum(span.size for spans in found.values() for span in spans) == sharded.size - 2 * 8


@given(st.data())
def test_only_a_timestamp_may_change_unnoticed(file, tmp_path, data):
    original = program.read(file)
    [stamp] = original.qnn_delegates[0].timestamps
    at = data.draw(st.integers(0, original.size - 1) | st.integers(stamp.start - 4, stamp.end + 4))
    content = bytearray(file.read_bytes())
    content[at] ^= data.draw(st.integers(1, 255))
    (tmp_path / "changed.pte").write_bytes(content)
    try:
        changed = program.read(tmp_path / "changed.pte")
    except UsageError:
        assert not stamp.start <= at < stamp.end
        return
    same = not list(binary.compare(original, changed, "model"))
    assert same == (identity(original) == identity(changed)) == (stamp.start <= at < stamp.end)


@settings(max_examples=400)
@given(st.data())
def test_a_corrupted_program_is_read_or_refused(file, tmp_path, data):
    content = bytearray(file.read_bytes())
    end = program.read(file).qnn_delegates[0].blob.start
    for at, patch in data.draw(
        st.lists(st.tuples(st.integers(0, end), st.binary(min_size=1, max_size=4)), min_size=1, max_size=6)
    ):
        content[at : at + len(patch)] = patch
    (tmp_path / "fuzzed.pte").write_bytes(content)
    try:
        fuzzed = program.read(tmp_path / "fuzzed.pte")
    except UsageError as error:
        assert "\n" not in str(error)
    else:
        assert views.program(fuzzed)["size"] == len(content)
        assert identity(fuzzed)


@given(st.binary(max_size=200))
def test_arbitrary_bytes_are_no_spec(raw):
    found = decode_spec(raw)
    assert found is None or "log_level" in found


def test_aliased_offsets_cannot_multiply_the_work(tmp_path):
    (tmp_path / "bomb.fbs").write_text("table Leaf { items: [int]; } table Root { leaves: [Leaf]; }")
    count = 2000
    head = struct.pack("<IHHHxxiII", 12, 6, 8, 4, 8, 4, count)
    leaf = len(head) + 4 * count
    pointers = b"".join(struct.pack("<I", leaf - len(head) - 4 * n) for n in range(count))
    data = head + pointers + struct.pack("<iII", leaf - 4, 4, count) + bytes(4 * count)
    with pytest.raises(MalformedError, match="more values"):
        decode(data, schema(tmp_path / "bomb.fbs"), "Root")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda content: b"", "empty"),
        (lambda content: content[:6], "not an ExecuTorch program"),
        (lambda content: content[:300], "truncated"),
        (lambda content: content[:-1], "truncated"),
        (lambda content: content[:40] + b"\xff" * 900 + content[940:], "corrupted"),
        (lambda content: b"version https://git-lfs.github.com/spec/v1\n", "not an ExecuTorch program"),
    ],
)
def test_a_bad_file_gets_one_line(cli, file, tmp_path, damage, cause):
    bad = tmp_path / "bad.pte"
    bad.write_bytes(damage(file.read_bytes()))
    for words in (("diff", file, bad), ("inspect", bad), ("run", bad, "--tokens", "1")):
        cli(*words).assert_refused("bad.pte", cause)


@pytest.mark.parametrize(
    ("index", "cause"),
    [
        (None, "not a record"),
        ('{"format": 3, "anything": []}', "record format 3"),
        ('{"format": 1', "damaged"),
        ("[" * 100_000, "damaged"),
        (
            '{"format": 1, "flow": "f", "depth": "binary", "components": {"a": {"pte": "../a.pte"}}}',
            "damaged",
        ),
    ],
    ids=["folder", "later", "truncated", "nested", "escaping"],
)
def test_a_bad_record_gets_one_line(cli, file, tmp_path, index, cause):
    if index:
        (tmp_path / "record.json").write_text(index)
    cli("diff", tmp_path, file).assert_refused(cause)
    cli("inspect", tmp_path).assert_refused(cause)


def test_two_empty_records_are_not_parity(cli, tmp_path):
    (tmp_path / "record.json").write_text('{"format": 1, "flow": "f", "depth": "binary", "components": {}}')
    found = cli("diff", tmp_path, tmp_path, "--json")
    assert (found.status, found.json["verdict"], found.json["layers"]) == (3, "unproven", [])


def test_only_the_dates_of_a_dlc_are_masked(own_project, parity_engine):
    from harness.formats.cases import project
    from harness.verify import sides

    own = project.find(own_project("cases.online.module = { model = 'mlp', online_prepare = true }"))
    file = sides.export(parity_engine, own, own.case("online"), "new", "binary").record.files["model"]
    dates = [
        file.read_bytes()[span.start : span.end] for span in program.read(file).qnn_delegates[0].timestamps
    ]
    assert dates
    assert all(datetime.datetime.fromisoformat(date.decode()).year > 2000 for date in dates)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("struct Pair { a: int; } table Root { pair: Pair; }", "struct Pair"),
        ("table Root { a: int (id: 1); b: int (id: 0); }", "id:"),
        ("enum Flags : ubyte (bit_flags) { A, B } table Root { flags: Flags; }", "bit_flags"),
        ("table A {} union Either { A = 2 } table Root { either: Either; }", "union Either"),
        ("table A {} union Either { A } table Root { many: [Either]; }", r"type \[Either\]"),
        ("table Root { other: Elsewhere; }", "type Elsewhere"),
    ],
)
def test_a_schema_that_the_reader_would_misread_is_refused(tmp_path, text, cause):
    (tmp_path / "new.fbs").write_text(text)
    with pytest.raises(UsageError, match=cause):
        schema(tmp_path / "new.fbs")


@pytest.mark.parametrize("case", ["convnet", "convnet-mixed", "micro-llama"])
def test_every_value_is_what_the_flatbuffers_package_reads(exported, case, tmp_path):
    """Through the classes that flatc generates, which share no code with the reader."""
    folder = executorch_folder() / "exir/_serialize"
    layout = schema(folder / "scalar_type.fbs", folder / "program.fbs")
    [file] = exported(case).files.values()
    data, compared = file.read_bytes(), []

    flatc = [executorch_folder() / "data/bin/flatc", "--python", "--gen-onefile", "--gen-all", "-o", tmp_path]
    subprocess.run([*flatc, folder / "program.fbs"], check=True)
    generated = runpy.run_path(str(tmp_path / "program_generated.py")).get

    def same(ours, theirs, kind):
        compared.append(kind)
        if kind in layout.enums:
            assert ours.endswith(f"({theirs})")
        elif kind == "string":
            assert ours == (theirs or b"").decode()
        elif kind not in layout.tables or ours is None:
            assert ours == theirs
        for field, inner, _ in layout.tables.get(kind, ()) if ours else ():
            name = field.title().replace("_", "")
            read = getattr(theirs, name)
            if inner in layout.unions:
                member, value = ours[field]
                assert getattr(theirs, f"{name}Type")() == getattr(generated(inner), member)
                (table := generated(member)()).Init(read().Bytes, read().Pos)
                same(value, table, member)
            elif inner.startswith("["):
                items = data[ours[field].start : ours[field].end] if inner == "[ubyte]" else ours[field]
                assert len(items) == getattr(theirs, f"{name}Length")()
                for index, item in enumerate(items):
                    same(item, read(index), inner[1:-1])
            else:
                same(ours[field], read(), inner)

    same(decode(data, layout, "Program"), generated("Program").GetRootAs(data, 0), "Program")
    assert {"Tensor", "DelegateCall", "CompileSpec", "DataSegment", "ubyte"} <= set(compared)
