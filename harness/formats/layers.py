"""The five layers at which two exports are compared, shallowest first, and the tiers of cases."""

from typing import Literal, get_args

from .errors import UsageError

Layer = Literal["plan", "graph", "program", "binary", "outputs"]
Tier = Literal["quick", "full", "real"]
LAYERS: tuple[Layer, ...] = get_args(Layer)


def down_to(depth: Layer) -> tuple[Layer, ...]:
    return LAYERS[: LAYERS.index(depth) + 1]


def shallowest(*layers: Layer) -> Layer:
    return min(layers, key=LAYERS.index)


def checked(name: str) -> Layer:
    if name not in LAYERS:
        raise UsageError(f"there is no layer {name!r}; choose from {', '.join(LAYERS)}")
    return name
