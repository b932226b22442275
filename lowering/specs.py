"""What a program is compiled for, and the compile specs that tell QNN so."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from types import MappingProxyType
from typing import Literal, TypedDict

from executorch.backends.qualcomm.serialization import qc_schema as schema
from executorch.backends.qualcomm.utils.utils import (
    generate_gpu_compiler_spec,
    generate_htp_compiler_spec,
    generate_qnn_executorch_compiler_spec,
)
from executorch.exir.backend.compile_spec_schema import CompileSpec

from lowering import sdk
from lowering.errors import LoweringError

Backend = Literal["htp", "gpu"]
Profile = Literal["off", "detailed", "optrace"]
Performance = Literal[
    "default",
    "sustained_high_performance",
    "burst",
    "high_performance",
    "power_saver",
    "low_power_saver",
    "high_power_saver",
    "low_balanced",
    "balanced",
]

_BACKENDS = {
    "htp": schema.QnnExecuTorchBackendType.kHtpBackend,
    "gpu": schema.QnnExecuTorchBackendType.kGpuBackend,
}
_PROFILES = {"off": 0, "detailed": 2, "optrace": 3}
_PERFORMANCE = {
    "default": schema.QnnExecuTorchHtpPerformanceMode.kHtpDefault,
    "sustained_high_performance": schema.QnnExecuTorchHtpPerformanceMode.kHtpSustainedHighPerformance,
    "burst": schema.QnnExecuTorchHtpPerformanceMode.kHtpBurst,
    "high_performance": schema.QnnExecuTorchHtpPerformanceMode.kHtpHighPerformance,
    "power_saver": schema.QnnExecuTorchHtpPerformanceMode.kHtpPowerSaver,
    "low_power_saver": schema.QnnExecuTorchHtpPerformanceMode.kHtpLowPowerSaver,
    "high_power_saver": schema.QnnExecuTorchHtpPerformanceMode.kHtpHighPowerSaver,
    "low_balanced": schema.QnnExecuTorchHtpPerformanceMode.kHtpLowBalanced,
    "balanced": schema.QnnExecuTorchHtpPerformanceMode.kHtpBalanced,
}
_GPU_PERFORMANCE = {
    "high": schema.QnnExecuTorchGpuPerformanceMode.kGpuPerfHintHigh,
    "normal": schema.QnnExecuTorchGpuPerformanceMode.kGpuPerfHintNormal,
    "low": schema.QnnExecuTorchGpuPerformanceMode.kGpuPerfHintLow,
}
_GPU_PRECISION = {
    "tensor": schema.QnnExecuTorchGpuPrecision.kGpuPrecisionUserProvided,
    "fp32": schema.QnnExecuTorchGpuPrecision.kGpuPrecisionFp32,
    "fp16": schema.QnnExecuTorchGpuPrecision.kGpuPrecisionFp16,
    "hybrid": schema.QnnExecuTorchGpuPrecision.kGpuPrecisionHybrid,
}


@dataclass(frozen=True)
class Soc:
    name: str
    number: int
    """QNN's model number."""
    architecture: int
    """The HTP version: 75 for V75."""
    vtcm_mb: int


# Read from the table that the spec builder itself uses. ExecuTorch's public maps are copies, and lag it.
SOCS: Mapping[str, Soc] = MappingProxyType(
    {
        chipset.name: Soc(
            chipset.name, int(chipset), int(info.htp_info.htp_arch), info.htp_info.vtcm_size_in_mb
        )
        for chipset, info in sorted(schema._soc_info_table.items(), key=lambda entry: entry[0].name)
    }
)


