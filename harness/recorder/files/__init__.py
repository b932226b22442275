"""The files that a user's command reads and writes.

This runs in every Python process of the command, whatever its version, so it needs only the standard library.
"""
