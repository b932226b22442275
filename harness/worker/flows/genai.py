"""ExecuTorch's genai_pipeline, from model preparation to compilation, run by its own command line."""

from importlib import import_module
from pathlib import Path
from typing import Any

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted
from harness.worker.flows import command_line, stock

_PIPELINE = "executorch.backends.qualcomm.genai_pipeline"


def export(decoder: Decoder, fixture: Fixture, out: Path) -> Adapted:
    """Write `<component>.pte` files into `out`. Returns the adaptations made."""
    adapted = stock.adapt(decoder, fixture, stock.REPAIRS)
    cli = import_module(f"{_PIPELINE}.cli")
    typed = [word.replace("_", "-") if word.startswith("--") else word for word in decoder.flags]
    command_line.bring_media(fixture, out)
    arguments = cli.build_parser().parse_args([*command_line.words(_flags(decoder, fixture, out)), *typed])
    arguments.decoder_model = arguments.model
    done = ["the arguments get a decoder_model, which the command line reads and does not set"]
    done += _compile_too(decoder)
    cli.run_pipeline(arguments)
    for file in sorted(out.glob("*.pte")):
        file.rename(out / file.name.removeprefix(f"{decoder.model.name}_"))
    return Adapted(adaptations=[*adapted.adaptations, *done], repairs=adapted.repairs)


def _flags(decoder: Decoder, fixture: Fixture, out: Path) -> dict[str, object]:
    return {
        flag.replace("_", "-"): value for flag, value in command_line.shared(decoder, fixture).items()
    } | {
        "--model": decoder.model.name,
        "--artifact-dir": out,
        "--batch-size": decoder.calibration_batch,
        "--soc": decoder.soc,
        "--max-seq-len": decoder.sequence != decoder.context and decoder.sequence,
    }


def _compile_too(decoder: Decoder) -> list[str]:
    """Add the stage that the command line leaves out, and the options for which it has no flag."""
    pipeline = import_module(f"{_PIPELINE}.genai_pipeline")
    invoke = pipeline.GenAIPipeline.invoke
    wanted = {"enable_x86_64": decoder.target == "emulator", "online_prepare": decoder.online_prepare}
    options = {name: True for name, is_wanted in wanted.items() if is_wanted}
    float_encoder = decoder.model.images > 1

    def with_compilation(self: Any, context: Any) -> object:
        self._compilation_stage = pipeline.CompilationStage(pipeline.ExecuTorchCompilationStrategy())
        context.extra_options.update(options)
        if float_encoder:
            context.extra_options["quantize_options"]["skip_quantize"] = ["vision_encoder"]
        return invoke(self, context)

    pipeline.GenAIPipeline.invoke = with_compilation
    return [
        "the pipeline is given its compilation stage, which the command line leaves out",
        *(f"{name} is set in extra_options, since it has no flag" for name in options),
        *["skip_quantize names the vision encoder, as llama.py does for several images"] * float_encoder,
    ]
