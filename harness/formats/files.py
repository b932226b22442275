"""Reading and writing the harness's own files: within limits, and whole or not at all."""

import hashlib
import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.formats.errors import UsageError

MAX_TEXT_BYTES = 512 << 20


def read_limited(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    if not path.is_file():
        raise UsageError(f"{path} is not a file" if path.exists() else f"{path} does not exist")
    if (size := path.stat().st_size) > limit:
        raise UsageError(f"{path} has {size:,} bytes, and the limit is {limit:,}")
    return path.read_bytes()


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    """A name for JSON data."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")


def write_whole(path: Path, text: str) -> None:
    partial = _beside(path)
    try:
        partial.write_text(text, encoding="utf-8")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def require_vacant(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} already holds something; name a new or empty folder")


@contextmanager
def whole_folder(folder: Path) -> Iterator[Path]:
    """Yields a scratch folder, which becomes `folder` if the block succeeds and `folder` is still vacant."""
    folder = folder.resolve()
    partial = _beside(folder)
    partial.mkdir()
    try:
        yield partial
        require_vacant(folder)
        partial.replace(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
