"""ExecuTorch's own `export_llama`, called with the flags that a case stands for."""

from pathlib import Path
from typing import Any

from harness.adaptations import adapt, example
from harness.cases.export import Decoder
from harness.errors import FlowAbsentError
from harness.flows.legacy_flags import flags
from harness.materials.folder import Materials


def script() -> Any:
    """The module llama.py."""
    try:
        return example("llama")
    except ImportError as error:
        # A dependency that is missing is a failure. Only the flow's own files being gone is its removal.
        if any(part in f"{error.name} {error}" for part in ("llama.llama", "llama.wrappers")):
            raise FlowAbsentError("ExecuTorch's legacy flow cannot be imported") from error
        raise


def export(decoder: Decoder, materials: Materials, out: Path) -> list[str]:
    """Write `<component>.pte` files into `out`. Returns the adaptations made."""
    llama = script()
    adaptations = adapt(decoder, materials)
    words = ["--artifact", str(out)]
    for flag, value in flags(decoder, materials).items():
        values = value if isinstance(value, list) else [] if value is True else [value]
        words += [flag, *map(str, values)]
    llama.export_llama(llama._build_parser().parse_args(words))
    for file in sorted(out.glob("*_qnn.pte")):
        component = "text_decoder" if file.stem.endswith("llama_qnn") else file.stem.removesuffix("_qnn")
        file.rename(out / f"{component}.pte")
    return adaptations


def surface() -> dict[str, Any]:
    """What the legacy flow offers: its models, and each option of its parser with the choices it has."""
    llama = script()
    options = [action for action in llama._build_parser()._actions if action.dest != "help"]
    return {
        "models": list(llama.SUPPORTED_LLM_MODELS),
        "options": {max(o.option_strings, key=len): [str(c) for c in o.choices or ()] for o in options},
    }
