"""--reference and --candidate choose the flows. What was excused or shown for one pair holds for no other."""

import json
import tomllib

import pytest

from harness.formats.cases import project
from harness.formats.errors import UsageError
from harness.formats.verdict import Difference, Verdict
from harness.gate.decision import Facts, decide
from harness.gate.evidence import Fingerprints
from harness.interfaces.render.waivers import drafts

FLOWS = "".join(f"flows.{name}.command = ['true']\n" for name in "abc")
CASE = "cases.x = { reference = 'a', candidate = 'b', allow = ['binary'] }\n"
WAIVER = "[[waivers]]\ncases = ['x']\nlayer = 'binary'\npath = 'p'\nreason = '{}'\n{}\n"


def declared(own_project, text):
    return project.load(own_project(FLOWS + text) / "qnn-parity.toml")


@pytest.mark.parametrize(
    ("pair", "reasons", "allow"),
    [
        ((None, None), ["usual"], ("binary",)),
        (("a", "b"), ["usual"], ("binary",)),
        ((None, "c"), ["other"], ()),
        (("b", "a"), [], ()),
        (("c", None), [], ()),
    ],
)
def test_waivers_and_allow_belong_to_a_pair(own_project, pair, reasons, allow):
    text = CASE + WAIVER.format("usual", "") + WAIVER.format("other", "pair = ['a', 'c']")
    paired = declared(own_project, text).paired(*pair)
    case = paired.case("x")
    assert ([each.reason for each in paired.waivers(case)], case.allow) == (reasons, allow)


def test_a_drafted_waiver_names_another_pair(own_project):
    usual = declared(own_project, CASE)
    found = Difference(layer="plan", path="p", reference=1, candidate=2)
    verdicts = [Verdict(case="x", verdict="different", differences=[found])]
    assert "pair" not in tomllib.loads(drafts(verdicts, usual))["waivers"][0]
    assert tomllib.loads(drafts(verdicts, usual.paired(None, "c")))["waivers"][0]["pair"] == ["a", "c"]


def test_a_loss_blocks_every_candidate_and_is_accepted_for_one(own_project):
    loss = "[[gate.out_of_scope]]\nnames = ['qat']\nreason = 'r'\nlost = true\n"
    loss += "[[gate.accepted_losses]]\nnames = ['qat']\nreason = 'r'\n"
    usual = declared(own_project, CASE + loss)
    gates = (
        usual.gate,
        usual.paired(None, "c").gate,
        declared(own_project, CASE + loss + "candidate = 'c'").gate,
    )
    assert [(len(each.out_of_scope), len(each.accepted_losses)) for each in gates] == [(1, 1), (1, 0), (1, 0)]


@pytest.mark.parametrize(
    ("texts", "pair", "expected"),
    [
        ("reference = 'A'", (None, "c"), ("A", None)),
        ("reference = 'A'", ("c", None), None),
        ("reference = 'A'", ("b", "a"), None),
        ("reference = 'A', candidate = 'B'", (None, "c"), ("A", "B")),
        ("reference = 'A', candidate = 'B'", ("b", "a"), ("B", "A")),
    ],
)
def test_an_expected_refusal_follows_its_flow(own_project, texts, pair, expected):
    case = f"cases.y = {{ reference = 'a', candidate = 'b', same_outputs_as = 'x', refusal = {{ {texts} }} }}"
    refusal = declared(own_project, CASE + case).paired(*pair).case("y").refusal
    assert (refusal and (refusal.reference, refusal.candidate)) == expected


def test_genai_takes_every_decoder_case_and_no_module():
    matrix = project.built_in()
    chosen = matrix.paired(None, "genai").select(tier="full")
    assert [case.name for case in chosen] == [
        case.name for case in matrix.select(tier="full") if case.decoder
    ]
    assert {case.pair for case in chosen} == {("legacy", "genai")}


def test_a_case_that_a_flow_cannot_take_is_not_passed_over(own_project):
    with pytest.raises(UsageError, match="genai needs a decoder or a module, and x has neither"):
        declared(own_project, CASE).paired(None, "genai").select()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["check", "--candidate", "genia"], "did you mean 'genai'"),
        (["check", "--candidate", ""], "there is no flow ''"),
        (["check", "--candidate", "legacy"], "both flows of tiny-llama are legacy"),
        (["gate", "--reference", "new"], "would test nothing"),
        (["check", "convnet", "--candidate", "genai"], "genai cannot export a module"),
        (["check", "--plant", "pass-off", "--candidate", "genai"], "drop --candidate genai"),
    ],
)
def test_a_bad_choice_is_refused_before_any_export(cli, words, said):
    cli(*words).assert_refused(said)


def test_evidence_belongs_to_a_pair(cli, own_project):
    fails = json.dumps(["sh", "-c", "echo Error: known; exit 1"])
    own_project(
        f"flows.a.command = {fails}\nflows.b.command = {fails}\nflows.c.command = ['false']\n"
        "cases.x = { reference = 'a', candidate = 'b', "
        "refusal = { reference = 'known', candidate = 'known' } }"
    )

    def blockers(*words):
        found = cli("gate", *words, "--json").json["blockers"]
        return [
            (each["problem"].partition(":")[0], each["remedy"])
            for each in found
            if each["condition"] == "case"
        ]

    assert cli("check").status == 0
    assert blockers() == blockers("--candidate", "b") == []
    assert blockers("--candidate", "c") == [("has no evidence", "qnn-parity check x --candidate c")]
    assert cli("check", "--candidate", "c").status == 3
    assert blockers("--candidate", "c") == [("is unproven", "qnn-parity check x --candidate c")]
    assert blockers() == []


def test_setting_the_float_floor_to_its_default_makes_evidence_stale(own_project, parity_engine):
    projects = [declared(own_project, CASE + more) for more in ("", "tolerance.float_sqnr = 10\n")]
    assert len({Fingerprints(parity_engine, each).of(each.case("x")) for each in projects}) == 2


def test_a_loss_is_accepted_for_one_candidate_alone(own_project):
    text = (
        CASE + "cases.y = { reference = 'a', candidate = 'c' }\n"
        "gate.out_of_scope = [{ names = ['qat'], reason = 'r', lost = true, candidate = 'b' }]\n"
        "gate.accepted_losses = [{ names = ['qat'], reason = 'r', candidate = 'c' }]\n"
    )
    facts = Facts(declared(own_project, text), [], {"x": "", "y": ""}, set(), None)
    assert [each.subject for each in decide(facts).blockers if each.condition == "loss"] == ["qat"]
