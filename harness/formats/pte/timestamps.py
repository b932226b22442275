"""Where QNN writes the time into what it compiles. These are the only bytes that are not compared."""

import mmap
import re
import struct
import zipfile
from typing import IO, cast

from .flatbuffer import Span

# A context binary's header: magic, a timestamp, the size, and padding.
MAGIC = struct.pack("<I", 0x5678ABCD)
HEADER_BYTES = 256
ZIP = b"PK\3\4"
_DATE = re.compile(rb'"timestamp": "(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC"')


def has_header(data: mmap.mmap, blob: Span) -> bool:
    return blob.size >= HEADER_BYTES and data[blob.start : blob.start + 4] == MAGIC


def find(descriptor: int, data: mmap.mmap, blob: Span) -> tuple[Span, ...]:
    if has_header(data, blob):
        # With several SoCs, what follows the header is a DLC.
        return Span(blob.start + 4, 8), *_dates(descriptor, data, blob, blob.start + HEADER_BYTES)
    return _dates(descriptor, data, blob, blob.start) if blob.size >= HEADER_BYTES else ()


def _dates(descriptor: int, data: mmap.mmap, blob: Span, start: int) -> tuple[Span, ...]:
    """A DLC, which online prepare stores, is a zip archive whose metadata entries hold the date as text."""
    if data[start : start + 4] != ZIP:
        return ()
    try:
        with mmap.mmap(descriptor, blob.end, access=mmap.ACCESS_READ) as up_to_end:
            entries = zipfile.ZipFile(cast(IO[bytes], up_to_end)).infolist()
        metadata = [_content(data, entry) for entry in entries if entry.filename.startswith("dlc.metadata")]
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError, struct.error):
        return ()
    inside = (span for span in metadata if blob.start <= span.start and span.end <= blob.end)
    return tuple(
        Span(date.start(1), len(date[1]))
        for span in inside
        for date in _DATE.finditer(data, span.start, span.end)
    )


def _content(data: mmap.mmap, entry: zipfile.ZipInfo) -> Span:
    name, extra = struct.unpack_from("<HH", data, entry.header_offset + 26)
    return Span(entry.header_offset + 30 + name + extra, entry.compress_size)
