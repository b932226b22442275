"""The llama.py command line that a case stands for."""

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.worker.flows import stock


def flags(decoder: Decoder, fixture: Fixture) -> dict[str, object]:
    """Flag to value. True stands for a flag that takes none."""
    lookahead = decoder.mode == "lookahead"
    every = {
        "--decoder_model": decoder.model.name,
        "--params": fixture.params,
        "--checkpoint": stock.checkpoint(decoder, fixture),
        "--tokenizer_model": fixture.tokenizer,
        "--calib_samples": fixture.calibration,
        "--batch_size": decoder.calibration_batch > 1 and decoder.calibration_batch,
        "--model_mode": decoder.mode,
        "--prefill_ar_len": decoder.prefill,
        "--max_seq_len": decoder.context,
        "--max_context_len": decoder.context,
        "--ngram": lookahead and decoder.lookahead.ngram,
        "--window": lookahead and decoder.lookahead.window,
        "--gcap": lookahead and decoder.lookahead.gcap,
        "--use_attention_sink": decoder.sink and f"{decoder.sink.size},{decoder.sink.eviction}",
        "--embedding-quantize": decoder.embedding and "{},{}".format(*decoder.embedding),
        "--use_fp16": decoder.precision == "fp16",
        "--soc_model": decoder.soc,
        "--backend": decoder.backend,
        "--enable_x86_64": decoder.target == "emulator",
        "--online_prepare": decoder.online_prepare,
        # An export reads only how many images there are.
        "--image_path": decoder.model.images > 1 and ["unread"] * decoder.model.images,
        "--compile_only": True,
        # Required, but read only when running on a device.
        "--prompt": "unread",
        "--tokenizer_bin": "unread",
        "--build_folder": "unread",
    }
    return {flag: value for flag, value in every.items() if value}
