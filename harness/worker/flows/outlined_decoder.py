"""The new flow's plan, without quantizing again after an edit to its policy.

Policy reads nothing of a graph but its plain data. So that data is kept as an outline, and the flow's own
lowering stage then runs, under the recorder, on graphs that are empty. Only the plan layer is taken from it.
"""

import json
import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, cast

import torch

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.formats.jobs import Outline
from harness.worker.flows import new_decoder
from lowering import speed
from lowering.bundles import Bundle, Component, IoTypes
from lowering.command import exporting

_FILE = "outline.json"


def describe(job: Outline) -> None:
    torch.manual_seed(0)
    os.chdir(job.beside)
    with speed.accelerated():
        components = exporting.prepare(new_decoder.request(job.decoder, Fixture(job.fixture), job.beside))
    (job.out / "encoder.json").write_text("{}")
    outline = {}
    for name, part in components.items():
        outline[name] = asdict(
            replace(part, graphs={key: _hollow(each) for key, each in part.graphs.items()})
        )
    (job.out / _FILE).write_text(json.dumps(outline, default=_dtype_name))


def _hollow(bundle: Bundle) -> Bundle:
    return replace(bundle, module=cast(torch.fx.GraphModule, None), inputs=())


def _dtype_name(value: object) -> str:
    if not isinstance(value, torch.dtype):
        raise TypeError(f"a bundle holds a {type(value).__name__}, which is not plain data")
    return str(value).removeprefix("torch.")


def export(decoder: Decoder, outline: Path, out: Path) -> None:
    components = {}
    for name, part in json.loads((outline / _FILE).read_bytes()).items():
        graphs = {method: _bundle(each) for method, each in part.pop("graphs").items()}
        components[name] = Component(graphs=graphs, **part)
    # Lowering reads none of the model's files.
    exporting.lower(new_decoder.request(decoder, Fixture(outline), out), components).save(out)


def _bundle(fields: dict[str, Any]) -> Bundle:
    types = fields["io_types"] and IoTypes(
        **{key: name and getattr(torch, name) for key, name in fields["io_types"].items()}
    )
    restored: dict[str, Any] = {
        "module": torch.fx.symbolic_trace(torch.nn.Identity()),
        "inputs": (torch.zeros(1),),
        "io_types": types,
        "cache_shapes": tuple(map(tuple, fields["cache_shapes"])),
    }
    return Bundle(**fields | restored)
