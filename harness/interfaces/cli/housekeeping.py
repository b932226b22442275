"""Commands about the installation itself."""

from typing import Annotated

import typer

from harness.formats import release
from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable
from harness.interfaces.cli import options

app = typer.Typer()


@app.command("list")
def list_cases(as_json: options.Json = False, config: options.Config = None) -> int:
    """The cases, with their tiers and how deep each can be compared."""
    cases = options.project(config).declared.cases.values()
    if as_json:
        options.print_json(
            {"cases": [case.model_dump(mode="json") | {"reach": case.reach} for case in cases]}
        )
        return 0
    width = max((len(case.name) for case in cases), default=0)
    for case in cases:
        print(printable(f"{case.name:<{width}}  {case.tier:<5}  {case.reach:<7}  {case.summary}"))
    return 0


def _sdks_for(version: str) -> str:
    if (series := release.series(version)) and series < (1, 6):
        return (
            "Releases 1.4 and 1.5 are built for QNN 2.37, and start with no onnxruntime-qnn wheel that was "
            "tried. Point QNN_SDK_ROOT at the SDK that you export with, or record with --layer graph, "
            "which compiles nothing."
        )
    return (
        "Releases 1.6.0 and 1.7.0 are built for QNN 2.51, and also start with 2.47, 2.48 and 2.50. "
        "Point QNN_SDK_ROOT at one of those, or unset it and install onnxruntime-qnn 2.7.0."
    )


@app.command()
def doctor(as_json: options.Json = False) -> int:
    """Show what was found, and start QNN's backend once."""
    from harness.engine import toolchain
    from harness.formats.installed import executorch_folder
    from harness.formats.jobs import ListSkippedPatches, StartBackend

    found: dict[str, str] = {}
    skipped: dict[str, str] = {}
    problem, status = None, 0
    try:
        sdk = toolchain.find_sdk()
        found |= toolchain.versions() | {
            "cpu": toolchain.cpu_name(),
            "QNN from": f"{sdk.origin} ({sdk.root})",
        }
        legacy = executorch_folder() / "examples/qualcomm/oss_scripts/llama/llama.py"
        found["legacy flow"] = "present" if legacy.exists() else "removed, so verdicts rest on goldens"
        with options.engine() as engine:
            found["cache"] = f"{engine.cache.root} ({engine.cache.size() / 1e9:.1f} GB)"
            found["QNN build"] = engine.run(StartBackend(query_only=True))
            engine.run(StartBackend(), "starting the backend")
            found["HTP backend"] = "starts"
            try:
                skipped = engine.run(ListSkippedPatches())
                found["speed patches"] = f"{len(skipped)} skipped" if skipped else "all apply"
            except (UnprovenError, UsageError) as error:
                # Own flows need no `lowering`, so the installation is still ready.
                found["new flow"] = str(error).splitlines()[0]
    except UsageError as error:
        problem, status = str(error), 2
    except UnprovenError as error:
        status = 3
        version = found["executorch"]
        problem = f"QNN did not start with ExecuTorch {version}. {_sdks_for(version)}\n{error}"
    if as_json:
        options.print_json({"ok": problem is None, "found": found, "skipped": skipped, "problem": problem})
    else:
        lines = [f"{name:<14}{value}" for name, value in found.items()]
        lines += [f"  {target}: {reason}" for target, reason in skipped.items()]
        print(printable("\n".join([*lines, problem or "Ready."])))
    return status


@app.command()
def cache(clear: Annotated[bool, typer.Option("--clear", help="Remove every entry and log.")] = False) -> int:
    """Show the cache's place, size and limit, or clear it."""
    from harness.engine.cache import Cache, default_root, limit_bytes

    store = Cache(default_root())
    if clear:
        store.shrink(0, spare_seconds=0)
    print(printable(f"{store.root}: {store.size() / 1e9:.2f} GB of at most {limit_bytes() / 1e9:g} GB"))
    return 0
