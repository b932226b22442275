"""ExecuTorch's genai_pipeline as a third flow: its spec builder and its compiler adapter.

In 1.6.0 the adapter compiles one graph that someone else has prepared. So the legacy flow prepares it,
and is stopped where it would begin to lower.
"""

import contextlib
from importlib import import_module
from pathlib import Path
from typing import Any

from harness.adaptations import example
from harness.cases.export import Decoder
from harness.errors import UsageError
from harness.flows import legacy_decoder
from harness.materials.folder import Materials

_PIPELINE = "executorch.backends.qualcomm.genai_pipeline"


class _HandedOver(Exception):
    """Ends the legacy flow."""


def export(decoder: Decoder, materials: Materials, out: Path) -> list[str]:
    if decoder.mode != "kv" or decoder.sink or decoder.shards or materials.encoder:
        raise UsageError(
            "genai_pipeline compiles a single graph; use a text model in kv mode, with no shards or sink"
        )
    builder = import_module(f"{_PIPELINE}.compilation.compile_spec_builder").QnnCompileSpecBuilder(
        decoder.soc, decoder.backend, enable_x86_64=decoder.target == "emulator"
    )
    adapter = import_module(
        f"{_PIPELINE}.strategies.compilation.default_compiler_adapter"
    ).DefaultCompilerAdapter()

    def hand_over(
        module: Any, inputs: Any, skip_node_op_set: Any, compiler_specs: Any, **tables: Any
    ) -> None:
        specs = builder.build(
            use_fp16=decoder.precision == "fp16", online_prepare=decoder.online_prepare, use_mha2sha=True
        )
        options = {"skip_node_op_set": skip_node_op_set}
        adapter.compile_model(
            module,
            inputs,
            specs,
            out,
            "text_decoder",
            decoder.soc,
            decoder.backend,
            extra_options=options,
            **tables,
        )
        raise _HandedOver

    legacy_decoder.script()
    example("wrappers.llm_wrappers").to_edge_transform_and_lower_to_qnn = hand_over
    with contextlib.suppress(_HandedOver):
        legacy_decoder.export(decoder, materials, out)
    return ["the legacy flow, with its adaptations, loads and quantizes the graph and chooses its passes"]
