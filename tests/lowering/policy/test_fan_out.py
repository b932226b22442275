from dataclasses import replace

import pytest
import torch
from executorch.backends.qualcomm._passes import FoldQDQ, I64toI32, LayoutTransform, TagQuantIO
from executorch.backends.qualcomm.serialization.qc_schema_serialize import flatbuffer_to_option
from executorch.extension.llm.custom_ops.model_sharding import SplitGraph

from lowering import (
    Bundle,
    Component,
    IoTypes,
    LoweringError,
    ModelLayout,
    Target,
    lower_components,
    model_layout,
    plan_components,
    register_layout,
)
from lowering.passes import pass_tables
from lowering.policy import layouts

TYPES = IoTypes(activations=torch.uint16, caches=torch.uint8)
META = {
    "get_n_layers": 5,
    "get_max_batch_size": 1,
    "get_ar_len": 1,
    "get_max_context_len": 16,
    "get_head_dim": 4,
    "get_vocab_size": 64,
}
FLOAT = Bundle(torch.nn.ReLU(), (torch.ones(1, 4),), META)
QUANTIZED = replace(FLOAT, quantized=True, io_types=TYPES)
DECODER = Component({"kv_forward": QUANTIZED})
EMBEDDING = Component({"tok_embedding_kv_forward": replace(QUANTIZED, io_types=None, meta={})})
ENCODER = Component({"forward": QUANTIZED})
MODEL = {
    "text_decoder": DECODER,
    "tok_embedding": EMBEDDING,
    "vision_encoder": ENCODER,
    "audio_encoder": ENCODER,
    "text_encoder": ENCODER,
    "attention_sink_evictor": DECODER,
}


@pytest.fixture(autouse=True)
def _own_layouts(monkeypatch):
    monkeypatch.setattr(layouts, "LAYOUTS", dict(layouts.LAYOUTS))


def plan(component, name="text_decoder", **options):
    return plan_components({name: component}, Target(), **options)[name]


def options(planned):
    return flatbuffer_to_option(planned.specs[0].value)


def settings(planned):
    return next(iter(planned.passes.values())).settings


def test_each_component_gets_its_specs_and_memory_plan():
    plans = plan_components(MODEL, Target(emulator=False, online_prepare=True))

    def having(test):
        return {name for name, planned in plans.items() if test(planned)}

    paired, encoders = {"text_decoder", "tok_embedding"}, {"vision_encoder", "audio_encoder", "text_encoder"}
    assert having(lambda p: options(p).use_mha2sha) == {"text_decoder"}
    assert having(lambda p: options(p).backend_options.htp_options.use_weight_sharing) == paired
    assert having(lambda p: options(p).online_prepare) == paired
    assert having(lambda p: options(p).shared_buffer) == set(MODEL)
    assert having(lambda p: p.config.memory_planning_pass.alloc_graph_input) == encoders
    assert having(lambda p: p.config.memory_planning_pass.alloc_graph_output) == encoders
    assert having(lambda p: TagQuantIO in settings(p)) == set(MODEL) - encoders


def test_the_emulator_gets_no_sharing():
    decoded = options(plan(DECODER))
    assert not decoded.shared_buffer and not decoded.backend_options.htp_options.use_weight_sharing


@pytest.mark.parametrize(("bundle", "precision"), [(FLOAT, "kHtpFp16"), (QUANTIZED, "kHtpQuantized")])
def test_fp16_and_untagged_exactly_when_unquantized(bundle, precision):
    planned = plan(Component({"kv_forward": bundle}))
    assert options(planned).backend_options.htp_options.precision.name == precision
    assert (TagQuantIO in settings(planned)) is bundle.quantized


def test_the_evictor_stays_on_the_htp_beside_a_gpu_decoder():
    floats = dict.fromkeys(("text_decoder", "attention_sink_evictor"), Component({"kv_forward": FLOAT}))
    plans = plan_components(floats, Target(backend="gpu")).values()
    assert [options(each).backend_options.backend_type.name for each in plans] == [
        "kGpuBackend",
        "kHtpBackend",
    ]


@pytest.mark.parametrize(("asked", "starts"), [(2, [0, 2]), (3, [0, 1, 3]), (9, [0, 1, 2, 3, 4])])
def test_specs_and_passes_agree_on_the_shards(asked, starts, caplog):
    planned = plan(replace(DECODER, shards=asked))
    assert settings(planned)[SplitGraph].arguments["shard_layers"] == starts
    assert planned.shards == len(starts) and options(planned).backend_options.htp_options.use_multi_contexts
    assert ("5 shards and not 9" in caplog.text) is (asked == 9)


def test_clamping_to_one_shard_asks_for_one_context():
    planned = plan(Component({"kv_forward": replace(FLOAT, meta={"get_n_layers": 1})}, shards=4))
    assert SplitGraph not in settings(planned)
    assert not options(planned).backend_options.htp_options.use_multi_contexts


@pytest.mark.parametrize("bundle", [FLOAT, QUANTIZED])
def test_sharding_adds_its_edges_to_the_defaults(bundle):
    jobs, edges = pass_tables(plan(Component({"kv_forward": bundle}, shards=2)).passes["kv_forward"])
    assert edges[SplitGraph] == [FoldQDQ] and edges[TagQuantIO] == [LayoutTransform, SplitGraph]
    assert jobs[TagQuantIO]["activate"] is bundle.quantized


