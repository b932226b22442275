import pytest

from harness.formats.pte import program
from harness.worker.runners.decoder import schedule

STORY = [403, 407, 261, 378, 432, 383, 286, 261, 376, 298, 315, 421, 395, 317, 426, 338]


def test_a_real_artifact_tells_its_story(cli, artifacts):
    found = cli("run", artifacts / "stories260k-2026-07.pte", "--tokens", "1", "--steps", "16", "--json")
    assert found.json == {"tokens": STORY}


def test_an_artifact_with_a_mask_of_another_rank_runs(cli, artifacts):
    prompt = ",".join(map(str, [1, *STORY[:2]]))
    found = cli("run", artifacts / "stories260k-2026-05.pte", "--tokens", prompt, "--steps", "2", "--json")
    assert found.json["tokens"] == STORY[2:4]


def test_an_artifact_of_an_older_schema_is_refused(cli, artifacts):
    cli("run", artifacts / "stories260k-2025-12.pte", "--tokens", "1").assert_refused("older schema")


def test_weight_sharing_is_refused_with_the_reason(cli, exported):
    file = exported("micro-llama-device").files["text_decoder"]
    cli("run", file, "--tokens", "1").assert_refused("shares weights", "--device")


def test_bad_requests(cli, exported):
    decoder = exported("micro-llama").files["text_decoder"]
    cli("run", exported("convnet").files["model"], "--tokens", "1").assert_refused("not a decoder")
    cli("run", decoder).assert_refused("--tokens")
    cli("run", decoder, "--prompt", "Once").assert_refused("--tokenizer")
    cli("run", decoder, "--tokens", "1,-2").assert_refused("not a list of token ids")
    cli("run", decoder, "--tokens", "512").assert_refused("vocabulary of 512")
    cli("run", decoder, "--tokens", "1", "--steps", "129").assert_refused("context of 128")


@pytest.mark.parametrize("prompt", [1, 32, 33, 96, 127])
def test_the_schedule_covers_each_position_once_and_never_overruns_a_cache(exported, prompt):
    steps = list(schedule(program.read(exported("micro-llama").files["text_decoder"]), prompt, 128))
    assert [position for step in steps for position in range(step.start, step.stop)] == list(range(128))
    assert all(step.start <= 96 and step.stop <= prompt for step in steps if step.method == "prefill_forward")


def test_parity_crosses_a_prefill_chunk_and_decodes_32_steps(parity_engine):
    from harness.formats.cases import project
    from harness.verify import case_check

    matrix = project.built_in()
    run = case_check.produce(parity_engine, matrix, matrix.case("tiny-llama"), "new", "outputs")
    assert [step.method for step in run.probe.outputs.steps] == ["prefill_forward"] * 2 + ["kv_forward"] * 32
    [score] = run.side.scores
    # Only a driver that gets the masks, the positions and the cache right follows the float model throughout.
    assert min(score.sqnr_by_step + score.sqnr_by_layer) > 10
    assert len(score.sqnr_by_layer) == 5


@pytest.mark.slow
def test_two_shards_generate_what_one_does(cli, exported):
    files = [exported(case).files["text_decoder"] for case in ("tiny-llama", "tiny-llama-sharded")]
    whole, sharded = (
        cli("run", file, "--tokens", "1,300,20", "--steps", "40", "--json").json for file in files
    )
    assert whole == sharded
    assert len(set(whole["tokens"])) > 5
    assert len(program.read(files[1]).methods["kv_forward"].delegates) == 2


@pytest.mark.slow
def test_every_delegate_of_a_wide_model_has_a_spill_fill_size(exported):
    delegates = program.read(exported("tiny-llama-spill-fill").files["text_decoder"]).qnn_delegates
    assert [each.htp["max_sf_buf_size"] > 0 for each in delegates] == [True] * 4
