"""The files of a Hugging Face model, in a folder or on the hub."""

import re
from collections.abc import Mapping
from pathlib import Path

from safetensors import SafetensorError
from safetensors.torch import load_file

from lowering.errors import LoweringError
from lowering.llm.files import first_line, read_object
from lowering.llm.options import Location
from lowering.llm.weights import Weights, read_checkpoint

# In transformers' order of preference. Each is one file, or the stem of an index of several.
_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")


def folder_or_repo(location: Location) -> Location:
    """Refuse a mistyped path here, before transformers takes it for a repo and asks the network."""
    is_repo = isinstance(location, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", location)
    if not is_repo and not Path(location).is_dir():
        raise LoweringError(f"pretrained {location} is neither a folder nor a repo id; check the path")
    return location


def local_folder(location: Location, *patterns: str) -> Path:
    """The folder itself, or a repo's folder in the Hugging Face cache with these files downloaded."""
    if Path(folder_or_repo(location)).is_dir():
        return Path(location)
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(str(location), allow_patterns=list(patterns)))
    except Exception as error:
        raise LoweringError(
            f"{location} is no folder, and cannot be downloaded: {first_line(error)}"
        ) from error


def read_config(location: Location) -> Mapping[str, object]:
    """Downloads no weights."""
    return read_object("config", local_folder(location, "config.json") / "config.json")


def read_tensors(location: Location) -> Weights:
    """Every tensor under its published name, mapped into memory."""
    for name in _WEIGHT_FILES:
        folder = local_folder(location, f"{Path(name).stem}*{Path(name).suffix}*")
        if files := _weight_files(folder, name):
            return {key: tensor for file in files for key, tensor in _read(file).items()}
    raise LoweringError(f"{location} has no {' and no '.join(_WEIGHT_FILES)}, whole or in shards")


def _weight_files(folder: Path, name: str) -> list[Path]:
    index = folder / f"{name}.index.json"
    if (folder / name).is_file():
        return [folder / name]
    if not index.is_file():
        return []
    shards = read_object("index", index).get("weight_map")
    if not isinstance(shards, dict) or not shards:
        raise LoweringError(f'index {index} has no "weight_map"; download the model again')
    files = [folder / Path(shard).name for shard in sorted(set(map(str, shards.values())))]
    if missing := [file for file in files if not file.is_file()]:
        raise LoweringError(f"{missing[0]}, which {index.name} lists, is missing; download the model again")
    return files


def _read(file: Path) -> Weights:
    if file.suffix != ".safetensors":
        return read_checkpoint(file)
    try:
        return load_file(file)
    except SafetensorError as error:
        raise LoweringError(f"{file} cannot be read: {first_line(error)}") from error
