"""Loads, calibrates and quantizes a language model, giving components that are ready to lower."""
