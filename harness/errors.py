"""The ways in which the harness gives up."""


class UsageError(Exception):
    """Bad usage or input: exit status 2. The message is one line, the fact and then the remedy."""


class UnprovenError(Exception):
    """Work that a verdict needs failed, crashed or timed out: exit status 3."""


class FlowAbsentError(UnprovenError):
    """The legacy flow has been removed from the installed ExecuTorch."""
