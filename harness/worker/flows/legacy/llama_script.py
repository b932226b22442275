"""ExecuTorch's own `export_llama`, called with the flags that a case stands for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.errors import FlowAbsentError
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted, ReadLegacyOptions, Surface
from harness.worker.flows import command_line, stock
from harness.worker.flows.legacy import adaptations
from harness.worker.models.registry import example


@contextmanager
def _absence() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        # A dependency that is missing is a failure. Only the flow's own files being gone is its removal.
        if any(part in f"{error.name} {error}" for part in ("llama.llama", "llama.wrappers")):
            raise FlowAbsentError("ExecuTorch's legacy flow cannot be imported") from error
        raise


def export(decoder: Decoder, fixture: Fixture, out: Path) -> Adapted:
    """Write `<component>.pte` files into `out`. Returns the adaptations made."""
    with _absence():
        adapted = stock.adapt(decoder, fixture, adaptations.REPAIRS)
        llama = example("llama")
    if decoder.sink:
        adapted.adaptations.append(adaptations.seed_the_evictor())
    command_line.bring_media(fixture, out)
    llama.export_llama(llama._build_parser().parse_args(command_line.of(decoder, fixture, out)))
    command_line.name_by_component(out, decoder.model.name, decoder.mode)
    return adapted


def surface(job: ReadLegacyOptions) -> Surface:
    with _absence():
        llama = example("llama")
    options = [action for action in llama._build_parser()._actions if action.dest != "help"]
    pairs = (pair for each in job.decoders for pair in command_line.options(each, Fixture(Path())).items())
    given = [(flag, value) for flag, value in pairs if value != command_line.UNREAD]
    choices = {max(o.option_strings, key=len): [str(c) for c in o.choices or ()] for o in options}
    covered = {word for flag, value in given for word in (flag, f"{flag}={value}")}
    covered |= {name for each in job.decoders for name in (each.model.name, *command_line.named(each))}
    return Surface(models=list(llama.SUPPORTED_LLM_MODELS), options=choices, covered=sorted(covered))
