"""Reads .pte files without torch, and without trusting them."""
