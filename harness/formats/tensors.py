"""The tensors that one run gave, and the file that holds them."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from harness.formats.metrics import Array as Array
from harness.formats.samples import read_arrays

LOGITS, LOOKAHEAD = "logits", "lookahead_rows"


class Step(NamedTuple):
    """One call of a decoder, and the token positions that it covers."""

    method: str
    start: int
    stop: int


@dataclass(frozen=True)
class Outputs:
    """A decoder's tensors are `<component>/logits`, `<component>/k/<layer>` and `<component>/v/<layer>`.

    LFM3 adds `<component>/state/<n>` and `<component>/hidden`.
    They have one row for each token, and are dequantized where the file gives their encoding.
    A lookahead decoder has each again under `<component>/lookahead_rows/`, as [call, row, ...].
    """

    tensors: dict[str, Array] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    quanta: dict[str, float] = field(default_factory=dict)
    """The size of one quantization step, for the tensors that have one."""

    def save(self, path: Path) -> None:
        about = json.dumps({"names": list(self.tensors), "steps": self.steps, "quanta": self.quanta})
        np.savez(path, np.array(about), *self.tensors.values())


def load(path: Path) -> Outputs:
    about, *tensors = read_arrays(path).values()
    meta = json.loads(about.item())
    steps = [Step(*step) for step in meta["steps"]]
    return Outputs(dict(zip(meta["names"], tensors, strict=True)), steps, meta["quanta"])


def cache_layer(name: str) -> int | None:
    """The decoder layer of a K or V tensor, and None for any other."""
    *_, kind, layer = ("", *name.split("/"))
    return int(layer) if kind in ("k", "v") and layer.isdigit() else None


def is_lookahead(name: str) -> bool:
    return f"/{LOOKAHEAD}/" in name


def is_stepped(name: str) -> bool:
    if is_lookahead(name):
        return False
    return bool(re.search(rf"/({LOGITS}|hidden|state/\d+)$", name)) or cache_layer(name) is not None
