"""Goldens as syrupy snapshots."""

from collections.abc import Iterator
from pathlib import Path

from syrupy.data import SnapshotCollection, SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from harness.formats import golden_file
from harness.formats.files import write_whole
from harness.formats.golden_file import Golden
from harness.formats.redaction import printable
from harness.formats.verdict import Difference
from harness.interfaces.render.terminal import value


def extension(
    folder: Path, case: str, pending: list[Difference], *, renew: bool
) -> type[SingleFileSnapshotExtension]:
    """`pending` has the differences of the new golden from the stored one. `renew` replaces that anyway."""

    class GoldenExtension(SingleFileSnapshotExtension):
        _write_mode = WriteMode.TEXT
        file_extension = golden_file.SUFFIX.lstrip(".")

        @classmethod
        def get_location(cls, **_where: object) -> str:
            return str(golden_file.path_of(folder, case))

        @classmethod
        def matches_test_location(cls, **_where: object) -> bool:
            return True

        def discover_snapshots(self, **_where: object) -> SnapshotCollections:
            """None, so that syrupy never takes a golden for unused and deletes it, whatever this run did."""
            return SnapshotCollections()

        def serialize(self, data: Golden, **_options: object) -> str:
            return golden_file.dump(data)

        def matches(self, *, serialized_data: object, snapshot_data: object) -> bool:
            return not pending and not renew

        def diff_lines(self, serialized_data: object, snapshot_data: object) -> Iterator[str]:
            for found in pending if snapshot_data else ():
                yield printable(
                    f"{found.layer}  {found.path}: {value(found.reference)} -> {value(found.candidate)}"
                )

        @classmethod
        def write_snapshot_collection(
            cls, *, snapshot_collection: SnapshotCollection, **_options: object
        ) -> None:
            write_whole(golden_file.path_of(folder, case), str(next(iter(snapshot_collection)).data))

    return GoldenExtension
