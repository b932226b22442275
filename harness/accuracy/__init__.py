"""Whose fault is a wrong answer: the error at each hop from float, to fake-quantized, to the emulator."""
