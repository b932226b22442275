"""The command that looks at one .pte file or record."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.formats import defaults
from harness.formats.errors import UnprovenError
from harness.formats.redaction import printable
from harness.interfaces.cli import options

if TYPE_CHECKING:
    from harness.formats.record import Record

app = typer.Typer()


@app.command()
def inspect(
    path: Annotated[Path, typer.Argument(help="A .pte file or a record.")],
    accuracy: Annotated[
        bool, typer.Option("--accuracy", help="Show whether quantization or lowering loses accuracy.")
    ] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every tensor, setting and problem.")
    ] = False,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
    timeout: options.Timeout = defaults.TIMEOUT,
) -> int:
    """Show what a .pte file or a record holds, and check that it is sound."""
    from harness.formats import record as records
    from harness.interfaces.render import recording
    from harness.interfaces.render.inspection import render
    from harness.verify import inspection

    record = records.load(path)
    if accuracy:
        return _accuracy(record, everything, as_json)
    if not record.files:
        reason = record.index.failure or f"it was recorded down to the {record.index.depth} layer"
        raise UnprovenError(f"{path} holds no .pte file: {reason}")
    with options.engine(no_cache, None, timeout) as engine:
        found = inspection.inspect_record(engine, record)
    failure = record.index.failure
    # A component may be meant for the CPU, as a quantized embedding is.
    judged = [each for each in found if each.checks] or found
    verdict = inspection.worst([*(each.verdict for each in judged), "unproven" if failure else "sound"])
    if as_json:
        files = [each.model_dump(mode="json") for each in found]
        warnings = [each.model_dump() for each in record.index.warnings]
        options.print_json({"verdict": verdict, "failure": failure, "files": files, "warnings": warnings})
    else:
        print("\n\n".join(render(each, everything=everything) for each in found))
        for line in recording.warnings(record.index.warnings, everything=everything):
            print(line)
        if failure:
            ending = "" if failure.startswith("lowered nothing") else "did not finish: "
            print(printable(f"unproven: the recorded export {ending}{failure}"))
    return inspection.EXIT_STATUS[verdict]


def _accuracy(record: Record, everything: bool, as_json: bool) -> int:
    from harness.formats import stages
    from harness.interfaces.render.accuracy import render

    if not (found := stages.load(record)):
        raise UnprovenError(f"{record.folder} holds no compiled graph: {record.index.failure}")
    blamed = [stage for stage in stages.STAGES if any(stage in each.blamed for each in found)]
    complete = not any(each.unproven for each in found) and not record.index.failure
    if as_json:
        methods = [
            each.model_dump(mode="json")
            | {"blamed": {stage: first.name for stage in each.blamed if (first := each.culprit(stage))}}
            for each in found
        ]
        verdict = "lost" if blamed else "kept" if complete else "unproven"
        options.print_json({"verdict": verdict, "blamed": blamed, "methods": methods})
    else:
        print("\n\n".join(render(each, everything=everything) for each in found))
    return 1 if blamed else 0 if complete else 3
