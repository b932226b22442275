"""Puts a checkpoint into a decoder without initialising or copying its large tensors."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

import torch
from torch import nn
from torch.overrides import TorchFunctionMode

from lowering.errors import LoweringError
from lowering.llm.files import first_line, some
from lowering.llm.options import Location

Weights = dict[str, torch.Tensor]

RANDOM_FILLS = frozenset({"kaiming_uniform_", "uniform_", "normal_", "trunc_normal_"})
_LINEAR = re.compile(r"[._]conv\.(?=\w+$)")
_ROTATED = re.compile(r"\.attention\.w[qk]\.")


class Skipping(TorchFunctionMode):
    """Makes the named in-place functions do nothing. Memory that is never written is never committed."""

    def __init__(self, names: Collection[str]) -> None:
        super().__init__()
        self._names = names

    def __torch_function__(
        self,
        func: Callable[..., object],
        types: object,
        args: Sequence[object] = (),
        kwargs: Mapping[str, object] | None = None,
    ) -> object:
        kwargs = kwargs or {}
        if getattr(func, "__name__", None) in self._names:
            return args[0] if args else kwargs["tensor"]
        return func(*args, **kwargs)


def read_checkpoint(path: Path) -> Weights:
    """Map the file into memory. Only tensors and plain containers are unpickled."""
    try:
        content = torch.load(path, weights_only=True, map_location="cpu", mmap=True)
    except Exception as error:
        raise LoweringError(
            f"checkpoint {path} is not a state dict written by torch.save: {first_line(error)}"
        ) from error
    # A training checkpoint keeps the weights beside the optimizer, and torch.compile prefixes their names.
    weights = content.get("model", content) if isinstance(content, dict) else None
    if not isinstance(weights, dict) or not all(isinstance(v, torch.Tensor) for v in weights.values()):
        raise LoweringError(f"checkpoint {path} does not map names to tensors; save a state dict")
    return {str(key).removeprefix("_orig_mod."): tensor for key, tensor in weights.items()}


def check_fit(weights: Weights, decoder: nn.Module, origin: Location) -> None:
    expected = {key: tuple(tensor.shape) for key, tensor in decoder.state_dict().items()}
    misshapen = [
        f"{key} as {tuple(weights[key].shape)} and not {shape}"
        for key, shape in expected.items()
        if key in weights and tuple(weights[key].shape) != shape
    ]
    faults = {
        "lacks": [key for key in expected if key not in weights],
        "has no place for": [key for key in weights if key not in expected],
        "has": misshapen,
    }
    for verb, names in faults.items():
        if names:
            subject = "the model of these params" if verb == "has no place for" else f"checkpoint {origin}"
            raise LoweringError(f"{subject} {verb} {some(names)}; check that params and checkpoint match")


def offset_norms(weights: Weights) -> Weights:
    return {key: tensor.float() + 1 if "norm" in key else tensor for key, tensor in weights.items()}


def scale_embedding(weights: Weights, factor: float) -> Weights:
    key = "tok_embeddings.weight"
    return weights if factor == 1 else {**weights, key: weights[key].float() * factor}


def split_rotary_pairs(weights: Weights, *, head: int, share: float) -> Weights:
    """Reorder Q and K rows from (re, im, re, im...) to (re, re..., im, im...), as the decoder reads them.

    `share` of each `head` rotates. The order of the rest does not matter, and is llama.py's.
    """
    rotating = int(head * share)
    whole = head // rotating * rotating
    blocks = torch.arange(whole).view(-1, rotating // 2, 2).transpose(1, 2).flatten()
    rows = torch.cat([blocks, torch.arange(whole, head)])
    return {
        key: weight.unflatten(0, (-1, head))[:, rows].flatten(0, 1) if _ROTATED.search(key) else weight
        for key, weight in weights.items()
    }


def assign(decoder: nn.Module, weights: Weights) -> None:
    """Fill a decoder whose linear layers have become 1x1 convolutions, named `x_conv` or `x.conv`."""
    state = {
        key: weights[key if key in weights else _LINEAR.sub(".", key)].float().reshape(slot.shape)
        for key, slot in decoder.state_dict().items()
    }
    decoder.load_state_dict(state, assign=True)


def round_to_fp16(decoder: nn.Module) -> None:
    """The graph stays in float32: its caches and masks have that type, and QNN chooses its own."""
    decoder.half().float()
    if huge := [key for key, tensor in decoder.state_dict().items() if not tensor.isfinite().all()]:
        raise LoweringError(f"fp16 cannot hold {some(huge)}; keep fp32")
