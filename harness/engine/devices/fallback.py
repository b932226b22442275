"""Lets qnn_executor_runner, as upstream builds it, run a sharded decoder.

Shards are joined by llama::fallback.out, a plain copy, which only qnn_llama_runner links. The portable
aten::alias_copy.out takes the same arguments and makes the same copy.
"""

import shutil
import struct
from collections.abc import Iterator
from pathlib import Path

from harness.formats.installed import executorch_folder
from harness.formats.pte.flatbuffer import schema
from harness.formats.pte.program import Program

FALLBACK, COPY = "llama::fallback", "aten::alias_copy"
# Segments move by this much, which keeps any alignment that they had.
_ROOM = 1 << 16


def is_in(program: Program) -> bool:
    return any(f"{FALLBACK}.out" in method.instructions for method in program.methods.values())


def write_without(program: Program, target: Path) -> None:
    """A copy of the file that differs in that operator's name alone.

    The new name is a byte too long for the old one's place, so it goes after the flatbuffer's end.
    """
    with program.path.open("rb") as source, target.open("wb") as copy:
        header = source.read(32)
        extended = header[8:12] == b"eh00"
        size, segments = struct.unpack_from("<QQ", header, 16) if extended else (program.size, 0)
        source.seek(0)
        data = bytearray(source.read(size))
        data += bytes(-size % 4)
        for field in list(_operator_names(data)):
            if data.startswith(_string(FALLBACK), _follow(data, field)):
                struct.pack_into("<I", data, field, len(data) - field)
        data += _string(COPY)
        if extended:
            struct.pack_into("<QQ", data, 16, len(data), segments and segments + _ROOM)
        copy.write(data.ljust(size + _ROOM, b"\0"))
        shutil.copyfileobj(source, copy)


def _string(text: str) -> bytes:
    return struct.pack("<I", len(text)) + text.encode() + b"\0"


def _follow(data: bytearray, at: int) -> int:
    return at + int.from_bytes(data[at : at + 4], "little")


def _operator_names(data: bytearray) -> Iterator[int]:
    """Where the offset of each lies. `program.read` has checked them all."""
    folder = executorch_folder() / "exir/_serialize"
    tables = schema(folder / "scalar_type.fbs", folder / "program.fbs").tables

    def field(table: int, kind: str, name: str) -> Iterator[int]:
        """Nothing if it is absent."""
        slot = 4 + 2 * [each[0] for each in tables[kind]].index(name)
        vtable = table - struct.unpack_from("<i", data, table)[0]
        if slot < struct.unpack_from("<H", data, vtable)[0]:
            yield from (table + offset for offset in struct.unpack_from("<H", data, vtable + slot) if offset)

    def members(table: int, kind: str, name: str) -> Iterator[int]:
        for vector in (_follow(data, at) for at in field(table, kind, name)):
            [count] = struct.unpack_from("<I", data, vector)
            yield from (_follow(data, vector + 4 + 4 * n) for n in range(count))

    for plan in members(_follow(data, 0), "Program", "execution_plan"):
        for operator in members(plan, "ExecutionPlan", "operators"):
            yield from field(operator, "Operator", "name")
