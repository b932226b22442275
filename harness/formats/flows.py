"""The built-in flows. To add one, write its file in worker/flows/ and give it a row here."""

from dataclasses import dataclass

from harness.formats.installed import LEGACY_FLOW


@dataclass(frozen=True)
class BuiltIn:
    """Names modules of worker/flows/, each with a function `export` that writes .pte files."""

    decoder: str | None = None
    module: str | None = None
    hidden: tuple[str, ...] = ()
    """Modules that it cannot import, so that every export shows that it does not need them."""
    repaired: bool = False
    """A case's `repairs` apply to it, as far as it has those faults."""


BUILT_IN_FLOWS = {
    "legacy": BuiltIn("legacy.llama_script", "legacy.to_backend", repaired=True),
    "genai": BuiltIn("genai", repaired=True),
    "new": BuiltIn("new_decoder", "new_module", hidden=LEGACY_FLOW),
}
