"""The llama.py command line that a case stands for."""

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.worker.flows import stock


def flags(decoder: Decoder, fixture: Fixture) -> dict[str, object]:
    """Flag to value. True stands for a flag that takes none."""
    every = stock.flags(decoder, fixture) | {
        "--decoder_model": decoder.model.name,
        "--batch_size": decoder.calibration_batch > 1 and decoder.calibration_batch,
        "--max_seq_len": decoder.context,
        "--soc_model": decoder.soc,
        "--enable_x86_64": decoder.target == "emulator",
        "--online_prepare": decoder.online_prepare,
        # An export reads only how many images there are.
        "--image_path": decoder.model.images > 1 and ["unread"] * decoder.model.images,
        # Required, but read only when running on a device.
        "--prompt": "unread",
        "--build_folder": "unread",
    }
    return {flag: value for flag, value in every.items() if value}
