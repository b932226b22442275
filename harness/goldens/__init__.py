"""Reviewed snapshots of what the reference flow does."""
