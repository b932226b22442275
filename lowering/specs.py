"""What a program is compiled for, and the compile specs that tell QNN so."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from types import MappingProxyType
from typing import Literal, TypedDict, Unpack, get_args

from executorch.backends.qualcomm.serialization import qc_schema as schema
from executorch.backends.qualcomm.utils.utils import (
    generate_gpu_compiler_spec,
    generate_htp_compiler_spec,
    generate_qnn_executorch_compiler_spec,
)
from executorch.exir.backend.compile_spec_schema import CompileSpec

from lowering import release, sdk
from lowering.errors import LoweringError

# Every module that lowers imports this one, so the check also holds for `from lowering.group import ...`.
release.require()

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

BACKEND_TYPES = {
    "htp": schema.QnnExecuTorchBackendType.kHtpBackend,
    "gpu": schema.QnnExecuTorchBackendType.kGpuBackend,
}
_HTP_ONLY = ("dlbc", "slc_allocator", "graph_splitting", "extra_socs")
_PROFILES = {"off": 0, "detailed": 2, "optrace": 3}
_PERFORMANCE = {
    name: schema.QnnExecuTorchHtpPerformanceMode[f"kHtp{name.title().replace('_', '')}"]
    for name in get_args(Performance)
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


# Read from the table that the spec builder itself uses. ExecuTorch's public maps lack some SoCs.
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
        require_choice("backend", self.backend, BACKEND_TYPES)
        for name in ("emulator", "online_prepare"):
            if not isinstance(value := getattr(self, name), bool):
                raise LoweringError(f"{name}={value!r} is not a bool. Pass True or False.")

    @property
    def chipset(self) -> schema.QcomChipset:
        return schema.QcomChipset[self.soc]

    @property
    def backend_type(self) -> schema.QnnExecuTorchBackendType:
        return BACKEND_TYPES[self.backend]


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
    """The options of a compile spec. docs/modules.md describes each, and `specs_for` has the defaults."""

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
    target: Target, *, fp16: bool, from_context_binary: bool = False, **options: Unpack[SpecOptions]
) -> list[CompileSpec]:
    """A fresh list of compile specs for one graph.

    `fp16`, `multi_contexts` and `weight_sharing` describe HTP contexts and leave a GPU spec unchanged,
    so that one policy serves both backends. `gpu` holds the GPU's own precision and weight sharing.
    """
    return specs_for(target, options, fp16=fp16, from_context_binary=from_context_binary)


def specs_for(
    target: Target, options: SpecOptions, *, fp16: bool, from_context_binary: bool = False
) -> list[CompileSpec]:
    for name in options:
        require_choice("option", name, SpecOptions.__annotations__)
    require_choice("performance", performance := options.get("performance", "burst"), _PERFORMANCE)
    require_choice("profile", profile := options.get("profile", "off"), _PROFILES)
    chipsets = _chipsets(target, options.get("extra_socs", ()))
    several_socs, reference_sharing = len(chipsets) > 1, options.get("reference_weight_sharing", True)
    _refuse(
        (
            from_context_binary and target.online_prepare,
            "from_context_binary conflicts with online_prepare: a context binary is already compiled.",
        ),
        (
            not reference_sharing and not several_socs,
            "reference_weight_sharing=False applies only with extra_socs.",
        ),
    )
    if target.backend == "gpu":
        htp_only = {name: options.get(name) for name in _HTP_ONLY} | {"performance": performance != "burst"}
        for name, used in htp_only.items():
            _refuse((used, f"{name} conflicts with backend='gpu': it is an HTP option."))
        backend = _gpu_backend(options.get("gpu") or GpuOptions())
    else:
        _refuse(
            (options.get("gpu"), "gpu conflicts with backend='htp': it holds GPU options."),
            (
                options.get("multi_contexts") and target.online_prepare,
                "multi_contexts conflicts with online_prepare: spill-fill sizes need compiled contexts.",
            ),
            (
                options.get("weight_sharing") and target.emulator,
                "weight_sharing conflicts with emulator=True: it crashes on loading such a program.",
            ),
            (
                several_socs and target.online_prepare,
                "extra_socs conflicts with online_prepare: each SoC's context is compiled on the host.",
            ),
            (
                several_socs and options.get("dlbc") and reference_sharing,
                "dlbc conflicts with reference_weight_sharing, which extra_socs turns on by default.",
            ),
        )
        backend = generate_htp_compiler_spec(
            use_fp16=fp16,
            use_dlbc=options.get("dlbc", False),
            use_multi_contexts=options.get("multi_contexts", False),
            use_weight_sharing=options.get("weight_sharing", False),
            use_slc_allocator=options.get("slc_allocator", False),
            use_graph_splitting=options.get("graph_splitting", False),
            htp_performance_mode=_PERFORMANCE[performance],
        )
    # The builder starts a download of the SDK unless one has been chosen.
    sdk.activate()
    specs: list[CompileSpec] = generate_qnn_executorch_compiler_spec(
        soc_model=chipsets,
        backend_options=[backend] * len(chipsets),
        debug=options.get("debug", False),
        saver=options.get("saver", False),
        online_prepare=target.online_prepare,
        dump_intermediate_outputs=options.get("dump_intermediates", False),
        profile_level=_PROFILES[profile],
        shared_buffer=options.get("shared_buffer", False),
        is_from_context_binary=from_context_binary,
        op_package_options=schema.QnnExecuTorchOpPackageOptions(list(options.get("op_packages", ()))),
        use_mha2sha=options.get("mha2sha", False),
        fcb_reference_weight_sharing=reference_sharing,
    )
    return specs


def _refuse(*conflicts: tuple[object, str]) -> None:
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
