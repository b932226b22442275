"""The new flow, called with the options that a case stands for."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from lowering import Target, speed
from lowering.bundles import TEXT_DECODER, VISION_ENCODER, Component
from lowering.llm.options import EmbeddingQuantization, Lookahead, Quantization, Shapes, Sink, Source


def prepare(decoder: Decoder, fixture: Fixture) -> dict[str, Component]:
    """Load, calibrate and quantize."""
    # Lowering alone needs none of the model code that this imports.
    from lowering.llm.prepare import prepare_llm

    source = Source(
        decoder.model.name,
        pretrained=fixture.pretrained,
        params=fixture.params,
        checkpoint=fixture.checkpoint,
        tokenizer=fixture.tokenizer,
        encoder=fixture.encoder,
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
    return prepare_llm(source, shapes, _quantization(decoder, fixture), embedding=embedding, soc=decoder.soc)


def lower(decoder: Decoder, components: Mapping[str, Component], out: Path) -> None:
    """Write `<component>.pte` files into `out`."""
    # Imported here, so that an outline does not depend on the policy tables.
    from lowering.fan_out import lower_components

    target = Target(decoder.soc, decoder.backend, decoder.target == "emulator", decoder.online_prepare)
    lower_components(components, target).save(out)


def export(decoder: Decoder, fixture: Fixture, out: Path) -> None:
    with speed.accelerated():
        lower(decoder, prepare(decoder, fixture), out)


def _quantization(decoder: Decoder, fixture: Fixture) -> Quantization | None:
    if decoder.backend == "gpu":
        return None
    skipped = {TEXT_DECODER: decoder.precision == "fp16", VISION_ENCODER: decoder.model.images > 1}
    recipe = (
        import_module("harness.worker.models.recipes").Uniform8a8w if decoder.precision == "8a8w" else None
    )
    skip = tuple(name for name in skipped if skipped[name])
    return Quantization(fixture.calibration, batch=decoder.calibration_batch, recipe=recipe, skip=skip)
