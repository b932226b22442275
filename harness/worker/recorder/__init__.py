"""Watches an export from outside, at the ExecuTorch calls that every flow ends in.

It is also loaded into environments without qnn-parity, under a private name. So its imports are relative, and
reach nothing that ExecuTorch does not itself depend on.
"""
