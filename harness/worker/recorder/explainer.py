"""Notes what explains an export and is never compared: quantizer, names, scales, fallbacks and warnings.

A hook of these that cannot attach, or that fails, loses its own fact and leaves a warning. So the private
names that are wrapped here are not among those that attach.py requires.
"""

import importlib
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from torch.export import ExportedProgram
from torch.fx import GraphModule, Node

from ...formats.journal import OVERHEARD, Journal
from . import fallbacks, scales
from .conversions import Conversions
from .messages import Messages
from .weights import Names
from .wrapping import Wrapper, _around

P = ParamSpec("P")
T = TypeVar("T")
_PT2E = "torchao.quantization.pt2e"
_QUANTIZER, _NAMES = "the quantizer's settings", "the names of weights"
_FALLBACKS, _WARNINGS = "why operators are on the CPU", "warnings"


class Explainer:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._messages, self._conversions = Messages(journal), Conversions()
        self._names: dict[str, Names | None] = {}
        self._refusals: fallbacks.Refusals | None = None
        self._left: dict[str, list[fallbacks.Fallback]] = {}

    def _try(self, fact: str, note: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        try:
            return note(*args, **kwargs)
        except Exception as error:
            self._messages.keep(f"the recorder could not note {fact}: {error!r}", "qnn-parity")
            return None

    def install(self) -> None:
        self._try(_WARNINGS, self._messages.watch_logging)
        self._try(_WARNINGS, self._messages.watch_warnings)
        self._try(_QUANTIZER, self._watch_quantization)
        self._try(_NAMES, self._watch_folding)
        self._try(_FALLBACKS, self._watch_operator_check)

    def _watch_quantization(self) -> None:
        def prepare(
            original: Wrapper, model: GraphModule, quantizer: object, *args: object, **kwargs: object
        ) -> object:
            finish = self._try(_QUANTIZER, self._conversions.preparing, model, quantizer, Journal.new_id())
            prepared = original(model, quantizer, *args, **kwargs)
            if finish:
                self._try(_QUANTIZER, finish, prepared)
            return prepared

        def convert(original: Wrapper, model: GraphModule, *args: object, **kwargs: object) -> object:
            finish, converted = self._try(_QUANTIZER, self._conversions.converting, model), None
            try:
                return (converted := original(model, *args, **kwargs))
            finally:
                if finish:
                    self._try(_QUANTIZER, finish, converted)

        module = importlib.import_module(f"{_PT2E}.quantize_pt2e")
        _around(module, "prepare_pt2e")(prepare)
        _around(module, "convert_pt2e")(convert)
        _around(module, "prepare_qat_pt2e")(prepare)

    def _watch_folding(self) -> None:
        def note(_module: GraphModule, node: Node, constant: object = None, *_: object, **__: object) -> None:
            self._conversions.folding(node, constant)

        @_around(importlib.import_module(f"{_PT2E}.constant_fold"), "replace_node_with_constant")
        def _replace(original: Wrapper, *args: object, **kwargs: object) -> object:
            untyped: Wrapper = note
            self._try(_NAMES, untyped, *args, **kwargs)
            return original(*args, **kwargs)

    def _watch_operator_check(self) -> None:
        module = importlib.import_module("executorch.backends.qualcomm.partition.qnn_partitioner")

        @_around(module.QnnOperatorSupport, "is_node_supported")
        def _check(original: Wrapper, checker: object, *args: object, **kwargs: object) -> object:
            node = kwargs.get("node", args[-1] if args else None)
            if self._refusals is None or not isinstance(node, Node) or node.op != "call_function":
                return original(checker, *args, **kwargs)
            file = self._journal.path(Journal.new_id(), OVERHEARD)
            with self._messages.listening() as said, fallbacks.overhearing(file) as printed:
                supported = original(checker, *args, **kwargs)
            self._try(_FALLBACKS, self._refusals.answered, checker, node, supported, "".join(printed), said)
            return supported

    def exported(self, trace: str, program: ExportedProgram) -> None:
        """`program` is about to go through QNN's passes, if it ever does."""
        settings, converted = self._try(_QUANTIZER, self._conversions.recognize, program) or ({}, {})
        self._try(_QUANTIZER, self._journal.write, trace, "quantizer", settings)
        self._names[trace] = self._try(_NAMES, Names, program, converted)

    def partition(self, trace: str | None, program: ExportedProgram, work: Callable[[], T]) -> T:
        """`work` runs the partitioner, which tags `program` in place."""
        refusals = self._refusals = fallbacks.Refusals()
        try:
            result = work()
        finally:
            self._refusals = None
        if trace:
            self._try(_FALLBACKS, lambda: self._keep_left(trace, refusals.left(program)))
        return result

    def partitioned(self, trace: str, program: ExportedProgram) -> dict[str, str]:
        """Takes the program with its real weights, and gives their names by node."""
        is_first = not self._journal.path(trace, "scales.json").exists()
        if trace not in self._names:
            self.exported(trace, program)
        known = self._names[trace]
        names = (self._try(_NAMES, known.of, program) if known else None) or {}
        # A second partitioner sees only what the first has left.
        if is_first:
            self._try(
                "each scale", lambda: self._journal.write(trace, "scales", scales.census(program, names))
            )
        return names

    def finished(self, trace: str, program: ExportedProgram) -> None:
        if left := self._left.get(trace):
            self._try(_FALLBACKS, lambda: self._keep_left(trace, fallbacks.remaining(left, program)))

    def _keep_left(self, trace: str, left: list[fallbacks.Fallback]) -> None:
        self._left[trace] = left
        self._journal.write(trace, "fallbacks", left)
