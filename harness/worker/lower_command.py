"""The jobs of `qnn-lower`: the export, and each way of running what it wrote."""

import ctypes
import json
import logging
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from harness.formats.errors import RefusedError, UsageError
from harness.formats.jobs import Lower, Lowered, RunLowered, RunOfLowered
from harness.formats.pte import program
from harness.formats.pte.decoders import DECODE, signature
from harness.formats.searches import Task, Tuned
from lowering import collector, deferring
from lowering.command import flags
from lowering.errors import CompilerError, LoweringError

if TYPE_CHECKING:
    from lowering.command.request import Request
    from lowering.llm.quantizing import Quantized

_M_PERTURB = -6


class _Reporter(logging.Handler):
    """Appends the export's stages and warnings to the file that the parent follows."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file, self._process = file, os.getpid()

    def emit(self, record: logging.LogRecord) -> None:
        is_stage = record.name == "lowering.progress"
        # A fork is a trial of the search for a recipe.
        if os.getpid() == self._process and (is_stage or record.levelno >= logging.WARNING):
            with self._file.open("a") as lines:
                print(json.dumps([is_stage, record.getMessage()]), file=lines)


@contextmanager
def _serving(job: Lower | RunLowered) -> Iterator[None]:
    """These jobs take the user's threads, as llama.py would. `lowering` zeroes the heap where it must."""
    if job.all_threads:
        del os.environ["OMP_NUM_THREADS"]
    ctypes.CDLL(None).mallopt(_M_PERTURB, 0)
    logging.basicConfig(level=logging.INFO)
    logging.getLogger("lowering").addHandler(_Reporter(job.reports))
    try:
        yield
    except CompilerError as error:
        raise RefusedError(str(error)) from error
    except LoweringError as error:
        raise UsageError(str(error)) from error


def lower(job: Lower) -> Lowered:
    with _serving(job):
        with collector.paused():
            deferring.import_exir()
            import numpy as np

            from lowering import progress, sdk
            from lowering.bundles import TEXT_DECODER, TOKEN_EMBEDDING
            from lowering.command import evaluating, exporting
            from lowering.command.request import Request
            from lowering.llm.families import encoder_names

            suggested: list[Tuned] = []
            request = Request(flags.read(job.words), lambda x: suggested.append(_suggest(x, request, job)))
            encoders = encoder_names(request.source.name)
        sdk.activate()
        progress.stage("checking the request")
        settled = ["--decoder_model", request.source.name]
        if request.args.pre_gen_pte:
            names = [TEXT_DECODER, *encoders, *[TOKEN_EMBEDDING] * bool(encoders)]
            written = exporting.Written({name: request.file(name) for name in names}, [], None, [])
            settled += _lengths_of(written.programs, request)
            request = Request(flags.read([*job.words, *settled]))
        subject = evaluating.Subject(request)
        subject.check()
        if not request.args.pre_gen_pte:
            written = exporting.export(request)
        scores = {}
        compares = flags.SQNR in flags.runs(request.args)
        for name, logits in (
            subject.host_models(written.calibrated) if request.tasks or compares else {}
        ).items():
            progress.stage(f"evaluating the {name} model")
            if request.tasks:
                scores[name] = subject.score(logits)
            if compares:
                np.save(job.scratch / f"{name}.npy", logits(list(subject.prompt().tokens)).numpy())
        return Lowered(
            settled=settled,
            programs=dict(written.programs),
            others=written.others,
            delegation=written.delegation,
            scores=scores,
            suggested=next(iter(suggested), None),
            model=request.source.name,
        )


def _suggest(decoder: "Quantized", request: "Request", job: Lower) -> Tuned:
    from harness.worker.search import decoders

    task = Task("tune", str(job.scratch), min(len(os.sched_getaffinity(0)), 2), request.args.sqnr)
    return decoders.suggest(
        decoder, task, request.target.soc, Path(f"{request.source.name}_quantization_error.csv")
    )


def _lengths_of(files: Mapping[str, Path], request: "Request") -> list[str]:
    """Flags that give the float model the context of the finished files, so that both are scored alike."""
    from lowering.bundles import TEXT_DECODER
    from lowering.llm.loading import require_exported_from

    if missing := [file for file in files.values() if not file.is_file()]:
        raise UsageError(f"{missing[0]} does not exist; give the --model_mode that it was exported in")
    decoder = program.read(files[TEXT_DECODER])
    require_exported_from(request.source, files[TEXT_DECODER], decoder.constants)
    if (step := signature(decoder, DECODE)) is None:
        raise UsageError(f"{files[TEXT_DECODER]} is not a decoder: it has no {DECODE} with a K/V cache")
    context = step.past + 1
    sequence = min(request.args.max_seq_len, context)
    return ["--model_mode=kv", f"--max_context_len={context}", f"--max_seq_len={sequence}"]


def run(job: RunLowered) -> list[RunOfLowered]:
    with _serving(job):
        from harness.worker.runners import evaluation

        methods: dict[str, Callable[[evaluation.Run], RunOfLowered]] = {
            flags.PROMPT: evaluation.answer,
            flags.SQNR: evaluation.compare,
            flags.TASKS: evaluation.score,
        }
        loaded = evaluation.Run(job)
        return [methods[name](loaded) for name in job.methods]
