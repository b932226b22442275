"""An image or a sound as an encoder's input. A .npy file holds such an input already."""

import io
import math
from typing import cast

import numpy as np
import requests
import torch

from lowering.bundles import VISION_ENCODER
from lowering.errors import LoweringError
from lowering.llm.encoder import Encoder
from lowering.llm.files import existing, first_line, is_url
from lowering.upstream import example

_LFM3 = "qualcomm.oss_scripts.lfm3.preprocess"
_TIMEOUT = 60


def read_media(file: str, encoder: Encoder) -> torch.Tensor:
    content = io.BytesIO(_download(file) if is_url(file) else existing("encoder input", file).read_bytes())
    prepare = _array if file.endswith(".npy") else _image if encoder.component == VISION_ENCODER else _sound
    try:
        found = prepare(content, encoder)
    except ImportError as error:
        raise LoweringError(f"{file} needs a package that is missing: {first_line(error)}") from error
    except Exception as error:
        raise LoweringError(f"encoder input {file} cannot be used: {first_line(error)}") from error
    if (shape := tuple(found.shape)) != (wanted := tuple(encoder.inputs[0].shape)):
        raise LoweringError(f"encoder input {file} has shape {shape}; the encoder takes {wanted}")
    if not found.isfinite().all():
        raise LoweringError(f"encoder input {file} is not finite")
    return found


def _download(url: str) -> bytes:
    try:
        reply = requests.get(url, timeout=_TIMEOUT)
        reply.raise_for_status()
    except requests.RequestException as error:
        raise LoweringError(f"encoder input {url} cannot be downloaded: {first_line(error)}") from error
    return reply.content


def _array(content: io.BytesIO, _: Encoder) -> torch.Tensor:
    return torch.from_numpy(np.asarray(np.load(content, allow_pickle=False), dtype=np.float32))


def _image(content: io.BytesIO, encoder: Encoder) -> torch.Tensor:
    from PIL import Image, UnidentifiedImageError
    from transformers import AutoImageProcessor
    from transformers.image_utils import load_image

    try:
        image = Image.open(content)
    except UnidentifiedImageError:
        raise ValueError("it is not an image; use PNG or JPEG") from None
    if image.mode.startswith(("I", "F")):
        # Converting to RGB would clip each value at 255.
        raise ValueError("it has more than 8 bits a channel; save it with 8")
    image, settings = load_image(image), encoder.settings
    if settings.loads_own_weights:
        return cast(torch.Tensor, settings.preprocess_image(image))
    size = {"height": settings.img_resized_h, "width": settings.img_resized_w}
    processor = AutoImageProcessor.from_pretrained(encoder.pretrained)
    whole = {"crop_to_patches": False} if hasattr(processor, "crop_to_patches") else {}
    pixels: torch.Tensor = processor([image], size=size, return_tensors="pt", **whole).pixel_values
    return pixels.flatten(end_dim=-4)


def _sound(content: io.BytesIO, encoder: Encoder) -> torch.Tensor:
    settings = encoder.settings
    if settings.loads_own_weights:
        wave = _waveform(content, example(f"{_LFM3}:SAMPLE_RATE"))
        return cast(torch.Tensor, example(f"{_LFM3}:audio_features")(wave, settings.max_frames))
    from transformers import AutoFeatureExtractor

    extractor = AutoFeatureExtractor.from_pretrained(encoder.pretrained)
    wave = _waveform(content, rate := extractor.sampling_rate)
    # The extractor stacks its frames in pairs.
    room = (2 * settings.n_bins - 1) * extractor.melspec_kwargs["hop_length"]
    if len(wave) > room:
        raise ValueError(f"it lasts {len(wave) / rate:.2f} s, and the encoder takes {room / rate:.2f} s")
    return torch.as_tensor(
        extractor(torch.nn.functional.pad(wave, (0, room - len(wave)))[None]).input_features
    )


def _waveform(content: io.BytesIO, rate: int) -> torch.Tensor:
    """Mono, at the encoder's rate."""
    import soundfile
    from scipy.signal import resample_poly

    try:
        channels, recorded = soundfile.read(content, always_2d=True)
    except soundfile.LibsndfileError:
        raise ValueError("it is not a sound; use WAV, FLAC, Ogg or MP3") from None
    if not len(channels):
        raise ValueError("it holds no samples")
    common = math.gcd(rate, recorded)
    return torch.from_numpy(resample_poly(channels.mean(1), rate // common, recorded // common)).float()
