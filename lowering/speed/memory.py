"""Lowers peak memory: read-only weights are not copied, and float weights are freed before QNN compiles."""

import copy
import ctypes
import gc
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

import torch
from torch.export import ExportedProgram
from torch.fx import GraphModule, Node

from lowering.speed.patch import Function

if TYPE_CHECKING:
    from torchao.quantization.pt2e.constant_fold import ConstantFolder

_WEIGHTS_WORTH_A_COLLECTION = 10_000_000


def without_cloning_parameters(clone: Callable[..., object]) -> Callable[..., object]:
    """Dynamo clones each tensor into its cache of real values. Inference does not write to parameters."""
    return lambda value, fake_mode: value if type(value) is torch.nn.Parameter else clone(value, fake_mode)


def leaving_no_globals(export: Callable[..., object]) -> Callable[..., object]:
    """Dynamo leaves its graph, and so the float weights, in a global of the function that it traced.

    Only compiled bytecode calls that global, and export runs none.
    """
    from torch._dynamo import functional_export

    def strict_export(*args: object, **kwargs: object) -> object:
        namespace = vars(functional_export)
        before = set(namespace)
        try:
            return export(*args, **kwargs)
        finally:
            for name in namespace.keys() - before:
                if name.startswith("__compiled_fn_"):
                    namespace[name] = None  # Dynamo deletes the name itself, and expects to find it.

    return strict_export


def stopping_at_dequantize(run: Callable[..., object]) -> Callable[..., object]:
    """ConstantFolder evaluates even the nodes that it does not fold, such as each weight's dequantize.

    Evaluating one checks its scales against the weight, so skip it only after a quantize with those scales.
    """

    def run_node(folder: "ConstantFolder", node: Node) -> object:
        refused = node.op == "call_function" and "dequantize" in node.name and folder.is_impure(node)
        return folder.unknown_value if refused and _undoes_quantize(node) else run(folder, node)

    return run_node


def _undoes_quantize(node: Node) -> bool:
    source = node.args[0] if node.args else None
    return (
        isinstance(source, Node)
        and str(source.target) == str(node.target).replace("dequantize", "quantize")
        and source.args[1:] == node.args[1:]
    )


def dropping_folded(fold: Callable[..., None]) -> Callable[..., None]:
    """constant_fold deletes the float weights that it has replaced, but misses those in submodules."""

    def constant_fold(module: GraphModule, *args: object, **kwargs: object) -> None:
        read = _attributes_read(module)
        fold(module, *args, **kwargs)
        for path in read - _attributes_read(module):
            holder, _, name = path.rpartition(".")
            # A bare Module is a holder that FX made for this graph module alone.
            if type(owner := module.get_submodule(holder)) is torch.nn.Module:
                delattr(owner, name)

    return constant_fold


def _attributes_read(module: GraphModule) -> set[str]:
    return {str(node.target) for node in module.graph.find_nodes(op="get_attr")}


def _copy_sharing_weights(program: ExportedProgram, _specs: object) -> ExportedProgram:
    # Preprocessing adds and replaces weights, and never writes into one.
    weights = (*program.state_dict.values(), *program.constants.values())
    return copy.deepcopy(program, {id(weight): weight for weight in weights})


def sharing_weights(_original: Function) -> Function:
    return _copy_sharing_weights


def _release() -> None:
    """Free dead graphs with the weights that they hold, and hand the pages back to the system."""
    gc.collect()
    # glibc keeps freed tensors of up to 32 MB in its heap. Other C libraries have no such call.
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def after_release(preprocess: Callable[..., object]) -> Callable[..., object]:
    """Memory peaks in QNN's compiler, by when only the quantized weights are needed."""
    from torch.ao.quantization.fx.utils import assert_and_get_unique_device
    from torchao.utils import _assert_and_get_unique_device

    # These cache each module's device, and so keep alive every module that was ever quantized.
    forgetters = assert_and_get_unique_device.cache_clear, _assert_and_get_unique_device.cache_clear

    def released(edge_programs: Mapping[str, list[ExportedProgram]], compile_specs: object) -> object:
        programs = [program for method in edge_programs.values() for program in method]
        weights = [weight for program in programs for weight in program.state_dict.values()]
        if sum(weight.numel() for weight in weights) >= _WEIGHTS_WORTH_A_COLLECTION:
            for forget in forgetters:
                forget()
            _release()
        return preprocess(edge_programs, compile_specs)

    return released
