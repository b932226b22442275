"""A context binary that was compiled elsewhere, wrapped as a program."""

from itertools import count
from pathlib import Path

from executorch.backends.qualcomm.python.PyQnnManagerAdaptor import QnnManager
from executorch.backends.qualcomm.utils import utils as qnn
from executorch.exir import EdgeProgramManager, ExecutorchBackendConfig

from lowering import process
from lowering.errors import LoweringError
from lowering.group import Lowered
from lowering.module.program import backend_config
from lowering.specs import Target, compile_specs

# ExecuTorch registers a torch operator for each graph, and a name can be registered only once in a process.
_operator_names = (f"prebuilt_context_{number}" for number in count())


def wrap_context_binary(
    binary: Path | str | bytes, *, target: Target | None = None, config: ExecutorchBackendConfig | None = None
) -> Lowered:
    """A program with one method for each graph in an HTP context binary, given as a file or its contents.

    Methods have the graphs' names, and take and return tensors in the binary's order and types.
    """
    target = target or Target()
    if target.backend != "htp":
        raise LoweringError(f"backend={target.backend!r} cannot wrap a context binary. Use 'htp'.")
    spec = compile_specs(target, fp16=False, from_context_binary=True)[0].value
    with process.compiling():
        framed = bytes(QnnManager(spec).MakeBinaryInfo(_contents(binary)))
        # Left to read the binary itself, ExecuTorch keeps only the first graph and fails on shared weights.
        bundles = {
            graph["graph_name"]: qnn.from_context_binary(framed, next(_operator_names), target.chipset, graph)
            for graph in _graphs(spec, framed)
        }
        edge = EdgeProgramManager(
            {name: bundle["edge_program_manager"].exported_program(name) for name, bundle in bundles.items()}
        )
        config = config or backend_config({})
        return Lowered(edge.to_executorch(config), delegation={}, config=config)


def _contents(binary: Path | str | bytes) -> bytes:
    try:
        contents = binary if isinstance(binary, bytes) else Path(binary).read_bytes()
    except OSError as error:
        raise LoweringError(f"Cannot read {binary!s} ({error.strerror}). Pass a context binary.") from error
    if not contents:
        raise LoweringError("The context binary is empty. Pass the file that QNN's compiler wrote.")
    return contents


def _graphs(spec: bytes, framed: bytes) -> list[dict[str, object]]:
    manager = QnnManager(spec, framed)
    try:
        # Given bytes that it cannot parse, ExecuTorch reports success and finds no graphs.
        if manager.InitBackend().value or manager.InitContextCache().value or not manager.GetGraphNames():
            raise LoweringError(
                "QNN cannot read this as an HTP context binary. Pass the bare binary, not a .pte or .dlc, "
                "from an SDK no newer than the one in use."
            )
        graphs = []
        for name in manager.GetGraphNames():
            manager.AllocateTensor(name)
            inputs, outputs = manager.GetGraphInputs(name), manager.GetGraphOutputs(name)
            graphs.append({"graph_name": name, "graph_inputs": inputs, "graph_outputs": outputs})
        return graphs
    finally:
        manager.Destroy()
