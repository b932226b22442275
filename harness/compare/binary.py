"""The binary layer: every byte of two files, less each context binary's timestamp."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from harness.formats.files import sha256
from harness.formats.pte.flatbuffer import Span
from harness.formats.pte.program import Program
from harness.formats.pte.regions import chunks, region_digest, regions
from harness.formats.verdict import ABSENT, Difference, difference


def compare(reference: Program, candidate: Program, path: str) -> Iterator[Difference]:
    left, right = regions(reference), regions(candidate)
    for name in left | right:
        pairs = zip_longest(chunks(reference, left.get(name, [])), chunks(candidate, right.get(name, [])))
        if any(ours != theirs for ours, theirs in pairs) or (name in left) != (name in right):
            values = _describe(reference, left.get(name)), _describe(candidate, right.get(name))
            yield difference("binary", f"{path}/{name}/bytes", *values)


def compare_timestamps(reference: list[list[str]], candidate: list[list[str]]) -> Iterator[Difference]:
    """Each argument has the groups of context binaries that share a timestamp."""
    if reference != candidate:
        detail = "the context binaries that share a timestamp, which the runtime uses as its cache key"
        left, right = ("; ".join(map(", ".join, groups)) or "none" for groups in (reference, candidate))
        yield difference("binary", "timestamps", left, right, detail)


def other_file(path: str, reference: Path | None, candidate: Path | None) -> Difference:
    left, right = (
        f"{file.stat().st_size:,} bytes, sha256 {sha256(file)[:12]}" if file else ABSENT
        for file in (reference, candidate)
    )
    return difference("binary", path, left, right)


def _describe(program: Program, spans: list[Span] | None) -> str:
    if spans is None:
        return ABSENT
    return f"{sum(span.size for span in spans):,} bytes, sha256 {region_digest(program, spans)[:12]}"
