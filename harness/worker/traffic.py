"""Hears the DDR traffic that QNN's compiler prints when it logs at the debug level.

That level changes the compiled bytes, and so can anything that a process compiled before. So each call of
`to_backend` is made first in a fork, whose binaries are thrown away, and then as it would have been.

The fork cannot come later. QNN takes its log level when it starts, and once it has checked an operator it has
threads, without which it cannot be stopped.
"""

import hashlib
import os
import re
import signal
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from weakref import WeakSet

from executorch.backends.qualcomm.qnn_preprocess import QnnBackend
from executorch.backends.qualcomm.serialization import qc_schema
from executorch.backends.qualcomm.serialization.qc_schema_serialize import (
    flatbuffer_to_option,
    option_to_flatbuffer,
)
from executorch.backends.qualcomm.utils.qnn_manager_lifecycle import QnnManagerRegistry
from executorch.exir import EdgeProgramManager
from executorch.exir.backend import backend_api
from executorch.exir.backend.backend_details import PreprocessResult
from executorch.exir.backend.compile_spec_schema import CompileSpec
from torch.export import ExportedProgram

from ..formats.journal import Journal
from ..formats.pte import timestamps
from ..formats.traffic import CUT_SHORT, suffixes
from . import forks
from .recorder.wrapping import Wrapper, _around
from .runners import native

Figures = dict[str, int]
Programs = Mapping[str, Sequence[ExportedProgram]]
Results = dict[str, list[PreprocessResult]]
"""Both have each graph's partitions."""
_NAMES = {
    "read_total_bytes": "read",
    "write_total_bytes": "written",
    "spill_bytes": "spilled",
    "fill_bytes": "filled",
}
_HEADING = "DDR bandwidth summary"
_FIGURE = re.compile(rf"\b({'|'.join(_NAMES)})=(\d+)$", re.MULTILINE)
_MARK = "qnn-parity compiles "
_OPTIONS = "qnn_parity_options"


@dataclass
class _SecondBuild:
    logs: list[str] = field(default_factory=list)
    """Of each compilation. Each begins with a digest of what was compiled."""
    failure: str = ""
    is_this_process: bool = False


_SECOND: ContextVar[_SecondBuild | None] = ContextVar("second", default=None)


def summaries(log: str) -> list[Figures]:
    """In the order in which the graphs were compiled. One that lacks a figure is left out."""
    found = [dict(_FIGURE.findall(part)) for part in log.split(_HEADING)[1:]]
    return [{_NAMES[key]: int(each[key]) for key in _NAMES} for each in found if len(each) == len(_NAMES)]


def install(folder: str) -> None:
    journal = Journal(Path(folder))

    # A manager keeps the options of the first spec that asked for it, whichever is compiled with it later.
    @_around(QnnManagerRegistry, "get_or_create_qnn_manager")
    def _manager(
        original: Wrapper, self: QnnManagerRegistry, kind: object, option: bytes, *soc: object
    ) -> object:
        vars(self).setdefault(_OPTIONS, {}).setdefault((kind, *soc), option)
        return original(self, kind, option, *soc)

    def twice(original: Wrapper, *args: object, **kwargs: object) -> object:
        if _SECOND.get():
            return original(*args, **kwargs)
        outer = _SECOND.set(_second_build(partial(original, *args, **kwargs)))
        try:
            return original(*args, **kwargs)
        finally:
            _SECOND.reset(outer)

    _around(EdgeProgramManager, "to_backend")(twice)
    _around(backend_api, "to_backend")(twice)

    @_around(QnnBackend, "preprocess")
    def _one(original: Wrapper, edge_program: ExportedProgram, compile_specs: list[CompileSpec]) -> object:
        work = partial(original, edge_program, compile_specs)
        if len(_socs(compile_specs)) > 1:
            # It calls preprocess_multimethod.
            return work()
        return _compile(journal, lambda: {"": [work()]}, {"": [edge_program]}, compile_specs)[""][0]

    @_around(QnnBackend, "preprocess_multimethod")
    def _several(
        original: Wrapper, edge_programs: Programs, compile_specs: Mapping[str, list[list[CompileSpec]]]
    ) -> object:
        first = next(iter(compile_specs.values()))[0]
        return _compile(journal, partial(original, edge_programs, compile_specs), edge_programs, first)

    for name in ("preprocess", "preprocess_multimethod"):
        setattr(QnnBackend, name, staticmethod(getattr(QnnBackend, name)))


