"""The new flow, given the command line that llama.py is given."""

from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.worker.flows import command_line
from lowering.command import exporting, flags
from lowering.command.request import Request


def request(decoder: Decoder, fixture: Fixture, out: Path) -> Request:
    args = flags.read(command_line.for_new_flow(decoder, fixture, out))
    flags.check(args)
    return Request(args)


def export(decoder: Decoder, fixture: Fixture, out: Path) -> None:
    exporting.export(request(decoder, fixture, out))
    command_line.name_by_component(out, decoder.model.name, decoder.mode)
