"""The matrix is not the full product of its features, so these say what it does cover."""

from itertools import combinations

from harness.formats.cases import project
from harness.formats.miniatures import ENCODERS

# The legacy flow refuses the first and fails on the second.
IMPOSSIBLE = [{"multimodal", "sink"}, {"fp16", "sink"}]
EXCLUSIVE = [{"kv", "hybrid", "lookahead"}, {"recipe", "fp16", "8a8w"}, {"emulator", "device"}]


def decoders():
    cases = project.built_in().select(tier="full")
    return [
        case.decoder for case in cases if case.decoder and not case.refusal and case.decoder.backend == "htp"
    ]


def features(decoder):
    from harness.worker.models.registry import example

    registry = example().SUPPORTED_LLM_MODELS
    optional = {
        "sharded": (decoder.shards or registry[decoder.model.name].num_sharding) > 1,
        "sink": decoder.sink,
        "embedding": decoder.embedding,
        "multimodal": decoder.model.name in ENCODERS,
    }
    return {decoder.mode, decoder.precision, decoder.target, *(name for name, has in optional.items() if has)}


def test_each_pair_of_features_meets():
    cases = [features(decoder) for decoder in decoders()]
    every = set().union(*cases)
    assert len(every) == 12
    apart = [
        set(pair) for pair in combinations(sorted(every), 2) if not any(set(pair) <= case for case in cases)
    ]
    assert [pair for pair in apart if not any(pair <= group for group in IMPOSSIBLE + EXCLUSIVE)] == []


def test_each_htp_architecture_has_a_case():
    from lowering.specs import SOCS

    assert {SOCS[decoder.soc].architecture for decoder in decoders()} == {
        soc.architecture for soc in SOCS.values()
    }
