import dataclasses
from operator import attrgetter
from typing import get_args

import pytest
from support import lazy_module

import lowering
from lowering import LoweringError

schema = lazy_module("executorch.backends.qualcomm.serialization.qc_schema")
serialize = lazy_module("executorch.backends.qualcomm.serialization.qc_schema_serialize")
utils = lazy_module("executorch.backends.qualcomm.utils.utils")
specs = lazy_module("lowering.specs")

DEVICE = {"emulator": False}
ONLINE = {"online_prepare": True}
GPU = {"backend": "gpu"}
HTP_FIELDS = "backend_options.htp_options"


def decoded(target, **options):
    (spec,) = lowering.compile_specs(lowering.Target(**target), **{"fp16": False} | options)
    return serialize.flatbuffer_to_option(spec.value)


@pytest.fixture(scope="module")
def default():
    return decoded(DEVICE)


@pytest.mark.parametrize(
    ("option", "value", "field", "expected"),
    [
        ("fp16", True, f"{HTP_FIELDS}.precision.name", "kHtpFp16"),
        ("multi_contexts", True, f"{HTP_FIELDS}.use_multi_contexts", True),
        ("weight_sharing", True, f"{HTP_FIELDS}.use_weight_sharing", True),
        ("dlbc", True, f"{HTP_FIELDS}.use_dlbc", True),
        ("slc_allocator", True, f"{HTP_FIELDS}.use_slc_allocator", True),
        ("graph_splitting", True, f"{HTP_FIELDS}.use_graph_splitting", True),
        ("shared_buffer", True, "shared_buffer", True),
        ("mha2sha", True, "use_mha2sha", True),
        ("debug", True, "log_level.name", "kLogLevelDebug"),
        ("saver", True, "library_path", "libQnnSaver.so"),
        ("dump_intermediates", True, "dump_intermediate_outputs", True),
        ("profile", "detailed", "profile_level.name", "kProfileDetailed"),
        ("profile", "optrace", "profile_level.name", "kProfileOptrace"),
        ("from_context_binary", True, "is_from_context_binary", True),
    ],
)
def test_option_reaches_its_field(default, option, value, field, expected):
    read = attrgetter(field)
    assert read(decoded(DEVICE, **{option: value})) == expected != read(default)


def test_op_packages_reach_their_field(default):
    package = schema.QnnExecuTorchOpPackageInfo(op_package_name="Mine", op_package_path="libMine.so")
    read = attrgetter("op_package_options.op_package_infos")
    assert read(decoded(DEVICE, op_packages=[package])) == [package] != read(default)


def test_online_prepare_comes_from_the_target(default):
    assert decoded(ONLINE) == dataclasses.replace(default, online_prepare=True)


def test_every_performance_mode_has_its_name():
    modes = [
        attrgetter(HTP_FIELDS)(decoded(DEVICE, performance=name)) for name in get_args(specs.Performance)
    ]
    assert [options.performance_mode for options in modes] == list(schema.QnnExecuTorchHtpPerformanceMode)


def test_extra_socs_follow_the_target():
    options = decoded(DEVICE, extra_socs=["SM8750"], dlbc=True, reference_weight_sharing=False).target_options
    assert [target.soc_info.soc_model.name for target in options.targets] == ["SM8650", "SM8750"]
    assert not options.fcb_reference_weight_sharing


def test_gpu_spec_is_the_legacy_one_whatever_the_htp_policy_says():
    target = lowering.Target(**GPU)
    ours = lowering.compile_specs(target, fp16=True, multi_contexts=True, weight_sharing=True)
    assert ours == utils.generate_qnn_executorch_compiler_spec(
        target.chipset, utils.generate_gpu_compiler_spec()
    )


def test_gpu_options_reach_their_fields():
    options = lowering.GpuOptions(
        performance="low", precision="hybrid", node_optimizations=False, weight_sharing=True
    )
    assert decoded(GPU, gpu=options).backend_options.gpu_options == schema.QnnExecuTorchGpuBackendOptions(
        performance_mode=schema.QnnExecuTorchGpuPerformanceMode.kGpuPerfHintLow,
        precision=schema.QnnExecuTorchGpuPrecision.kGpuPrecisionHybrid,
        use_node_optimizations=False,
        use_weight_sharing=True,
    )


def test_an_unknown_option_is_refused_with_the_nearest():
    with pytest.raises(LoweringError, match=r"option='dbug' is not known\. Did you mean 'debug'"):
        lowering.compile_specs(lowering.Target(), fp16=True, dbug=True)


@pytest.mark.parametrize(
    ("fields", "options", "message"),
    [
        (ONLINE, {"multi_contexts": True}, "multi_contexts conflicts with online_prepare"),
        (ONLINE, {"from_context_binary": True}, "from_context_binary conflicts with online_prepare"),
        (ONLINE, {"extra_socs": ["SM8750"]}, "extra_socs conflicts with online_prepare"),
        ({}, {"weight_sharing": True}, "weight_sharing conflicts with emulator=True"),
        (DEVICE, {"extra_socs": ["SM8750"], "dlbc": True}, "dlbc conflicts with reference_weight_sharing"),
        (DEVICE, {"reference_weight_sharing": False}, "only with extra_socs"),
        (DEVICE, {"extra_socs": ["SM8650"]}, "repeats 'SM8650'"),
        (DEVICE, {"extra_socs": "SM8750"}, "is a string"),
        (DEVICE, {"extra_socs": ["8750"]}, "Did you mean 'SM8750'"),
        (DEVICE, {"profile": 2}, "profile=2 is not known. Choose from off, detailed, optrace"),
        (DEVICE, {"performance": "bust"}, "Did you mean 'burst'"),
        (GPU, {"dlbc": True}, "dlbc conflicts with backend='gpu'"),
        (GPU, {"performance": "balanced"}, "performance conflicts with backend='gpu'"),
    ],
)
def test_conflicts_are_refused(fields, options, message):
    target = lowering.Target(**fields)
    with pytest.raises(LoweringError, match=message):
        lowering.compile_specs(target, fp16=False, **options)


def test_gpu_options_are_refused_on_the_htp():
    with pytest.raises(LoweringError, match="gpu conflicts with backend='htp'"):
        lowering.compile_specs(lowering.Target(**DEVICE), fp16=False, gpu=lowering.GpuOptions())


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("Target", {"soc": "sm8650"}, "soc='sm8650' is not known. Did you mean 'SM8650'"),
        ("Target", {"soc": "Tensor G4"}, "Choose from .*SA8540"),
        ("Target", {"backend": "dsp"}, "Choose from htp, gpu"),
        ("Target", {"emulator": "device"}, "emulator='device' is not a bool"),
        ("GpuOptions", {"precision": "fp8"}, "precision='fp8'"),
    ],
)
def test_unknown_values_are_refused(kind, fields, message):
    with pytest.raises(LoweringError, match=message):
        getattr(lowering, kind)(**fields)
