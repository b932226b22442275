"""Compares two pieces of JSON data, and gives each difference a path."""

import difflib
from collections.abc import Callable, Iterable, Iterator

from pydantic import JsonValue

from harness.formats.layers import Layer
from harness.formats.verdict import ABSENT, Difference, difference

Same = Callable[[str, JsonValue, JsonValue], bool]


def exactly(_path: str, reference: JsonValue, candidate: JsonValue) -> bool:
    """Python holds that True == 1 == 1.0. A program does not."""
    if isinstance(reference, list) and isinstance(candidate, list):
        return len(reference) == len(candidate) and all(
            map(exactly, [""] * len(reference), reference, candidate, strict=False)
        )
    if isinstance(reference, dict) and isinstance(candidate, dict):
        return reference.keys() == candidate.keys() and all(
            exactly("", v, candidate[k]) for k, v in reference.items()
        )
    return type(reference) is type(candidate) and bool(reference == candidate)


def compare(
    layer: Layer, reference: JsonValue, candidate: JsonValue, path: str = "", same: Same = exactly
) -> Iterator[Difference]:
    if isinstance(reference, dict) and isinstance(candidate, dict):
        for key in {**reference, **candidate}:
            inner = f"{path}/{key}" if path else key
            if key in reference and key in candidate:
                yield from compare(layer, reference[key], candidate[key], inner, same)
            else:
                left, right = (
                    _outline(side[key]) if key in side else ABSENT for side in (reference, candidate)
                )
                yield difference(layer, inner, left, right)
    elif not same(path, reference, candidate):
        detail = _edits(reference, candidate)
        yield difference(layer, path, reference, candidate, detail)


def _outline(value: JsonValue) -> JsonValue:
    """A whole method that one side lacks is shown as its keys."""
    if isinstance(value, dict) and any(isinstance(inner, dict) for inner in value.values()):
        return f"{{{', '.join(value)}}}"
    return value


def _edits(reference: JsonValue, candidate: JsonValue) -> str:
    """What changed between two long lists of names, such as pass orders."""
    if not (isinstance(reference, list) and isinstance(candidate, list)) or len(reference + candidate) < 8:
        return ""
    left, right = [*map(str, reference)], [*map(str, candidate)]
    changes = [
        edit for edit in difflib.SequenceMatcher(None, left, right).get_opcodes() if edit[0] != "equal"
    ]
    gone = [name for _, start, stop, _, _ in changes for name in left[start:stop]]
    new = [name for _, _, _, start, stop in changes for name in right[start:stop]]
    moved = set(gone) & set(new)

    def place(name: str) -> str:
        following = right[right.index(name) + 1 :]
        return f"before {following[0]}" if following else "last"

    groups = {
        "removed": [name for name in gone if name not in moved],
        "added": [name for name in new if name not in moved],
        "moved": [f"{name} (now {place(name)})" for name in new if name in moved],
    }
    return "; ".join(f"{verb} {', '.join(names)}" for verb, names in groups.items() if names)


def without_explained_bytes(found: Iterable[Difference]) -> list[Difference]:
    """A spec's raw bytes are a difference of their own only where no decoded field says why they differ."""
    differences = list(found)
    explained = {
        f"{each.path.partition('/spec/')[0]}/spec_bytes" for each in differences if "/spec/" in each.path
    }
    return [each for each in differences if each.path not in explained]
