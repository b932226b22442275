"""The command that looks at one .pte file or record."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.errors import UnprovenError
from harness.render.text import printable

app = typer.Typer()


@app.command()
def inspect(
    path: Annotated[Path, typer.Argument(help="A .pte file or a record.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Show every tensor, setting and problem.")
    ] = False,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
    timeout: options.Timeout = options.TIMEOUT,
) -> int:
    """Show what a .pte file or a record holds, and check that it is sound."""
    from harness.inspection import report
    from harness.records import record as records
    from harness.render.inspection import render

    record = records.load(path)
    if not record.files:
        reason = record.index.failure or f"it was recorded down to the {record.index.depth} layer"
        raise UnprovenError(f"{path} holds no .pte file: {reason}")
    with options.engine(no_cache, None, timeout) as engine:
        found = report.inspect_record(engine, record)
    failure = record.index.failure
    verdict = report.worst([*(each.verdict for each in found), "unproven" if failure else "sound"])
    if as_json:
        files = [each.model_dump(mode="json") for each in found]
        options.print_json({"verdict": verdict, "failure": failure, "files": files})
    else:
        print("\n\n".join(render(each, everything=everything) for each in found))
        if failure:
            print(printable(f"unproven: the recorded export did not finish: {failure}"))
    return report.EXIT_STATUS[verdict]
