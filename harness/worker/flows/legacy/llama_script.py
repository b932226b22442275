"""ExecuTorch's own `export_llama`, called with the flags that a case stands for."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.formats.cases.export import Decoder
from harness.formats.errors import FlowAbsentError
from harness.formats.fixture import Fixture
from harness.formats.jobs import Adapted, ReadLegacyOptions, Surface
from harness.worker.flows import stock
from harness.worker.flows.legacy import adaptations
from harness.worker.flows.legacy.flags import flags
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
    words = stock.words({"--artifact": out} | flags(decoder, fixture))
    llama.export_llama(llama._build_parser().parse_args(words))
    for file in sorted(out.glob("*_qnn.pte")):
        component = "text_decoder" if file.stem.endswith("llama_qnn") else file.stem.removesuffix("_qnn")
        file.rename(out / f"{component}.pte")
    return adapted


def surface(job: ReadLegacyOptions) -> Surface:
    with _absence():
        llama = example("llama")
    options = [action for action in llama._build_parser()._actions if action.dest != "help"]
    given = [
        pair for each in job.decoders for pair in flags(each, Fixture(Path())).items() if pair[1] != "unread"
    ]
    choices = {max(o.option_strings, key=len): [str(c) for c in o.choices or ()] for o in options}
    covered = {word for flag, value in given for word in (flag, f"{flag}={value}")}
    covered |= {each.model.name for each in job.decoders}
    return Surface(models=list(llama.SUPPORTED_LLM_MODELS), options=choices, covered=sorted(covered))
