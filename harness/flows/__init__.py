"""Flows turn a case into .pte files. Everything here runs in a child process."""
