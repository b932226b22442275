"""A picture of a graph, before or after lowering."""

import shutil
from pathlib import Path

from torch import fx
from torch.fx.passes.graph_drawer import FxGraphDrawer

from lowering.errors import LoweringError
from lowering.group import Graph, Lowered
from lowering.module.quantization import trace
from lowering.specs import require_choice


def draw(subject: Graph | Lowered, path: Path | str, *, method: str = "forward") -> Path:
    """Write a graph, or one method of a program, as Graphviz source (`.dot`) or as a picture (`.svg`).

    A graph is drawn with the node names that `KeepFloat` takes, and a program with its delegates.
    """
    path = Path(path)
    require_choice("suffix", path.suffix, (".dot", ".svg"))
    if path.suffix == ".svg" and not shutil.which("dot"):
        raise LoweringError("An .svg drawing needs Graphviz's `dot`. Install Graphviz, or draw a .dot file.")
    drawing = FxGraphDrawer(_graph_module(subject, method), path.stem).get_dot_graph()
    path.parent.mkdir(parents=True, exist_ok=True)
    drawing.write(str(path), format="svg" if path.suffix == ".svg" else "raw", encoding="utf-8")
    return path


def _graph_module(subject: Graph | Lowered, method: str) -> fx.GraphModule:
    if not isinstance(subject, Lowered):
        return trace(subject)
    require_choice("method", method, sorted(subject.program.methods))
    lowered: fx.GraphModule = subject.program.exported_program(method).graph_module
    return lowered
