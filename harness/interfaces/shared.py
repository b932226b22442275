"""The options that the command line and pytest share. The API takes the same `defaults`."""

from typing import NamedTuple, get_args

from ..formats import defaults
from ..formats.layers import LAYERS, Tier


class Option(NamedTuple):
    help: str
    metavar: str | None = None
    default: str | float | bool | None = None
    choices: tuple[str, ...] | None = None
    repeats: bool = False


OPTIONS = {
    "tier": Option("Every case up to this tier.", choices=get_args(Tier)),
    "reference": Option("Use this reference in every case: legacy, genai, new, or your own.", "FLOW"),
    "candidate": Option("Use this candidate in every case.", "FLOW"),
    "layer": Option("Go no deeper than this layer.", default=defaults.LAYER, choices=LAYERS),
    "shard": Option("Only the I-th of N equal parts of the cases.", "I/N"),
    "cost": Option("Also measure DDR traffic, delegates, CPU operators and size.", default=False),
    "no-cache": Option("Do all the work again.", default=False),
    "timeout": Option("Seconds that one export or run may take.", "SECONDS", defaults.TIMEOUT),
    "device": Option("Run on this Android device. Several, or A,B, form a pool.", "SERIAL", repeats=True),
    "build-folder": Option("With a device: ExecuTorch, built for Android.", "DIR"),
    "sdk": Option("With a device: a full QNN SDK, if QNN_SDK_ROOT is not one.", "DIR"),
    "reason": Option("Why goldens change. It is kept in each of them.", "TEXT"),
}
