"""Options that several commands share."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from harness.layers import Layer

if TYPE_CHECKING:
    from harness.cases.project import Project
    from harness.work.engine import Engine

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
Out = Annotated[Path, typer.Option("--out", "-o", help="A new or empty folder.")]
TIMEOUT = 3600.0


def project(config: Path | None) -> "Project":
    from harness.cases import project

    return project.load(config) if config else project.find()


def engine(no_cache: bool = False, jobs: int | None = None, timeout: float = TIMEOUT) -> "Engine":
    from harness.render.progress import ProgressLines
    from harness.work.engine import Engine

    return Engine(use_cache=not no_cache, jobs=jobs, timeout=timeout, progress=ProgressLines())


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=1, allow_nan=False))
