"""The new flow, called with the options that a case stands for."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from harness.cases.export import Decoder
from harness.materials.folder import Materials
from lowering import speed
from lowering.bundles import TEXT_DECODER, VISION_ENCODER, Component
from lowering.fan_out import lower_components
from lowering.llm.options import EmbeddingQuantization, Lookahead, Quantization, Shapes, Sink, Source
from lowering.specs import Target


def prepare(decoder: Decoder, materials: Materials) -> dict[str, Component]:
    """Load, calibrate and quantize."""
    # Lowering alone needs none of the model code that this imports.
    from lowering.llm.prepare import prepare_llm

    source = Source(
        decoder.model.name,
        pretrained=materials.pretrained,
        params=materials.params,
        checkpoint=materials.checkpoint,
        tokenizer=materials.tokenizer,
        encoder=materials.encoder,
        shards=decoder.shards,
    )
    shapes = Shapes(
        mode=decoder.mode,
        context=decoder.context,
        prefill=decoder.prefill,
        lookahead=Lookahead(**decoder.lookahead.model_dump()),
        sink=Sink(decoder.sink.size, decoder.sink.eviction) if decoder.sink else None,
    )
    embedding = EmbeddingQuantization(*decoder.embedding) if decoder.embedding else None
    return prepare_llm(
        source, shapes, _quantization(decoder, materials), embedding=embedding, soc=decoder.soc
    )


def lower(decoder: Decoder, components: Mapping[str, Component], out: Path) -> None:
    """Write `<component>.pte` files into `out`."""
    target = Target(
        soc=decoder.soc,
        backend=decoder.backend,
        emulator=decoder.target == "emulator",
        online_prepare=decoder.online_prepare,
    )
    lower_components(components, target).save(out)


def export(decoder: Decoder, materials: Materials, out: Path) -> None:
    with speed.accelerated():
        lower(decoder, prepare(decoder, materials), out)


def _quantization(decoder: Decoder, materials: Materials) -> Quantization | None:
    if decoder.backend == "gpu":
        return None
    skipped = {TEXT_DECODER: decoder.precision == "fp16", VISION_ENCODER: decoder.model.images > 1}
    return Quantization(
        materials.calibration,
        batch=decoder.calibration_batch,
        recipe=import_module("harness.materials.recipes").Uniform8a8w
        if decoder.precision == "8a8w"
        else None,
        skip=tuple(name for name, skip in skipped.items() if skip),
    )
