"""Shows verdicts. Nothing here decides anything."""
