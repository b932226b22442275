"""The tensors that one run gave, and the file that holds them."""

import json
import math
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.formats.errors import UsageError

Array = NDArray[Any]
_MAX_BYTES = 16 << 30
LOGITS = "logits"
SAMPLE = "/sample"
"""Before its number, in the name of each input and output of a method's second or later call."""


class Step(NamedTuple):
    """One call of a decoder, and the token positions that it covers."""

    method: str
    start: int
    stop: int


@dataclass(frozen=True)
class Outputs:
    """A decoder's tensors are `<component>/logits`, `<component>/k/<layer>` and `<component>/v/<layer>`.

    They have one row for each token, and are dequantized where the file gives their encoding.
    """

    tensors: dict[str, Array] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    quanta: dict[str, float] = field(default_factory=dict)
    """The size of one quantization step, for the tensors that have one."""

    def save(self, path: Path) -> None:
        about = json.dumps({"names": list(self.tensors), "steps": self.steps, "quanta": self.quanta})
        np.savez(path, np.array(about), *self.tensors.values())


def read_arrays(path: Path) -> dict[str, Array]:
    """An .npz file from anywhere. NumPy refuses the pickled objects that such a file may hold."""
    try:
        with zipfile.ZipFile(path) as archive:
            if (size := sum(entry.file_size for entry in archive.infolist())) > _MAX_BYTES:
                raise ValueError(f"it unpacks to {size:,} bytes, and the limit is {_MAX_BYTES:,}")
        with np.load(path, allow_pickle=False) as arrays:
            return {name: np.asarray(array) for name, array in arrays.items()}
    except (OSError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise UsageError(f"{path} is not an .npz file of plain arrays: {error}") from error


def load(path: Path) -> Outputs:
    about, *tensors = read_arrays(path).values()
    meta = json.loads(about.item())
    steps = [Step(*step) for step in meta["steps"]]
    return Outputs(dict(zip(meta["names"], tensors, strict=True)), steps, meta["quanta"])


def sqnr(signal: Array, found: Array) -> float:
    """In dB. It is inf for equal tensors, and -inf for an error that is NaN or has no signal beside it."""
    with np.errstate(all="ignore"):
        noise = np.square(signal.astype(np.float64) - found).sum()
        ratio = 10 * np.log10(np.square(signal.astype(np.float64)).sum() / noise)
    return math.inf if noise == 0 else round(float(ratio), 2) if math.isfinite(ratio) else -math.inf


def cache_layer(name: str) -> int | None:
    """The decoder layer of a K or V tensor, and None for any other."""
    *_, kind, layer = ("", *name.split("/"))
    return int(layer) if kind in ("k", "v") and layer.isdigit() else None


def is_stepped(name: str) -> bool:
    return name.endswith(f"/{LOGITS}") or cache_layer(name) is not None
