"""A .pte file's bytes, as named regions with the timestamps left out."""

import hashlib
from collections.abc import Iterator, Mapping

from harness.formats.files import digest
from harness.formats.pte.flatbuffer import Span
from harness.formats.pte.program import Program

_CHUNK = 1 << 20


def regions(program: Program) -> dict[str, list[Span]]:
    """Each delegate's blob under its first user's name, and `program`: every other byte of the file."""
    found: dict[str, list[Span]] = {}
    blobs: set[Span] = set()
    for name, method in program.methods.items():
        for index, delegate in enumerate(method.delegates):
            if delegate.blob not in blobs:
                blobs.add(delegate.blob)
                found[f"{name}/delegate{index}"] = _without(delegate.blob, list(delegate.timestamps))
    return {"program": _without(Span(0, program.size), list(blobs)), **found}


def _without(whole: Span, holes: list[Span]) -> list[Span]:
    spans, at = [], whole.start
    for hole in sorted((hole for hole in holes if hole.size), key=lambda hole: hole.start):
        spans.append(Span(at, max(hole.start - at, 0)))
        at = max(at, hole.end)
    return [*spans, Span(at, whole.end - at)]


def chunks(program: Program, spans: list[Span]) -> Iterator[bytes]:
    with program.path.open("rb") as file:
        for span in spans:
            file.seek(span.start)
            for at in range(span.start, span.end, _CHUNK):
                yield file.read(min(_CHUNK, span.end - at))


def region_digest(program: Program, spans: list[Span]) -> str:
    total = hashlib.sha256()
    for chunk in chunks(program, spans):
        total.update(chunk)
    return total.hexdigest()


def shared_timestamps(programs: Mapping[str, Program]) -> list[list[str]]:
    """The groups of context binaries that have one timestamp, each binary under its first user's path."""
    groups: dict[bytes, dict[tuple[str, Span], str]] = {}
    for component, program in sorted(programs.items()):
        for name, method in program.methods.items():
            for index, delegate in enumerate(method.delegates):
                if delegate.cache_key:
                    path = f"{component}/{name}/delegate{index}".lstrip("/")
                    groups.setdefault(delegate.cache_key, {}).setdefault((component, delegate.blob), path)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def identity(program: Program) -> str:
    """The same for two files that differ only in the values of their timestamps."""
    digests = {name: region_digest(program, spans) for name, spans in regions(program).items()}
    return digest(digests, shared_timestamps({"": program}))
