"""The gate is open on complete evidence, and each condition closes it alone."""

import datetime
from dataclasses import replace

import pytest

from harness.formats.cases import project
from harness.formats.cases.case import AcceptedLoss, Exclusion, Waiver
from harness.formats.jobs import Surface
from harness.formats.layers import down_to
from harness.formats.verdict import EXIT_STATUS, Difference, Side, Verdict
from harness.gate import coverage
from harness.gate.catalogue import FAULTS
from harness.gate.decision import Facts, decide, required_cases
from harness.gate.evidence import Evidence
from harness.interfaces.render.gate import caveats

CASE = "tiny-llama"


def evidence(kind, name, depth, unsound=False, **verdict):
    fields = {"case": name, "verdict": "identical", "layers": down_to(depth)} | verdict
    fields = {
        "proof": None if EXIT_STATUS[fields["verdict"]] else "bytes",
        "reference": Side(flow="legacy"),
    } | fields
    return Evidence(
        kind=kind,
        name=name,
        fingerprint="now",
        depth=depth,
        verdict=Verdict(**fields),
        unsound=unsound,
    )


def caught(fault):
    if fault.layer is None:
        return evidence("fault", fault.name, fault.depth)
    against = "golden" if fault.where == "both" else "flow"
    found = Difference(layer=fault.layer, path="p", reference=1, candidate=2, against=against)
    return evidence(
        "fault",
        fault.name,
        fault.depth,
        True,
        verdict="different",
        first_layer=fault.layer,
        differences=[found],
    )


@pytest.fixture
def facts():
    matrix = project.built_in()
    cases = required_cases(matrix)
    lost = Exclusion(names=("--qat", "sound-files"), reason="absent", lost=True)
    accepted = AcceptedLoss(names=lost.names, reason="unused")
    gate = matrix.declared.gate
    gate = gate.model_copy(
        update={"out_of_scope": (*gate.out_of_scope, lost), "accepted_losses": (accepted,)}
    )
    matrix = declare_on(matrix, waivers=(), gate=gate)
    excluded = [name for each in matrix.gate.out_of_scope for name in each.names]
    options = {name: [] for name in ["--soc_model", *excluded] if name[0] == "-" and "=" not in name} | {
        "--backend": ["htp", "lpai"]
    }
    return Facts(
        matrix,
        [
            *(evidence("case", case.name, case.reach) for case in cases),
            evidence("repeat", matrix.declared.gate.repeat, "binary"),
            *map(caught, FAULTS),
        ],
        dict.fromkeys(matrix.declared.cases, "now"),
        {case.name for case in cases if not case.refusal},
        Surface(
            models=["stories260k"],
            options=options,
            covered=[
                "stories260k",
                "--soc_model",
                "--backend",
                "--backend=htp",
                "--model_mode",
                "--model_mode=kv",
            ],
        ),
    )


def declare_on(matrix, **changes):
    return replace(matrix, declared=matrix.declared.model_copy(update=changes))


def policy(facts, **changes):
    return replace(
        facts, project=declare_on(facts.project, gate=facts.project.declared.gate.model_copy(update=changes))
    )


def swap(facts, kind, name, *instead):
    kept = [each for each in facts.evidence if (each.kind, each.name) != (kind, name)]
    return replace(facts, evidence=[*kept, *instead])


def only_blocker(facts):
    decision = decide(facts)
    [blocker] = decision.blockers
    assert not decision.open
    assert blocker.remedy
    return f"{blocker.condition}: {blocker.subject} {blocker.problem}"


def test_complete_evidence_opens_it(facts):
    assert (decide(facts).open, decide(facts).blockers) == (True, [])


@pytest.mark.parametrize(
    ("instead", "problem"),
    [
        ([], "has no evidence"),
        (
            [evidence("case", CASE, "outputs", verdict="different", first_layer="graph")],
            "is different at the graph",
        ),
        ([evidence("case", CASE, "outputs", verdict="unproven")], "is unproven"),
        ([evidence("case", CASE, "plan")], "not compared down to the outputs"),
        ([evidence("case", CASE, "outputs", proof="layers")], "where no bytes are compared"),
        ([evidence("case", CASE, "outputs", basis="goldens", reference=None)], "golden alone"),
        ([evidence("case", CASE, "outputs").model_copy(update={"fingerprint": "then"})], "stale"),
        ([evidence("case", CASE, "outputs").model_copy(update={"outdated_by": "a.sh"})], "a.sh has changed"),
        (
            [evidence("case", CASE, "outputs"), evidence("case", CASE, "outputs", verdict="different")],
            "is different",
        ),
    ],
)
def test_a_case_closes_it(facts, instead, problem):
    assert problem in only_blocker(swap(facts, "case", CASE, *instead))


def test_a_missing_or_left_over_golden_closes_it(facts):
    assert only_blocker(replace(facts, goldens=facts.goldens - {CASE})) == f"golden: {CASE} has no golden"
    assert only_blocker(replace(facts, left_over=["gone"])) == "golden: gone is a golden of no case"


