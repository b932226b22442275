"""On request, keeps what the float and the fake-quantized graph compute, to compare with the emulator."""
