"""Commands that make or run .pte files."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from harness.formats import defaults
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable, redact
from harness.interfaces.cli import options

if TYPE_CHECKING:
    from harness.verify.measuring import Request

app = typer.Typer()
Accuracy = Annotated[bool, typer.Option("--accuracy", help="Also measure what `inspect --accuracy` shows.")]
Inputs = Annotated[
    Path | None, typer.Option("--inputs", help="With --accuracy: an .npz file of samples to measure on.")
]


def _request(accuracy: bool, inputs: Path | None) -> Request | None:
    from harness.verify.measuring import Request

    if inputs and not accuracy:
        raise UsageError("--inputs is what --accuracy measures on; add that")
    return Request(inputs) if accuracy else None


@app.command()
def export(
    case: Annotated[str, typer.Argument(help="A case by name; see `list`.")],
    out: options.Out,
    flow: Annotated[str | None, typer.Option(help="Any flow. [default: the case's candidate]")] = None,
    whole_record: Annotated[
        bool, typer.Option("--record", help="Write the whole record, for `diff`.")
    ] = False,
    accuracy: Accuracy = False,
    inputs: Inputs = None,
    cost: options.Cost = False,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
    timeout: options.Timeout = defaults.TIMEOUT,
    config: options.Config = None,
) -> int:
    """Write a case's .pte files."""
    import shutil

    from harness.formats.files import require_vacant, whole_folder
    from harness.formats.flows import BUILT_IN_FLOWS
    from harness.verify import sides

    if (accuracy or cost) and not whole_record:
        raise UsageError(f"--{'accuracy' if accuracy else 'cost'} is kept in a record; add --record")
    project = options.project(config)
    chosen = project.case(case)
    flow = flow or chosen.candidate
    known = [*(BUILT_IN_FLOWS if chosen.export else ()), *project.declared.flows]
    if flow not in known:
        raise UsageError(f"{case} cannot be exported by a flow {flow!r}; choose from {', '.join(known)}")
    request = _request(accuracy, inputs)
    require_vacant(out)
    with options.engine(no_cache, None, timeout) as engine, whole_folder(out) as folder:
        result = sides.export(engine, project, chosen, flow, "binary", accuracy=request, traffic=cost)
        if result.record is None or result.problem:
            raise UnprovenError(result.problem)
        files = [*result.record.files.values(), *result.record.data_files.values()]
        for file in result.record.folder.iterdir() if whole_record else files:
            shutil.copyfile(file, folder / file.name)
    written = [str(file) for file in sorted(out.glob("*.pt[ed]"))]
    options.print_json({"files": written}) if as_json else print(printable("\n".join(written)))
    return 0