def require_choice(argument: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices, and suggest the nearest."""
    if isinstance(value, str) and value in choices:
        return
    folded = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(str(value).lower(), folded, n=1)
    remedy = f"Did you mean {folded[nearest[0]]!r}?" if nearest else f"Choose from {', '.join(choices)}."
    raise LoweringError(f"{argument}={value!r} is not known. {remedy}")


@dataclass(frozen=True)
class Target:
    """The hardware that a program is compiled for."""

    soc: str = "SM8650"
    backend: Backend = "htp"
    emulator: bool = True
    """The program must also load in the x86 emulator, which rules out weight sharing."""
    online_prepare: bool = False
    """Store the graph uncompiled, for the device to compile when it loads the program."""

    def __post_init__(self) -> None:
        require_choice("soc", self.soc, SOCS)
        require_choice("backend", self.backend, _BACKENDS)
        for name in ("emulator", "online_prepare"):
            if not isinstance(value := getattr(self, name), bool):
                raise LoweringError(f"{name}={value!r} is not a bool. Pass True or False.")

    @property
    def chipset(self) -> schema.QcomChipset:
        return schema.QcomChipset[self.soc]

    @property
    def backend_type(self) -> schema.QnnExecuTorchBackendType:
        return _BACKENDS[self.backend]


@dataclass(frozen=True, kw_only=True)
class GpuOptions:
    """Settings of the GPU backend. The defaults are ExecuTorch's."""

    performance: Literal["high", "normal", "low"] = "high"
    precision: Literal["tensor", "fp32", "fp16", "hybrid"] = "tensor"
    """`tensor` computes in each tensor's own type; `hybrid` stores fp16 and computes in fp32."""
    memory_optimizations: bool = True
    node_optimizations: bool = True
    queue_recording: bool = True
    weight_sharing: bool = False

    def __post_init__(self) -> None:
        require_choice("performance", self.performance, _GPU_PERFORMANCE)
        require_choice("precision", self.precision, _GPU_PRECISION)


class SpecOptions(TypedDict, total=False):
    """The options of `compile_specs` that a caller of `lowering.module` is free to choose."""

    multi_contexts: bool
    weight_sharing: bool
    shared_buffer: bool
    mha2sha: bool
    dlbc: bool
    slc_allocator: bool
    graph_splitting: bool
    performance: Performance
    gpu: GpuOptions
    debug: bool
    saver: bool
    dump_intermediates: bool
    profile: Profile
    op_packages: Sequence[schema.QnnExecuTorchOpPackageInfo]
    extra_socs: Sequence[str]
    reference_weight_sharing: bool


def compile_specs(
    target: Target,
    *,
    fp16: bool,
    multi_contexts: bool = False,
    weight_sharing: bool = False,
    shared_buffer: bool = False,
    mha2sha: bool = False,
    dlbc: bool = False,
    slc_allocator: bool = False,
    graph_splitting: bool = False,
    performance: Performance = "burst",
    gpu: GpuOptions | None = None,
    debug: bool = False,
    saver: bool = False,
    dump_intermediates: bool = False,
    profile: Profile = "off",
    from_context_binary: bool = False,
    op_packages: Sequence[schema.QnnExecuTorchOpPackageInfo] = (),
    extra_socs: Sequence[str] = (),
    reference_weight_sharing: bool = True,
) -> list[CompileSpec]:
    """A fresh list of compile specs for one graph. docs/modules.md describes each option.

    `fp16`, `multi_contexts` and `weight_sharing` describe HTP contexts and leave a GPU spec unchanged,
    so that one policy serves both backends. `gpu` holds the GPU's own precision and weight sharing.
    """
    require_choice("performance", performance, _PERFORMANCE)
    require_choice("profile", profile, _PROFILES)
    chipsets = _chipsets(target, extra_socs)
    _refuse(
        (
            from_context_binary and target.online_prepare,
            "from_context_binary conflicts with online_prepare: a context binary is already compiled.",
        ),
        (
            not reference_weight_sharing and not extra_socs,
            "reference_weight_sharing=False applies only with extra_socs.",
        ),
    )
    if target.backend == "gpu":
        htp_only = {
            "dlbc": dlbc,
            "slc_allocator": slc_allocator,
            "graph_splitting": graph_splitting,
            "performance": performance != "burst",
            "extra_socs": bool(extra_socs),
        }
        _refuse(
            *(
                (used, f"{name} conflicts with backend='gpu': it is an HTP option.")
                for name, used in htp_only.items()
            )
        )
        backend = _gpu_backend(gpu or GpuOptions())
    else:
        _refuse(
            (gpu is not None, "gpu conflicts with backend='htp': it holds GPU options."),
            (
                multi_contexts and target.online_prepare,
                "multi_contexts conflicts with online_prepare: spill-fill sizes need compiled contexts.",
            ),
            (
                weight_sharing and target.emulator,
                "weight_sharing conflicts with emulator=True: it crashes on loading such a program.",
            ),
            (
                bool(extra_socs) and target.online_prepare,
                "extra_socs conflicts with online_prepare: each SoC's context is compiled on the host.",
            ),
            (
                bool(extra_socs) and dlbc and reference_weight_sharing,
                "dlbc conflicts with reference_weight_sharing, which extra_socs turns on by default.",
            ),
        )
        backend = generate_htp_compiler_spec(
            use_fp16=fp16,
            use_dlbc=dlbc,
            use_multi_contexts=multi_contexts,
            use_weight_sharing=weight_sharing,
            use_slc_allocator=slc_allocator,
            use_graph_splitting=graph_splitting,
            htp_performance_mode=_PERFORMANCE[performance],
        )
    # The builder starts a download of the SDK unless one has been chosen.
    sdk.activate()
    specs: list[CompileSpec] = generate_qnn_executorch_compiler_spec(
        soc_model=chipsets,
        backend_options=[backend] * len(chipsets),
        debug=debug,
        saver=saver,
        online_prepare=target.online_prepare,
        dump_intermediate_outputs=dump_intermediates,
        profile_level=_PROFILES[profile],
        shared_buffer=shared_buffer,
        is_from_context_binary=from_context_binary,
        op_package_options=schema.QnnExecuTorchOpPackageOptions(list(op_packages)),
        use_mha2sha=mha2sha,
        fcb_reference_weight_sharing=reference_weight_sharing,
    )
    return specs


def _refuse(*conflicts: tuple[bool, str]) -> None:
    for present, fact in conflicts:
        if present:
            raise LoweringError(f"{fact} Change one of the two.")


def _chipsets(target: Target, extra_socs: Sequence[str]) -> list[schema.QcomChipset]:
    if isinstance(extra_socs, str):
        raise LoweringError(f"extra_socs={extra_socs!r} is a string. Pass a list of names.")
    names = [target.soc, *extra_socs]
    for name in extra_socs:
        require_choice("extra_socs", name, SOCS)
        if names.count(name) > 1:
            raise LoweringError(
                f"extra_socs repeats {name!r}. Name each SoC once, counting the target's own."
            )
    return [schema.QcomChipset[name] for name in names]


def _gpu_backend(options: GpuOptions) -> schema.QnnExecuTorchBackendOptions:
    return generate_gpu_compiler_spec(
        performance_mode=_GPU_PERFORMANCE[options.performance],
        precision=_GPU_PRECISION[options.precision],
        use_memory_optimizations=options.memory_optimizations,
        use_node_optimizations=options.node_optimizations,
        use_queue_recording=options.queue_recording,
        use_weight_sharing=options.weight_sharing,
    )
