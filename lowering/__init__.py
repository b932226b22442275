"""Turns PyTorch models into ExecuTorch programs for Qualcomm's QNN backend. See docs/lowering.md.

Names are imported on first use, so that `import lowering.sdk` loads no torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lowering.bundles import Bundle, Component, GraphRole, IoTypes
    from lowering.errors import LoweringError
    from lowering.export import export_llm
    from lowering.fan_out import LoweredModel, Plan, lower_components, plan_components
    from lowering.group import Graph, Lowered, lower_group
    from lowering.llm.options import EmbeddingQuantization, Lookahead, Quantization, Shapes, Sink, Source
    from lowering.llm.prepare import prepare_llm
    from lowering.module import (
        Encoding,
        IoEncodings,
        KeepFloat,
        Scheme,
        draw,
        io_encodings,
        linear_to_conv2d,
        lower_mixed,
        lower_module,
        quantize_module,
        wrap_context_binary,
    )
    from lowering.passes import PassConfig, PassSetting
    from lowering.policy.layouts import ModelLayout, model_layout, register_layout
    from lowering.specs import SOCS, GpuOptions, Target, compile_specs

__all__ = [
    "SOCS",
    "Bundle",
    "Component",
    "EmbeddingQuantization",
    "Encoding",
    "GpuOptions",
    "Graph",
    "GraphRole",
    "IoEncodings",
    "IoTypes",
    "KeepFloat",
    "Lookahead",
    "Lowered",
    "LoweredModel",
    "LoweringError",
    "ModelLayout",
    "PassConfig",
    "PassSetting",
    "Plan",
    "Quantization",
    "Scheme",
    "Shapes",
    "Sink",
    "Source",
    "Target",
    "compile_specs",
    "draw",
    "export_llm",
    "io_encodings",
    "linear_to_conv2d",
    "lower_components",
    "lower_group",
    "lower_mixed",
    "lower_module",
    "model_layout",
    "plan_components",
    "prepare_llm",
    "quantize_module",
    "register_layout",
    "wrap_context_binary",
]

_HOMES = {
    "bundles": "Bundle Component GraphRole IoTypes",
    "errors": "LoweringError",
    "export": "export_llm",
    "fan_out": "LoweredModel Plan lower_components plan_components",
    "group": "Graph Lowered lower_group",
    "llm.options": "EmbeddingQuantization Lookahead Quantization Shapes Sink Source",
    "llm.prepare": "prepare_llm",
    "module": (
        "Encoding IoEncodings KeepFloat Scheme draw io_encodings linear_to_conv2d lower_mixed lower_module "
        "quantize_module wrap_context_binary"
    ),
    "passes": "PassConfig PassSetting",
    "policy.layouts": "ModelLayout model_layout register_layout",
    "specs": "SOCS GpuOptions Target compile_specs",
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
