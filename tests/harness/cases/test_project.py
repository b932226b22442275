import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.gate import scheduling

OWN = """
[flows.old]
command = ["python", "old.py"]
[flows.fresh]
function = "exports:fresh"
[cases.mine]
reference = "old"
candidate = "fresh"
"""
WAIVER = '[[waivers]]\ncases = ["mine"]\nlayer = "plan"\npath = "a/b"\nreason = "meant"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (OWN + "tolerence.sqnr = 3", ["unknown key cases.mine.tolerence", "'tolerance'"]),
        (OWN.replace("command", "comand"), ["flows.old.comand", "'command'"]),
        (OWN.replace('candidate = "fresh"', 'candidate = "frash"'), ["'frash'", "did you mean 'fresh'"]),
        (OWN.replace('candidate = "fresh"', 'candidate = "old"'), ["would test nothing"]),
        (OWN.replace("flows.old", "flows.new"), ["built-in flow"]),
        (OWN.replace("cases.mine", 'cases."../mine"'), ["pattern"]),
        (OWN + "tolerance.sqnr = nan", ["finite"]),
        (OWN + "tier = 'slow'", ["cases.mine.tier", "'slow'"]),
        (OWN + WAIVER, ["both expected values"]),
        (OWN + WAIVER.replace("mine", "mien") + "reference = 1\ncandidate = 2", ["'mien'"]),
        ("[cases.bare]", ["needs a decoder or a module"]),
        ("[cases.a]\ndecoder = { model.name = 'x', prefill = 128 }", ["prefill (128)"]),
        ("[cases", ["not valid TOML"]),
        ("a = " + "[" * 5000, ["not valid TOML"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_mistake_gets_one_line(cli, own_project, text, words):
    own_project(text)
    cli("list").assert_refused("qnn-parity.toml", *words)


def test_a_file_saved_on_windows_is_the_same(own_project):
    file = own_project(OWN) / project.FILE_NAME
    clean = project.load(file).declared
    file.write_bytes(b"\xef\xbb\xbf" + OWN.replace("\n", "\r\n").encode())
    assert project.load(file).declared == clean
    file.write_bytes(OWN.encode("utf-16"))
    with pytest.raises(UsageError, match="save it as UTF-8"):
        project.load(file)


@given(st.integers(0, len(OWN)), st.integers(0, 8), st.text("[]{}=.,\"'#\n ab1", max_size=4))
def test_any_edit_is_read_or_refused_in_one_line(tmp_path, at, length, text):
    (tmp_path / "edited.toml").write_text(OWN[:at] + text + OWN[at + length :])
    try:
        declared = project.load(tmp_path / "edited.toml").declared
    except UsageError as error:
        assert "\n" not in str(error)
    else:
        assert all(case.reference != case.candidate for case in declared.cases.values())


def test_a_case_overrides_only_the_tolerance_that_it_names(own_project):
    found = project.find(
        own_project("tolerance = { sqnr = 50, float_sqnr = 15 }\n" + OWN + "tolerance.sqnr = 30")
    )
    assert found.tolerance(found.case("mine")).model_dump() == {
        "sqnr": 30,
        "float_sqnr": 15,
        "golden_sqnr": 25,
    }


def test_selecting_nothing_is_an_error(cli, own_project):
    own_project(OWN + "tier = 'full'")
    cli("check").assert_refused("nothing would be checked")
    cli("check", "mien").assert_refused("did you mean 'mine'")
    cli("check", "--layer", "bytes").assert_refused("bytes")
    cli("check", "mine", "--shard", "2/2").assert_refused("nothing to check")


@given(st.integers(1, 12))
def test_shards_hold_every_case_once(count):
    cases = project.built_in().select(tier="full")
    parts = [scheduling.shard(cases, f"{index + 1}/{count}") for index in range(count)]
    assert sorted(case.name for part in parts for case in part) == sorted(case.name for case in cases)
    assert all(parts)


def test_drafted_waivers_need_a_reason_and_then_cover_the_difference(cli, own_project):
    declared = "cases.mine.module = { model = 'convnet' }\n"
    check = ("check", "mine", "--plant", "wrong-soc-number", "--layer", "plan")
    own_project(declared)
    drafted = cli(*check, "--waivers")
    assert (drafted.status, drafted.out.count("[[waivers]]")) == (1, 1)
    own_project(declared + drafted.out)
    cli(*check).assert_refused("reason")
    own_project(declared + drafted.out.replace('reason = ""', 'reason = "another phone"'))
    assert cli(*check).out.startswith("mine: equivalent")
