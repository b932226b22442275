"""Which cases go first, and which go where. Estimates only order the work, and decide no verdict."""

import re

from harness.formats.cases.case import Case
from harness.formats.errors import UsageError
from harness.formats.miniatures import MINIATURES, geometry


def is_large(case: Case) -> bool:
    """Real weights take gigabytes to export, so such cases run one at a time on a machine."""
    return case.decoder is not None and case.decoder.model.weights != "seeded"


def cost(case: Case) -> float:
    """Export time follows the number of nodes: layers, times heads, times graphs."""
    decoder = case.decoder
    if decoder is None:
        return 1 if case.module else 20
    if is_large(case) or decoder.model.name not in MINIATURES:
        return 100
    params = geometry(decoder.model.name, decoder.model.layers, decoder.model.params)
    layers = params.get("n_layers") or params["num_hidden_layers"]
    return float(2 + layers * (1 + params.get("n_heads", 2) / 8) * (1 if decoder.mode == "kv" else 2))


def longest_first(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (-cost(case), case.name))


def shard(cases: list[Case], which: str | None) -> list[Case]:
    """Part `I/N`. Every machine that has the same cases makes the same parts."""
    if which is None:
        return cases
    found = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", which)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise UsageError(f"the shard {which!r} is not of the form I/N with I from 1 to N, such as 1/4")
    if int(found[2]) > len(cases):
        raise UsageError(f"{found[2]} shards of {len(cases)} case(s) would leave one with nothing to check")
    parts: list[list[Case]] = [[] for _ in range(int(found[2]))]
    for case in longest_first(cases):
        min(parts, key=lambda part: sum(map(cost, part))).append(case)
    return [case for case in cases if case in parts[int(found[1]) - 1]]
