"""Options that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from harness import defaults
from harness.layers import Layer

if TYPE_CHECKING:
    from harness.cases.project import Project
    from harness.devices import Devices
    from harness.work.engine import Engine


def _only_a_report(page: Path | None) -> Path | None:
    """A report replaces nothing but an earlier report."""
    if page and page.is_file() and page.stat().st_size:
        with page.open("rb") as file:
            if b'<meta name="generator" content="qnn-parity">' not in file.read(400):
                raise typer.BadParameter(
                    f"{page} exists and is not a report of qnn-parity; name another file."
                )
    return page


Cases = Annotated[list[str] | None, typer.Argument(help="Cases by name; see `list`.", show_default=False)]
Tier = Annotated[Literal["quick", "full", "real"] | None, typer.Option(help="Every case up to this tier.")]
Shard = Annotated[str | None, typer.Option(metavar="I/N", help="Only the I-th of N equal parts.")]
Depth = Annotated[Layer, typer.Option("--layer", help="Go no deeper than this layer.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]
Everything = Annotated[bool, typer.Option("--all", help="Show every difference in full.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Do all the work again.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="Child processes at once. [default: the cores, up to 8]")
]
Timeout = Annotated[float, typer.Option(min=0.001, help="Seconds that one export or run may take.")]
Config = Annotated[Path | None, typer.Option(help="The TOML file. [default: the nearest qnn-parity.toml]")]
Html = Annotated[
    Path | None,
    typer.Option(dir_okay=False, callback=_only_a_report, help="Also write the report as one page."),
]
Markdown = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Also append a summary, for a pull request or a job.")
]
Out = Annotated[Path, typer.Option("--out", "-o", help="A new or empty folder.")]
Device = Annotated[
    list[str] | None,
    typer.Option(metavar="SERIAL", help="Run on this Android device. Several, or A,B, form a pool."),
]
BuildFolder = Annotated[Path | None, typer.Option(help="With --device: ExecuTorch, built for Android.")]
Sdk = Annotated[Path | None, typer.Option(help="With --device: a full QNN SDK. [default: QNN_SDK_ROOT]")]


def project(config: Path | None) -> "Project":
    from harness.cases import project

    return project.load(config) if config else project.find()


def devices(serials: list[str] | None, build_folder: Path | None, sdk: Path | None) -> "Devices | None":
    from harness.devices import Devices

    return Devices.from_options(serials, build_folder, sdk)


def engine(
    no_cache: bool = False,
    jobs: int | None = None,
    timeout: float = defaults.TIMEOUT,
    device: "Devices | None" = None,
) -> "Engine":
    from harness.render.progress import ProgressLines
    from harness.work.engine import Engine

    return Engine(use_cache=not no_cache, jobs=jobs, timeout=timeout, progress=ProgressLines(), device=device)


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=1, allow_nan=False))
