"""Runs one built-in flow on one case, with the recorder watching."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any

import torch

from harness.cases.export import Decoder
from harness.cases.module import Module
from harness.installed import LEGACY_FLOW
from harness.materials.folder import Materials
from harness.recorder import hooks


def export(
    flow: str,
    declared: dict[str, Any],
    materials: str | None,
    out: str,
    journal: str | None,
    depth: str,
    plant: str | None = None,
    function: str = "export",
    **extra: Any,
) -> list[str]:
    """Write .pte files into `out`, and return the adaptations that were made to the flow."""
    os.chdir(out)
    torch.manual_seed(0)
    if flow in ("new", "outlined"):
        # These imports now fail, so every export shows that the new flow does not need the legacy one.
        vars(sys)["modules"].update(dict.fromkeys(LEGACY_FLOW))
    if journal:
        hooks.install(journal, depth)
    if plant:
        importlib.import_module("harness.faults.plants").plant(plant, Path(out))
    if materials is None:
        inputs: tuple[Any, ...] = (Module.model_validate(declared),)
    else:
        inputs = (Decoder.model_validate(declared), Materials(Path(materials)))
    module = importlib.import_module(f"harness.flows.{flow}_{type(inputs[0]).__name__.lower()}")
    adaptations: list[str] = getattr(module, function)(*inputs, Path(out), **extra) or []
    return adaptations + ([f"planted: {plant}"] if plant else [])
