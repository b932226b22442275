"""Is every model and option of the legacy flow covered by a case, or out of scope for a reason?"""

import json
from pathlib import Path

from harness.cases.case import Case, Exclusion
from harness.compare.verdict import Finding
from harness.flows.legacy_flags import flags
from harness.materials.folder import Materials
from harness.work import toolchain
from harness.work.engine import Engine


class Surface(Finding):
    """Read from the legacy flow's own registry and argument parser."""

    models: list[str]
    options: dict[str, list[str]]
    """Each flag, with its choices if it has any."""

    @property
    def items(self) -> set[str]:
        choices = {f"{flag}={choice}" for flag in _EACH_CHOICE for choice in self.options.get(flag, ())}
        return {*self.models, *self.options, *choices}


# Flags whose every choice is another export.
_EACH_CHOICE = ("--model_mode", "--backend")


def surface(engine: Engine) -> Surface:
    def build(folder: Path) -> None:
        with engine.working("reading the legacy flow's options") as log:
            found = engine.pool.run("harness.flows.legacy_decoder:surface", {}, log)
        (folder / "surface.json").write_text(json.dumps(found))

    entry = engine.cache.entry(
        engine.name("surface", toolchain.source("harness/flows/legacy_decoder.py")), build
    )
    return Surface.model_validate_json((entry / "surface.json").read_bytes())


def covered(cases: list[Case]) -> set[str]:
    """What the cases really pass to the legacy flow. A case that it refuses covers nothing."""
    found = set()
    for case in cases:
        if case.decoder and case.reference == "legacy" and not case.refusal:
            found.add(case.decoder.model.name)
            for flag, value in flags(case.decoder, Materials(Path())).items():
                found |= {flag, f"{flag}={value}"} if value != "unread" else set()
    return found


def gaps(
    offered: Surface, cases: list[Case], exclusions: tuple[Exclusion, ...]
) -> tuple[list[str], list[str]]:
    """What is neither covered nor excluded, and what is excluded although it is covered or does not exist."""
    excluded = {name for exclusion in exclusions for name in exclusion.names}
    open_items = offered.items - covered(cases)
    # A lost capability may have no option of its own, and then has a plain name.
    plain = {name for each in exclusions if each.lost for name in each.names if not name.startswith("-")}
    return sorted(open_items - excluded), sorted(excluded - open_items - (plain - offered.items))
