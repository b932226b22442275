"""Defaults that the command line, the plugin, the API and the TOML file share."""

from typing import Final

LAYER: Final = "outputs"
TIMEOUT = 3600.0
"""Seconds that one export or run may take."""
SQNR = 40.0
"""The least SQNR in dB at which two sides' outputs agree."""
GOLDEN_SQNR = 25.0
"""The least SQNR in dB at which an output matches its golden."""
DIRTY = 0x5A
"""The byte that fills the emulator's heap. As a float it is 1.5e16, which no output survives."""
