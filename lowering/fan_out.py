"""From a model's components to one program each: apply the policy, then lower each as a group."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from executorch.exir import ExecutorchBackendConfig
from executorch.exir.backend.compile_spec_schema import CompileSpec

from lowering import progress
from lowering.bundles import TEXT_DECODER, Bundle, Component, GraphRole, graph_role, is_deployed
from lowering.errors import LoweringError
from lowering.group import Graph, Lowered, lower_group
from lowering.passes import PassConfig
from lowering.policy.components import backend_config, component_policy, component_specs, component_target
from lowering.policy.layouts import model_layout
from lowering.policy.passes import PASS_POLICIES, pass_config, resolve_shards
from lowering.specs import Target

if TYPE_CHECKING:
    from executorch.devtools import ETRecord

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Plan:
    """Everything that policy decides for one component: the arguments of `lower_group`."""

    graphs: Mapping[str, Graph]
    shards: int
    specs: list[CompileSpec]
    passes: Mapping[str, PassConfig]
    config: ExecutorchBackendConfig
    constant_methods: Mapping[str, object]
    skip_ops: frozenset[str]


@dataclass(frozen=True)
class LoweredModel:
    programs: Mapping[str, Lowered]
    """Keyed by component."""
    etrecord: "ETRecord | None" = None
    """The first component's ETRecord, where one was asked for."""

    def save(self, folder: Path | str) -> dict[str, Path]:
        """Write `<component>.pte` files."""
        return {name: program.save(Path(folder) / f"{name}.pte") for name, program in self.programs.items()}


def plan_components(
    components: Mapping[str, Component], target: Target, *, skip_ops: Collection[str] = ()
) -> dict[str, Plan]:
    """Decide how each component is lowered, or raise. Reads only the bundles' metadata."""
    if not components:
        raise LoweringError("there are no components; give at least one")
    if isinstance(skip_ops, str):
        raise LoweringError(f"skip_ops={skip_ops!r} is a string; pass a list of operator names")
    return {name: _plan(name, components, target, skip_ops) for name in components}


def lower_components(
    components: Mapping[str, Component],
    target: Target,
    *,
    skip_ops: Collection[str] = (),
    etrecord: bool = False,
    summary: bool = False,
) -> LoweredModel:
    """Lower each component into its own program. All are validated before the first is lowered."""
    programs: dict[str, Lowered] = {}
    record = None
    for name, plan in plan_components(components, target, skip_ops=skip_ops).items():
        progress.stage(f"compiling {name}")
        programs[name] = lower_group(
            plan.graphs,
            specs=plan.specs,
            passes=plan.passes,
            config=plan.config,
            constant_methods=plan.constant_methods,
            skip_ops=plan.skip_ops,
            etrecord=etrecord and record is None,
            summary=summary,
        )
        _warn_if_unsharded(name, plan, programs[name])
        if programs[name].etrecord is not None:
            record = programs[name].etrecord
            _log.info("keeping the ETRecord of %s", name)
    return LoweredModel(programs, record)


def _warn_if_unsharded(name: str, plan: Plan, lowered: Lowered) -> None:
    # SplitGraph says nothing when its pattern matches no module.
    for method in lowered.program.executorch_program.execution_plan:
        if method.name in plan.graphs and plan.shards > 1 and len(method.delegates) < plan.shards:
            _log.warning(
                "%s/%s has %d delegate(s) for %d shards; register a layout with the paths of its layers",
                *(name, method.name, len(method.delegates), plan.shards),
            )


def _plan(name: str, components: Mapping[str, Component], target: Target, skip_ops: Collection[str]) -> Plan:
    policy = component_policy(name)
    component = _deployed(name, components[name])
    quantized = _is_quantized(name, component)
    _check_target(name, component, component_target(policy, target), quantized)
    shards = resolve_shards(name, component)
    _log.info("%s of %r: %d shard(s), %s", name, component.model, shards, model_layout(component.model))
    return Plan(
        graphs={method: Graph(bundle.module, bundle.inputs) for method, bundle in component.graphs.items()},
        shards=shards,
        specs=component_specs(policy, target, quantized=quantized, shards=shards),
        passes={
            method: pass_config(name, component, _boundary(name, method, components), shards=shards)
            for method in component.graphs
        },
        config=backend_config(policy),
        constant_methods=_graph(name, component, policy.constants_from).meta if policy.constants_from else {},
        skip_ops=frozenset({*skip_ops, *policy.skip_ops}),
    )


def _deployed(name: str, component: Component) -> Component:
    graphs = {method: bundle for method, bundle in component.graphs.items() if is_deployed(method)}
    if not graphs:
        raise LoweringError(f"{name} has no graph to deploy; give it one, or leave the component out")
    return replace(component, graphs=graphs)


def _is_quantized(name: str, component: Component) -> bool:
    floats = [method for method, bundle in component.graphs.items() if not bundle.quantized]
    if 0 < len(floats) < len(component.graphs):
        raise LoweringError(
            f"{name} mixes quantized graphs with unquantized {', '.join(floats)}; quantize all or none"
        )
    return not floats


def _check_target(name: str, component: Component, target: Target, quantized: bool) -> None:
    if quantized and target.backend == "gpu":
        raise LoweringError(f"{name} is quantized, which the GPU backend cannot run; prepare it in float")
    if target.online_prepare and len(component.graphs) > 1:
        raise LoweringError(f"{name} has several graphs, but online_prepare stores one; use kv mode")


def _boundary(name: str, method: str, components: Mapping[str, Component]) -> Bundle:
    """The bundle whose meta and IO types describe this graph's inputs and outputs."""
    own = components[name].graphs[method]
    if not (PASS_POLICIES[name].decoder_boundary and own.quantized):
        return own
    if TEXT_DECODER not in components:
        raise LoweringError(f"{name} takes its IO types from {TEXT_DECODER}; lower the two together")
    decoder = components[TEXT_DECODER]
    return decoder.graph(graph_role(method)) or _graph(TEXT_DECODER, decoder, GraphRole.DECODE)


def _graph(name: str, component: Component, role: GraphRole) -> Bundle:
    if (bundle := component.graph(role)) is None:
        raise LoweringError(f"{name} has no {role.value} graph, only {', '.join(component.graphs)}; add one")
    return bundle
