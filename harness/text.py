"""Users' text stays text."""


def printable(text: str) -> str:
    """Names and log lines come from anywhere, and must not drive the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text)
