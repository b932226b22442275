"""Prepares and lowers a language model in one call."""

from pathlib import Path

from lowering import process
from lowering.fan_out import lower_components
from lowering.llm.options import EmbeddingQuantization, Quantization, Shapes, Source
from lowering.llm.prepare import prepare_llm
from lowering.preflight import make_folder, require_lowerable
from lowering.specs import Target


def export_llm(
    source: Source,
    folder: Path | str,
    *,
    quantization: Quantization | None,
    shapes: Shapes = Shapes(),  # noqa: B008  # Both defaults are frozen.
    target: Target = Target(),  # noqa: B008
    embedding: EmbeddingQuantization | None = None,
) -> dict[str, Path]:
    """Write one `<component>.pte` into `folder` for each component of the model, and return their paths."""
    require_lowerable(shapes, target, quantized=quantization is not None)
    make_folder(folder)
    with process.tracing():
        components = prepare_llm(source, shapes, quantization, embedding=embedding, soc=target.soc)
        return lower_components(components, target).save(folder)
