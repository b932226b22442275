"""The harness's exceptions."""


class UsageError(Exception):
    """Bad usage or input: exit status 2. The message is one line, the fact and then the remedy."""


class UnprovenError(Exception):
    """Work that a verdict needs failed, crashed or timed out: exit status 3."""


class CannotRunError(UnprovenError):
    """The emulator is known not to run this kind of file, which says nothing against the file."""


class RefusedError(UnprovenError):
    """A flow raised an error or crashed. It did not time out, and was not killed."""


class MissingScriptError(UsageError):
    """The file that a flow names does not exist."""


class FlowAbsentError(UnprovenError):
    """The flow has been deleted, from ExecuTorch or from worker/flows/."""
