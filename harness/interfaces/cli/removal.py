"""The gate, and the commands that change goldens."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.formats import defaults
from harness.formats.errors import UsageError
from harness.formats.redaction import printable
from harness.interfaces.cli import options

if TYPE_CHECKING:
    from harness.gate.golden_updates import Proposal

app = typer.Typer()
golden = typer.Typer(help="Review and change the goldens.")
app.add_typer(golden, name="golden")


@app.command()
def gate(
    run: Annotated[
        bool, typer.Option("--run", help="First produce missing evidence, and rerun your own flows.")
    ] = False,
    evidence: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Also count the evidence that another job left here."),
    ] = None,
    reference: options.Reference = None,
    candidate: options.Candidate = None,
    shard: options.Shard = None,
    html: options.Html = None,
    markdown: options.Markdown = None,
    as_json: options.Json = False,
    everything: Annotated[bool, typer.Option("--all", help="Show every blocker.")] = False,
    jobs: options.Jobs = None,
    timeout: options.Timeout = defaults.TIMEOUT,
    config: options.Config = None,
) -> int:
    """May the reference flow be deleted? Exit status 0 only if so."""
    from harness.gate import running
    from harness.interfaces.render import gate as render
    from harness.interfaces.render import reports

    if shard and not run:
        raise UsageError("--shard divides the work of --run; the gate itself always judges every case")
    project = options.project(config).paired(reference, candidate)
    with options.engine(False, jobs, timeout) as engine:
        others = evidence or []
        decision = (
            running.run(engine, project, others, shard) if run else running.judge(engine, project, others)
        )
    reports.write(decision.cases, decision, html, markdown)
    if as_json:
        options.print_json(decision.model_dump(mode="json"))
    else:
        print(render.render(decision, everything=everything))
    return 0 if decision.open else 1


@golden.command()
def review(
    cases: options.Cases = None,
    tier: options.Tier = None,
    as_json: options.Json = False,
    everything: Annotated[bool, typer.Option("--all", help="Show every field.")] = False,
    jobs: options.Jobs = None,
    config: options.Config = None,
) -> int:
    """Show what `update` would change, by cause. Writes nothing. Default: the quick tier."""
    from harness.gate import golden_updates
    from harness.interfaces.render.review import render

    project = options.project(config)
    with options.engine(jobs=jobs) as engine:
        reviewed = golden_updates.review(
            engine, project, project.select(cases or [], tier or (None if cases else "quick"))
        )
    if as_json:
        places = {
            field: [{"case": name} | found.model_dump(mode="json") for name, found in where]
            for field, where in reviewed.pending.items()
        }
        changes = {
            name: [each.model_dump(mode="json") for each in found]
            for name, found in reviewed.toolchain_changes.items()
        }
        options.print_json({"toolchain_changes": changes, "pending": places, "gains": reviewed.gains})
    else:
        print(render(reviewed, everything=everything))
    return 1 if reviewed.pending else 0


@golden.command()
def update(
    reason: options.Reason,
    cases: options.Cases = None,
    tier: options.Tier = None,
    jobs: options.Jobs = None,
    config: options.Config = None,
) -> int:
    """Write goldens from the reference flow."""
    from harness.gate import golden_updates

    if not cases and not tier:
        raise UsageError("name the cases to update, or give --tier")
    project = options.project(config)
    with options.engine(jobs=jobs) as engine:
        changed = golden_updates.update(engine, project, project.select(cases or [], tier), reason)
    wrote = f"Wrote {', '.join(changed)} in {project.goldens}"
    print(printable(wrote + _without_outputs(changed)) if changed else "The goldens match already.")
    return 0


@golden.command()
def prune(config: options.Config = None) -> int:
    """Delete goldens that belong to no case, once every required case has passed."""
    from harness.formats import golden_file
    from harness.gate import golden_updates, running

    golden_updates.refuse_in_ci("golden prune")
    project = options.project(config)
    with options.engine() as engine:
        facts = running.gather(engine, project)
    if not facts.required or not all(map(facts.has_passed, facts.required)):
        raise UsageError(
            "not every required case has a fresh, complete pass; run `qnn-parity check --tier full`"
        )
    names = facts.left_over
    for name in names:
        # It may be some other YAML file of the user's, in which case this refuses it.
        golden_file.load(project.goldens, name)
    for name in names:
        golden_file.path_of(project.goldens, name).unlink()
    print(printable(f"Deleted {', '.join(names)}") if names else "No golden is left over.")
    return 0


@golden.command()
def promote(reason: options.Reason, jobs: options.Jobs = None, config: options.Config = None) -> int:
    """Make the candidate flow the reference. Needs an open gate."""
    from harness.gate import running

    project = options.project(config)
    with options.engine(jobs=jobs) as engine:
        written = running.promote(engine, project, reason)
    wrote = f"Wrote {len(written)} golden(s) from the candidate flow in {project.goldens}"
    print(printable(wrote + _without_outputs(written)))
    return 0


def _without_outputs(written: dict[str, Proposal]) -> str:
    return "".join(
        f"\n{name} holds digests in place of outputs: {each.lacks_outputs.partition(';')[0]}"
        for name, each in written.items()
        if each.lacks_outputs
    )
