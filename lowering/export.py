"""Prepares and lowers a language model in one call."""

from pathlib import Path

from lowering import process
from lowering.errors import LoweringError
from lowering.fan_out import lower_components
from lowering.llm.options import EmbeddingQuantization, Quantization, Shapes, Source
from lowering.llm.prepare import prepare_llm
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
    # Lowering refuses these too, but only after calibration, which can take hours.
    if quantization and target.backend == "gpu":
        raise LoweringError("the GPU backend runs no quantized graph; pass quantization=None")
    if target.online_prepare and shapes.mode != "kv":
        raise LoweringError(f"{shapes.mode} mode has two graphs, but online_prepare stores one; use kv mode")
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LoweringError(f"folder {folder} cannot be made: {error.strerror}") from error
    with process.tracing():
        components = prepare_llm(source, shapes, quantization, embedding=embedding, soc=target.soc)
        return lower_components(components, target).save(folder)
