"""Writes what llama.py writes: each component, the tokenizer, and the quantized graph."""

import logging
import multiprocessing
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING

import torch

from lowering import process, progress, speed
from lowering.bundles import SINK_EVICTOR, TEXT_DECODER, TOKEN_EMBEDDING, Bundle, Component, GraphRole
from lowering.command.request import Request
from lowering.errors import LoweringError
from lowering.preflight import make_folder, require_lowerable

if TYPE_CHECKING:
    from lowering.fan_out import LoweredModel

QDQ_FILE = "decode_qdq.pt2"
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Written:
    programs: Mapping[str, Path]
    """By component."""
    others: list[Path]
    calibrated: Bundle | None
    """The quantized graph that takes a whole context."""
    delegation: list[str]


def prepare(request: Request) -> dict[str, Component]:
    # Neither stage imports the other's code, so that an edit to one leaves the other's cached results valid.
    from lowering.llm.prepare import prepare_llm

    return prepare_llm(
        *(request.source, request.shapes, request.quantization),
        embedding=request.embedding,
        soc=request.target.soc,
        keep_calibrated=True,
    )


def lower(request: Request, components: Mapping[str, Component]) -> "LoweredModel":
    from lowering.fan_out import lower_components

    return lower_components(components, request.target, summary=request.args.verbose)


def export(request: Request) -> Written:
    from lowering.llm import loading
    from lowering.llm.families import MODALITIES

    source, folder = request.source, request.folder
    require_lowerable(request.shapes, request.target, quantized=request.quantization is not None)
    for given in (source.pretrained, source.tokenizer):
        if given and Path(given).resolve() == folder.resolve():
            raise LoweringError(f"the tokenizer in {folder} would be overwritten; give another --artifact")
    loading.check_source(source, request.shapes.context)
    tokenizer = loading.tokenizer_of(source)
    make_folder(folder)
    with process.tracing():
        components = prepare(request)
        calibrated = components[TEXT_DECODER].graph(GraphRole.CALIBRATION)
        with _saving(calibrated, folder / QDQ_FILE) if calibrated else nullcontext():
            programs = lower(request, components).programs
            progress.stage("writing the files")
            saved = {name: program.save(request.file(name)) for name, program in programs.items()}
            others = tokenizer.save(folder) + ([folder / QDQ_FILE] if calibrated else [])
    names = [request.file(each).name for each in (*MODALITIES, TOKEN_EMBEDDING, SINK_EVICTOR)]
    left = {folder / name for name in (*names, QDQ_FILE, "chat_template.jinja")} - {*saved.values(), *others}
    if stale := sorted(file.name for file in left if file.exists()):
        _log.warning("left in %s by another export, and no part of this one: %s", folder, ", ".join(stale))
    summaries = [
        f"{name}/{method}\n{text}"
        for name, each in programs.items()
        for method, text in each.delegation.items()
    ]
    return Written(saved, others, calibrated, summaries)


@contextmanager
def _saving(bundle: Bundle, path: Path) -> Iterator[None]:
    """A fork writes the graph on another core during the block, to a file that no crash can leave behind."""

    def save(file: IO[bytes]) -> None:
        assert isinstance(bundle.module, torch.fx.GraphModule)
        torch.export.save(speed.capture(bundle.module, bundle.inputs), file)
        file.flush()

    def in_fork() -> None:
        # OpenMP would wait for ever for the parent's threads.
        torch.set_num_threads(1)
        save(unnamed)

    partial, fork = (
        path.with_suffix(".partial.pt2"),
        multiprocessing.get_context("fork").Process(target=in_fork),
    )
    with TemporaryFile(dir=path.parent) as unnamed:
        fork.start()
        try:
            yield
            fork.join()
            with partial.open("wb") as file:
                if fork.exitcode:
                    save(file)  # So that the caller gets the error.
                else:
                    unnamed.seek(0)
                    shutil.copyfileobj(unnamed, file)
            partial.replace(path)
        finally:
            fork.kill()
            fork.join()
            partial.unlink(missing_ok=True)
