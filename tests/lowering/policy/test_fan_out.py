from dataclasses import replace

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError, ModelLayout, model_layout, register_layout
from lowering.policy import layouts

torch = lazy_module("torch")
qnn_passes = lazy_module("executorch.backends.qualcomm._passes")
serialize = lazy_module("executorch.backends.qualcomm.serialization.qc_schema_serialize")
sharding = lazy_module("executorch.extension.llm.custom_ops.model_sharding")
passes = lazy_module("lowering.passes")
networks = lazy_module("support.networks")
stubs = lazy_module("support.stubs")


@pytest.fixture(autouse=True)
def _own_layouts(monkeypatch):
    monkeypatch.setattr(layouts, "LAYOUTS", dict(layouts.LAYOUTS))


def plan(component, name="text_decoder", **options):
    return lowering.plan_components({name: component}, lowering.Target(), **options)[name]


def options(planned):
    return serialize.flatbuffer_to_option(planned.specs[0].value)


def settings(planned):
    return next(iter(planned.passes.values())).settings


def test_each_component_gets_its_specs_and_memory_plan():
    plans = lowering.plan_components(stubs.MODEL, lowering.Target(emulator=False, online_prepare=True))

    def having(test):
        return {name for name, planned in plans.items() if test(planned)}

    paired, encoders = {"text_decoder", "tok_embedding"}, {"vision_encoder", "audio_encoder", "text_encoder"}
    assert having(lambda p: options(p).use_mha2sha) == {"text_decoder"}
    assert having(lambda p: options(p).backend_options.htp_options.use_weight_sharing) == paired
    assert having(lambda p: options(p).online_prepare) == paired
    assert having(lambda p: options(p).shared_buffer) == set(stubs.MODEL)
    assert having(lambda p: p.config.memory_planning_pass.alloc_graph_input) == encoders
    assert having(lambda p: p.config.memory_planning_pass.alloc_graph_output) == encoders
    assert having(lambda p: qnn_passes.TagQuantIO in settings(p)) == set(stubs.MODEL) - encoders


def test_the_emulator_gets_no_sharing():
    decoded = options(plan(stubs.DECODER))
    assert not decoded.shared_buffer and not decoded.backend_options.htp_options.use_weight_sharing


@pytest.mark.parametrize(("stub", "precision"), [("FLOAT", "kHtpFp16"), ("QUANTIZED", "kHtpQuantized")])
def test_fp16_and_untagged_exactly_when_unquantized(stub, precision):
    bundle = getattr(stubs, stub)
    planned = plan(lowering.Component({"kv_forward": bundle}))
    assert options(planned).backend_options.htp_options.precision.name == precision
    assert (qnn_passes.TagQuantIO in settings(planned)) is bundle.quantized


def test_the_evictor_stays_on_the_htp_beside_a_gpu_decoder():
    floats = dict.fromkeys(
        ("text_decoder", "attention_sink_evictor"), lowering.Component({"kv_forward": stubs.FLOAT})
    )
    plans = lowering.plan_components(floats, lowering.Target(backend="gpu")).values()
    assert [options(each).backend_options.backend_type.name for each in plans] == [
        "kGpuBackend",
        "kHtpBackend",
    ]


@pytest.mark.parametrize(("asked", "starts"), [(2, [0, 2]), (3, [0, 1, 3]), (9, [0, 1, 2, 3, 4])])
def test_specs_and_passes_agree_on_the_shards(asked, starts, caplog):
    planned = plan(replace(stubs.DECODER, shards=asked))
    assert settings(planned)[sharding.SplitGraph].arguments["shard_layers"] == starts
    assert planned.shards == len(starts) and options(planned).backend_options.htp_options.use_multi_contexts
    assert ("5 shards and not 9" in caplog.text) is (asked == 9)


def test_clamping_to_one_shard_asks_for_one_context():
    planned = plan(
        lowering.Component({"kv_forward": replace(stubs.FLOAT, meta={"get_n_layers": 1})}, shards=4)
    )
    assert sharding.SplitGraph not in settings(planned)
    assert not options(planned).backend_options.htp_options.use_multi_contexts


@pytest.mark.parametrize("stub", ["FLOAT", "QUANTIZED"])
def test_sharding_has_the_dependencies_of_executorchs_flows(stub):
    bundle = getattr(stubs, stub)
    jobs, edges = passes.pass_tables(
        plan(lowering.Component({"kv_forward": bundle}, shards=2)).passes["kv_forward"]
    )
    assert edges[sharding.SplitGraph] == [qnn_passes.FoldQDQ]
    assert edges[qnn_passes.TagQuantIO] == [sharding.SplitGraph]
    assert jobs[qnn_passes.TagQuantIO]["activate"] is bundle.quantized


def test_a_sharded_encoder_is_tagged():
    assert settings(plan(replace(stubs.ENCODER, shards=2), "audio_encoder"))[qnn_passes.TagQuantIO].active


def test_a_cpu_embedding_keeps_its_tokens_in_int64():
    assert settings(plan(replace(stubs.DECODER, int64_tokens=True)))[qnn_passes.I64toI32].arguments == {
        "skip_node": {"tokens"}
    }


def test_a_callers_skip_set_keeps_the_shard_marker():
    assert plan(stubs.DECODER, skip_ops=["aten.add.Tensor"]).skip_ops == {
        "aten.add.Tensor",
        "llama.fallback.default",
    }
    with pytest.raises(LoweringError, match="is a string"):
        plan(stubs.DECODER, skip_ops="aten.add.Tensor")


