"""Is every model and option of the legacy flow covered by a case, or out of scope for a reason?"""

from pathlib import Path

from harness.engine.engine import Engine
from harness.formats.cases.case import Case, Exclusion
from harness.formats.jobs import ReadLegacyOptions, Surface

# Flags whose every choice is another export.
_EACH_CHOICE = ("--model_mode", "--backend")


def surface(engine: Engine, cases: list[Case]) -> Surface:
    """A case that the legacy flow refuses covers nothing."""
    exported = [case for case in cases if case.reference == "legacy" and not case.refusal]
    job = ReadLegacyOptions(decoders=[case.decoder for case in exported if case.decoder])

    def build(folder: Path) -> None:
        found = engine.run(job, "reading the legacy flow's options")
        (folder / "surface.json").write_text(found.model_dump_json())

    entry = engine.cached("surface", job.model_dump(mode="json"), build)
    return Surface.model_validate_json((entry / "surface.json").read_bytes())


def gaps(offered: Surface, exclusions: tuple[Exclusion, ...]) -> tuple[list[str], list[str]]:
    """What is neither covered nor excluded, and what is excluded although it is covered or does not exist."""
    choices = {f"{flag}={choice}" for flag in _EACH_CHOICE for choice in offered.options.get(flag, ())}
    items = {*offered.models, *offered.options, *choices}
    excluded = {name for exclusion in exclusions for name in exclusion.names}
    open_items = items.difference(offered.covered)
    # A lost option may have cases, which the candidate then fails. A lost capability may have a plain name.
    lost = {name for each in exclusions if each.lost for name in each.names}
    exists = {name for name in lost if name in items or not name.startswith("-")}
    return sorted(open_items - excluded), sorted(excluded - open_items - exists)
