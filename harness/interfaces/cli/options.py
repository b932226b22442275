"""Options that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.formats import defaults, layers
from harness.formats.layers import Layer
from harness.interfaces.shared import OPTIONS

if TYPE_CHECKING:
    from harness.engine.devices.leasing import Devices
    from harness.engine.engine import Engine
    from harness.formats.cases.project import Project


def _shared(name: str, least: float | None = None) -> object:
    return typer.Option(f"--{name}", help=OPTIONS[name].help, metavar=OPTIONS[name].metavar, min=least)


def _only_a_report(page: Path | None) -> Path | None:
    """Refuse to overwrite a file that is not an earlier report."""
    if page and page.is_file() and page.stat().st_size:
        with page.open("rb") as file:
            if b'<meta name="generator" content="qnn-parity">' not in file.read(400):
                raise typer.BadParameter(
                    f"{page} exists and is not a report of qnn-parity; name another file."
                )
    return page


Cases = Annotated[list[str] | None, typer.Argument(help="Cases by name; see `list`.", show_default=False)]
Tier = Annotated[layers.Tier | None, _shared("tier")]
Reference = Annotated[str | None, _shared("reference")]
Candidate = Annotated[str | None, _shared("candidate")]
Shard = Annotated[str | None, _shared("shard")]
Depth = Annotated[Layer, _shared("layer")]
AnyDepth = Annotated[Layer | None, _shared("layer")]
Cost = Annotated[bool, _shared("cost")]
NoCache = Annotated[bool, _shared("no-cache")]
Timeout = Annotated[float, _shared("timeout", least=0.001)]
Device = Annotated[list[str] | None, _shared("device")]
BuildFolder = Annotated[Path | None, _shared("build-folder")]
Sdk = Annotated[Path | None, _shared("sdk")]
Reason = Annotated[str, _shared("reason")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]
Everything = Annotated[bool, typer.Option("--all", help="Show every difference in full.")]
Jobs = Annotated[
    int | None, typer.Option(min=1, help="Child processes at once. [default: the cores, up to 8]")
]
Config = Annotated[Path | None, typer.Option(help="The TOML file. [default: the nearest qnn-parity.toml]")]
Html = Annotated[
    Path | None,
    typer.Option(dir_okay=False, callback=_only_a_report, help="Also write the report as one page."),
]
Markdown = Annotated[
    Path | None, typer.Option(dir_okay=False, help="Also append a summary, for a pull request or a job.")
]
Out = Annotated[Path, typer.Option("--out", "-o", help="A new or empty folder.")]


def project(config: Path | None) -> Project:
    from harness.formats.cases import project

    return project.load(config) if config else project.find()


def devices(serials: list[str] | None, build_folder: Path | None, sdk: Path | None) -> Devices | None:
    from harness.engine.devices.leasing import Devices

    return Devices.from_options(serials, build_folder, sdk)


def engine(
    no_cache: bool = False,
    jobs: int | None = None,
    timeout: float = defaults.TIMEOUT,
    device: Devices | None = None,
) -> Engine:
    from harness.engine.engine import Engine
    from harness.interfaces.render.progress import ProgressLines

    return Engine(use_cache=not no_cache, jobs=jobs, timeout=timeout, progress=ProgressLines(), device=device)


def print_json(document: object) -> None:
    print(json.dumps(document, indent=1, allow_nan=False))
