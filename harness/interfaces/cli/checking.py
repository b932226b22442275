"""Commands that give a verdict."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.formats import defaults
from harness.formats.errors import UsageError
from harness.formats.layers import checked
from harness.interfaces.cli import options

if TYPE_CHECKING:
    from harness.formats.verdict import Verdict

app = typer.Typer()


@app.command()
def check(
    cases: options.Cases = None,
    tier: options.Tier = None,
    reference: options.Reference = None,
    candidate: options.Candidate = None,
    golden_only: Annotated[
        bool, typer.Option("--golden-only", help="Run only the candidate, and compare it with the golden.")
    ] = False,
    layer: options.Depth = defaults.LAYER,
    shard: options.Shard = None,
    cost: options.Cost = False,
    plant: Annotated[
        str | None, typer.Option(metavar="FAULT", help="Plant a fault, to see it caught.")
    ] = None,
    waivers: Annotated[
        bool, typer.Option("--waivers", help="Print waivers for the differences instead.")
    ] = False,
    as_json: options.Json = False,
    everything: options.Everything = False,
    html: options.Html = None,
    markdown: options.Markdown = None,
    no_cache: options.NoCache = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    config: options.Config = None,
    device: options.Device = None,
    build_folder: options.BuildFolder = None,
    sdk: options.Sdk = None,
) -> int:
    """Compare two flows with each other, and with the goldens. Default case: tiny-llama."""
    from harness.gate import catalogue, proving, scheduling
    from harness.verify import case_check

    project = options.project(config).paired(reference, candidate).with_cost(cost)
    with options.engine(no_cache, jobs, timeout, options.devices(device, build_folder, sdk)) as engine:
        if plant:
            fault = catalogue.find(plant)
            chosen = scheduling.shard(project.select(cases or [fault.case], tier), shard)
            verdicts = [
                case_check.check(
                    engine, project, case, layer=layer, planted=fault.planted, golden_only=golden_only
                )
                for case in chosen
            ]
        else:
            chosen = scheduling.shard(project.select(cases or [], tier), shard)
            verdicts = proving.prove_cases(engine, project, chosen, layer, golden_only=golden_only)
    if waivers and not as_json:
        from harness.formats.verdict import EXIT_STATUS, worst
        from harness.interfaces.render.waivers import drafts

        print(drafts(verdicts, project))
        return EXIT_STATUS[worst(verdicts).verdict]
    return _show(verdicts, as_json, everything, html, markdown)


@app.command()
def diff(
    reference: Annotated[Path, typer.Argument(help="A record or a .pte file.")],
    candidate: Annotated[Path, typer.Argument(help="Another.")],
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="LAYER", help="Accept differences in this layer if outputs agree."),
    ] = None,
    inputs: Annotated[Path | None, typer.Option(help="An .npz file of inputs to run both sides on.")] = None,
    sqnr: Annotated[
        float, typer.Option(min=0, max=1000, help="Least SQNR in dB at which outputs agree.")
    ] = defaults.SQNR,
    layer: options.AnyDepth = None,
    cost: options.Cost = False,
    budget: Annotated[
        list[str] | None,
        typer.Option(metavar="MEASURE=GROWTH", help="Fail if a cost grows by more, as in ddr=10%."),
    ] = None,
    as_json: options.Json = False,
    everything: options.Everything = False,
    html: options.Html = None,
    markdown: options.Markdown = None,
    no_cache: options.NoCache = False,
    timeout: options.Timeout = defaults.TIMEOUT,
    device: options.Device = None,
    build_folder: options.BuildFolder = None,
    sdk: options.Sdk = None,
) -> int:
    """Compare two records or two .pte files."""
    from harness.formats import record
    from harness.formats.cases.project import budget_of
    from harness.verify import pairs

    sides = record.load(reference), record.load(candidate)
    allowed = tuple(map(checked, allow or ()))
    words = [each.partition("=") for each in budget or ()]
    if twice := [key for key, count in Counter(key for key, _, _ in words).items() if count > 1]:
        raise UsageError(f"--budget gives {twice[0]} twice; keep one")
    limits = budget_of({key: int(x) if re.fullmatch("[0-9]{1,18}", x) else x for key, _, x in words} or None)
    with options.engine(no_cache, None, timeout, options.devices(device, build_folder, sdk)) as engine:
        verdict = pairs.diff(
            engine, *sides, depth=layer, allow=allowed, given=inputs, tolerance=sqnr, cost=cost, budget=limits
        )
    return _show([verdict], as_json, everything, html, markdown)


def _show(
    verdicts: list[Verdict], as_json: bool, everything: bool, html: Path | None, markdown: Path | None
) -> int:
    from harness.formats.verdict import EXIT_STATUS, worst
    from harness.interfaces.render import terminal

    if html or markdown:
        from harness.interfaces.render import reports

        reports.write(verdicts, None, html, markdown)
    overall = worst(verdicts)
    if as_json:
        several = {"cases": [each.model_dump(mode="json") for each in verdicts]} if len(verdicts) > 1 else {}
        options.print_json(overall.model_dump(mode="json") | several)
    else:
        print(terminal.render_all(verdicts, everything=everything))
    return EXIT_STATUS[overall.verdict]
