"""Compile specs, memory plan, skip set and constant methods, for each kind of component."""

from dataclasses import dataclass, replace

from executorch.backends.qualcomm._passes.build_quant_io import BuildQuantIo
from executorch.exir import ExecutorchBackendConfig
from executorch.exir.backend.compile_spec_schema import CompileSpec
from executorch.exir.passes.memory_planning_pass import MemoryPlanningPass

from lowering import bundles
from lowering.bundles import GraphRole
from lowering.errors import LoweringError
from lowering.specs import Target, compile_specs

SHARD_MARKER = "llama.fallback.default"
"""The operator between two shards. It stays on the CPU, which splits the graph into separate delegates."""


@dataclass(frozen=True, kw_only=True)
class ComponentPolicy:
    mha2sha: bool = False
    """Rewrite multi-head attention as one attention for each head."""
    multi_contexts: bool = False
    """When sharded, the shards' contexts share one spill-fill buffer."""
    weight_sharing: bool = True
    """On a device, the graphs share one copy of their weights."""
    shared_buffer: bool = True
    """On a device, inputs and outputs may lie in memory that the HTP can read."""
    online_prepare: bool = True
    """Whether `Target.online_prepare` applies to this component."""
    always_htp: bool = False
    runner_owns_io: bool = True
    """The runner supplies the input and output buffers, so the memory plan leaves them out."""
    skip_ops: tuple[str, ...] = ()
    """Left to the CPU, in addition to the caller's choice."""
    constants_from: GraphRole | None = None
    """The graph whose meta becomes the program's constant methods."""
    program_passes: tuple[type, ...] = (BuildQuantIo,)


_ENCODER = ComponentPolicy(
    weight_sharing=False, online_prepare=False, runner_owns_io=False, skip_ops=(SHARD_MARKER,)
)

COMPONENT_POLICIES = {
    bundles.TEXT_DECODER: ComponentPolicy(
        mha2sha=True, multi_contexts=True, skip_ops=(SHARD_MARKER,), constants_from=GraphRole.DECODE
    ),
    bundles.TOKEN_EMBEDDING: ComponentPolicy(),
    bundles.VISION_ENCODER: _ENCODER,
    bundles.AUDIO_ENCODER: _ENCODER,
    bundles.TEXT_ENCODER: _ENCODER,
    bundles.SINK_EVICTOR: ComponentPolicy(
        weight_sharing=False, online_prepare=False, always_htp=True, constants_from=GraphRole.DECODE
    ),
}


def component_policy(name: str) -> ComponentPolicy:
    if name not in COMPONENT_POLICIES:
        raise LoweringError(f"component {name!r} is not known; use one of {', '.join(COMPONENT_POLICIES)}")
    return COMPONENT_POLICIES[name]


def component_target(policy: ComponentPolicy, target: Target) -> Target:
    """The model's target, with this component's overrides."""
    return replace(
        target,
        backend="htp" if policy.always_htp else target.backend,
        online_prepare=policy.online_prepare and target.online_prepare,
    )


def component_specs(
    policy: ComponentPolicy, target: Target, *, quantized: bool, shards: int
) -> list[CompileSpec]:
    return compile_specs(
        component_target(policy, target),
        fp16=not quantized,
        mha2sha=policy.mha2sha,
        multi_contexts=policy.multi_contexts and shards > 1,
        weight_sharing=policy.weight_sharing and not target.emulator,
        shared_buffer=policy.shared_buffer and not target.emulator,
    )


def backend_config(policy: ComponentPolicy) -> ExecutorchBackendConfig:
    allocate = not policy.runner_owns_io
    return ExecutorchBackendConfig(
        memory_planning_pass=MemoryPlanningPass(alloc_graph_input=allocate, alloc_graph_output=allocate),
        passes=[pass_() for pass_ in policy.program_passes],
    )
