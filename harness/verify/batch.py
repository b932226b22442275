"""Runs one file on the user's samples, and writes the outputs for them."""

import io
import zipfile
from pathlib import Path

import numpy as np

from harness.engine.engine import Engine
from harness.formats import record, tensors
from harness.formats.errors import CannotRunError, UsageError
from harness.formats.record import Stored
from harness.formats.samples import Kind, columns, numbered
from harness.formats.tensors import Array
from harness.verify import inputs, runs

_MARK = b"outputs of qnn-parity"


class Written(Stored):
    file: str
    outputs: dict[str, str]
    """Each array's type."""
    ran_on: str


def run(engine: Engine, file: Path, given: Path, out: Path) -> Written:
    if file.is_dir():
        raise UsageError(f"{file} is a folder; name a .pte file")
    if not out.parent.is_dir():
        raise UsageError(f"{out.parent} is not a folder")
    if out.exists() and (not _is_ours(out) or (given.exists() and out.samefile(given))):
        raise UsageError(f"{out} exists and is not an earlier output of run; name another file")
    bare, samples = record.load(file), engine.scratch() / runs.INPUTS
    np.savez(samples, allow_pickle=False, **inputs.load(given, bare, {}, must_vary=False))
    try:
        found, place = runs.outputs(engine, bare.files, samples, file.name, only_given=True)
    except CannotRunError as error:
        raise UsageError(str(error)) from error
    arrays = _stacked(tensors.load(found).tensors)
    content = io.BytesIO()
    np.savez(content, allow_pickle=False, **arrays)
    with zipfile.ZipFile(content, "a") as archive:
        archive.comment = _MARK
    out.write_bytes(content.getbuffer())
    kinds = {name: str(Kind(str(array.dtype), array.shape)) for name, array in arrays.items()}
    return Written(file=str(out), outputs=kinds, ran_on=str(place))


def _is_ours(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == _MARK


def _stacked(outputs: dict[str, Array]) -> dict[str, Array]:
    """Named and laid out as inputs are, so that one program's outputs can be the next one's inputs."""
    found = {}
    for key, column in columns(outputs).items():
        name = key.partition("/")[2].replace("/output", "/")
        if len(column) > 1 and len({each.shape for each in column}) == 1:
            found[name] = np.stack(column)
        else:
            found |= {numbered(name, sample): each for sample, each in enumerate(column)}
    return found
