"""Every patch to torch, torchao and ExecuTorch: they make an export faster, with the same bytes."""

from lowering.speed.scope import accelerated, disabled, skipped
from lowering.speed.tracing import capture

__all__ = ["accelerated", "capture", "disabled", "skipped"]
