"""On request, keeps what the float and the fake-quantized graph compute, for the emulator to be held against.

Like the recorder, this is loaded where qnn-parity is not installed, and imports nothing else of the harness.
"""

FOLDER = "accuracy"
"""Within the journal's folder. It holds `<trace>.json` and `<trace>.npz` for each graph."""
DUMPING = ".dumping"
"""The suffix of a graph's second build. The recorder would take a .pte file for the user's own."""
