"""Quantization-aware training: ExecuTorch's trainer distils the float decoder into the fake-quantized one."""

import copy
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import torch
import yaml
from torch import nn
from torch.fx import GraphModule
from torch.utils.data import DataLoader

from lowering.errors import LoweringError
from lowering.llm.batches import Row
from lowering.llm.families import LLAMA
from lowering.llm.files import existing, first_line
from lowering.llm.options import Location, Training
from lowering.upstream import example

if TYPE_CHECKING:
    from executorch.examples.qualcomm.oss_scripts.llama.train.config import TrainingArgs

_log = logging.getLogger(__name__)
_SPLIT_SEED = 42
"""llama.py's, so that both hold out the same rows."""


@dataclass(frozen=True)
class Course:
    options: Training
    arguments: "TrainingArgs"
    rows: Sequence[Row]


def read_arguments(training: Training) -> "TrainingArgs":
    kind = example(f"{LLAMA}.train.config:TrainingArgs")
    defaults = Path(example(f"{LLAMA}.train.config:__file__")).parent
    config, rates = training.config or defaults / "qad.yaml", training.rates or defaults / "lr_config.yaml"
    if not all(isinstance(group, dict) for group in _mapping("rates", rates).values()):
        raise LoweringError(f"rates {rates} must give each pattern a mapping, such as {{lr: 2.0e-5}}")
    _mapping("training config", config)
    try:
        arguments = kind.from_yaml(str(config))
    except (TypeError, ValueError) as error:
        raise LoweringError(f"training config {config} will not do: {first_line(error)}") from error
    for name in ("epochs", "lr", "grad_accum_steps", "temperature"):
        if not getattr(arguments, name) > 0:
            raise LoweringError(
                f"training config {config} gives {name} as {getattr(arguments, name)}; raise it"
            )
    arguments.lr_config = str(rates)
    return arguments


def _mapping(what: str, location: Location) -> Mapping[str, object]:
    try:
        content = yaml.safe_load(existing(what, location).read_text()) or {}
    except (UnicodeError, yaml.YAMLError) as error:
        raise LoweringError(f"{what} {location} is not YAML in UTF-8: {first_line(error)}") from error
    if not isinstance(content, dict):
        raise LoweringError(f"{what} {location} is not a mapping; write `key: value` lines")
    return content


def student_of(teacher: GraphModule) -> GraphModule:
    """A copy that shares no weight, not even between a tied embedding and output."""
    student = copy.deepcopy(teacher)
    for weight in student.parameters():
        weight.data = weight.data.clone()
    return student


def set_observing(graph: nn.Module, observing: bool) -> None:
    """Calibration observes float values. Training rounds them to the ranges that it found."""
    switches = [module for module in graph.modules() if hasattr(module, "enable_fake_quant")]
    for module in switches:
        module.enable_fake_quant(not observing)  # type: ignore[operator]
        module.enable_observer(observing)  # type: ignore[operator]
    if observing and not switches:
        _log.warning("the recipe has no fake quantization, so training only fine-tunes the float weights")


def train(
    student: GraphModule,
    teacher: GraphModule,
    course: Course,
    *,
    inputs_of: Callable[[Sequence[Row]], tuple[torch.Tensor, ...]],
    size: int,
    context: int,
    frozen: Sequence[str],
) -> None:
    def collate(rows: Sequence[Row]) -> dict[str, object]:
        return {"inputs": inputs_of(rows), "labels": torch.tensor([_labels(row, context) for row in rows])}

    def loader(rows: list[Row], *, shuffle: bool) -> DataLoader[Row]:
        return DataLoader(rows, size, shuffle=shuffle, drop_last=True, collate_fn=collate)  # type: ignore[arg-type]

    learnt, held_out = split(course, size)
    trainer = example(f"{LLAMA}.train.trainer:KDTrainer")(
        model=student,
        # An exported module refuses eval(), which the trainer calls. Its copy does not.
        teacher=copy.copy(teacher),
        args=course.arguments,
        train_loader=loader(learnt, shuffle=True),
        val_loader=loader(held_out, shuffle=False) if held_out else None,
        forward_fn=lambda model, batch: model(*batch["inputs"])[0],
        frozen_param_patterns=[".*"] if course.options.freeze else list(frozen),
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(course.options.seed)
        trainer.train()
    if not all(weight.isfinite().all() for weight in student.parameters()):
        raise LoweringError("training diverged, and left weights that are not finite; lower the rates")


def split(course: Course, size: int) -> tuple[list[Row], list[Row]]:
    """The rows to train on, and those that are held out."""
    order = torch.randperm(len(course.rows), generator=torch.Generator().manual_seed(_SPLIT_SEED))
    rows = [course.rows[index] for index in order.tolist()]
    count = max(1, int(len(rows) * course.options.share))
    if min(count, len(rows)) < size:
        raise LoweringError(f"training has {count} context(s), fewer than batch={size}; raise its limit")
    return rows[:count], rows[count:]


def _labels(row: Row, context: int) -> list[int]:
    """Only the assistant's turns are learnt, where a row has any."""
    if any(row.answer):
        make = example(f"{LLAMA}.dataset.targets:make_conversation_labels")
        return list(make(list(row.tokens), list(row.answer), context))
    return list(example(f"{LLAMA}.dataset.targets:make_causal_labels")(list(row.tokens), context))
