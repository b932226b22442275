"""The image or the sound that a multimodal model is calibrated on, made from a seed."""

import numpy as np

from harness.formats.cases.export import Model
from harness.formats.fixture import Fixture
from harness.worker.models import seeded

KINDS = {"vision_encoder": "image", "audio_encoder": "audio"}
_RATE, _SAMPLES = 16000, 6000


def write(model: Model, fixture: Fixture, component: str, shape: tuple[int, ...]) -> str:
    """Returns the file's name. `shape` is that of the encoder's input."""
    if model.media == "arrays":
        name = "media0.npy" if not (fixture.folder / "media0.npy").exists() else "media1.npy"
        np.save(fixture.folder / name, seeded.noise(name, shape))
        return name
    if model.weights == "seeded":
        _write_processor(model.name, fixture, shape)
    if component == "vision_encoder":
        from PIL import Image

        # Not square and not the encoder's size, so that resizing is compared too.
        pixels = (seeded.noise("image", (45, 70, 3)) * 128 + 128).astype(np.uint8)
        Image.fromarray(pixels).save(fixture.folder / "media.png")
        return "media.png"
    import soundfile

    wave = (seeded.noise("sound", (_SAMPLES,)) * 8000).astype(np.int16)
    soundfile.write(fixture.folder / "media.wav", wave, _RATE)
    return "media.wav"


def _write_processor(name: str, fixture: Fixture, shape: tuple[int, ...]) -> None:
    """LFM3 needs none: ExecuTorch has its own preprocessing for it."""
    import transformers

    side = {"longest_edge": shape[-1]}
    if name.startswith("smolvlm"):
        transformers.Idefics3ImageProcessorPil(size=side, max_image_size=side).save_pretrained(
            fixture.pretrained
        )
    elif name.startswith("internvl"):
        transformers.GotOcr2ImageProcessorPil().save_pretrained(fixture.pretrained)
    elif name.startswith("granite"):
        extractor = transformers.GraniteSpeechFeatureExtractor()
        # Its own file keeps the count where loading does not look for it.
        extractor.n_mels = shape[-1] // 2
        extractor.save_pretrained(fixture.pretrained)
