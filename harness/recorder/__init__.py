"""Watches an export from outside, at the ExecuTorch calls that every flow ends in.

This package is also loaded into environments where qnn-parity is not installed. So it imports nothing
from the rest of the harness, and nothing that ExecuTorch does not itself depend on.
"""
