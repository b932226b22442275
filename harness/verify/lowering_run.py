"""Carries out a `qnn-lower` command in child processes, which keep QNN's log and crashes apart."""

import os
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from harness.engine.devices import needs
from harness.engine.engine import Engine
from harness.formats import jobs
from harness.formats.errors import UsageError
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, signature
from harness.formats.pte.emulation import emulator_refusal
from harness.verify import runs

_DECODER = "text_decoder"


def export(engine: Engine, words: Sequence[str], reports: Path, log: Path) -> jobs.Lowered:
    job = jobs.Lower(words=list(words), reports=reports, scratch=reports.parent, all_threads=_all_threads())
    return engine.pool.run(job, log)


def run(
    engine: Engine, words: Sequence[str], lowered: jobs.Lowered, methods: Sequence[str], reports: Path
) -> Iterator[tuple[jobs.RunOfLowered, str]]:
    """The results of --eval_methods, and where they ran."""
    files = {name: file.absolute() for name, file in lowered.programs.items()}
    programs = {name: program.read(file) for name, file in files.items()}
    shapes = signature(programs[_DECODER], DECODE)
    assert shapes
    if not engine.device and (reason := next(filter(None, map(emulator_refusal, programs.values())), None)):
        raise UsageError(reason)
    own_loop = [
        each for each in methods if each == "prompt_eval" and engine.device and needs.llama_drives(shapes)
    ]
    by_runner = {
        needs.LLAMA_RUNNER: own_loop,
        needs.EXECUTOR_RUNNER: [m for m in methods if m not in own_loop],
    }
    encodings = runs.cache_encodings(engine, programs[_DECODER])
    for runner, group in by_runner.items():
        if not group:
            continue
        leased = (
            runs.leased(engine, runner, list(programs.values()))
            if engine.device
            else nullcontext((None, None))
        )
        with leased as (device, place):
            job = jobs.RunLowered(
                words=[*words, *lowered.settled],
                reports=reports,
                scratch=reports.parent,
                all_threads=_all_threads(),
                methods=group,
                programs=files,
                encodings=encodings,
                device=device,
                own_loop=group is own_loop,
            )
            where = str(place or "the emulator")
            found = runs.logged(engine, job, f"{', '.join(group)} on {where}")
        yield from ((each, where) for each in found)


def _all_threads() -> bool:
    return "OMP_NUM_THREADS" not in os.environ
