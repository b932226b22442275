"""`qnn-lower`: llama.py's command line, with the new flow behind it."""

import json
import signal
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable
from lowering.command import flags
from lowering.errors import LoweringError

if TYPE_CHECKING:
    from harness.formats.jobs import Scores
    from harness.formats.searches import Tuned

_LONGEST = 20 * 24 * 3600.0
"""Seconds. The system's timers take little more."""


def run(words: list[str]) -> int:
    """0 if all was done, 1 if the export or a run failed, and 2 for bad input."""
    try:
        try:
            args = flags.read(words or ["--help"])
        except SystemExit:
            return 0
        flags.check(args)
        _carry_out(words, args)
    except (LoweringError, UsageError) as error:
        return _fail(" ".join(str(error).splitlines()), 2)
    except (UnprovenError, OSError) as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return 0


def _carry_out(words: list[str], args: flags.Arguments) -> None:
    from harness.engine.devices.leasing import Devices
    from harness.engine.engine import Engine
    from harness.engine.pool import redact_log
    from harness.engine.toolchain import environment
    from harness.interfaces.render.progress import ProgressLines, following
    from harness.verify import lowering_run

    methods, progress = flags.runs(args), ProgressLines()
    device = None
    if methods and args.device:
        device = Devices.from_options([args.device], Path(args.build_folder), args.sdk and Path(args.sdk))
    for line in flags.unread(args):
        _say(line)
    if "soc_model" not in args.given and not args.pre_gen_pte:
        _say(f"compiling for {args.soc_model}; --soc_model chooses another SoC")
    with Engine(timeout=min(args.timeout or _LONGEST, _LONGEST), progress=progress, device=device) as engine:
        reports, log = engine.scratch() / "reports", engine.cache.new_log("qnn-lower")
        if args.verbose:
            _say(f"log: {log}")
        try:
            with following(reports, "importing ExecuTorch", _say):
                lowered = lowering_run.export(engine, words, reports, log)
        except UnprovenError as error:
            raise UnprovenError(str(error) if str(log) in str(error) else f"{error}\nlog: {log}") from error
        finally:
            if log.exists():
                redact_log(log, environment())
        written = [] if args.pre_gen_pte else [*lowered.programs.values(), *lowered.others]
        _show(*lowered.delegation, *map(str, written))
        _show_scores(lowered.scores)
        if lowered.suggested:
            _show_suggestion(lowered.suggested, Path(f"{lowered.model}_suggest_recipe.toml"), args.recipe)
        said = set(reports.read_text().splitlines())
        for found, where in lowering_run.run(engine, words, lowered, methods, reports) if methods else ():
            for line in reports.read_text().splitlines():
                if line not in said and not json.loads(line)[0]:
                    said.add(line)
                    _say(json.loads(line)[1])
            _show(
                *(
                    f"> {prompt}\n{answer}"
                    for prompt, answer in zip(args.prompt or (), found.answers, strict=False)
                )
            )
            _show(*(f"logits, {pair}: {value:.1f} dB" for pair, value in found.sqnr.items()))
            _show_scores({f".pte on {where}": found.scores})
            if found.tokens_per_second:
                _say(f"{found.tokens_per_second:.1f} tokens per second on {where}")
            if 0 < len(found.answers) < len(args.prompt or ()):
                raise UsageError(
                    f"the context is full after {len(found.answers)} prompt(s); raise --max_seq_len"
                )


def _show_suggestion(result: Tuned, file: Path, given: list[str]) -> None:
    """It replaces none of the recipes that were `given`."""
    from harness.formats.files import write_whole
    from harness.interfaces.render import searches

    if not result.trials:
        raise UnprovenError(f"no recipe can be suggested: {result.notes[0]}")
    if not result.best:
        _show(searches.headline(result), *result.notes)
        return
    if file.resolve() in {Path(each).resolve() for each in given}:
        file = file.with_stem(f"{file.stem}_{len(given) + 1}")
    write_whole(file, result.trials[result.best].recipe)
    _show(*searches.tuned(result, file).splitlines())


def _show_scores(scores: Mapping[str, Scores]) -> None:
    for model, tasks in scores.items():
        for task, found in tasks.items():
            _show(f"{task}, {model}: {', '.join(f'{name} {value:.4f}' for name, value in found.items())}")


def _show(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def _say(line: str) -> None:
    print(f"qnn-lower: {printable(line)}", file=sys.stderr)


def _fail(message: str, status: int) -> int:
    _say(f"error: {message}")
    return status


def main() -> None:
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    sys.exit(run(sys.argv[1:]))
