"""Which operators QNN's partitioner leaves on the CPU, and why."""

import contextlib
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule, Node
from torch.utils._pytree import tree_leaves

from .places import operator_of, place

Fallback = dict[str, str]
_STDERR = 2
# These do no work on the CPU. The last only marks where one shard ends.
_NO_WORK = ("getitem", "executorch_call_delegate", "llama.fallback.default")
_ERROR = re.compile(r"^\[ERROR\] \[Qnn ExecuTorch\]: *(?:QnnDsp *)?(?:<E> *)?(.*\S)", re.MULTILINE)
# QNN adds these to every refusal.
_EMPTY = re.compile(
    r"validateOpConfig failed|Failed to validate op|validateNativeOps"
    r"|Op specific validation failed|Op config was not well formed"
)
_ARCHITECTURE = re.compile(r"\[4294967295\] (has incorrect Value (\d\d), expected >= (\d\d))")
_VERDICT = re.compile(r"\[.*\] \S+ \| (?:Skipped[,:] )?(.*)", re.DOTALL)
_UNEXPLAINED = "ExecuTorch's partitioner refuses it, and gives no reason"


@contextlib.contextmanager
def overhearing(file: Path) -> Iterator[list[str]]:
    """QNN explains a refusal only on the standard error of the process.

    That goes to `file` meanwhile, and is then passed on, and added to the list. A crash leaves the file.
    """
    printed: list[str] = []
    with contextlib.ExitStack() as undo:
        # The script may have closed its standard error.
        with contextlib.suppress(OSError):
            undo.callback(os.close, real := os.dup(_STDERR))
            held = undo.enter_context(file.open("w+b", buffering=0))
            undo.callback(file.unlink, missing_ok=True)

            @undo.callback
            def _pass_on() -> None:
                os.dup2(real, _STDERR)
                held.seek(0)
                printed.append((data := held.read()).decode(errors="replace"))
                with contextlib.suppress(OSError):
                    while data:
                        data = data[os.write(_STDERR, data) :]

            os.dup2(held.fileno(), _STDERR)
        yield printed


class Refusals:
    """The answers that one call of the partitioner got from its operator check."""

    def __init__(self) -> None:
        self._reasons: dict[Node, str] = {}
        self._accepted: set[Node] = set()
        self._said: defaultdict[str, set[str]] = defaultdict(set)

    def answered(
        self, checker: object, node: Node, supported: bool, printed: str, said: Sequence[str]
    ) -> None:
        if supported:
            self._accepted.add(node)
        else:
            self._reasons[node] = self._reason(checker, node, printed, said)

    def _reason(self, checker: object, node: Node, printed: str, said: Sequence[str]) -> str:
        operator = operator_of(node)
        for option, name in (("skip_node_id_set", node.name), ("skip_node_op_set", operator)):
            if name in (getattr(checker, option, None) or ()):
                return f"the export skips it, through {option}"
        if errors := dict.fromkeys(_ERROR.findall(printed)):
            telling = [error.rstrip(".") for error in errors if not _EMPTY.search(error)]
            words = "; ".join(telling[:3]) or "it gives no reason"
            return "QNN rejects it: " + _ARCHITECTURE.sub(
                r"the SoC has HTP V\2, and V\3 is needed (\1)", words
            )
        if operator not in getattr(checker, "node_visitors", [operator]):
            return "ExecuTorch has no QNN builder for it"
        texts = [found[1] if (found := _VERDICT.match(text)) else text for text in said]
        if words := "; ".join(dict.fromkeys(text for text in texts if text != "False")):
            self._said[operator].add(words)
        elif len(self._said[operator]) == 1:
            # Python shows a builder's warning only for the first node that causes it.
            [words] = self._said[operator]
        return f"ExecuTorch refuses it: {words}" if words else _UNEXPLAINED

    def left(self, program: ExportedProgram) -> list[Fallback]:
        """`program` is as the partitioner tagged it."""
        return [
            {"node": node.name, "op": operator_of(node), "reason": self._why(node, inner), **place(node)}
            for node, inner in _on_cpu(program)
        ]

    def _why(self, node: Node, inner: bool) -> str:
        if node in self._reasons:
            return self._reasons[node]
        if inner:
            return "it is inside control flow, which QNN's partitioner does not enter"
        if node not in self._accepted:
            return "the recorder did not see why"
        if "dequantize" in operator_of(node):
            return "it dequantizes a weight for an operator on the CPU"
        return "QNN accepts it, and the partitioner dropped its partition, as when that reads only constants"


def _on_cpu(program: ExportedProgram) -> Iterator[tuple[Node, bool]]:
    """Each operator, and whether it is in a subgraph. Assertions and arithmetic on sizes do not count."""
    for prefix, module in program.graph_module.named_modules():
        for node in module.graph.nodes if isinstance(module, GraphModule) else ():
            if node.op != "call_function" or node.meta.get("delegation_tag") or operator_of(node) in _NO_WORK:
                continue
            if any(isinstance(each, torch.Tensor) for each in tree_leaves(node.meta.get("val"))):
                yield node, bool(prefix)


def remaining(left: list[Fallback], program: ExportedProgram) -> list[Fallback]:
    """Less those that another backend has taken from the finished `program`."""
    backends = {getattr(module, "backend_id", "QnnBackend") for module in program.graph_module.children()}
    if backends <= {"QnnBackend"}:
        return left
    there = Counter((operator_of(node), place(node).get("source")) for node, _ in _on_cpu(program))
    kept = []
    for each in left:
        if there[key := (each["op"], each.get("source"))] > 0:
            there[key] -= 1
            kept.append(each)
    return kept
