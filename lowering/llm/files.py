"""Reads a user's files, and reports a missing or malformed one as a one-line LoweringError."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lowering.errors import LoweringError
from lowering.llm.options import Location


def existing(what: str, location: Location) -> Path:
    path = Path(location)
    if not path.is_file():
        raise LoweringError(f"{what} {path} is not a file; check the path")
    return path


def read_json(what: str, location: Location) -> object:
    path = existing(what, location)
    try:
        return json.loads(path.read_bytes())
    except UnicodeError:
        raise LoweringError(f"{what} {path} is not in UTF-8 or UTF-16; save it as UTF-8") from None
    except (OSError, ValueError, RecursionError) as error:
        several = "; put its values in one list" if getattr(error, "msg", "") == "Extra data" else ""
        raise LoweringError(f"{what} {path} cannot be read as JSON: {first_line(error)}{several}") from error


def read_object(what: str, location: Location) -> dict[str, Any]:
    content = read_json(what, location)
    if not isinstance(content, dict):
        raise LoweringError(f"{what} {location} holds a {type(content).__name__}; write a JSON object")
    return content


def is_url(name: str) -> bool:
    return name.startswith(("http://", "https://"))


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def some(names: Sequence[str]) -> str:
    """A list of any length, cut to fit a message."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
