"""The exceptions that this package raises on purpose."""


class LoweringError(ValueError):
    """A request that cannot be lowered. The message states the fact, then the remedy."""


class CompilerError(LoweringError):
    """QNN's compiler failed on a graph, or refused an operator that has no CPU kernel."""
