"""Skips redundant work in export and `prepare_pt2e`, some of it quadratic in the size of the graph."""

import dataclasses
from collections.abc import Callable
from operator import attrgetter

import torch
from torch import nn
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils import _pytree as pytree
from torchao.quantization.pt2e.quantizer import QuantizationSpec

from lowering.speed.patch import Function, Patches

_FP16_MAX = torch.finfo(torch.float16).max


def _observer_arguments(spec: QuantizationSpec) -> dict[str, object]:
    # torchao copies these deeply, twice, and then drops the one that is not a plain value: the observer's
    # constructor, which for a concatenation holds the whole graph.
    return {field.name: getattr(spec, field.name) for field in dataclasses.fields(spec)}


def without_copying(_original: Function) -> Function:
    return _observer_arguments


def without_self_test(_original: Function) -> Function:
    """`torch.export.save` sorts a copy of the graph to exercise its own sorting, and discards the result."""
    return lambda program, _constants=None: program


def unless_static(check: Callable[..., None]) -> Callable[..., None]:
    """Export builds and discards all of Dynamo's guards to see whether they pin a dynamic dimension."""

    def checked(
        module: object,
        function: object,
        mode: FakeTensorMode | None,
        graph: object,
        args: object,
        kwargs: object,
        shapes: object,
    ) -> None:
        # A dynamic dimension of size 0 or 1 gets no symbol, which is itself a violation.
        inputs = pytree.tree_leaves((args, kwargs))
        marked = any(getattr(value, "_dynamo_dynamic_indices", None) for value in inputs)
        if shapes or marked or mode is None or mode.shape_env is None or mode.shape_env.var_to_range:
            check(module, function, mode, graph, args, kwargs, shapes)

    return checked


def _if_extreme(path: str) -> Callable[[nn.Module], object]:
    def fetch(module: nn.Module) -> object:
        value = attrgetter(path)(module)
        if not (isinstance(value, torch.Tensor) and value.dtype == torch.float32 and value.numel()):
            return value
        low, high = value.detach().aminmax()
        return None if low > -_FP16_MAX and high < _FP16_MAX else value

    return fetch


def skipping_moderate_weights(replace: Function) -> Function:
    """The quantizer masks each weight twice for values beyond fp16's range, which next to none has."""
    from executorch.backends.qualcomm.quantizer import quantizer

    fetching = Patches(lambda: [(quantizer, "attrgetter", _if_extreme)])

    def _replace_inf(*args: object, **kwargs: object) -> object:
        with fetching.applied():
            return replace(*args, **kwargs)

    return _replace_inf
