"""Goldens as syrupy snapshots."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from harness.compare.verdict import Difference
from harness.files import write_whole
from harness.goldens import store
from harness.render.terminal import value
from harness.text import printable


def extension(folder: Path, case: str, pending: list[Difference]) -> type[SingleFileSnapshotExtension]:
    """`pending` has the differences of the new golden from the stored one."""

    class GoldenExtension(SingleFileSnapshotExtension):
        _write_mode = WriteMode.TEXT
        file_extension = store.SUFFIX.lstrip(".")

        @classmethod
        def get_location(cls, **_where: Any) -> str:
            return str(store.path_of(folder, case))

        @classmethod
        def matches_test_location(cls, **_where: Any) -> bool:
            return True

        def discover_snapshots(self, **_where: Any) -> SnapshotCollections:
            """None, so that syrupy never takes a golden for unused and deletes it, whatever this run did."""
            return SnapshotCollections()

        def serialize(self, data: Any, **_options: Any) -> str:
            return store.dump(data)

        def matches(self, *, serialized_data: Any, snapshot_data: Any) -> bool:
            return not pending

        def diff_lines(self, serialized_data: Any, snapshot_data: Any) -> Iterator[str]:
            for found in pending if snapshot_data else ():
                yield printable(
                    f"{found.layer}  {found.path}: {value(found.reference)} -> {value(found.candidate)}"
                )

        @classmethod
        def write_snapshot_collection(cls, *, snapshot_collection: Any, **_options: Any) -> None:
            write_whole(store.path_of(folder, case), next(iter(snapshot_collection)).data)

    return GoldenExtension
