"""Every patch to torch, torchao and ExecuTorch: they make an export faster and leave its bytes alone."""

from lowering.speed.scope import accelerated, disabled
from lowering.speed.tracing import capture

__all__ = ["accelerated", "capture", "disabled"]