def test_a_sharded_encoder_is_tagged():
    assert settings(plan(replace(ENCODER, shards=2), "audio_encoder"))[TagQuantIO].active


def test_a_cpu_embedding_keeps_its_tokens_in_int64():
    assert settings(plan(replace(DECODER, int64_tokens=True)))[I64toI32].arguments == {
        "skip_node": {"tokens"}
    }


def test_a_callers_skip_set_keeps_the_shard_marker():
    assert plan(DECODER, skip_ops=["aten.add.Tensor"]).skip_ops == {
        "aten.add.Tensor",
        "llama.fallback.default",
    }
    with pytest.raises(LoweringError, match="is a string"):
        plan(DECODER, skip_ops="aten.add.Tensor")


def test_constants_come_from_the_decode_graph_and_calibration_is_dropped():
    other = replace(QUANTIZED, meta=META | {"get_ar_len": 8})
    planned = plan(
        Component({"calibration_forward": FLOAT, "prefill_forward": other, "kv_forward": QUANTIZED})
    )
    assert list(planned.graphs) == ["prefill_forward", "kv_forward"]
    assert planned.constant_methods == META


def test_layer_offsets_are_read_from_the_meta():
    meta = META | {"get_n_self_layers": 3}
    gemma = Component({"kv_forward": replace(FLOAT, meta=meta)}, model="gemma4-e2b", shards=2)
    offsets = settings(plan(gemma))[SplitGraph].arguments["layer_prefix_offsets"]
    assert offsets == {"model.self_decoder.layers": 0, "model.cross_decoder.layers": 3}


def test_a_registered_layout_decides_the_pattern():
    layout = ModelLayout(decoder_layers=("model.layers",))
    register_layout("mine", layout)
    pattern = settings(plan(replace(DECODER, model="mine", shards=2)))[SplitGraph].arguments["pattern"]
    assert pattern == r"^(?:model\.layers)\.(\d+)"
    with pytest.raises(LoweringError, match="already has another layout"):
        register_layout("mine", ModelLayout())
    register_layout("mine", ModelLayout(), replace=True)
    assert model_layout("mine") == ModelLayout()
    with pytest.raises(LoweringError, match="is a string"):
        ModelLayout(decoder_layers="model.layers")


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ({}, "no components"),
        ({"decoder": DECODER}, "'decoder' is not known"),
        ({"text_decoder": Component({})}, "no graph to deploy"),
        ({"text_decoder": Component({"kv_forward": QUANTIZED, "prefill_forward": FLOAT})}, "mixes quantized"),
        ({"text_decoder": Component({"decode": FLOAT})}, "'decode' has no role"),
        ({"text_decoder": Component({"prefill_forward": FLOAT})}, "no decode graph"),
        ({"text_decoder": replace(DECODER, shards=0)}, "asks for 0 shards"),
        ({"text_decoder": Component({"kv_forward": replace(QUANTIZED, meta={})})}, "no 'get_max_batch_size'"),
        ({"text_decoder": Component({"kv_forward": replace(FLOAT, meta={})}, shards=2)}, "no 'get_n_layers'"),
        ({"tok_embedding": EMBEDDING}, "lower the two together"),
        ({"tok_embedding": EMBEDDING, "text_decoder": Component({"prefill_forward": FLOAT})}, "no decode"),
        ({"tok_embedding": replace(EMBEDDING, shards=2)}, "no layers to cut"),
    ],
)
def test_malformed_components_are_refused(components, message):
    with pytest.raises(LoweringError, match=message):
        lower_components(components, Target())


def test_a_target_that_cannot_hold_the_component_is_refused():
    with pytest.raises(LoweringError, match="GPU backend cannot run"):
        plan_components({"text_decoder": DECODER}, Target(backend="gpu"))
    hybrid = Component({"kv_forward": FLOAT, "prefill_forward": FLOAT})
    with pytest.raises(LoweringError, match="online_prepare stores one"):
        plan_components({"text_decoder": hybrid}, Target(online_prepare=True))


def test_an_unquantized_bundle_has_no_io_types():
    with pytest.raises(LoweringError, match="no IO types"):
        replace(FLOAT, io_types=TYPES)


class Stack(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.blocks = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.Linear(4, 4))

    def forward(self, x):
        return self.blocks(x)


@pytest.mark.native
def test_a_layout_decides_whether_layers_are_cut(tmp_path, caplog):
    register_layout("stack", ModelLayout(decoder_layers=("blocks",)))
    bundle = Bundle(Stack().eval(), (torch.ones(1, 4),), {"get_n_layers": 2})
    components = {
        "text_decoder": Component({"kv_forward": bundle}, "stack", shards=2),
        "text_encoder": Component({"forward": bundle}, "stack", shards=2),
    }
    lowered = lower_components(components, Target(), etrecord=True, summary=True)
    decoder, encoder = lowered.programs.values()
    assert "Total delegated subgraphs: 2" in decoder.delegation["kv_forward"]
    assert "text_encoder/forward has 1 delegate(s) for 2 shards" in caplog.text
    assert "text_decoder/" not in caplog.text
    assert lowered.etrecord is decoder.etrecord is not None and encoder.etrecord is None
    assert list(lowered.save(tmp_path).values()) == sorted(tmp_path.iterdir())
