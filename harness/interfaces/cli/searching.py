"""The commands that lead from a bad result to a fix."""

import math
import os
import sys
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from harness.formats import defaults
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable, redact
from harness.interfaces.cli import options

if TYPE_CHECKING:
    from harness.engine.engine import Engine
    from harness.verify.searching import Searched

app = typer.Typer()
Command = Annotated[list[str], typer.Argument(help="After --: any command that exports for QNN.")]
Inputs = Annotated[Path | None, typer.Option("--inputs", help="An .npz file of samples to go by.")]
Timeout = Annotated[
    float, typer.Option(min=0.001, help="Seconds, after which the best result so far is kept.")
]
_AFTER_OPTIONS = {"allow_interspersed_args": False}


def _search(
    engine: Engine,
    name: Literal["reduce", "tune"],
    command: list[str],
    inputs: Path | None,
    sqnr: float = 0,
) -> tuple[Searched, Path]:
    from harness.formats.searches import STAGES, Task
    from harness.interfaces.render.progress import following
    from harness.verify import searching

    folder = engine.scratch()
    with following(folder / STAGES, "running the script", lambda line: print(line, file=sys.stderr)):
        return searching.search(engine, command, Task(name, str(folder), engine.jobs, sqnr), inputs), folder


def _show(document: dict[str, object], text: str, as_json: bool) -> None:
    options.print_json(document) if as_json else print(printable(redact(text, os.environ)))


@app.command(context_settings=_AFTER_OPTIONS)
def reduce(
    command: Command,
    out: options.Out,
    inputs: Inputs = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    timeout: Timeout = defaults.TIMEOUT,
) -> int:
    """Cut an export that fails in lowering down to a repro.py, and find a way round the fault."""
    from harness.formats.files import require_vacant, whole_folder
    from harness.formats.searches import Reduced
    from harness.interfaces.render import searches as render
    from harness.verify import searching

    require_vacant(out)
    with options.engine(False, jobs, timeout) as engine:
        found, folder = _search(engine, "reduce", command, inputs)
        if not isinstance(result := found.result, Reduced):
            assert found.record
            _show({"operators": [], "failure": None}, searching.health(found.record), as_json)
            return 0
        if not result.operators:
            why = (
                found.stopped.partition("\n")[0]
                or "it does not fail when it is written out as a module of its own"
            )
            raise UnprovenError(f"{redact(str(result.failure), os.environ)}. There is no repro: {why}")
        with whole_folder(out) as into:
            searching.take_repro(result, into)
        confirmed = None
        if found.record and result.finished:
            with suppress(KeyboardInterrupt, UnprovenError), options.engine() as patient:
                confirmed = searching.repro_fails(patient, folder, result)
    document = asdict(result) | {"failure": redact(str(result.failure), os.environ), "confirmed": confirmed}
    document["folder"] = str(out)
    _show(document, render.reduced(result, out, confirmed, found.stopped), as_json)
    return 130 if not found.record else 0 if confirmed and result.finished else 3


@app.command(context_settings=_AFTER_OPTIONS)
def tune(
    command: Command,
    out: options.Out,
    sqnr: Annotated[float, typer.Option(help="The target in dB, for the worst output on the emulator.")] = 25,
    inputs: Inputs = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    timeout: Timeout = defaults.TIMEOUT,
) -> int:
    """Find the cheapest change of precision that wins back what quantization loses."""
    from harness.formats.files import require_vacant, whole_folder
    from harness.formats.searches import RECIPE, Tuned
    from harness.interfaces.render import searches as render

    if not (math.isfinite(sqnr) and sqnr > 0):
        raise UsageError(f"--sqnr {sqnr} is no target; give decibels above 0, such as 25")
    require_vacant(out)
    with options.engine(False, jobs, timeout) as engine:
        found, _ = _search(engine, "tune", command, inputs, sqnr)
    if not isinstance(result := found.result, Tuned):
        if found.stopped:
            raise UnprovenError(f"the script ended before anything was tuned: {found.stopped}")
        raise UsageError("the script quantizes nothing, so there is nothing to tune; try `qnn-parity reduce`")
    if not result.trials:
        raise UnprovenError(f"{redact(result.notes[0], os.environ)}; try `qnn-parity reduce`")
    if result.reached and not result.best and found.ending:
        raise UnprovenError(f"{result.method} needs no tuning, but the script did not finish: {found.ending}")
    best = result.trials[result.best]
    with whole_folder(out) as into:
        (into / RECIPE).write_text(best.recipe, encoding="utf-8")
        (into / render.REPORT).write_text(render.page(result), encoding="utf-8")
    document = asdict(best) | {"recipe": str(out / RECIPE), "before": result.trials[0].sqnr}
    document |= {"reached": result.reached, "finished": result.finished}
    _show(document, render.tuned(result, out / RECIPE, found.stopped), as_json)
    return 130 if not found.record else 0 if result.reached else 1 if result.finished else 3
