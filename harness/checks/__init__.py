"""Puts work and comparers together into verdicts."""
