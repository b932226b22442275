"""The binary layer: every byte of two files, less each context binary's timestamp."""

from collections.abc import Iterator
from itertools import zip_longest

from harness.compare.verdict import ABSENT, Difference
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


def _describe(program: Program, spans: list[Span] | None) -> str:
    if spans is None:
        return ABSENT
    return f"{sum(span.size for span in spans):,} bytes, sha256 {region_digest(program, spans)[:12]}"