def _socs(specs: Sequence[CompileSpec]) -> list[str]:
    several = getattr(flatbuffer_to_option(specs[0].value), "target_options", None)
    return suffixes([each.soc_info.soc_model.name for each in several.targets] if several else [])


def _compile(
    journal: Journal, work: Callable[[], Results], programs: Programs, specs: Sequence[CompileSpec]
) -> Results:
    """The journal gets the second build's figures under the digest of each binary that the flow keeps."""
    nodes = {name: [[node.name for node in x.graph.nodes] for x in each] for name, each in programs.items()}
    subject, second = hashlib.sha256(repr(nodes).encode()).hexdigest(), _SECOND.get()
    if second and second.is_this_process:
        os.write(2, f"\n{_MARK}{subject}\n".encode())
        return work()
    results, found = work(), []
    if second and (log := next((each for each in second.logs if each.startswith(subject)), None)):
        second.logs.remove(log)
        found = summaries(log)
    binaries = next(iter(results.values()))
    # QNN goes through partitions, then SoCs, then graphs.
    graphs = [name + soc for soc in _socs(specs) for name in results]
    lack = _lack(specs, second, len(found), len(graphs) * len(binaries))
    for n, result in enumerate(binaries):
        figures = {} if lack else dict(zip(graphs, found[n * len(graphs) :], strict=False))
        binary = memoryview(result.processed_bytes)
        has_header = binary[: len(timestamps.MAGIC)].tobytes() == timestamps.MAGIC
        digest = hashlib.sha256(binary[timestamps.HEADER_BYTES if has_header else 0 :]).hexdigest()
        journal.write(Journal.new_id(), "traffic", {"binary": digest, "graphs": figures, "lack": lack})
    return results


def _lack(specs: Sequence[CompileSpec], second: _SecondBuild | None, heard: int, expected: int) -> str:
    options = flatbuffer_to_option(specs[0].value)
    if options.online_prepare:
        return "with online prepare, the device compiles the graph"
    if options.is_from_context_binary:
        return "its context binary was compiled elsewhere"
    if second is None or second.failure:
        return second.failure if second else "it was not compiled through to_backend"
    if not heard:
        return f"QNN printed none, as when {native.HELD}"
    return f"QNN printed {heard} summaries for {expected} graph(s)" * (heard != expected)


def _second_build(lower: Callable[[], object]) -> _SecondBuild:
    def build(scratch: str) -> None:
        # With some options, QNN writes files into the current folder.
        os.chdir(scratch)
        _SECOND.set(_SecondBuild(is_this_process=True))
        _log_everything()
        # The recorder's hooks are in the fork too.
        with patch.object(Journal, "path", lambda _, event, kind: Path(scratch, f"{event}.{kind}")):
            lower()

    if reason := native.qnn_in_use():
        return _SecondBuild(failure=reason)
    try:
        with TemporaryDirectory() as scratch:
            ended = forks.apart(partial(build, scratch))
    except (OSError, ValueError) as error:
        return _SecondBuild(failure=f"{CUT_SHORT}: {error}")
    if ended.code == -signal.SIGKILL:
        return _SecondBuild(failure=f"{CUT_SHORT}: memory may have run out")
    if ended.code:
        last = ended.log.strip().rpartition("\n")[2]
        return _SecondBuild(failure=f"the second build ended with status {ended.code}: {last}")
    return _SecondBuild(ended.log.split(_MARK)[1:])


def _log_everything() -> None:
    """From now on, managers are made anew, with their own options and the debug level."""
    renewed: WeakSet[QnnManagerRegistry] = WeakSet()

    @_around(QnnManagerRegistry, "get_or_create_qnn_manager")
    def _manager(
        original: Wrapper, self: QnnManagerRegistry, kind: object, option: bytes, *soc: object
    ) -> object:
        if self not in renewed:
            renewed.add(self)
            self.destroy_all()
        options = flatbuffer_to_option(vars(self).get(_OPTIONS, {}).get((kind, *soc), option))
        options.log_level = qc_schema.QnnExecuTorchLogLevel.kLogLevelDebug
        return original(self, kind, option_to_flatbuffer(options), *soc)
