"""A recipe and its file."""

import json
import math
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self

from lowering.errors import LoweringError

if TYPE_CHECKING:
    from executorch.backends.qualcomm.quantizer.quantizer import QnnQuantizer

FLOAT = "float"
_FORMAT = 1
_CHOICES = {"activations": (8, 16, FLOAT), "weights": (4, 8, 16)}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Changes to a quantizer's own settings. Keys name modules or operators, and the last match counts."""

    ranges: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """The least and the largest value of a result, in place of those that calibration finds."""
    activations: Mapping[str, int | str] = field(default_factory=dict)
    """8, 16 or "float"."""
    weights: Mapping[str, int] = field(default_factory=dict)
    """Of convolutions and linear layers: 4, 8 or 16, with a scale for each channel."""

    def __post_init__(self) -> None:
        for title, table in vars(self).items():
            if not isinstance(table, Mapping):
                raise LoweringError(f"the recipe's {title} is {table!r}; give a table by module name")
            for name, value in table.items():
                if isinstance(value, Mapping):
                    raise LoweringError(f"the recipe's {title} has a key {name}.…; put that name in quotes")
                if not (_is_range(value) if title == "ranges" else value in _CHOICES[title]):
                    wanted = " or ".join(map(repr, _CHOICES.get(title, ()))) or "[least, largest]"
                    raise LoweringError(f"the recipe's {title} gives {name} {value!r}; give {wanted}")

    @classmethod
    def load(cls, path: Path | str) -> Self:
        try:
            tables = tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
        except UnicodeError:
            raise LoweringError(f"recipe {path} is not in UTF-8; save it as that") from None
        except (OSError, ValueError) as error:
            raise LoweringError(f"recipe {path} cannot be read as TOML: {error}") from error
        if (found := tables.pop("format", _FORMAT)) != _FORMAT:
            raise LoweringError(f"recipe {path} has format {found!r}; this release reads {_FORMAT}")
        if unknown := tables.keys() - vars(cls()).keys():
            raise LoweringError(f"recipe {path} has {min(unknown)!r}; use {', '.join(vars(cls()))}")
        if not tables:
            raise LoweringError(f"recipe {path} has no table; write the file again")
        return cls(**tables)

    def then(self, later: "Recipe") -> "Recipe":
        """Both in one, where `later` has the last word."""
        tables = {}
        for title, theirs in vars(later).items():
            tables[title] = {k: v for k, v in getattr(self, title).items() if k not in theirs} | dict(theirs)
        return Recipe(**tables)

    def text(self) -> str:
        """As TOML."""
        lines = [f"format = {_FORMAT}"]
        for title, table in vars(self).items():
            rows = (" = ".join(json.dumps(each, ensure_ascii=False) for each in row) for row in table.items())
            lines += ["", f"[{title}]", *rows]
        return "\n".join(lines) + "\n"

    def apply(self, quantizer: "QnnQuantizer") -> "QnnQuantizer":
        """Change `quantizer`, before `prepare_pt2e`. That call then refuses a name that matches nothing."""
        from lowering.tuned.annotating import attach

        attach(self, quantizer)
        return quantizer


def _is_range(value: object) -> bool:
    if not isinstance(value, list | tuple) or len(value) != 2:
        return False
    return all(type(each) in (int, float) and math.isfinite(each) for each in value) and value[0] < value[1]
