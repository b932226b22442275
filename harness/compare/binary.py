"""The binary layer: every byte of two files, less each context binary's timestamp."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from harness.compare.verdict import ABSENT, Difference
from harness.files import sha256
from harness.pte.flatbuffer import Span
from harness.pte.program import Program
from harness.pte.regions import chunks, region_digest, regions


def compare(reference: Program, candidate: Program, path: str) -> Iterator[Difference]:
    left, right = regions(reference), regions(candidate)
    for name in left | right:
        pairs = zip_longest(chunks(reference, left.get(name, [])), chunks(candidate, right.get(name, [])))
        if any(ours != theirs for ours, theirs in pairs) or (name in left) != (name in right):
            yield Difference(
                layer="binary",
                path=f"{path}/{name}/bytes",
                reference=_describe(reference, left.get(name)),
                candidate=_describe(candidate, right.get(name)),
            )


def compare_timestamps(reference: list[list[str]], candidate: list[list[str]]) -> Iterator[Difference]:
    """Each argument has the groups of context binaries that share a timestamp."""
    if reference != candidate:
        detail = "the context binaries that share a timestamp, which the runtime uses as its cache key"
        left, right = ("; ".join(map(", ".join, groups)) or "none" for groups in (reference, candidate))
        yield Difference(layer="binary", path="timestamps", reference=left, candidate=right, detail=detail)


def other_file(path: str, reference: Path | None, candidate: Path | None) -> Difference:
    left, right = (
        f"{file.stat().st_size:,} bytes, sha256 {sha256(file)[:12]}" if file else ABSENT
        for file in (reference, candidate)
    )
    return Difference(layer="binary", path=path, reference=left, candidate=right)


def _describe(program: Program, spans: list[Span] | None) -> str:
    if spans is None:
        return ABSENT
    return f"{sum(span.size for span in spans):,} bytes, sha256 {region_digest(program, spans)[:12]}"
