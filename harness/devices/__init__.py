"""Runs .pte files on Android devices, through adb and ExecuTorch's own runners."""

from harness.devices.pool import Devices

__all__ = ["Devices"]
