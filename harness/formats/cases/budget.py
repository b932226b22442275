"""How much a case lets its cost grow."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import PlainValidator, model_validator

from harness.formats.cases.export import Declared

Measure = Literal["ddr", "spill", "delegates", "cpu_operators", "size"]


def _growth(given: object) -> int | str:
    is_share = isinstance(given, str) and re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?%", given)
    if isinstance(given, int | str) and (is_share or (type(given) is int and given >= 0)):
        return given
    raise ValueError('give the growth as a percentage, such as "10%", or as a whole number of bytes or items')


Growth = Annotated[int | str, PlainValidator(_growth, json_schema_input_type=int | str)]


class Budget(Declared):
    """How much each measure may grow from the reference, or from the golden."""

    ddr: Growth | None = None
    """Bytes read and written."""
    spill: Growth | None = None
    """Bytes spilled and filled."""
    delegates: Growth | None = None
    cpu_operators: Growth | None = None
    size: Growth | None = None

    @property
    def limits(self) -> dict[Measure, int | str]:
        return {name: growth for name in get_args(Measure) if (growth := getattr(self, name)) is not None}

    @property
    def needs_traffic(self) -> bool:
        return self.ddr is not None or self.spill is not None

    @model_validator(mode="before")
    @classmethod
    def _names_its_measures(cls, given: object) -> object:
        if isinstance(given, int | float | str):
            raise ValueError('say what may grow, as in { ddr = "10%" }')
        return given

    @model_validator(mode="after")
    def _limits_something(self) -> Self:
        if not self.limits:
            raise ValueError(f"a budget needs one of {', '.join(get_args(Measure))}")
        return self
