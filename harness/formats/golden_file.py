"""Goldens on disk: one YAML file for each case, always replaced whole."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from pydantic import Field, JsonValue, StrictBool, ValidationError

from harness.formats.cost import Cost
from harness.formats.errors import UsageError
from harness.formats.files import read_limited, write_whole
from harness.formats.record import Stored

FORMAT = 2
SUFFIX = ".yaml"
_MAX_BYTES = 16 << 20
_MAX_DEPTH = 64
_MAX_VALUES = 2_000_000


Snapshot = dict[str, Any]
"""Layer, to component, to the same paths as a comparison of two flows has."""


class InputRange(NamedTuple):
    low: float
    high: float
    levels: int
    """How many evenly spaced values the input takes, or 0 for any in between."""


class Golden(Stored):
    format: int = FORMAT
    flow: str
    """The flow that it was written from."""
    replaces: str | None = None
    """The reference flow that `golden promote` retired. From then on that flow is not run."""
    config: str | None = None
    """The name of the TOML file that declares its case."""
    reason: str
    toolchain: dict[str, str]
    inputs: dict[str, InputRange] = Field(default_factory=dict)
    """Its outputs come from seeded values in these ranges."""
    digests: dict[str, str] = Field(default_factory=dict)
    """Of the files, where they gave no outputs to hold."""
    cost: Cost | None = None
    """Where its case has a budget."""
    snapshot: dict[str, dict[str, JsonValue]]
    complete: StrictBool = False
    """Written last, so that a file that is cut off lacks it. Format 1 has none."""


def path_of(folder: Path, case: str) -> Path:
    return folder / f"{case}{SUFFIX}"


def names(folder: Path) -> list[str]:
    return sorted(file.stem for file in folder.glob(f"*{SUFFIX}"))


def load(folder: Path, case: str) -> Golden | None:
    file = path_of(folder, case)
    return parse(read_limited(file, _MAX_BYTES), str(file)) if os.path.lexists(file) else None


def replaced(folder: Path, case: str) -> tuple[str, str] | None:
    """The flow that a promotion retired, and the one that took its place."""
    file = path_of(folder, case)
    golden = load(folder, case) if file.is_file() and b"replaces" in file.read_bytes() else None
    return (golden.replaces, golden.flow) if golden and golden.replaces else None


def parse(text: bytes | str, name: str) -> Golden:
    try:
        _check_size(text, name)
        content = yaml.load(text, yaml.CSafeLoader)
        if isinstance(content, dict) and content.get("format") not in (None, *range(1, FORMAT + 1)):
            raise UsageError(
                f"{name} has golden format {content['format']}, and this release reads 1 to {FORMAT}; upgrade"
            )
        if isinstance(content, dict) and content.get("format") == FORMAT and "complete" not in content:
            raise ValueError("it is cut off: its last line, `complete: true`, is missing")
        return Golden.model_validate({"format": 1} | content if isinstance(content, dict) else content)
    except (yaml.YAMLError, ValidationError, ValueError) as error:
        cause = " ".join(str(error).split())[:160]
        raise UsageError(
            f"{name} is damaged ({cause}); restore it, or delete it and run `golden update`"
        ) from error


def _check_size(text: bytes | str, name: str) -> None:
    """Aliases let a small file stand for a huge one, so values are counted before any is built."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []
    count = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        count += sizes.get(event.anchor, _MAX_VALUES) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_nodes.pop()
            sizes[anchor] = count - start
        if count > _MAX_VALUES or len(open_nodes) > _MAX_DEPTH:
            raise UsageError(f"{name} has over {_MAX_VALUES:,} values, or is nested over {_MAX_DEPTH} deep")


class _Dumper(yaml.SafeDumper):
    """A table that would wrap gets a line for each entry, so that one change is one line of a diff."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        return super().represent_mapping(tag, mapping, False if len(json.dumps(mapping)) > 90 else flow_style)


def dump(golden: Golden) -> str:
    content = golden.model_dump(mode="json", exclude_defaults=True)
    content = {"format": golden.format} | content
    content["snapshot"] = _shared(content["snapshot"], {})
    return yaml.dump(
        content, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=130, allow_unicode=True
    )


def _shared(value: Snapshot, seen: dict[str, Any]) -> Any:
    """Equal tables become one object, which YAML writes once: prefill's plan is mostly decode's."""
    table = {key: _shared(inner, seen) if isinstance(inner, dict) else inner for key, inner in value.items()}
    text = json.dumps(table)
    return seen.setdefault(text, table) if len(text) > 300 else table


def save(folder: Path, case: str, golden: Golden) -> None:
    write_whole(path_of(folder, case), dump(golden))
