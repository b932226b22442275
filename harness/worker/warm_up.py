"""What every job imports anyway, and one trivial export, so that torch's lazy imports happen once."""

import executorch.backends.qualcomm.utils.utils  # isort: skip
import executorch.backends.qualcomm.quantizer.quantizer  # noqa: F401
import torch
import torchao.quantization.pt2e.quantize_pt2e  # noqa: F401
from executorch.exir import to_edge

import harness.formats.jobs  # noqa: F401

to_edge(torch.export.export(torch.nn.Identity(), (torch.zeros(1),))).to_executorch()
