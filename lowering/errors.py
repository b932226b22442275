"""The one exception that this package raises on purpose."""


class LoweringError(ValueError):
    """A request that cannot be lowered. The message states the fact, then the remedy."""
