"""Commands that make or run .pte files."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from harness.formats import defaults
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable, redact
from harness.interfaces.cli import options

app = typer.Typer()
Accuracy = Annotated[bool, typer.Option("--accuracy", help="Also measure what `inspect --accuracy` shows.")]


@app.command()
def export(
    case: Annotated[str, typer.Argument(help="A case by name; see `list`.")],
    out: options.Out,
    flow: Annotated[str | None, typer.Option(help="Any flow. [default: the case's candidate]")] = None,
    whole_record: Annotated[
        bool, typer.Option("--record", help="Write the whole record, for `diff`.")
    ] = False,
    accuracy: Accuracy = False,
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

    if accuracy and not whole_record:
        raise UsageError("--accuracy is kept in a record; add --record")
    project = options.project(config)
    chosen = project.case(case)
    flow = flow or chosen.candidate
    known = [*(BUILT_IN_FLOWS if chosen.export else ()), *project.declared.flows]
    if flow not in known:
        raise UsageError(f"{case} cannot be exported by a flow {flow!r}; choose from {', '.join(known)}")
    require_vacant(out)
    with options.engine(no_cache, None, timeout) as engine, whole_folder(out) as folder:
        result = sides.export(engine, project, chosen, flow, "binary", accuracy=accuracy)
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
    as_json: options.Json = False,
    timeout: options.Timeout = defaults.TIMEOUT,
) -> int:
    """Record any export script, unmodified. With --layer plan or graph, nothing is compiled."""
    from harness.formats.files import require_vacant, whole_folder
    from harness.verify import commands, exports

    if accuracy and exports.depth_for(layer) != "binary":
        raise UsageError(f"--accuracy runs what was compiled, and --layer {layer} compiles nothing; drop one")
    require_vacant(out)
    with options.engine(timeout=timeout) as engine, whole_folder(out) as folder:
        label, depth = out.resolve().name, exports.depth_for(layer)
        index = commands.run(
            engine, command, folder, depth, label=label, folder=Path.cwd(), variables={}, accuracy=accuracy
        ).record.index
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
    return 3 if index.failure else 0


@app.command()
def run(
    file: Annotated[Path, typer.Argument(help="A decoder's .pte file.")],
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
    """Greedy decoding, on the emulator or a device."""
    from harness.formats.jobs import Generate
    from harness.verify import runs

    if (tokens is None) == (prompt is None) or (prompt is not None and tokenizer is None):
        raise UsageError("give either --tokens, or --prompt with --tokenizer")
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
