"""Precision by module, on top of any `QnnQuantizer`. docs/fixing.md has the format."""
