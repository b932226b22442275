"""Lowering for any `nn.Module`. docs/modules.md is the guide."""

from lowering.module.drawing import draw
from lowering.module.linear import linear_to_conv2d
from lowering.module.mixed import KeepFloat, lower_mixed
from lowering.module.prebuilt import wrap_context_binary
from lowering.module.program import lower_module
from lowering.module.quantization import Scheme, quantize_module
from lowering.module.quantized_io import Encoding, IoEncodings, io_encodings
from lowering.module.spill_fill import share_spill_fill

__all__ = [
    "Encoding",
    "IoEncodings",
    "KeepFloat",
    "Scheme",
    "draw",
    "io_encodings",
    "linear_to_conv2d",
    "lower_mixed",
    "lower_module",
    "quantize_module",
    "share_spill_fill",
    "wrap_context_binary",
]
