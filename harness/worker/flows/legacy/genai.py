"""ExecuTorch's genai_pipeline as a third flow: its spec builder and its compiler adapter.

In 1.6.0 the adapter compiles one graph that someone else has prepared. So the legacy flow prepares it,
and is stopped where it would begin to lower.
"""

import contextlib
from importlib import import_module
from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.errors import UsageError
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted
from harness.worker.flows.legacy import llama_script
from harness.worker.flows.legacy.adaptations import repairs
from harness.worker.models.registry import example

_PIPELINE = "executorch.backends.qualcomm.genai_pipeline"


class _HandedOver(Exception):
    """Ends the legacy flow."""


def export(decoder: Decoder, fixture: Fixture, out: Path) -> Adapted:
    if decoder.mode != "kv" or decoder.sink or decoder.shards or fixture.encoder:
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
        module: object, inputs: object, skip_node_op_set: object, compiler_specs: object, **tables: object
    ) -> None:
        specs = builder.build(
            use_fp16=decoder.precision == "fp16", online_prepare=decoder.online_prepare, use_mha2sha=True
        )
        options = {"skip_node_op_set": skip_node_op_set}
        target = "text_decoder", decoder.soc, decoder.backend
        adapter.compile_model(module, inputs, specs, out, *target, extra_options=options, **tables)
        raise _HandedOver

    llama_script.script()
    vars(example("wrappers.llm_wrappers"))["to_edge_transform_and_lower_to_qnn"] = hand_over
    with contextlib.suppress(_HandedOver):
        llama_script.export(decoder, fixture, out)
    shared = "the legacy flow, with its adaptations, loads and quantizes the graph and chooses its passes"
    return Adapted(adaptations=[shared], repairs=repairs(decoder))
