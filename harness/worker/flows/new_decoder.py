"""The new flow, given the command line that llama.py is given."""

from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.fixture import Fixture
from harness.worker.flows import command_line
from lowering.command import exporting, flags
from lowering.command.request import Request

_UNIFORM = "harness.worker.models.recipes:Uniform8a8w"


def request(decoder: Decoder, fixture: Fixture, out: Path) -> Request:
    """The flags at the end say what ExecuTorch's flows are told by changes to their registry."""
    own = {
        "--pretrained": fixture.pretrained,
        "--checkpoint": fixture.checkpoint,
        "--shards": decoder.shards,
        "--recipe": decoder.precision == "8a8w" and _UNIFORM,
        "--encoder": [f"{key}={value}" for key, value in fixture.encoder.items()],
    }
    args = flags.read([*command_line.of(decoder, fixture, out), *command_line.words(own)])
    if decoder.model.weights == "hub" and (fixture.pretrained / "config.json").is_file():
        # Published weights go through the new flow's own loader, as a user's do.
        args.params = args.checkpoint = None
    flags.check(args)
    return Request(args)


def export(decoder: Decoder, fixture: Fixture, out: Path) -> None:
    exporting.export(request(decoder, fixture, out))
    command_line.name_by_component(out, decoder.model.name, decoder.mode)
