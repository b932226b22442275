"""A case with other flows than it declares, as --reference and --candidate choose them."""

from typing import NamedTuple

from harness.formats.cases.case import Case, Refusal
from harness.formats.errors import UsageError
from harness.formats.flows import BUILT_IN_FLOWS


class Choice(NamedTuple):
    """None keeps the flow that each case declares."""

    reference: str | None = None
    candidate: str | None = None

    @property
    def flags(self) -> str:
        """To end a command with."""
        return "".join(f" --{role} {flow}" for role, flow in self._asdict().items() if flow)

    def of(self, case: Case) -> tuple[str | None, str]:
        return self.reference or case.reference, self.candidate or case.candidate

    def passes_over(self, case: Case) -> bool:
        """A built-in flow for decoders alone replaces nothing in a case of a plain module."""
        rows = [BUILT_IN_FLOWS.get(flow) for flow in self.of(case) if flow]
        chosen = self.of(case) != case.pair and case.module is not None
        return chosen and None not in rows and any(row and row.module is None for row in rows)

    def apply(self, case: Case) -> Case:
        reference, candidate = pair = self.of(case)
        if pair == case.pair:
            return case
        kind = "module" if case.module else "decoder"
        if reference == candidate:
            raise UsageError(
                f"with{self.flags}, both flows of {case.name} are {candidate}, which would test nothing; "
                "choose the other flow too, or name other cases"
            )
        for flow in filter(BUILT_IN_FLOWS.__contains__, map(str, pair)):
            if case.export is None:
                raise UsageError(
                    f"{flow} needs a decoder or a module, and {case.name} has neither; name other cases"
                )
            if getattr(BUILT_IN_FLOWS[flow], kind) is None:
                raise UsageError(f"{flow} cannot export a {kind}, as {case.name} asks; name other cases")
        changes = {"reference": reference, "candidate": candidate, "flow": None if reference else candidate}
        # Like a waiver, `allow` excuses differences between the declared flows only.
        return case.model_copy(update=changes | {"allow": (), "refusal": _refusal(case, pair)})


def _refusal(case: Case, pair: tuple[str | None, str]) -> Refusal | None:
    """What both declared flows must refuse, any flow must. A refusal by one is that flow's own fault."""
    if case.refusal is None or (case.refusal.candidate is None and pair[0] != case.reference):
        return None
    texts = {case.reference: case.refusal.reference, case.candidate: case.refusal.candidate}
    return Refusal(
        reference=texts.get(pair[0]) or case.refusal.reference,
        candidate=texts.get(pair[1], case.refusal.candidate),
    )
