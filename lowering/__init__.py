"""Turns PyTorch models into ExecuTorch programs for Qualcomm's QNN backend. See docs/lowering.md.

Names are imported on first use, so that `import lowering.sdk` loads no torch.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from lowering import collector, deferring, release

if TYPE_CHECKING:
    from lowering.bundles import *
    from lowering.errors import *
    from lowering.export import *
    from lowering.fan_out import *
    from lowering.group import *
    from lowering.llm.loading import *
    from lowering.llm.options import *
    from lowering.llm.prepare import *
    from lowering.module import *
    from lowering.passes import *
    from lowering.policy.layouts import *
    from lowering.specs import *
    from lowering.tuned.recipe import *

_HOMES = {
    "bundles": "Bundle Component GraphRole IoTypes",
    "errors": "CompilerError LoweringError",
    "export": "export_llm",
    "fan_out": "LoweredModel Plan lower_components plan_components",
    "group": "Graph Lowered lower_group",
    "llm.options": "ChatData EmbeddingQuantization Lookahead Quantization Shapes Sink Source Tasks Training",
    "llm.loading": "registry_name",
    "llm.prepare": "prepare_llm",
    "module": (
        "Encoding IoEncodings KeepFloat Scheme draw io_encodings linear_to_conv2d lower_mixed lower_module "
        "quantize_module share_spill_fill wrap_context_binary"
    ),
    "passes": "PassConfig PassSetting",
    "policy.layouts": "ModelLayout model_layout register_layout",
    "specs": "SOCS GpuOptions Target compile_specs",
    "tuned.recipe": "Recipe",
}
_WITHOUT_EXECUTORCH = ("bundles", "errors", "llm.options", "policy.layouts", "tuned.recipe")
globals()["__all__"] = sorted(" ".join(_HOMES.values()).split())


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            if home not in ("errors", "tuned.recipe"):
                release.require()
            if (module := f"{__name__}.{home}") not in sys.modules:
                with collector.paused():
                    if home not in _WITHOUT_EXECUTORCH:
                        deferring.import_exir()
                    import_module(module)
            return getattr(import_module(module), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(globals()["__all__"])
