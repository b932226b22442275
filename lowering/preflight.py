"""Checks that would otherwise come only after calibration, which can take hours."""

import os
from pathlib import Path

from lowering.errors import LoweringError
from lowering.llm.options import Shapes
from lowering.specs import Target


def require_lowerable(shapes: Shapes, target: Target, *, quantized: bool) -> None:
    if quantized and target.backend == "gpu":
        raise LoweringError("the GPU backend runs no quantized graph; pass quantization=None")
    if target.online_prepare and shapes.mode != "kv":
        raise LoweringError(f"{shapes.mode} mode has two graphs, but online_prepare stores one; use kv mode")


def make_folder(folder: Path | str) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise LoweringError(f"folder {folder} cannot be made: {error.strerror}") from error
    if not os.access(folder, os.W_OK):
        raise LoweringError(f"folder {folder} cannot be written to; name another")