def test_a_golden_that_differs_closes_it(facts):
    stale = Difference(layer="plan", path="p", reference=1, candidate=2, against="golden")
    found = evidence("case", CASE, "outputs", verdict="different", differences=[stale])
    assert f"qnn-parity golden review {CASE}" in [
        each.remedy for each in decide(swap(facts, "case", CASE, found)).blockers
    ]


def test_a_reference_that_does_not_repeat_closes_it(facts):
    name = facts.project.declared.gate.repeat
    assert "against itself has no evidence" in only_blocker(swap(facts, "repeat", name))
    for status in ("different", "equivalent", "unproven"):
        noisy = evidence("repeat", name, "binary", verdict=status)
        assert f"against itself is {status}" in only_blocker(swap(facts, "repeat", name, noisy))


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_a_planted_change_that_is_misjudged_closes_it(facts, fault):
    assert "no evidence" in only_blocker(swap(facts, "fault", fault.name))
    for status in ("unproven", "identical" if fault.layer else "different"):
        missed = evidence("fault", fault.name, fault.depth, verdict=status)
        assert f"gave {status}" in only_blocker(swap(facts, "fault", fault.name, missed))
    if fault.inspect_alone:
        unseen = caught(fault).model_copy(update={"unsound": False})
        assert "inspect" in only_blocker(swap(facts, "fault", fault.name, unseen))


@pytest.mark.parametrize(
    ("grown", "name"),
    [
        ({"models": ["brand-new"]}, "brand-new"),
        ({"--new": []}, "--new"),
        ({"--model_mode": ["kv", "tree"]}, "--model_mode=tree"),
    ],
)
def test_something_new_in_the_legacy_flow_closes_it(facts, grown, name):
    surface = facts.surface.model_copy(
        update=grown if "models" in grown else {"options": facts.surface.options | grown}
    )
    assert only_blocker(replace(facts, surface=surface)) == f"coverage: {name} is covered by no case"


def test_an_exclusion_of_nothing_closes_it(facts):
    exclusions = (*facts.project.declared.gate.out_of_scope, Exclusion(names=["--gone"], reason="once"))
    assert "--gone is listed as out of scope" in only_blocker(policy(facts, out_of_scope=exclusions))
    assert "cannot be read" in only_blocker(replace(facts, surface="it crashed"))


def test_a_loss_closes_it_until_it_is_accepted_by_name(facts):
    [accepted] = facts.project.declared.gate.accepted_losses

    def accepting(names):
        return policy(facts, accepted_losses=(AcceptedLoss(names=names, reason="unused"),))

    assert only_blocker(accepting(accepted.names[1:])) == "loss: --qat would be lost"
    assert "--gone is accepted" in only_blocker(accepting([*accepted.names, "--gone"]))
    built_in = project.built_in().gate
    assert built_in.accepted_losses == () and not any(each.lost for each in built_in.out_of_scope)


def test_the_gate_and_the_readme_say_how_many_cases_repair_the_legacy_flow(facts):
    pair, line = caveats(decide(facts))
    assert pair == "This judges whether new may replace legacy."
    assert line == "24 of 60 decoder cases run a repaired legacy flow."
    assert line.removesuffix(".") in " ".join((facts.project.root / "README.md").read_text().split())


def test_a_waiver_that_has_expired_or_matches_nothing_closes_it(facts):
    waiver = Waiver(cases=[CASE], layer="plan", path="p", reference=1, candidate=2, reason="meant")
    waived = replace(facts, project=declare_on(facts.project, waivers=(waiver,)))
    assert "matches nothing" in only_blocker(waived)
    found = Difference(layer="plan", path="p", reference=1, candidate=2, excuse="meant")
    waived = swap(
        waived, "case", CASE, evidence("case", CASE, "outputs", verdict="equivalent", differences=[found])
    )
    assert decide(waived).open
    expired = waiver.model_copy(update={"expires": datetime.date(2020, 1, 1)})
    assert "expired" in only_blocker(replace(waived, project=declare_on(facts.project, waivers=(expired,))))


def test_device_evidence_can_be_required_and_a_stand_ins_never_counts(facts):
    strict = policy(facts, device=True)
    names = [each.subject for each in decide(strict).blockers]
    assert CASE in names
    ran = replace(
        strict,
        evidence=[
            *facts.evidence,
            *(evidence("device", name, "outputs", hardware="device") for name in names),
        ],
    )
    assert decide(ran).open
    assert "stand-in" in only_blocker(
        swap(ran, "device", CASE, evidence("device", CASE, "outputs", hardware="stand-in"))
    )


def test_every_model_and_option_of_the_legacy_flow_is_accounted_for(parity_engine, legacy):
    matrix = project.built_in()
    offered = coverage.surface(parity_engine, required_cases(matrix))
    assert len(offered.models) >= 25
    assert coverage.gaps(offered, matrix.gate.out_of_scope) == ([], [])
    assert coverage.gaps(offered, matrix.paired(None, "genai").gate.out_of_scope)[1] == []
