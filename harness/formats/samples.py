"""Reads a user's file of inputs. The recorder uses this too, so it needs NumPy alone."""

import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .errors import UsageError
from .metrics import Array

SAMPLE = "/sample"
"""Before its number, in the name of each input and output of a method's second or later call."""
_NUMBERED = re.compile(rf"(.*?)(?:{SAMPLE}(\d+))?", re.DOTALL)
_MAX_BYTES = 16 << 30


class Kind(NamedTuple):
    """What an input takes."""

    dtype: str
    shape: tuple[int, ...]
    dynamic: bool = False
    """The shape is an upper bound."""

    def takes(self, shape: tuple[int, ...]) -> bool:
        within = len(shape) == len(self.shape) and all(map(int.__le__, shape, self.shape)) and 0 not in shape
        return within if self.dynamic else shape == self.shape

    def __str__(self) -> str:
        return f"{'at most ' * self.dynamic}{self.dtype}[{','.join(map(str, self.shape))}]"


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


def numbered(name: str, sample: int) -> str:
    return f"{name}{SAMPLE}{sample}" if sample else name


def parsed(key: str) -> tuple[str, int]:
    """The name and the sample that `numbered` joined."""
    found = _NUMBERED.fullmatch(key)
    assert found
    return found[1], int(found[2] or 0)


def columns(arrays: Mapping[str, Array]) -> dict[str, list[Array]]:
    """Each name's samples, in the order given."""
    found: dict[str, list[Array]] = {}
    for key, array in arrays.items():
        found.setdefault(parsed(key)[0], []).append(array)
    return found


def split(file: str, arrays: Mapping[str, Array], takes: Mapping[str, Kind]) -> dict[str, list[Array]]:
    """The samples for each input that is given. `takes` is by `<component>/<method>/<n>`."""
    found: dict[str, list[Array]] = {}
    seen: dict[tuple[str, int], str] = {}
    one_method = len({name.rpartition("/")[0] for name in takes}) == 1
    for key in sorted(arrays, key=lambda key: parsed(key)[1]):
        stem, sample = parsed(key)
        lone = stem.startswith("arr_") and one_method
        meant = [name for name in takes if f"/{name}".endswith(f"/{stem[4:] if lone else stem}")]
        if not meant or not (lone or "/" in stem):
            example = "/".join(next(iter(takes), "forward/0").split("/")[-2:])
            raise UsageError(f"{file} has an array {key!r}; name each input like {example!r}")
        for name in meant:
            if (other := seen.setdefault((name, sample), key)) != key:
                raise UsageError(f"{file} has both {other!r} and {key!r} for one input; keep one")
            found.setdefault(name, []).extend(_samples(f"{file}: {key}", arrays[key], takes[name]))
    for name in found:
        _require_whole_calls(file, name, found, takes)
    return {name: found[name] for name in takes if name in found}


def _samples(label: str, array: Array, kind: Kind) -> Sequence[Array]:
    """One sample, a stack of them, or batches that were joined along their first axis."""
    refusal = f"{label} is {Kind(str(array.dtype), array.shape)}, and the program takes {kind}"
    array = _converted(array, kind.dtype, refusal)
    if kind.takes(array.shape):
        return [array]
    if array.size and kind.takes(array.shape[1:]):
        return [np.asarray(each) for each in array]
    batch = kind.shape[0] if kind.shape and array.size and array.ndim else 0
    if batch and len(array) % batch == 0 and kind.takes((batch, *array.shape[1:])):
        return np.split(array, len(array) // batch)
    raise UsageError(f"{refusal}, or many of those along a first axis")


def _converted(array: Array, dtype: str, refusal: str) -> Array:
    """NumPy and tokenizers give 64 bits by default. Pixels are no floats, and floats no quantized values."""
    wanted = np.dtype(dtype)
    if array.dtype.kind != wanted.kind or (
        array.dtype != wanted and wanted.itemsize < 4 and wanted.kind != "f"
    ):
        raise UsageError(refusal)
    with np.errstate(all="ignore"):
        converted = array.astype(wanted)
    lost = np.isfinite(converted) != np.isfinite(array) if wanted.kind == "f" else converted != array
    if lost.any():
        raise UsageError(f"{refusal}, which cannot hold {array[lost].flat[0]}")
    return converted


def _require_whole_calls(
    file: str, name: str, found: dict[str, list[Array]], takes: Mapping[str, Kind]
) -> None:
    for other in (each for each in takes if each.rpartition("/")[0] == name.rpartition("/")[0]):
        if other not in found:
            raise UsageError(
                f"{file} has some of a method's inputs, and lacks {other}, which is {takes[other]}"
            )
        if len(found[other]) != len(found[name]):
            counts = f"{len(found[name])} for {name} and {len(found[other])} for {other}"
            raise UsageError(f"{file} needs as many samples for each input, and has {counts}")


def require_varied(file: str, arrays: Mapping[str, Array]) -> None:
    if not any(array.size and (array.size == 1 or array.min() != array.max()) for array in arrays.values()):
        problem = "only constant arrays, on which different models may well agree" if arrays else "no arrays"
        raise UsageError(f"{file} holds {problem}; give real inputs")