def test_constants_come_from_the_decode_graph_and_calibration_is_dropped():
    other = replace(stubs.QUANTIZED, meta=stubs.META | {"get_ar_len": 8})
    planned = plan(
        lowering.Component(
            {"calibration_forward": stubs.FLOAT, "prefill_forward": other, "kv_forward": stubs.QUANTIZED}
        )
    )
    assert list(planned.graphs) == ["prefill_forward", "kv_forward"]
    assert planned.constant_methods == stubs.META


def test_layer_offsets_are_read_from_the_meta():
    meta = stubs.META | {"get_n_self_layers": 3}
    gemma = lowering.Component({"kv_forward": replace(stubs.FLOAT, meta=meta)}, model="gemma4-e2b", shards=2)
    offsets = settings(plan(gemma))[sharding.SplitGraph].arguments["layer_prefix_offsets"]
    assert offsets == {"model.self_decoder.layers": 0, "model.cross_decoder.layers": 3}


def test_a_registered_layout_decides_the_pattern():
    layout = ModelLayout(decoder_layers=("model.layers",))
    register_layout("mine", layout)
    pattern = settings(plan(replace(stubs.DECODER, model="mine", shards=2)))[sharding.SplitGraph].arguments[
        "pattern"
    ]
    assert pattern == r"^(?:model\.layers)\.(\d+)"
    with pytest.raises(LoweringError, match="already has another layout"):
        register_layout("mine", ModelLayout())
    register_layout("mine", ModelLayout(), replace=True)
    assert model_layout("mine") == ModelLayout()
    with pytest.raises(LoweringError, match="is a string"):
        ModelLayout(decoder_layers="model.layers")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: {}, "no components"),
        (lambda: {"decoder": stubs.DECODER}, "'decoder' is not known"),
        (lambda: {"text_decoder": lowering.Component({})}, "no graph to deploy"),
        (
            lambda: {
                "text_decoder": lowering.Component(
                    {"kv_forward": stubs.QUANTIZED, "prefill_forward": stubs.FLOAT}
                )
            },
            "mixes quantized",
        ),
        (lambda: {"text_decoder": lowering.Component({"decode": stubs.FLOAT})}, "'decode' has no role"),
        (lambda: {"text_decoder": lowering.Component({"prefill_forward": stubs.FLOAT})}, "no decode graph"),
        (lambda: {"text_decoder": replace(stubs.DECODER, shards=0)}, "asks for 0 shards"),
        (
            lambda: {"text_decoder": lowering.Component({"kv_forward": replace(stubs.QUANTIZED, meta={})})},
            "no 'get_max_batch_size'",
        ),
        (
            lambda: {
                "text_decoder": lowering.Component({"kv_forward": replace(stubs.FLOAT, meta={})}, shards=2)
            },
            "no 'get_n_layers'",
        ),
        (lambda: {"tok_embedding": stubs.EMBEDDING}, "lower the two together"),
        (
            lambda: {
                "tok_embedding": stubs.EMBEDDING,
                "text_decoder": lowering.Component({"prefill_forward": stubs.FLOAT}),
            },
            "no decode",
        ),
        (lambda: {"tok_embedding": replace(stubs.EMBEDDING, shards=2)}, "no layers to cut"),
    ],
)
def test_malformed_components_are_refused(make, message):
    components = make()
    with pytest.raises(LoweringError, match=message):
        lowering.lower_components(components, lowering.Target())


def test_a_target_that_cannot_hold_the_component_is_refused():
    with pytest.raises(LoweringError, match="GPU backend cannot run"):
        lowering.plan_components({"text_decoder": stubs.DECODER}, lowering.Target(backend="gpu"))
    hybrid = lowering.Component({"kv_forward": stubs.FLOAT, "prefill_forward": stubs.FLOAT})
    with pytest.raises(LoweringError, match="online_prepare stores one"):
        lowering.plan_components({"text_decoder": hybrid}, lowering.Target(online_prepare=True))


def test_an_unquantized_bundle_has_no_io_types():
    with pytest.raises(LoweringError, match="no IO types"):
        replace(stubs.FLOAT, io_types=stubs.TYPES)


@pytest.mark.native
def test_a_layout_decides_whether_layers_are_cut(tmp_path, caplog):
    register_layout("stack", ModelLayout(decoder_layers=("blocks",)))
    bundle = lowering.Bundle(networks.Stack().eval(), (torch.ones(1, 4),), {"get_n_layers": 2})
    components = {
        "text_decoder": lowering.Component({"kv_forward": bundle}, "stack", shards=2),
        "text_encoder": lowering.Component({"forward": bundle}, "stack", shards=2),
    }
    lowered = lowering.lower_components(components, lowering.Target(), etrecord=True, summary=True)
    decoder, encoder = lowered.programs.values()
    assert "Total delegated subgraphs: 2" in decoder.delegation["kv_forward"]
    assert "text_encoder/forward has 1 delegate(s) for 2 shards" in caplog.text
    assert "text_decoder/" not in caplog.text
    assert lowered.etrecord is decoder.etrecord is not None and encoder.etrecord is None
    assert list(lowered.save(tmp_path).values()) == sorted(tmp_path.iterdir())
