"""The two ways in which the harness gives up."""


class UsageError(Exception):
    """Bad usage or input: exit status 2. The message is one line, the fact and then the remedy."""


class UnprovenError(Exception):
    """Work that a verdict needs failed, crashed or timed out: exit status 3."""
