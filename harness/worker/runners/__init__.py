"""Runs .pte files, on the emulator or a device."""