@app.command(context_settings={"allow_interspersed_args": False})
def record(
    command: Annotated[list[str], typer.Argument(help="After --: any command that exports for QNN.")],
    out: options.Out,
    layer: options.Depth = "binary",
    accuracy: Accuracy = False,
    inputs: Inputs = None,
    cost: options.Cost = False,
    as_json: options.Json = False,
    timeout: options.Timeout = defaults.TIMEOUT,
) -> int:
    """Record any export script, unmodified. With --layer plan or graph, nothing is compiled."""
    from harness.formats import stages
    from harness.formats.files import require_vacant, whole_folder
    from harness.interfaces.render import costs as render_costs
    from harness.interfaces.render import recording
    from harness.interfaces.render.accuracy import headline
    from harness.verify import commands, costs, exports

    if accuracy and exports.depth_for(layer) != "binary":
        raise UsageError(f"--accuracy runs what was compiled, and --layer {layer} compiles nothing; drop one")
    if cost:
        costs.refuse_uncompiled(layer, "--cost")
    request = _request(accuracy, inputs)
    require_vacant(out)
    with options.engine(timeout=timeout) as engine, whole_folder(out) as folder:
        label, depth = out.resolve().name, exports.depth_for(layer)
        made = commands.run(
            engine,
            command,
            folder,
            depth,
            label=label,
            folder=Path.cwd(),
            variables={},
            accuracy=request,
            traffic=cost,
        ).record
        index, notes = made.index, recording.notes(made, out)
        measured = stages.load(made) if request else []
        notes += [f"accuracy of {headline(each)}" for each in measured]
        if cost and not index.failure:
            notes += map(printable, render_costs.lines([costs.named(label, costs.of(made, {}))]))
    if as_json:
        unproven = {"verdict": "unproven"} if index.failure else {}
        options.print_json(
            {"record": str(out), "components": list(index.components), "failure": index.failure} | unproven
        )
    elif index.failure:
        words = redact(shlex.join(command), os.environ)
        print(printable(f"unproven: {words}: {index.failure}\nWhat was seen until then is in {out}"))
    else:
        for name, part in index.components.items():
            methods = ", ".join(part.methods) or "a file alone"
            print(printable(f"{out}: {name} ({methods}), down to the {depth} layer"))
    for line in notes:
        print(line, file=sys.stderr if as_json else sys.stdout)
    return 3 if index.failure or (inputs and not all(each.outputs for each in measured)) else 0


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A .pte file.")],
    inputs: Annotated[Path | None, typer.Option("--inputs", help="An .npz file of samples.")] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="The .npz file for their outputs.")] = None,
    tokens: Annotated[str | None, typer.Option(help="The prompt as token ids, such as 1,2.")] = None,
    prompt: Annotated[str | None, typer.Option(help="The prompt as text.")] = None,
    tokenizer: Annotated[str | None, typer.Option(help="A Hugging Face name or folder, or a file.")] = None,
    steps: Annotated[int, typer.Option(min=1, help="How many tokens to generate.")] = 16,
    as_json: options.Json = False,
    no_cache: options.NoCache = False,
    timeout: options.Timeout = defaults.TIMEOUT,
    device: options.Device = None,
    build_folder: options.BuildFolder = None,
    sdk: options.Sdk = None,
) -> int:
    """Run a program on your inputs, or generate text from a decoder, on the emulator or a device."""
    from harness.formats.jobs import Generate
    from harness.verify import batch, runs

    if inputs or out:
        if not (inputs and out) or tokens is not None or prompt is not None:
            raise UsageError("give --inputs FILE with -o OUT.npz, and no prompt")
        with options.engine(no_cache, None, timeout, options.devices(device, build_folder, sdk)) as engine:
            written = batch.run(engine, file, inputs, out)
        lines = [f"{out}: {name} {kind}" for name, kind in written.outputs.items()]
        options.print_json(written.model_dump()) if as_json else print(printable("\n".join(lines)))
        return 0
    if (tokens is None) == (prompt is None) or (prompt is not None and tokenizer is None):
        raise UsageError("give either --tokens, or --prompt with --tokenizer, or --inputs with -o")
    if tokens is not None and not re.fullmatch(r"\s*\[?\s*[0-9]{1,9}([,\s]+[0-9]{1,9})*[,\s]*\]?\s*", tokens):
        raise UsageError(f"--tokens {tokens!r} is not a list of token ids, such as 1,2")
    ids = [int(number) for number in re.findall(r"\d+", tokens)] if tokens else None
    with options.engine(no_cache, None, timeout, options.devices(device, build_folder, sdk)) as engine:
        job = Generate(file=file, tokens=ids, prompt=prompt, tokenizer=tokenizer, steps=steps)
        answer = runs.generate(engine, job)
    if as_json:
        options.print_json(answer.model_dump(exclude_none=not answer.ran_on))
    elif answer.text is not None:
        print(printable(f"{prompt or ''}{answer.text}"))
        print(*answer.tokens, file=sys.stderr)
    else:
        print(*answer.tokens)
    if answer.tokens_per_second and not as_json:
        print(
            printable(f"{answer.tokens_per_second:.1f} tokens per second on {answer.ran_on}"), file=sys.stderr
        )
    return 0
