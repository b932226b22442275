"""Runs one built-in flow on one case, with the recorder watching."""

import importlib
import os
import sys

import torch

from harness.formats import assemble as records
from harness.formats.cases.export import Decoder
from harness.formats.errors import FlowAbsentError
from harness.formats.fixture import Fixture
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.jobs import Adapted, Assemble, Export
from harness.formats.journal import Journal
from harness.formats.record import Index
from harness.worker.recorder import hooks


def export(job: Export) -> Adapted:
    flow, declared = BUILT_IN_FLOWS[job.flow], job.declared
    os.chdir(job.out)
    torch.manual_seed(0)
    vars(sys)["modules"].update(dict.fromkeys(job.hidden))
    if job.journal:
        hooks.install(str(job.journal), job.depth)
    if job.accuracy:
        importlib.import_module("harness.worker.recorder.accuracy.hooks").install(str(job.journal))
    if job.traffic:
        importlib.import_module("harness.worker.traffic").install(str(job.journal))
    if job.plant:
        importlib.import_module("harness.worker.plants").plant(job.plant, job.out)
    name = (
        "outlined_decoder" if job.outline else flow.decoder if isinstance(declared, Decoder) else flow.module
    )
    try:
        module = importlib.import_module(f"harness.worker.flows.{name}")
    except ModuleNotFoundError as error:
        if error.name != "harness.worker.flows.legacy":
            raise
        raise FlowAbsentError(f"the flow {job.flow} has been deleted") from error
    model = [job.outline or Fixture(job.fixture)] if job.fixture else []
    return module.export(declared, *model, job.out) or Adapted()


def assemble(job: Assemble) -> Index:
    left = sorted(job.left.glob("*.pt[ed]"), key=lambda file: file.stat().st_mtime_ns)
    files = {file.name.removesuffix(".pte"): file for file in left}
    return records.assemble(Journal(job.journal), job.out, job.header, files)
