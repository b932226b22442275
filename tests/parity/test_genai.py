"""ExecuTorch's genai_pipeline as the candidate. docs/migration.md has the verdict on every case."""

import harness
from harness.formats.cases import project
from harness.gate.decision import Facts, decide
from harness.gate.evidence import Fingerprints
from harness.gate.proving import prove_alone, prove_case


def test_it_writes_the_legacy_flows_bytes_and_lists_its_adaptations(legacy):
    found = harness.check("micro-llama-kv", candidate="genai")
    assert (found.verdict, found.proof, found.candidate.flow) == ("identical", "bytes", "genai")
    assert any("compilation stage" in each for each in found.candidate.adaptations)


def test_a_feature_that_it_refuses_is_named(cli):
    found = cli("check", "tiny-llama-embedding", "--candidate", "genai", "--golden-only")
    assert found.status == 3
    assert "`embedding_quantize` is currently unsupported" in found.out


def test_its_import_of_the_legacy_flow_closes_the_gate(parity_engine, legacy):
    matrix = project.built_in().paired(None, "genai")
    case, fingerprints = matrix.case("micro-llama-kv"), Fingerprints(parity_engine, matrix)
    found = [prove(parity_engine, matrix, case, fingerprints) for prove in (prove_case, prove_alone)]
    decision = decide(Facts(matrix, found, {case.name: fingerprints.of(case)}, set(), None))
    [blocker] = [each for each in decision.blockers if each.condition == "alone"]
    assert blocker.subject == case.name and "wrappers.base_component" in blocker.problem
    assert (decision.open, decision.pairs, decision.faults) == (False, [("legacy", "genai")], [])
