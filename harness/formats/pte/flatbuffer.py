"""Decodes a flatbuffer by its schema, checking every offset.

ExecuTorch's own readers import torch or start `flatc`, and neither checks what it reads.
"""

import functools
import math
import mmap
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import UsageError

Table = dict[str, Any]
"""A decoded table. Its fields come from a schema that is read at run time."""
_SCALARS = {
    name: struct.Struct(f"<{code}")
    for code, names in {
        "b": "byte int8",
        "B": "bool ubyte uint8",
        "h": "short int16",
        "H": "ushort uint16",
        "i": "int int32",
        "I": "uint uint32",
        "q": "long int64",
        "Q": "ulong uint64",
        "f": "float",
        "d": "double",
    }.items()
    for name in names.split()
}
_DECLARATION = re.compile(r"\b(table|enum|union)\s+(\w+)\s*(?::\s*(\w+))?[^{]*\{([^}]*)\}")
_FIELD = re.compile(r"(\w+)\s*:\s*(\[?\w+\]?)\s*(?:=\s*([\w.-]+))?[^;]*;")
# A whole LLM run on the CPU has about a tenth of this. Offsets may alias, so size alone bounds nothing.
MAX_VALUES = 3_000_000


class MalformedError(Exception):
    pass


@dataclass(frozen=True)
class Span:
    """Bytes of the file, left where they are."""

    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


@dataclass(frozen=True)
class Schema:
    tables: dict[str, list[tuple[str, str, str]]]
    """Each field's name, type and default."""
    enums: dict[str, tuple[str, dict[int, str]]]
    unions: dict[str, list[str]]


@functools.cache
def schema(*files: Path) -> Schema:
    text = re.sub(r"//.*", "", "\n".join(file.read_text(encoding="utf-8") for file in files))
    # Each of these changes where values lie, so reading past it would give wrong values and no error.
    if unknown := re.search(r"\bstruct\s+\w+|\([^)]*\b(id\s*:|bit_flags)|\[\w+\s*:|\bunion\s[^}]*[:=]", text):
        raise UsageError(
            f"{files[-1]} uses `{unknown[0]}`, which this reader does not know; upgrade qnn-parity"
        )
    found = Schema({}, {}, {})
    for kind, name, base, body in _DECLARATION.findall(text):
        members = re.findall(r"(\w+)\s*(?:=\s*(-?\d+))?\s*(?:,|$)", body)
        if kind == "table":
            found.tables[name] = _FIELD.findall(body)
        elif kind == "union":
            found.unions[name] = [member for member, _ in members]
        else:
            names: dict[int, str] = {}
            for member, number in members:
                names[int(number) if number else max(names, default=-1) + 1] = member
            found.enums[name] = (base, names)
    known = {*_SCALARS, "string", *found.tables, *found.enums}
    for field, kind, _ in (each for fields in found.tables.values() for each in fields):
        if kind.strip("[]") not in known and kind not in found.unions:
            raise UsageError(f"{files[-1]} gives {field} the type {kind}, which this reader does not know")
    return found


def decode(data: bytes | mmap.mmap, layout: Schema, root: str, *, exact: bool = False) -> Table:
    """Tables become dicts, enums `NAME (number)`, unions `(type, table)` and byte vectors spans.

    `exact` refuses whatever this very schema would not have written, for data that carries no version.
    """
    reader = _Reader(data, layout, exact)
    return reader.table(reader.follow(0), root)


class _Reader:
    def __init__(self, data: bytes | mmap.mmap, layout: Schema, exact: bool) -> None:
        self._data, self._schema, self._exact = data, layout, exact
        self._budget = min(MAX_VALUES, 4 * len(data))

    def _need(self, start: int, size: int) -> None:
        if start < 0 or start + size > len(self._data):
            raise MalformedError("an offset points outside the file")

    def _spend(self, values: int) -> None:
        self._budget -= values
        if self._budget < 0:
            raise MalformedError(f"it holds more values than its size allows, or over {MAX_VALUES:,}")

    def _number(self, at: int, kind: str) -> Any:
        self._need(at, _SCALARS[kind].size)
        return _SCALARS[kind].unpack_from(self._data, at)[0]

    def follow(self, at: int) -> int:
        return int(at + self._number(at, "uint"))

    def table(self, at: int, name: str) -> Table:
        self._spend(4)
        vtable = at - self._number(at, "int")
        count = (self._number(vtable, "ushort") - 4) // 2
        offsets = (self._number(vtable + 4 + 2 * slot, "ushort") for slot in range(count))
        fields: Table = {}
        for field, kind, default in self._schema.tables[name]:
            offset = next(offsets, 0)
            if kind in self._schema.unions:
                members = self._schema.unions[kind]
                tag, offset = self._number(at + offset, "ubyte") if offset else 0, next(offsets, 0)
                if not (0 < tag <= len(members) and offset):
                    raise MalformedError(f"{name}.{field} is of no known kind")
                fields[field] = members[tag - 1], self.table(self.follow(at + offset), members[tag - 1])
            else:
                fields[field] = self._value(at + offset, kind) if offset else self._default(kind, default)
        if self._exact and any(offsets):
            raise MalformedError(f"{name} has fields that this schema lacks")
        return fields

    def _default(self, kind: str, default: str) -> object:
        if kind in self._schema.enums:
            names = self._schema.enums[kind][1]
            return self._scalar(next((number for number in names if names[number] == default), 0), kind)
        if kind in _SCALARS:
            return self._scalar(int(default == "true") if kind == "bool" else int(default or 0), kind)
        return Span(0, 0) if kind == "[ubyte]" else [] if kind[0] == "[" else "" if kind == "string" else None

    def _scalar(self, number: int, kind: str) -> object:
        names = self._schema.enums[kind][1] if kind in self._schema.enums else None
        if self._exact and (number not in names if names else kind == "bool" and number > 1):
            raise MalformedError(f"{number} is no {kind}")
        if names:
            return f"{names.get(number, 'UNKNOWN')} ({number})"
        if kind in ("float", "double"):
            return float(number) if math.isfinite(number) else str(number)
        return bool(number) if kind == "bool" else number

    def _width(self, kind: str) -> int:
        base = self._schema.enums[kind][0] if kind in self._schema.enums else kind
        return _SCALARS[base].size if base in _SCALARS else 4

    def _value(self, at: int, kind: str) -> object:
        if self._exact and at % self._width(kind):
            raise MalformedError(f"a {kind} is misaligned")
        if kind in _SCALARS or kind in self._schema.enums:
            return self._scalar(self._number(at, self._schema.enums.get(kind, (kind,))[0]), kind)
        at = self.follow(at)
        if kind in self._schema.tables:
            return self.table(at, kind)
        item = "ubyte" if kind == "string" else kind[1:-1]
        count, width = self._number(at, "uint"), self._width(item)
        self._need(at + 4, count * width)
        if kind == "[ubyte]":
            return Span(at + 4, count)
        self._spend(count // 16 if kind == "string" else count)
        if kind != "string":
            return [self._value(at + 4 + index * width, item) for index in range(count)]
        text = self._data[at + 4 : at + 4 + count].decode(errors="replace")
        if self._exact and not text.isprintable():
            raise MalformedError("a string is not text")
        return text
